"""Sentences in, their best compressions out: a scorer, a rule set, a solver and clean text."""

import hashlib
import math
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from heapq import merge
from importlib import resources
from itertools import accumulate, chain, islice, pairwise, starmap, takewhile

import numpy as np
from numpy.typing import NDArray

from treepress.models.compression.choices import (
    LENIENT,
    LIMITED,
    TOWARDS_LIMIT,
    Caution,
    Choices,
    can_be_cut,
    caution_for,
    find_choices,
)
from treepress.models.compression.expanded import Ints
from treepress.models.compression.lines import arc_hazards, wider_choices
from treepress.models.compression.model import Model
from treepress.models.compression.objective import UNIT, Objective, Solution
from treepress.models.compression.path import Cost, best_arcs, solve_path
from treepress.models.compression.required import required
from treepress.models.compression.scorers import make_scorer, to_units
from treepress.models.compression.settings import LINES, Compression, CompressionSettings
from treepress.models.cuts.judge import judge_version, load_judge
from treepress.models.cuts.lines import LineRules
from treepress.models.cuts.risks import as_risk, gaps_of, hazards_of
from treepress.models.english.reading import Reading, read_sentence
from treepress.models.english.rendering import Surface, tidy_spacing
from treepress.models.errors import TreepressError
from treepress.models.records import Span, count_words
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse

# How many solutions to try for each one wanted, since "very very good" has two that read alike.
_TRIES = 20

_Risked = tuple[Solution, float]


