"""Writes tables as Parquet files into a staging folder.

A runner may run a bundle twice, and keeps the output of one attempt. So a file counts only if its
name comes out of the bundle that wrote it, and the last step lists the names that did. A bundle
with too few rows for a file passes on the rows themselves, to be pooled with other bundles'.
"""

import json
import zlib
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
# Less than this share of a shard is not worth a file, unless it is all that a table has left.
_SMALL_SHARE = 1 / 64
_POOLS = 64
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
        pooled = (
            shards
            | "Bundles" >> beam.Flatten()
            | "ByPool" >> beam.GroupByKey()
            | "Pool" >> beam.FlatMap(_pool, self.folder)
        )
        # A seed gives even an empty table its group, and so its file.
        seeds = shards[0].pipeline | beam.Create([sorted(tables)]) | beam.FlatMap(_seeds)
        return (
            [pooled, seeds]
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


class _Writer:
    """Makes shards of Arrow tables, and of the bytes that another writer's `finish` gave."""

    def __init__(self, folder: Location, table: str) -> None:
        self.shards: list[Shard] = []
        self.size = 0
        self._folder, self._table = folder, table
        self._pieces: list[pa.Table] = []

    def add(self, piece: Any) -> None:
        if isinstance(piece, Shard):
            self.shards.append(piece)
            return
        if isinstance(piece, bytes):
            piece = pa.ipc.open_stream(piece).read_all()
        if piece.num_rows:
            self._pieces.append(piece.cast(SCHEMAS[self._table]))
            self.size += piece.nbytes
        if len(self._pieces) > _PENDING_ROWS:
            # A table of one row takes many times the memory of that row.
            self._pieces = [self._joined().combine_chunks()]
        if self.size >= SHARD_BYTES:
            self.write()

    def write(self) -> None:
        self.shards.append(write_shard(self._folder, self._table, in_order(self._joined())))
        self._pieces, self.size = [], 0

    def finish(self) -> list[Shard | bytes]:
        """The shards, and any rows that are too few for one."""
        if self.size >= SHARD_BYTES * _SMALL_SHARE:
            self.write()
        if not self.size:
            return [*self.shards]
        packed, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
        with pa.ipc.new_stream(packed, SCHEMAS[self._table], options=options) as stream:
            stream.write_table(self._joined().combine_chunks())
        return [*self.shards, packed.getvalue().to_pybytes()]

    def _joined(self) -> pa.Table:
        return pa.concat_tables([SCHEMAS[self._table].empty_table(), *self._pieces])


class _WriteShards(beam.DoFn):  # type: ignore[misc]
    """Takes rows, rejects, Arrow tables or kept shards, and gives them as `_Writer.finish` does.

    All that a bundle gives goes to one pool, which no order of its rows changes. Otherwise two
    pools might take their shares from two attempts, and lose or double rows.
    """

    def __init__(self, folder: Location, table: str) -> None:
        self.folder, self.table = folder, table

    def start_bundle(self) -> None:
        self._writer = _Writer(self.folder, self.table)
        self._pending: list[Row] = []
        self._pending_text = self._pool = 0

    def process(self, element: Any) -> Iterable[Any]:
        if isinstance(element, pa.Table | Shard):
            with timed("write"):
                self._writer.add(element)
            return ()
        row = reject_row(element) if isinstance(element, Reject) else element
        self._pool += zlib.crc32(ascii((row["topic"], row.get("doc_id"))).encode())
        self._pending.append(row)
        self._pending_text += sum(len(cell) for cell in row.values() if isinstance(cell, str))
        if len(self._pending) >= _PENDING_ROWS or self._pending_text >= _PENDING_TEXT:
            self._convert()
        return ()

    def finish_bundle(self) -> Iterator[Any]:
        if self._pending:
            self._convert()
        with timed("write"):
            results = self._writer.finish()
        for result in results:
            yield GlobalWindows.windowed_value((f"{self.table}/{self._pool % _POOLS}", result))

    def _convert(self) -> None:
        with timed("write"):
            self._writer.add(pa.Table.from_pylist(self._pending, SCHEMAS[self.table]))
        self._pending, self._pending_text = [], 0


def _seeds(names: Sequence[str]) -> Iterator[Any]:
    for name in names:
        yield name, None


def _pool(group: tuple[str, Iterable[Any]], folder: Location) -> Iterator[Any]:
    table = group[0].partition("/")[0]
    with timed("write"):
        writer = _Writer(folder, table)
        for piece in group[1]:
            writer.add(piece)
        results = writer.finish()
    for result in results:
        yield table, result


def _list_shards(group: tuple[str, Iterable[Any]], folder: Location) -> None:
    table, found = group
    with timed("write"):
        writer = _Writer(folder, table)
        for piece in filter(None, found):
            writer.add(piece)
        shards = writer.shards
        # A small table is one file, in order, however many workers and nights made it.
        one_file = writer.size + sum(shard.size for shard in shards) <= SHARD_BYTES
        small = [s for s in shards if one_file or s.size < SHARD_BYTES * _SMALL_SHARE]
        if writer.size or len(small) > 1:
            writer.shards = sorted(set(shards) - set(small))
            for shard in sorted(small):
                writer.add(read_shard(shard.file(folder)))
        if writer.size or not writer.shards:
            writer.write()
    (folder / f"{table}.json").write(json.dumps(sorted(writer.shards)).encode())
