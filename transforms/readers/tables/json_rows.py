"""JSON Lines and JSON."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.pages.cells import inner_text
from treepress.transforms.readers.sources import limits
from treepress.transforms.readers.sources.decoding import decode_text, not_in_encoding
from treepress.transforms.readers.sources.parts import MIB, Part
from treepress.transforms.readers.tables.rows import (
    Row,
    column_key,
    encoding_fault,
    oversize_row,
    table_encoding,
)

# Rows that start this far into a JSONL file are numbered. Later ones go by their byte offset,
# since counting them would have every worker read all that comes before its part.
NUMBERED_BYTES = 64 * MIB

_ONE_VALUE = re.compile(r"\s*(?:\[\s*[{\"\]]|\{[ \t]*[\r\n])")
_TOO_DEEP = "the JSON is nested too deeply, past the limit of about 1,000 levels; flatten it"
# Numbers stay as they are spelt, so that the id 1.10 is not 1.1.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)


def jsonl_rows(part: Part, required: Sequence[str], encoding: str | None) -> Iterator[Row]:
    """The rows whose lines start inside the part."""
    named = encoding is not None
    head, encoding = table_encoding(part, encoding)
    opening = head[:1000].decode(encoding, "replace").lstrip("\ufeff")
    # UTF-16 and lone carriage returns leave no newline byte to split at.
    unsplittable = "}\n".encode(encoding)[-2:] != b"}\n" or (b"\r" in head and b"\n" not in head)
    if unsplittable or _ONE_VALUE.match(opening):
        if part.start == 0:
            yield from json_rows(part, required, encoding)
        return
    with part.open() as raw:
        stream = io.BufferedReader(raw, MIB)  # type: ignore[type-var]
        offset = lines = number = 0
        if part.start >= NUMBERED_BYTES:
            stream.seek(part.start - 1)
            offset = part.start - 1 + _next_line(stream)[1]
        while part.end is None or offset < part.end:
            line, size = _next_line(stream)
            if not size:
                return
            start, offset, lines = offset, offset + size, lines + 1
            if line and not line.removeprefix(b"\xef\xbb\xbf").strip(b" \t\r\n\x1a"):
                continue
            number += 1
            if start < part.start:
                continue
            label = (
                (number, f"line {lines}") if start < NUMBERED_BYTES else (-start, f"byte {start}")
            )
            if fault := encoding_fault(line, encoding, named) if line else oversize_row():
                yield Row(*label, {}, fault)
                continue
            try:
                yield _line_row(*label, line.decode(encoding), required)
            except UnicodeError:
                yield Row(*label, {}, not_in_encoding("it", encoding))


def _next_line(stream: BinaryIO) -> tuple[bytes, int]:
    """The line and its size. One that is over the limit is passed over, and only measured."""
    line = stream.readline(limits.MAX_ROW_BYTES)
    size = len(line)
    if size < limits.MAX_ROW_BYTES or line.endswith(b"\n"):
        return line, size
    while not line.endswith(b"\n") and (line := stream.readline(MIB)):
        size += len(line)
    return b"", size


def json_rows(part: Part, required: Sequence[str], encoding: str | None) -> Iterator[Row]:
    """The rows of a list, of an object that wraps one, of columns, or of a run of values."""
    text = decode_text(_checked(part.content()), encoding)
    try:
        values = [row for value in _values(text) for row in _unwrap(value, required)]
    except RecursionError:
        raise UnusableInputError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        lines = [(n, line) for n, line in enumerate(re.split("\r\n?|\n", text), 1) if line.strip()]
        if _line_row(1, "", lines[0][1], required).fault or lines[0][1].lstrip()[0] != "{":
            raise UnusableInputError(
                f"the file is not valid JSON: {error.msg} (line {error.lineno})"
            ) from None
        for number, (line_number, line) in enumerate(lines, 1):
            yield _line_row(number, f"line {line_number}", line, required)
        return
    for number, value in enumerate(values, 1):
        yield _row(number, f"row {number}", value, required)


def _checked(data: bytes) -> bytes:
    """Finds a huge string by the distance between quotes, which spares holding it three times."""
    limit = limits.MAX_ROW_BYTES
    for at in range(limit, len(data), limit):
        if data.find(b'"', at) - data.rfind(b'"', 0, at) > limit:
            raise UnusableInputError(limits.over_limit(f"the string at byte {at}", limit))
    return data


def _values(text: str) -> Iterator[Any]:
    position = 0
    while match := re.compile(r"\S").search(text, position):
        value, position = _DECODER.raw_decode(text, match.start())
        yield value


def _unwrap(value: Any, required: Sequence[str], depth: int = 2) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    cells = {column_key(key): cell for key, cell in value.items()}
    if all(column_key(name) in cells for name in required):
        lengths = {len(cell) if isinstance(cell, list) else None for cell in cells.values()}
        if len(cells) > 1 and len(lengths) == 1 and None not in lengths:
            return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
        if not all(isinstance(inner_text(cell), dict) for cell in cells.values()):
            return [value]
        # pandas writes each column as an object, keyed by row.
        index = dict.fromkeys(key for column in cells.values() for key in column)
        return [{name: column.get(key) for name, column in cells.items()} for key in index]
    lists = [c for c in cells.values() if isinstance(c, list) and c and isinstance(c[0], dict)]
    fitting = [rows for rows in lists if set(map(column_key, required)) <= _keys(rows)] or lists
    if fitting:
        return [row for rows in fitting for row in rows]
    objects = [cell for cell in cells.values() if isinstance(cell, dict)]
    if len(objects) > 1 and len(objects) == len(cells):
        return [{"id": key, **row} for key, row in value.items()]
    if (
        depth
        and len(objects) == 1
        and (rows := _unwrap(objects[0], required, depth - 1)) != objects
    ):
        return rows
    return [value]


def _keys(rows: list[Any]) -> set[str]:
    return {column_key(key) for row in rows[:100] if isinstance(row, dict) for key in row}


def _line_row(number: int, place: str, line: str, required: Sequence[str]) -> Row:
    try:
        # Stripping copies the line, which may be huge.
        if line[-20:].rstrip().endswith(",") or len(line) < MIB:
            line = line.rstrip().removesuffix(",")
        value = _DECODER.decode(line.lstrip("\ufeff"))
    except RecursionError:
        return Row(number, place, {}, _TOO_DEEP)
    except json.JSONDecodeError as error:
        return Row(number, place, {}, f"it is not valid JSON: {error.msg} (column {error.colno})")
    return _row(number, place, value, required)


def _row(number: int, place: str, value: Any, required: Sequence[str]) -> Row:
    if isinstance(value, str) and len(required) == 1 and " " in value:
        return Row(number, place, {column_key(required[0]): value})
    if not isinstance(value, dict):
        return Row(number, place, {}, 'it is not an object such as {"text": "..."}')
    return Row(number, place, {column_key(key): cell for key, cell in value.items()})
