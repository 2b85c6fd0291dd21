"""What the readers of all table formats share."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from treepress.transforms.readers.sources import limits
from treepress.transforms.readers.sources.decoding import (
    clean_name,
    detect_encoding,
    holds_utf8,
)
from treepress.transforms.readers.sources.parts import MIB, Part

HEAD_BYTES = 8 * MIB


class Row(NamedTuple):
    """`number` counts the rows that are not empty from 1, and `place` is where a user finds it.

    Deep in a large JSONL file no reader knows the count, and `number` is minus the byte offset.
    A row that cannot be read has a `fault` and no cells.
    """

    number: int
    place: str
    cells: dict[str, Any]
    fault: str | None = None


def column_key(name: object) -> str:
    """The form in which column names are compared: `Article Text` is `article_text`."""
    return re.sub(r"[\s_-]+", "_", str(name).replace("\ufeff", "").strip().lower())


def no_such_column(name: str, present: Iterable[object]) -> str:
    """The reason to give when a needed column is absent."""
    names = [clean_name(str(column)).strip()[:40] for column in present]
    listed = ", ".join([name for name in names if name][:20]) or "none"
    return f"there is no column {name!r} (found: {listed})"


def oversize_row() -> str:
    """The reason to give for a row that is too long to read."""
    return limits.over_limit("it", limits.MAX_ROW_BYTES)


def encoding_fault(data: bytes, encoding: str, named: bool) -> str | None:
    """Why a row cannot be trusted, if the head of its table was not UTF-8 and the row is."""
    if not named and not encoding.startswith("utf") and holds_utf8(data):
        return "it is in UTF-8 and the text above it is not; save the file in one encoding"
    return None


def table_encoding(part: Part, encoding: str | None) -> tuple[bytes, str]:
    """The head of a table that is read piece by piece, and the encoding of all of it."""
    head = part.head(HEAD_BYTES)
    return head, encoding or detect_encoding(head)
