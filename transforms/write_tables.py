"""Writes tables as Parquet files into a staging folder.

A runner may run a bundle twice, and keeps the output of one attempt. So a file counts only if its
name comes out of the bundle that wrote it, and the last step lists the names that did.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import apache_beam as beam
import pyarrow as pa
from apache_beam.transforms.window import GlobalWindows

from treepress.models.errors import TreepressError
from treepress.models.records import Reject
from treepress.transforms.rows import Tables, reject_row
from treepress.transforms.shards import Shard, in_order, read_shard, write_shard
from treepress.transforms.step import Transform, timed
from treepress.transforms.storage import Location
from treepress.transforms.tables import SCHEMAS, Row

# The size of a shard in memory. Its file is several times smaller.
SHARD_BYTES = 64 * 2**20
_PENDING_TEXT = 2**22
_PENDING_ROWS = 500


@dataclass
class WriteTables(Transform):
    """Writes each table's collections into `folder`, for `written_shards` to find."""

    folder: Location

    def expand(self, tables: Tables) -> beam.PCollection:
        shards = [
            rows | f"{name} {number}" >> beam.ParDo(_WriteShards(self.folder, name))
            for name, collections in tables.items()
            for number, rows in enumerate(collections, start=1)
        ]
        # A seed gives even an empty table its group, and so its file.
        seeds = shards[0].pipeline | beam.Create([sorted(tables)]) | beam.FlatMap(_seeds)
        return (
            [*shards, seeds]
            | beam.Flatten()
            | beam.GroupByKey()
            | "ListShards" >> beam.Map(_list_shards, self.folder)
        )


def written_shards(folder: Location, table: str) -> list[Shard]:
    """The files in `folder` that make up a table, once its pipeline has ended."""
    try:
        return [Shard(*fields) for fields in json.loads((folder / f"{table}.json").read())]
    except FileNotFoundError:
        raise TreepressError(
            f"the workers left no {table} table in {folder.top}; "
            "on a cluster, give -o a folder or URL that every machine shares"
        ) from None


class _WriteShards(beam.DoFn):  # type: ignore[misc]
    """Takes rows, rejects or Arrow tables, and gives the name of each file that it writes."""

    def __init__(self, folder: Location, table: str) -> None:
        self.folder, self.table = folder, table

    def start_bundle(self) -> None:
        self._pending: list[Row] = []
        self._pending_text = 0
        self._pieces: list[pa.Table] = []
        self._size = 0

    def process(self, element: Any) -> Iterator[Any]:
        if isinstance(element, pa.Table):
            self._add(element)
        else:
            row = reject_row(element) if isinstance(element, Reject) else element
            self._pending.append(row)
            self._pending_text += len(row.get("text", ""))
            if len(self._pending) >= _PENDING_ROWS or self._pending_text >= _PENDING_TEXT:
                self._convert()
        if self._size >= SHARD_BYTES:
            yield self._write()

    def finish_bundle(self) -> Iterator[Any]:
        self._convert()
        if self._pieces:
            yield GlobalWindows.windowed_value(self._write())

    def _add(self, piece: pa.Table) -> None:
        if piece.num_rows:
            self._pieces.append(piece)
            self._size += piece.nbytes

    def _convert(self) -> None:
        with timed("write"):
            self._add(pa.Table.from_pylist(self._pending, SCHEMAS[self.table]))
        self._pending, self._pending_text = [], 0

    def _write(self) -> tuple[str, Shard]:
        with timed("write"):
            shard = write_shard(self.folder, self.table, _joined(self.table, self._pieces))
        self._pieces, self._size = [], 0
        return self.table, shard


def _seeds(names: Sequence[str]) -> Iterator[Any]:
    for name in names:
        yield name, None


def _joined(table: str, pieces: Iterable[pa.Table]) -> pa.Table:
    schema = SCHEMAS[table]
    return in_order(pa.concat_tables([schema.empty_table(), *(p.cast(schema) for p in pieces)]))


def _list_shards(group: tuple[str, Iterable[Any]], folder: Location) -> None:
    table, found = group
    shards = sorted(shard for shard in found if shard)
    if len(shards) != 1 and sum(shard.size for shard in shards) <= SHARD_BYTES:
        # A small table is one file, in order, however many workers made it.
        with timed("write"):
            rows = _joined(table, (read_shard(folder / shard.name) for shard in shards))
            shards = [write_shard(folder, table, rows)]
    (folder / f"{table}.json").write(json.dumps(shards).encode())
