"""CSV and TSV, with the header wherever a spreadsheet put it."""

import csv
import io
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.decoding import has_undecoded_bytes, not_in_encoding
from treepress.transforms.readers.parts import MIB, Part
from treepress.transforms.readers.rows import (
    HEAD_BYTES,
    MAX_ROW_BYTES,
    Row,
    column_key,
    no_such_column,
    table_encoding,
)

MAX_LINES_ABOVE_HEADER = 100
_MOST_REREAD_LINES = 2_000_000
_SEPARATORS = ",\t;|"


def delimited_rows(part: Part, required: Sequence[str], encoding: str | None) -> Iterator[Row]:
    """The rows below the first line that names all the `required` columns."""
    head, encoding = table_encoding(part, encoding)
    sample = list(io.StringIO(head.decode(encoding, "replace").lstrip("\ufeff"), newline=None))
    if not any(line.strip() for line in sample):
        return
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    above, separator, header = _find_header(sample, required, "\t" if part.format == "tsv" else ",")
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True, "strict": True}
    if separator == "\t" and not _is_quoted(sample[above + 1 :], dialect, len(head) == HEAD_BYTES):
        dialect["quoting"] = csv.QUOTE_NONE
    keys = [column_key(name) for name in header]
    if twice := [name for name in required if keys.count(column_key(name)) > 1]:
        raise UnusableInputError(f"two columns are named {twice[0]!r}; rename one of them")
    needed = keys.index(column_key(required[0])) + 1 if required else 0
    number = 0
    with part.open() as stream:
        text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline=None)
        lines = islice(iter(lambda: _read_line(text), ""), above + 1, None)
        for line_number, line, cells in _records(lines, dialect, above + 2):
            # With one column, nothing makes a writer quote the separator.
            if len(keys) == 1 and (cells is None or any(cells[1:])):
                cells = [line]
            if cells is not None and _is_filler(cells, keys):
                continue
            number += 1
            if fault := _fault(cells, len(keys), needed, separator, encoding):
                yield Row(number, f"line {line_number}", {}, fault)
            else:
                padded = [*(cells or []), *[""] * len(keys)]
                # Of two columns with one name, the first counts.
                named = dict(reversed(list(zip(keys, padded, strict=False))))
                yield Row(number, f"line {line_number}", named)


def _fault(
    cells: list[str] | None, columns: int, needed: int, separator: str, encoding: str
) -> str | None:
    if cells is None:
        return 'a quote is left open or stands inside a quoted cell; write it there as ""'
    if any(map(has_undecoded_bytes, cells)):
        return not_in_encoding("it", encoding)
    if len(cells) < needed:
        return f"it has only {len(cells)} of the header's {columns} cells"
    if any(cell.strip() for cell in cells[columns:]):
        return (
            f"it has {len(cells)} cells and the header has {columns}; "
            f"put quotes around cells that hold {separator!r}"
        )
    return None


def _read_line(text: io.TextIOWrapper) -> str:
    line = text.readline(MAX_ROW_BYTES)
    if len(line) == MAX_ROW_BYTES:
        raise UnusableInputError(f"a line is over the limit of {MAX_ROW_BYTES // MIB} MiB")
    return line


def _find_header(
    lines: list[str], required: Sequence[str], usual: str
) -> tuple[int, str, list[str]]:
    """The number of lines above the header, its separator and its names."""
    wanted = {column_key(name) for name in required}
    likeliest: list[str] = []
    best = (0, 0)
    lone = None
    for index, line in enumerate(lines[: MAX_LINES_ABOVE_HEADER + 1]):
        for separator in dict.fromkeys(usual + _SEPARATORS):
            names = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            keys = {column_key(name) for name in names}
            if wanted <= keys and any(keys):
                if len(names) > 1:
                    return index, separator, names
                # A lone name may be the title of a table whose header comes later.
                lone = lone or (index, separator, names)
            short = sum(0 < len(name.strip()) <= 40 for name in names)
            if (rank := (len(wanted & keys), short)) > best:
                best, likeliest = rank, names
    if lone:
        return lone
    present = {column_key(name) for name in likeliest}
    missing = next((name for name in required if column_key(name) not in present), "")
    raise UnusableInputError(no_such_column(missing, likeliest))


def _is_quoted(lines: list[str], dialect: dict[str, Any], cut_short: bool) -> bool:
    """Spreadsheets quote TSV as they do CSV, but to most programs a quote in it is only text."""
    reader = csv.reader(lines, **dialect)
    try:
        deque(reader, maxlen=0)
    except csv.Error:
        return cut_short and reader.line_num == len(lines)
    return True


def _records(
    lines: Iterator[str], dialect: dict[str, Any], number: int
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each record's line number, first line and cells. A bad one has none, and costs one line."""
    again: deque[str] = deque()
    taken: list[str] = []
    reread = 0

    def take() -> str:
        taken.append(again.popleft() if again else next(lines, ""))
        return taken[-1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(iter(take, ""), **dialect), None)
        except csv.Error:
            if (reread := reread + len(taken) - 1) > _MOST_REREAD_LINES + 10 * number:
                raise UnusableInputError(
                    f"from line {number} on, too many quotes are left open to tell the rows apart; "
                    "export the table again"
                ) from None
            again.extendleft(reversed([line for line in taken[1:] if line]))
            yield number, taken[0], None
            number += 1
            continue
        if cells is None:
            return
        yield number, taken[0], cells
        number += len(taken)


def _is_filler(cells: list[str], keys: list[str]) -> bool:
    """An empty row, a ruled one, or the header again where two files were joined."""
    if not any(cell.strip(" \t\xa0\x1a-=_") for cell in cells):
        return True
    return [column_key(cell[:100]) for cell in cells] == keys
