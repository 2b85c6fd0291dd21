"""Parses that outlast a run: those of its last result, and a journal of those made since."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from treepress.models.syntax.parse import Parse
from treepress.transforms.records import Parsed
from treepress.transforms.rows import parse_of, sentence_row
from treepress.transforms.shards import StoredShard, each_row, read_shard, write_shard
from treepress.transforms.storage import Location
from treepress.transforms.tables import SCHEMAS, Row

_COLUMNS = ("topic", "start", "text", "parse", "tokens")
_SHORTEST_WAIT, _LONGEST_WAIT = 1.0, 60.0
_FEW_FILES, _FEW_ROWS = 8, 100


@dataclass(frozen=True)
class ParseStore:
    """The folder that new parses are noted in, and the files that hold earlier ones."""

    journal: Location
    shards: tuple[StoredShard, ...] = ()


def stored_parses(shard: StoredShard) -> Iterator[Parse]:
    """The parses in a file of sentences."""
    try:
        rows = shard.select(read_shard(shard.file, _COLUMNS))
    except pa.ArrowInvalid:
        # A run was killed while it wrote this file; its sentences are parsed again.
        return
    yield from map(parse_of, each_row(rows.filter(pc.is_valid(rows["parse"]))))


class Journal:
    """Saves parses as they are made, so that a killed run need not make them again.

    It waits a tenth of its age between files: a short run loses little, a long one writes few.
    """

    def __init__(self, folder: Location) -> None:
        self._folder = folder
        self._rows: list[Row] = []
        self._files = 0
        self._opened = self._saved = time.monotonic()

    def add(self, parsed: Parsed) -> None:
        self._rows.append(sentence_row(parsed))
        now = time.monotonic()
        if now - self._saved >= min(max((now - self._opened) / 10, _SHORTEST_WAIT), _LONGEST_WAIT):
            self.save()

    def end_bundle(self) -> None:
        """Saves, since no other bundle may come, unless bundles have proved to be many and tiny."""
        if self._files < _FEW_FILES or len(self._rows) >= _FEW_ROWS:
            self.save()

    def save(self) -> None:
        rows, self._rows = self._rows, []
        if rows:
            self._files += 1
            write_shard(self._folder, "sentences", pa.Table.from_pylist(rows, SCHEMAS["sentences"]))
        self._saved = time.monotonic()
