"""The records that every job shares. Offsets count Unicode code points, end exclusive."""

import datetime
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

BlockKind = Literal["paragraph", "heading", "item", "turn", "quote", "caption", "code", "table"]
VERBATIM = ("code", "table")
"""The kinds of block that stay as they were written, and are never parsed."""


class Span(NamedTuple):
    """A run of characters."""

    start: int
    end: int

    def shifted(self, offset: int) -> "Span":
        """The same run in a text that has `offset` more characters before it."""
        return Span(self.start + offset, self.end + offset)


class Block(NamedTuple):
    """A run of a document's text. A `table` has a row a line, and its header first."""

    start: int
    end: int
    kind: BlockKind


@dataclass(frozen=True)
class Document:
    """Text to work on. Its title and date are not part of `text`.

    `blocks` are in order and hold all its words. With none, it is laid out as plain text is.
    It is `known` if the last committed result held it with the same text, under `--since last`.
    A feed's item has an `item_key` that outlasts its place there, and the time it was `updated`.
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
    blocks: tuple[Block, ...] = ()
    item_key: str | None = None
    updated: datetime.datetime | None = None


@dataclass(frozen=True)
class Sentence:
    """The sentence numbered `index` (from 0) of a document, whose `text[start:end]` it holds.

    A block of code counts as one, as does a table's row. Those stay `as_written`.
    """

    topic: str
    doc_id: str
    source: str
    index: int
    start: int
    end: int
    text: str
    as_written: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Article:
    """A document with its sentences, in order."""

    document: Document
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Reject:
    """Something that was left out, the step that left it out, and why.

    For the last row of a table, `after` is a digest of the row above it.
    """

    topic: str | None
    doc_id: str | None
    source: str
    stage: str
    reason: str
    after: str | None = field(default=None, compare=False)


def count_words(text: str) -> int:
    """What `text` costs in every budget: its whitespace-separated pieces."""
    return len(text.split())
