"""What a user can ask of `--cluster`."""

from dataclasses import dataclass

from treepress.models.encoder.stock_models import StockModel

# A little above the least that keeps BASIL's development events apart without their dates.
_EVENT_BY_WORDS, _EVENT_WITH_EMBEDDER = 0.33, 0.39
# Weights are rounded, so the cosine of two copies can fall just short of 1.
_HIGHEST = 0.995


@dataclass(frozen=True)
class StorySettings:
    """With no `similarity`, a story is an event, known by its words, dates and any `embedder`.

    With one, it is a group whose mean tf-idf cosine is that high, and nothing else counts.
    """

    similarity: float | None = None
    embedder: StockModel | None = None

    @property
    def finds_events(self) -> bool:
        return self.similarity is None

    @property
    def threshold(self) -> float:
        """The mean similarity between their documents at which two groups join."""
        if self.similarity is not None:
            return min(self.similarity, _HIGHEST)
        return _EVENT_WITH_EMBEDDER if self.embedder else _EVENT_BY_WORDS
