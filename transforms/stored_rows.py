"""Rows that an earlier pipeline wrote, for the topics that changed since or for the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import apache_beam as beam
import pyarrow as pa
import pyarrow.compute as pc

from treepress.transforms.rows import document_of
from treepress.transforms.shards import StoredShard, each_row, read_shard
from treepress.transforms.step import Transform, count


@dataclass
class ReadStoredDocuments(Transform):
    """Gives a `Document` for each chosen row of stored files, spread over the workers."""

    shards: Sequence[StoredShard]

    def expand(self, pipeline: Any) -> beam.PCollection:
        return pipeline | beam.Create(self.shards) | beam.FlatMap(_documents) | beam.Reshuffle()


def _documents(shard: StoredShard) -> Iterator[Any]:
    yield from map(document_of, each_row(shard.select(read_shard(shard.file))))


@dataclass
class CarryRows(Transform):
    """Gives the chosen rows of stored files as Arrow tables, which `WriteTables` takes as they are.

    Rejects of the stages in `skipped_stages` are left behind.
    """

    shards: Sequence[StoredShard]
    skipped_stages: Sequence[str] = ()

    def expand(self, pipeline: Any) -> beam.PCollection:
        return pipeline | beam.Create(self.shards) | beam.FlatMap(_carry, self.skipped_stages)


def _carry(shard: StoredShard, skipped_stages: Sequence[str]) -> Iterator[Any]:
    rows = shard.select(read_shard(shard.file))
    if "stage" in rows.column_names:
        skipped = pa.array(skipped_stages, pa.string())
        rows = rows.filter(pc.invert(pc.is_in(rows["stage"], skipped)))
    if "parse" in rows.column_names:
        count("reused", rows.num_rows - rows["parse"].null_count)
    yield rows
