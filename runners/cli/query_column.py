"""Whether a `summarize` job has a query, which decides whether it may use a stock model."""

from collections.abc import Sequence
from itertools import islice

from treepress.models.records import Document
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.options import TABLE_FORMATS, ReadOptions
from treepress.transforms.readers.sources.parts import Part

_TABLES, _ROWS = 5, 50


def has_query_column(parts: Sequence[Part], options: ReadOptions) -> bool:
    """Whether the user named such a column, or the first rows of the first tables have one."""
    if options.query_column:
        return True
    tables = (p for p in parts if not p.start and (p.format in TABLE_FORMATS or p.data is not None))
    return any(
        isinstance(row, Document) and row.query
        for part in sorted(tables, key=lambda part: part.url)[:_TABLES]
        for row in islice(read_part(part, options), _ROWS)
    )
