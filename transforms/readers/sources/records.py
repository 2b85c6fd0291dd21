"""Files of many records, such as mailboxes and crawls, which are read as streams."""

import io
from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from treepress.transforms.readers.sources.decoding import detect_encoding
from treepress.transforms.readers.sources.limits import MIB
from treepress.transforms.readers.sources.parts import Part

_BOM = b"\xef\xbb\xbf"


def wide_encoding(head: bytes, encoding: str | None) -> str | None:
    """UTF-16 or UTF-32, if an editor saved the whole file so. Its first header then has zeros."""
    return (encoding or detect_encoding(head)) if b"\0" in head[:8] else None


def byte_lines(part: Part, wide: str | None, newline: str | None = None) -> Iterator[bytes]:
    """The lines, by default ending in LF. A file in the encoding `wide` is turned into UTF-8.

    Other bytes stay as they are, since each record declares an encoding of its own.
    """
    with part.open() as stream:
        text = io.TextIOWrapper(stream, wide or "latin-1", "replace", newline=newline)
        lines = (
            line.encode("utf-8" if wide else "latin-1")
            for line in iter(lambda: text.readline(MIB), "")
        )
        yield next(lines, b"").removeprefix(_BOM)
        yield from lines


def split_records(
    lines: Iterator[bytes], opens: Callable[[bytes, bytes], bool], limit: int
) -> Iterator[bytes]:
    """Each record, cut off soon after `limit` bytes. `opens` sees a line and the one below it."""
    record = io.BytesIO()
    for line, below in pairwise(chain(lines, [b""])):
        if opens(line, below) and record.tell():
            if (found := record.getvalue()).strip():
                yield found
            record = io.BytesIO()
        if record.tell() <= limit:
            record.write(line)
    if (found := record.getvalue()).strip():
        yield found
