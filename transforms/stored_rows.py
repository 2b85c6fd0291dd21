"""Rows that an earlier pipeline wrote, for the topics that changed since or for the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import apache_beam as beam
import pyarrow as pa
import pyarrow.compute as pc

from treepress.transforms.rows import document_of
from treepress.transforms.shards import StoredShard, each_row, is_sound, read_shard
from treepress.transforms.step import Transform, count, timed
from treepress.transforms.storage import Location

_DAMAGED = "damaged"


@dataclass
class ReadStoredDocuments(Transform):
    """Gives a `Document` for each chosen row of stored files, spread over the workers.

    Each of `choices` is a file, and another with each `row` to give of it and its new columns.
    """

    shards: Sequence[StoredShard]
    choices: Sequence[tuple[Location, Location]] = ()

    def expand(self, pipeline: Any) -> beam.PCollection:
        files = pipeline | beam.Create([*self.shards, *self.choices]).with_output_types(Any)
        return files | beam.FlatMap(_documents) | beam.Reshuffle()


def _documents(stored: Any) -> Iterator[Any]:
    if isinstance(stored, StoredShard):
        yield from map(document_of, each_row(stored.select(read_shard(stored.file))))
        return
    rows, choice = map(read_shard, stored)
    names = each_row(choice.drop_columns("row"))
    for row, name in zip(each_row(rows.take(choice["row"])), names, strict=True):
        yield document_of(row | name)


@dataclass
class CarryRows(Transform):
    """Gives the chosen rows of stored files as Arrow tables, which `WriteTables` takes as they are.

    A file of the last result that loses no row is given as its `Shard`, and stays where it is.
    Rejects of the stages in `skipped_stages` are left behind.
    """

    shards: Sequence[StoredShard]
    skipped_stages: Sequence[str] = ()

    def expand(self, pipeline: Any) -> beam.PCollection:
        return pipeline | beam.Create(self.shards) | beam.FlatMap(_carry, self.skipped_stages)


def _carry(shard: StoredShard, skipped_stages: Sequence[str]) -> Iterator[Any]:
    def chosen(rows: pa.Table) -> pa.Table:
        if "stage" in rows.column_names:
            skipped = pa.array(skipped_stages, pa.string())
            rows = rows.filter(pc.invert(pc.is_in(rows["stage"], skipped)))
        return shard.select(rows)

    with timed("write"):
        rows = chosen(read_shard(shard.file, ["topic", "stage", "parse"]))
        stays = shard.whole and len(rows) == shard.whole.rows
        if not stays:
            rows = chosen(read_shard(shard.file))
    if "parse" in rows.column_names:
        count("reused", rows.num_rows - rows["parse"].null_count)
    yield shard.whole if stays else rows


@dataclass
class CheckShards(Transform):
    """Reads stored files, each with any digest that it should have, for `damaged_shards`."""

    files: Sequence[tuple[Location, str | None]]
    staging: Location

    def expand(self, pipeline: Any) -> beam.PCollection:
        files = pipeline | beam.Create(self.files).with_output_types(Any)
        return files | beam.Map(_check, self.staging)


def _check(stored: Any, staging: Location) -> None:
    file, digest = stored
    with timed("check"):
        if not is_sound(file, digest):
            (staging / _DAMAGED / _mark(file)).write(b"")


def damaged_shards(files: Sequence[Location], staging: Location) -> set[Location]:
    """Those of `files` that failed their check, once its pipeline has ended."""
    marks = {mark.name for mark in (staging / _DAMAGED).children()}
    return {file for file in files if _mark(file) in marks}


def _mark(file: Location) -> str:
    return f"{file.parent.name}-{file.name}"
