"""What the readers of all table formats share."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from treepress.transforms.readers.decoding import clean_name, detect_encoding
from treepress.transforms.readers.parts import MIB, Part

HEAD_BYTES = 8 * MIB
MAX_ROW_BYTES = 256 * MIB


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


def table_encoding(part: Part, encoding: str | None) -> tuple[bytes, str]:
    """The head of a table that is read piece by piece, and the encoding of all of it."""
    head = part.head(HEAD_BYTES)
    return head, encoding or detect_encoding(head)