class Compressor:
    """Get one from `load_compressor`."""

    def __init__(self, settings: CompressionSettings) -> None:
        self.settings = settings
        content = _shipped(_shipped_name(settings)) if settings.model is None else settings.model
        model = _read_model(content)
        kind = "hedge" if settings.compressor == "hedge" else model.compressor
        name = model.style_for(settings.style)
        style = model.styles[name]
        self._scorer = make_scorer(kind, model.lexical, style)
        self._caution = LENIENT if kind == "hedge" else caution_for(name)
        self._encode = None
        if settings.scorer == "neural":
            self._encode = _neural_scores(model, name, settings.encoder)
        self._bonus = 0 if kind == "hedge" else style.bonus(settings.rules, bool(self._encode))
        digest = hashlib.sha256(content + _shipped(LINES) + judge_version().encode()).hexdigest()[
            :12
        ]
        self.version = f"{kind}-{settings.scorer}-{digest}"

    def compress(self, parse: Parse, boosts: Sequence[float] | None = None) -> list[Compression]:
        """The best compressions, best first. `boosts` adds to the score of keeping each token.

        A sentence stays whole if its parse failed, or if the rules allow nothing at all.
        """
        return self._compress_all([parse], boosts)[0]

    def compress_all(self, parses: Sequence[Parse]) -> list[list[Compression]]:
        """`compress` for each sentence, with the encoders run on them together."""
        return self._compress_all(parses, None)

    def compress_for(
        self,
        parse: Parse,
        caution: Caution,
        gains: Sequence[NDArray[np.float64]],
        names: Container[str] = (),
    ) -> list[Compression]:
        """For each of `gains`, the best line that the sentence gives, and that each clause does.

        None comes twice, and the whole sentence is last. Each has the model's own score.
        `gains[i][left, right]` is added where those two positions end up side by side. The words
        count from 1, after a start and before an end. `names` is from `names_in` on the story's
        texts. The sentence must be one that can be cut.
        """
        s = read_sentence(parse)
        rules = LineRules(s, names)
        offers = rules.offers()
        objective = self._line_objective(s)
        starts = [0, *accumulate(len(offer.lattice.lefts) for offer in offers)]
        lefts = np.array([place for offer in offers for place in offer.lattice.lefts], int)
        rights = np.array([place for offer in offers for place in offer.lattice.rights], int)
        hazards = np.array(
            [
                known.get(arc, 0.0)
                for (_, lattice, _), known in zip(offers, arc_hazards(s, offers), strict=True)
                for arc in zip(lattice.lefts, lattice.rights, strict=True)
            ]
        )
        whole = np.arange(len(s.words) + 2)
        scores = objective.arc_scores(np.r_[lefts, whole[:-1]], np.r_[rights, whole[1:]])
        scores, uncut = scores[: len(lefts)], scores[len(lefts) :]
        net = scores - np.rint(caution.charges(hazards) * UNIT)
        paths: dict[tuple[int, ...], tuple[int, float]] = {}
        for gain in gains:
            totals = (net + to_units(gain[lefts, rights])).tolist()
            for each, (start, end) in zip(offers, pairwise(starts), strict=True):
                if arcs := [start + arc for arc in best_arcs(each.lattice, totals[start:end])]:
                    words = tuple([s.words[place - 1] for place in rights[arcs[:-1]].tolist()])
                    paths.setdefault(words, (scores[arcs].sum(), math.fsum(hazards[arcs])))
        paths.pop(tuple(s.words), None)
        paths[tuple(s.words)] = uncut.sum(), 0
        surface, found = Surface(s), []
        for words, (score, hazard) in paths.items():
            text, kept = surface.render([*words])
            risk, shortened = as_risk(hazard), rules.shortened(words)
            found.append(Compression(text, int(score) / UNIT, kept, words, False, risk, shortened))
        return found

    def _line_objective(self, s: Reading) -> Objective:
        """Unless a model or a style was asked for, that which learnt from an editor's lines."""
        if replace(self.settings, n_best=1, solver="dp", encoder=None) == CompressionSettings():
            return make_scorer("tree", True, _read_model(_shipped(LINES)).styles[LINES])(s)
        return self._scorer(s).boosted(self._word_scores([s])[0] + self._bonus)

    def _compress_all(
        self, parses: Sequence[Parse], boosts: Sequence[float] | None
    ) -> list[list[Compression]]:
        choices = find_choices(parses, self.settings.rules)
        readings = [each.reading for each in choices]
        found = list(map(self._compress, choices, self._word_scores(readings, boosts)))
        if self.settings.rules == "default":
            return found
        # The other rule sets do not ask the judge, so it rates only what they chose.
        made = [
            (s, {gap for one in best for gap in gaps_of(s, one.tokens)})
            for s, best in zip(readings, found, strict=True)
        ]
        return [
            [
                replace(one, risk=as_risk(math.fsum(known[gap] for gap in gaps_of(s, one.tokens))))
                for one in best
            ]
            for s, best, known in zip(readings, found, hazards_of(load_judge(), made), strict=True)
        ]

    def _compress(self, choices: Choices, word_scores: Ints) -> list[Compression]:
        reading, parse = choices.reading, choices.reading.parse
        limit = self._limit(parse)
        found: dict[str, Compression] = {}
        if can_be_cut(reading):
            surface, tokens = Surface(reading), [-1, *reading.words, len(parse)]
            solutions = self._solutions(
                choices,
                self._scorer(reading).boosted(word_scores + self._bonus),
                lambda left, right: surface.cost(tokens[left], tokens[right]),
                limit,
            )
            for (score, positions), risk in islice(solutions, _TRIES * self.settings.n_best):
                words = [tokens[position] for position in positions]
                text, kept = surface.render(words)
                over = limit is not None and count_words(text) > limit
                found.setdefault(
                    " ".join([reading.lower[word] for word in words]),
                    Compression(text, score / UNIT, kept, tuple(words), over, risk),
                )
                if len(found) == self.settings.n_best:
                    break
        if found:
            return list(found.values())
        over = limit is not None and count_words(parse.text) > limit
        whole = (Span(0, len(parse.text)),)
        return [Compression(tidy_spacing(parse.text), 0, whole, tuple(reading.words), over)]

    def _word_scores(
        self, outlines: Sequence[Outline], boosts: Sequence[float] | None = None
    ) -> list[Ints]:
        """What each word earns beside the model's own score."""
        if self._encode:
            scores = self._encode(outlines)
        else:
            scores = [np.zeros(len(outline.words), dtype=np.int64) for outline in outlines]
        if boosts is not None:
            scores[0] += to_units([boosts[word] for word in outlines[0].words])
        return scores

    def _limit(self, parse: Parse) -> int | None:
        limits = [] if self.settings.max_words is None else [self.settings.max_words]
        if self.settings.rate is not None:
            # As a fraction, because 0.29 * 100 falls short of 29 in floating point.
            limits.append(math.floor(Fraction(str(self.settings.rate)) * count_words(parse.text)))
        return min(limits, default=None)

    def _solutions(
        self, choices: Choices, objective: Objective, cost: Cost, limit: int | None
    ) -> Iterator[_Risked]:
        """If what the style would do anyway is too long, the least risky way to the limit wins.

        That may be by the wider rules. If there is no way, the riskiest cuts would buy nothing, and
        the style only cuts harder.
        """
        solver = solve_path
        if self.settings.solver == "pulp":
            # PuLP and HiGHS take a while to load, and most runs never need them.
            from treepress.models.compression.ilp import solve_ilp as solver
        s, judged = choices.reading, choices.hazards is not None
        wanted = required(s, self.settings.keep, tolls=judged)

        def solve(
            among: Choices, caution: Caution, limit: int | None, bonus: int = 0
        ) -> Iterator[_Risked]:
            constraints, cut_scores = among.requiring(wanted).under(caution)
            scored = objective.boosted(np.full(objective.tree.length, bonus))
            found = solver(replace(scored, cut_scores=cut_scores), constraints, cost, limit)
            return ((each, among.risk(each.positions)) for each in found)

        def fits(found: _Risked) -> bool:
            arcs = pairwise([0, *found[0].positions, len(s.words) + 1])
            return limit is None or sum(starmap(cost, arcs)) <= limit

        usual = self._caution
        if limit is None or not judged or all(map(fits, islice(solve(choices, usual, None), 1))):
            return solve(choices, usual, limit)
        ways = (
            takewhile(fits, solve(each, LIMITED, limit)) for each in (choices, *wider_choices(s))
        )
        found = merge(*ways, key=lambda each: (-each[0].score, each[0].positions))
        best = next(found, None)
        return chain([best], found) if best else solve(choices, usual, None, TOWARDS_LIMIT)


@lru_cache(maxsize=16)
def load_compressor(settings: CompressionSettings) -> Compressor:
    """The compressor for these settings, loaded once in a process."""
    return Compressor(settings)


def _neural_scores(
    model: Model, style: str, base: str | None
) -> Callable[[Sequence[Outline]], list[Ints]]:
    from treepress.models.compression.neural.encoder import load_encoder

    if model.adapter is None:
        raise TreepressError("the model has no neural scorer; train it with --scorer neural")
    encoder = load_encoder(model.adapter, base or model.adapter.base)
    column = sorted(model.styles).index(style)
    return lambda outlines: [to_units(odds[:, column]) for odds in encoder.log_odds(outlines)]


def _shipped_name(settings: CompressionSettings) -> str:
    if settings.scorer == "neural":
        return "neural"
    # The rule baseline learns nothing, and takes only each style's rate from a model.
    if settings.compressor == "hedge":
        return "tree"
    return settings.compressor + ("" if settings.lexical else "-unlexical")


@cache
def _shipped(name: str) -> bytes:
    return (resources.files(__package__) / "weights" / f"{name}.npz").read_bytes()


_read_model = lru_cache(maxsize=4)(Model.from_bytes)
