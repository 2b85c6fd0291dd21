"""Sentences in, their best compressions out: a scorer, a rule set, a solver and clean text."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from importlib import resources

import numpy as np

from treepress.models.compression.model import Model
from treepress.models.compression.objective import UNIT, Objective, Solution
from treepress.models.compression.path import solve_path
from treepress.models.compression.rules.sets import RULES_VERSION, constraints_for
from treepress.models.compression.scorers import make_scorer, to_units
from treepress.models.compression.settings import Compression, CompressionSettings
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
        content = settings.model or _shipped(settings.compressor, settings.lexical)
        model = _read_model(content)
        kind = "hedge" if settings.compressor == "hedge" else model.compressor
        style = model.style(settings.style)
        self._scorer = make_scorer(kind, model.lexical, style)
        self._bonus = 0 if kind == "hedge" else style.bonuses.get(settings.rules, 0)
        digest = hashlib.sha256(content).hexdigest()[:12]
        self.version = f"{kind}-{digest}-rules{RULES_VERSION}"

    def compress(self, parse: Parse, boosts: Sequence[float] | None = None) -> list[Compression]:
        """The best compressions, best first. `boosts` adds to the score of keeping each token.

        A sentence stays whole if its parse failed, or if the rules allow nothing at all.
        """
        outline, limit = Outline(parse), self._limit(parse)
        found: dict[str, Compression] = {}
        if outline.words and not parse.failed:
            surface, tokens = Surface(outline), [-1, *outline.words, len(parse)]
            solutions = self._solve(outline, self._objective(outline, boosts), surface, limit)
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
        """`compress` for each of a batch."""
        return [self.compress(parse) for parse in parses]

    def score(
        self, parse: Parse, tokens: Sequence[int], boosts: Sequence[float] | None = None
    ) -> float:
        """What keeping the words among `tokens` would score, whether the rules allow it or not."""
        outline, kept = Outline(parse), set(tokens)
        if not outline.words or parse.failed:
            return 0
        positions = tuple(place for place, word in enumerate(outline.words, 1) if word in kept)
        return self._objective(outline, boosts).score(positions) / UNIT

    def _objective(self, outline: Outline, boosts: Sequence[float] | None) -> Objective:
        extra = np.full(len(outline.words), self._bonus)
        if boosts is not None:
            extra += to_units([boosts[word] for word in outline.words])
        return self._scorer(outline).boosted(extra)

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


def warm_up() -> None:
    """Loads the default model."""
    load_compressor(CompressionSettings())


@cache
def _shipped(compressor: str, lexical: bool) -> bytes:
    # The rule baseline learns nothing, and takes only each style's rate from a model.
    name = "tree" if compressor == "hedge" else compressor + ("" if lexical else "-unlexical")
    return (resources.files(__package__) / "weights" / f"{name}.npz").read_bytes()


_read_model = lru_cache(maxsize=4)(Model.from_bytes)
