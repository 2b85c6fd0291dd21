"""The unit of reading: a file, or a range of a large one."""

import bz2
import contextlib
import gzip
import io
import lzma
import posixpath
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO
from urllib.parse import quote, unquote, urlsplit

import fsspec

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.sources.limits import MIB as MIB
from treepress.transforms.urls import locate

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ZstdError = zstd.ZstdError

MAX_FILE_BYTES = 512 * MIB

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd"}
# fsspec would take whichever library is installed, and each has errors of its own.
_UNPACKERS: dict[str, Any] = {"gzip": gzip, "bz2": bz2, "xz": lzma, "zstd": zstd}
_FORMATS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".rss": "feed",
    ".atom": "feed",
    ".eml": "eml",
    ".mbox": "mbox",
    ".mbx": "mbox",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".warc": "warc",
    ".wet": "warc",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".parquet": "parquet",
    ".pq": "parquet",
}


@dataclass(frozen=True)
class Part:
    """Bytes `start` to `end` of the file at `url`, which has `size` bytes.

    `source` is the file as the user would write it and `name` is its path below INPUT, with any
    `query_suffix`. `format` is None when the suffix does not tell. `data` holds a pipe's content,
    which no worker could open.
    """

    url: str
    source: str
    name: str
    topic: str
    format: str | None = None
    compression: str | None = None
    size: int = 0
    start: int = 0
    end: int | None = None
    data: bytes | None = field(default=None, repr=False)

    @property
    def file_name(self) -> str:
        return self.name.removesuffix(query_suffix(self.source))

    @contextlib.contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The whole file, decompressed."""
        with contextlib.ExitStack() as stack:
            stream: BinaryIO
            if self.data is not None:
                stream = io.BytesIO(self.data)
            elif "://" in self.url:
                filesystem, path = locate(self.url)
                # Web servers need not answer ranges, so their files are fetched whole.
                if is_web(self.url):
                    stream = io.BytesIO(filesystem.cat_file(path))
                else:
                    stream = stack.enter_context(filesystem.open(path, "rb"))
            else:
                stream = stack.enter_context(fsspec.filesystem("file").open(self.url, "rb"))
            if self.compression:
                stream = stack.enter_context(_UNPACKERS[self.compression].open(stream))
            yield stream

    def head(self, limit: int) -> bytes:
        """The file's first `limit` bytes."""
        with self.open() as stream:
            return read_up_to(stream, limit)

    def content(self, limit: int = MAX_FILE_BYTES) -> bytes:
        """The whole file, for formats that cannot be read piece by piece."""
        if self.size <= limit and len(data := self.head(limit + 1)) <= limit:
            return data
        raise UnusableInputError(
            f"the file is over the limit of {limit // MIB} MiB for its format; "
            "split it, or store a document a row in JSONL, CSV or Parquet"
        )


def read_up_to(stream: BinaryIO, limit: int) -> bytes:
    """The next `limit` bytes, or as many as there are, with only one copy of them in memory."""
    taken = io.BytesIO()
    while (room := limit - taken.tell()) and (piece := stream.read(min(room, MIB))):
        taken.write(piece)
    return taken.getvalue()


def is_web(url: str) -> bool:
    """Whether `url` names one file on a web server, where `?` is no wildcard."""
    return url.startswith(("http://", "https://"))


def web_names(source: str) -> tuple[str, str]:
    """The names of the folder and the file at a web address. The host stands in for either."""
    address = urlsplit(source)
    folder, name = posixpath.split(unquote(address.path).rstrip("/"))
    host = address.hostname or ""
    return posixpath.basename(folder) or host, name or host


def query_suffix(source: str) -> str:
    """What tells the pages of one path apart, such as `?id=7`, less the marks that divide an id."""
    query = urlsplit(source).query if is_web(source) else ""
    return query and "?" + quote(query, safe="=&%+,;:")


def split_suffixes(name: str) -> tuple[str, str | None, str | None]:
    """`name` without its known suffixes, and the format and compression that they stand for."""
    stem, suffix = posixpath.splitext(name)
    if compression := _COMPRESSIONS.get(suffix.lower()):
        name = stem
        stem, suffix = posixpath.splitext(name)
    found = _FORMATS.get(suffix.lower())
    return stem if found else name, found, compression
