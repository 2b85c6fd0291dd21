"""Reading and writing the Parquet files of a table."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treepress.models.sorting import natural_key
from treepress.transforms.storage import Location
from treepress.transforms.tables import SCHEMAS, Row

_NAME_COLUMNS = ("topic", "doc_id", "source", "stage", "reason")
_NUMBER_COLUMNS = {
    "sentence": "ascending",
    "rank": "ascending",
    "start": "ascending",
    "end": "descending",
}
ORDER_COLUMNS = (*_NAME_COLUMNS, *_NUMBER_COLUMNS)
_BATCH_ROWS = 1000


class Shard(NamedTuple):
    """A file of `table`, with its number of rows and their size in memory."""

    table: str
    name: str
    rows: int
    size: int


@dataclass(frozen=True)
class StoredShard:
    """The rows of `file` whose topic is in the file `topics`, or all if there is no such file."""

    file: Location
    topics: Location | None = None

    def select(self, rows: pa.Table) -> pa.Table:
        if self.topics is None:
            return rows
        return rows.filter(pc.is_in(rows["topic"], _topics_in(self.topics)))


@lru_cache(maxsize=2)
def _topics_in(file: Location) -> pa.Array:
    return read_shard(file)["topic"].combine_chunks()


def in_order(rows: pa.Table) -> pa.Table:
    """`rows` in document order, in which `2.txt` comes before `10.txt`."""
    keys = {}
    for name in _NAME_COLUMNS:
        if name in rows.column_names:
            values = rows[name].unique().drop_null().to_pylist()
            ranked = pa.array(sorted(values, key=lambda v: (natural_key(v), v)), pa.string())
            keys[name] = pc.index_in(rows[name], ranked)
    keys |= {name: rows[name] for name in _NUMBER_COLUMNS if name in rows.column_names}
    if not keys:
        return rows
    order = [(name, _NUMBER_COLUMNS.get(name, "ascending")) for name in keys]
    return rows.take(pc.sort_indices(pa.table(keys), order))


def write_shard(folder: Location, table: str, rows: pa.Table) -> Shard:
    """Writes `rows` under a new name, so that no second attempt can spoil the first."""
    name = f"{uuid.uuid4().hex}.parquet"
    content = pa.BufferOutputStream()
    pq.write_table(rows, content, compression="zstd")
    (folder / name).write(content.getvalue().to_pybytes())
    return Shard(table, name, rows.num_rows, rows.nbytes)


def read_shard(file: Location, columns: Sequence[str] | None = None) -> pa.Table:
    """The rows of a file. Other columns than those named are not even fetched.

    A file in a table's folder may be older than some of that table's columns, which are then null.
    """
    with pa.BufferReader(file.read()) if columns is None else file.open() as content:
        rows = pq.ParquetFile(content).read(columns, use_threads=False)
    for field in SCHEMAS.get(file.parent.name, ()):
        if field.name not in rows.column_names and (columns is None or field.name in columns):
            rows = rows.append_column(field, pa.nulls(len(rows), field.type))
    return rows


def each_row(rows: pa.Table) -> Iterator[Row]:
    """`rows` as dictionaries, few of which are in memory at a time."""
    for batch in rows.to_batches(_BATCH_ROWS):
        yield from batch.to_pylist()
