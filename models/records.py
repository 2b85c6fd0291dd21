"""The records that every job shares. Offsets count Unicode code points, end exclusive."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """A run of characters."""

    start: int
    end: int

    def shifted(self, offset: int) -> "Span":
        """The same run in a text that has `offset` more characters before it."""
        return Span(self.start + offset, self.end + offset)


@dataclass(frozen=True)
class Document:
    """Prose to work on. Its title and date are not part of `text`.

    It is `known` if the last committed result held it with the same text, under `--since last`.
    """

    topic: str
    doc_id: str
    source: str
    text: str
    title: str | None = None
    date: datetime.date | None = None
    query: str | None = None
    url: str | None = None
    outlet: str | None = None
    known: bool = False


@dataclass(frozen=True)
class Sentence:
    """The sentence numbered `index` (from 0) of a document, whose `text[start:end]` it holds."""

    topic: str
    doc_id: str
    source: str
    index: int
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Article:
    """A document with its sentences, in order."""

    document: Document
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Reject:
    """Something that was left out, the step that left it out, and why."""

    topic: str | None
    doc_id: str | None
    source: str
    stage: str
    reason: str


def count_words(text: str) -> int:
    """What `text` costs in every budget: its whitespace-separated pieces."""
    return len(text.split())
