"""From people's compressions to a model."""

import hashlib
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from treepress.models.compression.choices import caution_for, find_choices
from treepress.models.compression.crf import train_crf
from treepress.models.compression.expanded import Ints
from treepress.models.compression.model import JUDGED, Model, Style
from treepress.models.compression.objective import UNIT, Objective
from treepress.models.compression.pairs import Example
from treepress.models.compression.path import best_arcs
from treepress.models.compression.perceptron import Problem, train_perceptron
from treepress.models.compression.rules import constraints_for
from treepress.models.compression.scorers import make_scorer
from treepress.models.compression.settings import LINES, RULE_SETS
from treepress.models.cuts.lattice import Lattice, build_lattice, either
from treepress.models.cuts.lines import LineRules
from treepress.models.english.reading import read_sentence
from treepress.models.errors import TreepressError
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse

LEAST_EXAMPLES = 10
MOST_HELD_OUT = 400
# Past this, a bonus drowns the model, and even the cuts that it likes least are made.
_WIDEST_BONUS = 2 * UNIT
# Some of people's cuts are vetoed or too risky. To make up for them all takes cuts that people
# would not make, so the default rules aim to cut only this share of what people do.
_JUDGED_SHARE = 0.85
# Rates this close, and bonuses this close, count as the same.
_SLACK, _STEP = 0.002, UNIT // 100

_Scored = tuple[Lattice, Ints, int]
"""A sentence's lattice, the score of each arc, and its number of words."""


def train_model(
    corpora: Mapping[str, Sequence[Example]],
    compressor: str = "tree",
    lexical: bool = True,
    rules: str = "grammar",
) -> Model:
    """Trains one style on each corpus, decoding under `rules` while it learns.

    A first round leaves some sentences out, to find on them the bonus that gives people's length.
    """
    ordered = {name: shuffled(examples) for name, examples in sorted(corpora.items())}
    for examples in ordered.values():
        if len(examples) < LEAST_EXAMPLES:
            raise TreepressError(
                f"there are {len(examples)} usable pairs; training needs {LEAST_EXAMPLES}, "
                "and about a thousand to do well"
            )
    held = {name: min(len(examples) // 4, MOST_HELD_OUT) for name, examples in ordered.items()}
    fit = _fitter(ordered, compressor, lexical, rules)
    trial, styles = fit(held), fit(dict.fromkeys(ordered, 0))
    for name, examples in ordered.items():
        scorer, rate = make_scorer(compressor, lexical, trial[name]), people_rate(examples)
        parses = [example.parse for example in examples[: held[name]]]
        bonuses = find_bonuses(parses, [scorer(read_sentence(p)) for p in parses], name, rate)
        styles[name] = replace(styles[name], rate=round(rate, 4), bonuses=bonuses)
    return Model(compressor, lexical, styles)


def shuffled(examples: Sequence[Example]) -> list[Example]:
    """An order that looks random, and does not depend on the order given."""
    return sorted(
        examples, key=lambda e: (hashlib.sha256(e.parse.text.encode()).digest(), e.references)
    )


def people_rate(examples: Sequence[Example]) -> float:
    """The mean share of a sentence's words that people keep."""
    return fmean(fmean(map(len, e.references)) / len(Outline(e.parse).words) for e in examples)


def _fitter(
    corpora: Mapping[str, Sequence[Example]],
    compressor: str,
    lexical: bool,
    rules: str,
) -> Callable[[Mapping[str, int]], dict[str, Style]]:
    """A function that trains on each corpus less its first so many examples."""
    if compressor == "crf":
        return lambda skipped: {
            name: Style(0, {}, tagger=train_crf(examples[skipped[name] :], lexical))
            for name, examples in corpora.items()
        }
    problems = {
        name: [Problem(e, _lattice(e, rules), compressor == "leaves", lexical) for e in examples]
        for name, examples in corpora.items()
    }

    def fit(skipped: Mapping[str, int]) -> dict[str, Style]:
        tables = train_perceptron({n: ready[skipped[n] :] for n, ready in problems.items()})
        return {name: _style(table) for name, table in tables.items()}

    return fit


def _lattice(example: Example, rules: str) -> Lattice:
    s = read_sentence(example.parse)
    return build_lattice(len(s.words), constraints_for(s, rules))


def _style(table: NDArray[np.int16]) -> Style:
    return Style(0, {}, table.nonzero()[0].astype(np.int32), table[table != 0])


def train_on_lines(lines: Sequence[tuple[Example, Container[str]]]) -> Model:
    """The summary-guided compressor, from an editor's lines and the names in each one's story."""
    problems = []
    for example, names in lines:
        if offers := LineRules(read_sentence(example.parse), names).offers():
            lattice = either([offer.lattice for offer in offers])
            problems.append(Problem(example, lattice, leaves_only=False, lexical=True))
    return Model("tree", True, {LINES: _style(train_perceptron({LINES: problems})[LINES])})


def find_bonuses(
    parses: Sequence[Parse],
    objectives: Sequence[Objective],
    style: str,
    rate: float,
    scores: int = 1,
) -> dict[str, int]:
    """For each rule set, the score for a kept word at which `rate` of the words are kept.

    `scores` is how many models' scores the objectives add up.
    """
    bonuses = {}
    for rules in RULE_SETS:
        sentences = []
        for choices, objective in zip(find_choices(parses, rules), objectives, strict=True):
            constraints, cut_scores = choices.under(caution_for(style))
            lattice = build_lattice(length := len(choices.reading.words), constraints)
            if lattice.targets:
                lefts, rights = np.array(lattice.lefts), np.array(lattice.rights)
                arcs = replace(objective, cut_scores=cut_scores).arc_scores(lefts, rights)
                sentences.append((lattice, arcs, length))
        aim, widest = rate, _WIDEST_BONUS * scores
        if rules == "default":
            # The rate rises in steps, and this takes the last one below the aim.
            aim = _rate(
                sentences, _bisect(sentences, 1 - _JUDGED_SHARE * (1 - rate), widest) - _STEP
            )
        # A whole range of bonuses may give the rate, and its middle is the safest.
        edges = (_bisect(sentences, aim + slack, widest) for slack in (-_SLACK, _SLACK))
        bonuses[JUDGED if rules == "default" else rules] = sum(edges) // 2
    # Where the judge and the vetoes cost few cuts, there is no call to make fewer than people do.
    bonuses[JUDGED] = min(bonuses[JUDGED], bonuses["grammar"])
    return bonuses


def _bisect(sentences: list[_Scored], rate: float, widest: int) -> int:
    low, high = -widest, widest
    while high - low > _STEP:
        bonus = (low + high) // 2
        low, high = (bonus, high) if _rate(sentences, bonus) < rate else (low, bonus)
    return (low + high) // 2


def _rate(sentences: list[_Scored], bonus: int) -> float:
    """Each arc keeps one word, so the bonus is added to it with no need to score it again."""
    return fmean(
        (len(best_arcs(lattice, (scores + bonus).tolist())) - 1) / length
        for lattice, scores, length in sentences
    )
