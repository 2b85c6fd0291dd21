"""Files of many records, such as mailboxes and crawls, which are read as streams."""

import io
from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from treepress.transforms.readers.sources.parts import MIB, Part


def split_records(
    part: Part, opens: Callable[[bytes, bytes], bool], limit: int, newline: str | None = None
) -> Iterator[bytes]:
    """Each record, cut off soon after `limit` bytes. `opens` sees a line and the one below it.

    Lines end as `open` makes them for this `newline`. Other bytes stay as they are.
    """
    record = io.BytesIO()
    with part.open() as stream:
        text = io.TextIOWrapper(stream, "latin-1", newline=newline)
        lines = iter(lambda: text.readline(MIB).encode("latin-1"), b"")
        first = next(lines, b"").removeprefix(b"\xef\xbb\xbf")
        for line, below in pairwise(chain([first], lines, [b""])):
            if opens(line, below) and record.tell():
                yield from filter(bytes.strip, [record.getvalue()])
                record = io.BytesIO()
            if record.tell() <= limit:
                record.write(line)
    yield from filter(bytes.strip, [record.getvalue()])
