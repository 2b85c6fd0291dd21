"""What a user can ask of a summary."""

import datetime
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from treepress.models.compression.settings import CompressionSettings
from treepress.models.encoder.stock_models import StockModel
from treepress.models.errors import TreepressError
from treepress.models.records import Article, count_words

COMPRESSORS = ("tree", "leaves", "crf", "none")
PRESETS = ("default", "paper")
MAX_WORDS = 5000


@dataclass(frozen=True)
class SummarySettings:
    """`model` and `salience_model` hold the content of files that `treepress train` wrote.

    The preset `paper` is section 4 of Li et al. as printed: concepts weighed by document count,
    the n best compressions under the paper's rules, and nothing that guards the reading.
    Documents dated before `since` are background, or the `known` ones if it is "last". Without a
    `ranker`, a query is matched by words. Several queries are a watchlist. A `rate` sets each
    topic's budget as a share of its words, in place of `words`.
    """

    words: int = 100
    n_best: int = 5
    preselect: int | Literal["all"] | None = None
    query: str | Sequence[str] | None = None
    compressor: str = "tree"
    scorer: str = "linear"
    preset: str = "default"
    model: bytes | None = field(default=None, repr=False)
    salience_model: bytes | None = field(default=None, repr=False)
    encoder: str | None = None
    since: datetime.date | Literal["last"] | None = None
    only_matches: bool = False
    ranker: StockModel | None = None
    rate: float | None = None

    def __post_init__(self) -> None:
        for name, choices in (("compressor", COMPRESSORS), ("preset", PRESETS)):
            if (value := getattr(self, name)) not in choices:
                raise TreepressError(f"{name} is {value!r}; choose one of {', '.join(choices)}")
        if not (isinstance(self.words, int) and 1 <= self.words <= MAX_WORDS):
            raise TreepressError(f"words is {self.words!r}; choose 1 to {MAX_WORDS}")
        counted = isinstance(self.preselect, int) and self.preselect >= 1
        if not counted and self.preselect not in ("all", None):
            raise TreepressError(f"preselect is {self.preselect!r}; choose 1 or more, or all")
        if not isinstance(self.query, str | None):
            listed = tuple(self.query) if isinstance(self.query, Iterable) else (self.query,)
            if not all(isinstance(each, str) for each in listed):
                raise TreepressError(f"query is {self.query!r}; give a str, or several in a list")
            object.__setattr__(self, "query", listed)
            # However a watchlist is ordered, it is the same to `--update`.
            several = self.queries
            object.__setattr__(
                self, "query", several if len(several) > 1 else "".join(several) or None
            )
        replace(self.compression(), rate=self.rate)

    @property
    def queries(self) -> tuple[str, ...]:
        listed = [self.query] if isinstance(self.query, str) else self.query or ()
        return tuple(sorted({each for each in listed if each.strip()}))

    def for_topic(self, articles: Iterable[Article]) -> "SummarySettings":
        """With the budget that any `rate` gives these articles."""
        if self.rate is None:
            return self
        words = self.rate * sum(count_words(each.document.text) for each in articles)
        return self.with_words(max(1, min(MAX_WORDS, math.floor(round(words, 6)))))

    def with_words(self, words: int) -> "SummarySettings":
        return self if self.rate is None else replace(self, words=words, rate=None)

    @property
    def sentences_to_parse(self) -> int | None:
        """How many sentences a topic puts forward, or None for all. Long summaries need more."""
        if self.preselect == "all":
            return None
        return self.preselect or max(40, self.words * 40 // 250)

    def compression(self) -> CompressionSettings:
        """The settings of the compressor that offers candidates."""
        return CompressionSettings(
            style="written",
            compressor="tree" if self.compressor == "none" else self.compressor,
            scorer=self.scorer,
            n_best=self.n_best,
            model=self.model,
            encoder=self.encoder,
        )
