"""CSV and TSV, with the header wherever a spreadsheet put it."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.sources import limits
from treepress.transforms.readers.sources.decoding import has_undecoded_bytes, not_in_encoding
from treepress.transforms.readers.sources.parts import MIB, Part
from treepress.transforms.readers.tables.rows import (
    HEAD_BYTES,
    Row,
    column_key,
    encoding_fault,
    no_such_column,
    oversize_row,
    table_encoding,
)

MAX_LINES_ABOVE_HEADER = 100
_MOST_LINES_SEARCHED = 20_000
_USUAL_LINE = 1 << 16
_MOST_REREAD_LINES = 2_000_000
_SEPARATORS = ",\t;|"
# No decoder gives this half of a surrogate pair.
_OVERSIZE = "\ud800\n"


def delimited_rows(part: Part, required: Sequence[str], encoding: str | None) -> Iterator[Row]:
    """The rows below the first line that names all the `required` columns."""
    chosen = encoding is not None
    head, encoding = table_encoding(part, encoding)
    sample = list(io.StringIO(head.decode(encoding, "replace").lstrip("\ufeff"), newline=None))
    if not any(line.strip() for line in sample):
        return
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_DOCUMENT_CHARACTERS + 1))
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
            if isinstance(cells, str):
                yield Row(number := number + 1, f"line {line_number}", {}, cells)
                continue
            # With one column, nothing makes a writer quote the separator.
            if len(keys) == 1 and (cells is None or any(cells[1:])):
                cells = [line]
            if cells is not None and _is_filler(cells, keys):
                continue
            number += 1
            fault = _fault(cells, len(keys), needed, separator, encoding)
            if not fault and cells and not encoding.startswith("utf"):
                fault = encoding_fault(" ".join(cells).encode(encoding), encoding, chosen)
            if fault:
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
    """The next line, or a stand-in for one that is over the limit."""
    if (first := text.readline(_USUAL_LINE)).endswith("\n"):
        return first
    pieces, size = [first], len(first)
    while piece := text.readline(MIB):
        if (size := size + len(piece)) <= limits.MAX_ROW_BYTES:
            pieces.append(piece)
        if piece.endswith("\n"):
            break
    return "".join(pieces) if size <= limits.MAX_ROW_BYTES else _OVERSIZE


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
    below = enumerate(
        lines[MAX_LINES_ABOVE_HEADER + 1 : _MOST_LINES_SEARCHED], MAX_LINES_ABOVE_HEADER + 2
    )
    for number, line in below if wanted else ():
        if len(line) < 2000 and wanted <= {
            column_key(name.strip('" \n')) for name in re.split(f"[{_SEPARATORS}]", line)
        }:
            raise UnusableInputError(
                f"the header is on line {number}, past the limit of {MAX_LINES_ABOVE_HEADER} "
                "lines above it; delete those lines"
            )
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
) -> Iterator[tuple[int, str, list[str] | str | None]]:
    """Each record's line number, first line and cells.

    One with a bad quote has no cells, and costs one line. One that is too long has the reason.
    """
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
        except csv.Error as error:
            if "field limit" in str(error):
                # The rest of the cell would pass for rows.
                count, quotes = len(taken), sum(line.count('"') for line in taken)
                for line in lines if quotes % 2 and "quoting" not in dialect else ():
                    count += 1
                    if line.count('"') % 2:
                        break
                yield number, "", _oversize_cell(number + count - 1)
                number += count
                continue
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
        yield number, taken[0], oversize_row() if _OVERSIZE in taken else cells
        number += len(taken)


def _oversize_cell(last_line: int) -> str:
    return (
        f"a cell that runs to line {last_line} is over the limit of "
        f"{limits.MAX_DOCUMENT_CHARACTERS:,} characters; split it, or close its quote"
    )


def _is_filler(cells: list[str], keys: list[str]) -> bool:
    """An empty row, a ruled one, or the header again where two files were joined."""
    if not any(cell.strip(" \t\xa0\x1a-=_") for cell in cells):
        return True
    return [column_key(cell[:100]) for cell in cells] == keys
