"""Documents as the driver knows them: by their names and digests, and their places in files."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import pyarrow as pa

from treepress.transforms.credentials import PublicIds, without_secrets
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.shards import each_row, read_shard, write_shard
from treepress.transforms.storage import Location

# The id of a row that has none of its own, or that is too broken to show it.
BY_POSITION = re.compile(r"(.*)[#@]\d+")
_CHOSEN = ("row", "topic", "doc_id", "source", "url", "updated", "known")


class Entry(NamedTuple):
    """Row number `row` of a file of documents, without its text."""

    file: Location
    row: int
    topic: str
    doc_id: str
    source: str
    url: str | None
    date: datetime.date | None
    fingerprint: str
    item_key: str | None
    updated: datetime.datetime | None
    known: bool

    def text(self) -> str:
        """This fetches all the texts of its file, so ask in the order of the files."""
        return str(_texts(self.file)[self.row].as_py())

    def text_digest(self) -> bytes:
        return _text_digests(self.file)[self.row]

    def has_text_of(self, other: "Entry") -> bool:
        return self.fingerprint == other.fingerprint or self.text_digest() == other.text_digest()


@dataclass(frozen=True)
class Reading:
    """What this run listed, and the files of what it read, under the readers' own topics.

    `stand_ins` has the places that gave a notice for their content, each with the reason.
    """

    inputs: Sequence[str]
    parts: Sequence[Part]
    documents: Sequence[Location]
    rejects: Sequence[Location]
    regrouped: bool
    stand_ins: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def listed(self) -> dict[str, Part]:
        """The parts, by the places of their sources, which no spelling of INPUT changes."""
        return {canonical(part.source): part for part in self.parts}

    def entries(self) -> Iterator[Entry]:
        return (
            e for e in read_entries(self.documents) if canonical(e.source) not in self.stand_ins
        )


def read_entries(files: Iterable[Location]) -> Iterator[Entry]:
    """The rows of `files`, less any secrets that an earlier release left in their addresses."""
    for file in files:
        ids = PublicIds()
        for number, row in enumerate(each_row(read_shard(file, Entry._fields[2:]))):
            for name in ("topic", "source", "url"):
                row[name] = row[name] and without_secrets(row[name])
            row["doc_id"] = ids.of(row["doc_id"], row["fingerprint"])
            row["known"] = bool(row["known"])
            yield Entry(file, number, **row)


def write_choices(entries: Iterable[Entry], staging: Location) -> list[tuple[Location, Location]]:
    """Each file of `entries`, with another that tells `ReadStoredDocuments` what to give of it."""
    choices = []
    for file, some in groupby(entries, lambda entry: entry.file):
        rows = pa.Table.from_pylist([{name: getattr(e, name) for name in _CHOSEN} for e in some])
        choices.append((file, staging / write_shard(staging, "choice", rows).name))
    return choices


@lru_cache(maxsize=1)
def _texts(file: Location) -> pa.ChunkedArray:
    return read_shard(file, ["text"])["text"]


@lru_cache(maxsize=4096)
def _text_digests(file: Location) -> list[bytes]:
    return [hashlib.sha256(text.as_py().encode()).digest()[:16] for text in _texts(file)]
