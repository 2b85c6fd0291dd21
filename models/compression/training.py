"""From people's compressions to a model."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from treepress.models.compression.crf import train_crf
from treepress.models.compression.lattice import build_lattice
from treepress.models.compression.model import Model, Style
from treepress.models.compression.objective import UNIT
from treepress.models.compression.pairs import Example
from treepress.models.compression.path import best_arcs
from treepress.models.compression.perceptron import EPOCHS, Problem, train_perceptron
from treepress.models.compression.rules.sets import constraints_for
from treepress.models.compression.scorers import Scorer, make_scorer
from treepress.models.compression.settings import RULE_SETS
from treepress.models.errors import TreepressError
from treepress.models.syntax.outline import Outline

LEAST_EXAMPLES = 10
_MOST_HELD_OUT = 400
# Past this, a bonus drowns the model and every word that the rules let go is cut.
_WIDEST_BONUS = 2 * UNIT


def train_model(
    corpora: Mapping[str, Sequence[Example]],
    compressor: str = "tree",
    lexical: bool = True,
    rules: str = "grammar",
    epochs: int = EPOCHS,
) -> Model:
    """Trains one style on each corpus, decoding under `rules` while it learns.

    A first round leaves some sentences out, to find on them the bonus that gives people's length.
    """
    ordered = {name: shuffled(examples) for name, examples in sorted(corpora.items())}
    for examples in ordered.values():
        if len(examples) < LEAST_EXAMPLES:
            raise TreepressError(
                f"there are {len(examples)} usable pairs; training needs {LEAST_EXAMPLES} at least, "
                "and about a thousand to do well"
            )
    held = {name: min(len(examples) // 4, _MOST_HELD_OUT) for name, examples in ordered.items()}
    fit = _fitter(ordered, compressor, lexical, rules, epochs)
    trial, styles = fit(held), fit(dict.fromkeys(ordered, 0))
    for name, examples in ordered.items():
        scorer, rate = make_scorer(compressor, lexical, trial[name]), people_rate(examples)
        sample = examples[: held[name]]
        bonuses = {rules: find_bonus(scorer, sample, rules, rate) for rules in RULE_SETS}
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
    epochs: int,
) -> Callable[[Mapping[str, int]], dict[str, Style]]:
    """A function that trains on each corpus less its first so many examples."""
    if compressor == "crf":
        return lambda skipped: {
            name: Style(0, {}, tagger=train_crf(examples[skipped[name] :], lexical))
            for name, examples in corpora.items()
        }
    problems = {
        name: [Problem(example, rules, compressor == "leaves", lexical) for example in examples]
        for name, examples in corpora.items()
    }

    def fit(skipped: Mapping[str, int]) -> dict[str, Style]:
        tables = train_perceptron({n: ready[skipped[n] :] for n, ready in problems.items()}, epochs)
        return {
            name: Style(0, {}, table.nonzero()[0].astype(np.int32), table[table != 0])
            for name, table in tables.items()
        }

    return fit


def find_bonus(scorer: Scorer, examples: Sequence[Example], rules: str, rate: float) -> int:
    """The score for each kept word at which `scorer` keeps `rate` of the words, by bisection."""
    sentences = []
    for example in examples:
        outline = Outline(example.parse)
        lattice = build_lattice(len(outline.words), constraints_for(outline, rules))
        if lattice.targets:
            scores = scorer(outline).arc_scores(np.array(lattice.lefts), np.array(lattice.rights))
            sentences.append((lattice, scores, len(outline.words)))
    low, high = -_WIDEST_BONUS, _WIDEST_BONUS
    while high - low > UNIT // 100:
        bonus = (low + high) // 2
        kept = fmean(
            (len(best_arcs(lattice, (scores + bonus).tolist())) - 1) / length
            for lattice, scores, length in sentences
        )
        low, high = (bonus, high) if kept < rate else (low, bonus)
    return (low + high) // 2
