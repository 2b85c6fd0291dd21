"""A table's rows as articles."""

import math
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.pages.cells import (
    cell_lines,
    cell_pieces,
    cell_title,
    inner_text,
)
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.sources.decoding import clean_name, decode_text
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.readers.tables.delimited import delimited_rows
from treepress.transforms.readers.tables.json_rows import json_rows, jsonl_rows
from treepress.transforms.readers.tables.rows import Row, column_key, no_such_column

_ROLES = ("text", "id", "topic", "title", "date", "query", "url", "outlet")
_OTHER_URL = "link"


def table_rows(
    part: Part,
    required: Sequence[str],
    encoding: str | None = None,
    wanted: Collection[str] | None = None,
) -> Iterator[Row]:
    """The rows of a part in any table format. Columns that are not `wanted` may be left out."""
    if part.format == "parquet":
        from treepress.transforms.readers.tables.parquet_rows import parquet_rows

        return parquet_rows(part, required, wanted)
    readers = {"jsonl": jsonl_rows, "json": json_rows}
    return readers.get(part.format or "", delimited_rows)(part, required, encoding)


class Columns:
    """Which column plays which role."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        named = {role: getattr(options, f"{role}_column") for role in _ROLES}
        self._named = {"text": "text"} | {role: name for role, name in named.items() if name}
        taken = set(map(column_key, self._named.values()))
        # With --text-column title, that column is not the title as well.
        self._keys = {role: role for role in _ROLES if role not in taken}
        self._keys |= {role: column_key(name) for role, name in self._named.items()}
        if "url" not in self._named and _OTHER_URL not in taken:
            self._keys[_OTHER_URL] = _OTHER_URL

    def rows(self, part: Part) -> Iterator[Row]:
        """The rows of `part`."""
        required = list(self._named.values())
        if part.format in ("json", "jsonl"):
            # JSON rows leave out what they lack.
            required = required[:1]
        try:
            yield from table_rows(part, required, self._options.encoding, set(self._keys.values()))
        except UnusableInputError as error:
            raise UnusableInputError(self._with_remedy(str(error))) from error

    def has_role(self, role: str) -> bool:
        """Whether a column may play `role`. None does if its name was given to another role."""
        return role in self._keys

    def cell(self, row: Row, role: str) -> object:
        """What `row` holds for `role`."""
        return row.cells.get(self._keys.get(role, ""))

    def absent(self, seen: Collection[str]) -> Iterator[str]:
        """A reason for each column that the user named and that is not among those `seen`."""
        for role, name in self._named.items():
            if role != "text" and self._keys[role] not in seen:
                yield self._with_remedy(no_such_column(name, seen))

    def label(self, row: Row, role: str) -> str | None:
        """The id, topic, title or the like of `row`, on one line."""
        value = self.cell(row, role)
        if isinstance(value, dict):
            value = _named(value)
        if isinstance(value, float):
            # pandas turns whole numbers into floats in a column with gaps.
            value = None if math.isnan(value) else int(value) if value.is_integer() else value
        elif isinstance(value, bytes):
            value = value.decode(errors="backslashreplace")
        elif isinstance(value, list):
            value = ", ".join(str(name) for item in value if (name := _named(item)) is not None)
        label = "" if value is None else clean_name(str(value)).strip()
        return (unicodedata.normalize("NFC", label) if role == "topic" else label) or None

    def article(self, row: Row) -> Article:
        """The document in `row`."""
        if row.fault:
            raise UnusableInputError(row.fault)
        if self._keys["text"] not in row.cells:
            reason = no_such_column(self._named["text"], row.cells)
            raise UnusableInputError(self._with_remedy(reason))
        text = self._text(self.cell(row, "text"))
        title = cell_title(str(inner_text(self.label(row, "title") or ""))) or None
        if self._options.sentence_per_line:
            article = Article(cell_lines(text), title, self.cell(row, "date"))
        else:
            article = make_article(cell_pieces(text), title, self.cell(row, "date"), False)
        return replace(
            article,
            query=self.label(row, "query"),
            url=self.label(row, "url") or self.label(row, _OTHER_URL),
            outlet=self.label(row, "outlet"),
        )

    def _text(self, value: object) -> str:
        if isinstance(value, bytes):
            value = decode_text(value, self._options.encoding)
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = ("\n" if self._options.sentence_per_line else "\n\n").join(value)
        value = inner_text(value)
        if value is not None and not isinstance(value, str):
            raise UnusableInputError(
                f"column {self._named['text']!r} holds a {type(value).__name__}, not text; "
                "name another with --text-column"
            )
        return value or ""

    def _with_remedy(self, reason: str) -> str:
        for role, name in self._named.items():
            if reason.startswith(f"there is no column {name!r}"):
                return f"{reason}; name the right one with --{role}-column"
        return reason


def _named(value: object) -> object:
    """An object stands for its text, name or id, and never for the way that Python prints it."""
    value = inner_text(value)
    if isinstance(value, dict):
        return next((found for found in value.values() if isinstance(found, str | int)), None)
    return value
