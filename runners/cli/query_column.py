"""Whether a `summarize` job has a query, which decides whether it may use a stock model."""

import contextlib
import math
import re
from collections.abc import Sequence
from dataclasses import replace

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.reading import explained
from treepress.transforms.readers.sources.options import TABLE_FORMATS, ReadOptions
from treepress.transforms.readers.sources.parts import MIB, Part
from treepress.transforms.readers.tables.columns import Columns

# The driver does this alone, before the job starts.
_MOST_TABLES, _MOST_JSON_BYTES, _MOST_ROWS = 1000, 1024 * MIB, 10_000
_JSON_KEY = re.compile(rb'"\s*query\s*"\s*:')


def has_query_column(parts: Sequence[Part], options: ReadOptions) -> bool:
    """Whether the user named such a column, or a table has one that is not seen to be empty."""
    if options.query_column:
        return True
    if not Columns(options).has_role("query"):
        return False
    whole = (replace(p, end=None) for p in parts if not p.start and p.format in TABLE_FORMATS)
    tables = sorted(whole, key=lambda part: part.url)
    tables = tables[:: math.ceil(len(tables) / _MOST_TABLES) or 1]
    columns = Columns(replace(options, query_column="query"))
    return any(_has_queries(table, columns, _MOST_JSON_BYTES // len(tables)) for table in tables)


def _has_queries(table: Part, columns: Columns, most_bytes: int) -> bool:
    """A schema or header that lacks the column is refused, as is a fault that the job will tell."""
    with contextlib.suppress(UnusableInputError), explained(table):
        if table.format in ("json", "jsonl") and not _names_key(table, most_bytes):
            return False
        rows = enumerate(columns.rows(table))
        return any(number >= _MOST_ROWS or columns.label(row, "query") for number, row in rows)
    return False


def _names_key(table: Part, most_bytes: int) -> bool:
    """JSON has no schema, and its bytes are searched far faster than its rows are parsed."""
    with table.open() as stream:
        window = b""
        while most_bytes > 0 and (piece := stream.read(MIB)):
            most_bytes -= len(piece)
            # Without its zero bytes, UTF-16 spells the key as ASCII does.
            window = window[-100:] + piece.replace(b"\0", b"").lower()
            if _JSON_KEY.search(window):
                return True
    return False
