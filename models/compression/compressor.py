"""Sentences in, their best compressions out: a scorer, a rule set, a solver and clean text."""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from importlib import resources

import numpy as np

from treepress.models.compression.expanded import Ints
from treepress.models.compression.model import Model
from treepress.models.compression.neural import require_extra
from treepress.models.compression.objective import UNIT, Objective, Solution
from treepress.models.compression.path import solve_path
from treepress.models.compression.rules.sets import constraints_for
from treepress.models.compression.scorers import make_scorer, to_units
from treepress.models.compression.settings import Compression, CompressionSettings
from treepress.models.compression.titles import outline_of
from treepress.models.errors import TreepressError
from treepress.models.records import Span, count_words
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse
from treepress.models.syntax.surface import Surface, tidy_spacing

# How many solutions to try for each one wanted, since "very very good" has two that read alike.
_TRIES = 20


class Compressor:
    """Get one from `load_compressor`."""

    def __init__(self, settings: CompressionSettings) -> None:
        self.settings = settings
        if settings.scorer == "neural":
            require_extra()
        content = _shipped(_shipped_name(settings)) if settings.model is None else settings.model
        model = _read_model(content)
        kind = "hedge" if settings.compressor == "hedge" else model.compressor
        name = model.style_for(settings.style)
        style = model.styles[name]
        self._scorer = make_scorer(kind, model.lexical, style)
        self._bonus = 0 if kind == "hedge" else style.bonuses.get(settings.rules, 0)
        self._encode = None
        if settings.scorer == "neural":
            self._encode = _neural_scores(model, name, settings.encoder)
            self._bonus = style.neural_bonuses.get(settings.rules, 0)
        digest = hashlib.sha256(content).hexdigest()[:12]
        self.version = f"{kind}-{settings.scorer}-{digest}"

    def compress(self, parse: Parse, boosts: Sequence[float] | None = None) -> list[Compression]:
        """The best compressions, best first. `boosts` adds to the score of keeping each token.

        A sentence stays whole if its parse failed, or if the rules allow nothing at all.
        """
        outline = outline_of(parse)
        return self._compress(outline, self._word_scores([outline], boosts)[0])

    def _compress(self, outline: Outline, word_scores: Ints) -> list[Compression]:
        parse = outline.parse
        limit = self._limit(parse)
        found: dict[str, Compression] = {}
        if outline.words and not parse.failed:
            surface, tokens = Surface(outline), [-1, *outline.words, len(parse)]
            objective = self._objective(outline, word_scores)
            solutions = self._solve(outline, objective, surface, limit)
            for _, solution in zip(range(_TRIES * self.settings.n_best), solutions, strict=False):
                words = [tokens[position] for position in solution.positions]
                text, kept = surface.render(words)
                over = limit is not None and count_words(text) > limit
                found.setdefault(
                    " ".join([outline.lower[word] for word in words]),
                    Compression(text, solution.score / UNIT, kept, tuple(words), over),
                )
                if len(found) == self.settings.n_best:
                    break
        if found:
            return list(found.values())
        over = limit is not None and count_words(parse.text) > limit
        whole = (Span(0, len(parse.text)),)
        return [Compression(tidy_spacing(parse.text), 0, whole, tuple(outline.words), over)]

    def compress_all(self, parses: Sequence[Parse]) -> list[list[Compression]]:
        """`compress` for each sentence, with the neural scorer run on them together."""
        outlines = [outline_of(parse) for parse in parses]
        return list(map(self._compress, outlines, self._word_scores(outlines)))

    def score(
        self, parse: Parse, tokens: Sequence[int], boosts: Sequence[float] | None = None
    ) -> float:
        """What keeping the words among `tokens` would score, whether the rules allow it or not."""
        outline, kept = outline_of(parse), set(tokens)
        if not outline.words or parse.failed:
            return 0
        positions = tuple(place for place, word in enumerate(outline.words, 1) if word in kept)
        objective = self._objective(outline, self._word_scores([outline], boosts)[0])
        return objective.score(positions) / UNIT

    def _objective(self, outline: Outline, word_scores: Ints) -> Objective:
        wary = self.settings.rules == "default"
        return self._scorer(outline).boosted(word_scores).lengthened(self._bonus, wary)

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

    def _solve(
        self, outline: Outline, objective: Objective, surface: Surface, limit: int | None
    ) -> Iterator[Solution]:
        tokens = [-1, *outline.words, surface.end]
        solve = solve_path
        if self.settings.solver == "pulp":
            # PuLP and HiGHS take a while to load, and most runs never need them.
            from treepress.models.compression.ilp import solve_ilp as solve
        return solve(
            objective,
            constraints_for(outline, self.settings.rules),
            lambda left, right: surface.cost(tokens[left], tokens[right]),
            limit,
        )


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
