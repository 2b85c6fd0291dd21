"""Small files that commands read for themselves, such as training pairs and references."""

from collections.abc import Iterator, Sequence
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.reading import explained
from treepress.transforms.readers.sources.decoding import clean_text, decode_text
from treepress.transforms.readers.sources.options import TABLE_FORMATS
from treepress.transforms.readers.sources.parts import Part, split_suffixes
from treepress.transforms.readers.tables.columns import table_rows
from treepress.transforms.readers.tables.rows import column_key, no_such_column


def read_text(url: str, encoding: str | None = None) -> str:
    """The text at a path or URL, with newlines for its line ends. Tabs are kept."""
    part = _part(url)
    try:
        with explained(part):
            text = decode_text(part.content(), encoding)
    except UnusableInputError as error:
        raise UnusableInputError(f"{url}: {error}") from error
    return "\t".join(map(clean_text, text.split("\t")))


def read_rows(url: str, required: Sequence[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row's number and cells, under names in lower case. JSON numbers come as text.

    A file whose suffix names no table format is read as JSON Lines.
    """
    part = _part(url)
    try:
        with explained(part):
            for row in table_rows(part, required):
                missing = [name for name in required if column_key(name) not in row.cells]
                if row.fault or missing:
                    reason = row.fault or no_such_column(missing[0], row.cells)
                    raise UnusableInputError(f"{row.place}: {reason}")
                yield row.number, row.cells
    except UnusableInputError as error:
        raise UnusableInputError(f"{url}: {error}") from error


def _part(url: str) -> Part:
    url = str(url)
    _, found, compression = split_suffixes(url)
    return Part(url, url, url, "", found if found in TABLE_FORMATS else "jsonl", compression)
