"""Reading and writing the Parquet files of a table."""

import errno
import hashlib
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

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
# Arrow joins a column's chunks before it takes from them, and one string array ends at 2 GiB.
_TAKEN_BYTES = 2**28


class Shard(NamedTuple):
    """A file of `table`, with its number of rows, their size in memory, and its SHA-256.

    It is in the staging folder, or with `kept` in the last result, where it is to stay.
    """

    table: str
    name: str
    rows: int
    size: int
    digest: str
    kept: bool = False

    def file(self, staging: Location) -> Location:
        return staging.top / self.table / self.name if self.kept else staging / self.name


@dataclass(frozen=True)
class StoredShard:
    """The rows of `file` whose topic is in the file `topics`, or with `others` is not.

    With no such file, all rows count. `whole` is the last result's record of `file`.
    """

    file: Location
    topics: Location | None = None
    others: bool = False
    whole: Shard | None = None

    def select(self, rows: pa.Table) -> pa.Table:
        if self.topics is None:
            return rows
        among = pc.is_in(rows["topic"], _topics_in(self.topics))
        return rows.filter(pc.invert(among) if self.others else among)


@lru_cache(maxsize=2)
def _topics_in(file: Location) -> pa.Array:
    return read_shard(file)["topic"].combine_chunks()


def in_order(rows: pa.Table) -> pa.Table:
    """`rows` in document order, in which `2.txt` comes before `10.txt`."""
    keys = {}
    for name in _NAME_COLUMNS:
        if name in rows.column_names:
            column = rows[name].cast(pa.large_string())
            values = column.unique().drop_null().to_pylist()
            ranked = pa.array(sorted(values, key=lambda v: (natural_key(v), v)), column.type)
            keys[name] = pc.index_in(column, ranked)
    keys |= {name: rows[name] for name in _NUMBER_COLUMNS if name in rows.column_names}
    if not keys:
        return rows
    order = [(name, _NUMBER_COLUMNS.get(name, "ascending")) for name in keys]
    places = pc.sort_indices(pa.table(keys), order)
    if rows.nbytes <= _TAKEN_BYTES:
        return rows.take(places)
    blocks = np.array_split(places.to_numpy().astype(np.int64), 2 * rows.nbytes // _TAKEN_BYTES)
    return pa.concat_tables(piece for block in blocks for piece in _taken(rows, block))


def _taken(rows: pa.Table, places: NDArray[np.int64]) -> Iterator[pa.Table]:
    """The rows at `places`, in pieces that one array each can hold."""
    rising, start, found = np.sort(places), 0, []
    for batch in rows.to_batches():
        first, last = np.searchsorted(rising, [start, start + len(batch)])
        found.append(batch.take(rising[first:last] - start))
        start += len(batch)
    piece = pa.Table.from_batches(found, rows.schema)
    if piece.nbytes <= _TAKEN_BYTES or len(places) == 1:
        yield piece.take(np.searchsorted(rising, places))
        return
    del piece, found
    for half in np.array_split(places, 2):
        yield from _taken(rows, half)


def write_shard(folder: Location, table: str, rows: pa.Table) -> Shard:
    """Writes `rows` under a new name, so that no second attempt can spoil the first."""
    name = f"{uuid.uuid4().hex}.parquet"
    stream = pa.BufferOutputStream()
    pq.write_table(rows, stream, compression="zstd", write_page_checksum=True)
    content = stream.getvalue().to_pybytes()
    (folder / name).write(content)
    return Shard(table, name, rows.num_rows, rows.nbytes, hashlib.sha256(content).hexdigest())


def read_shard(file: Location, columns: Sequence[str] | None = None) -> pa.Table:
    """The rows of a file. Other columns than those named are not even fetched.

    A file in a table's folder may be older than some of that table's columns, which are then null.
    Damage raises `ArrowInvalid`.
    """
    with pa.BufferReader(file.read()) if columns is None else file.open() as content:
        try:
            parquet = pq.ParquetFile(content, page_checksum_verification=True)
            rows = parquet.read(columns, use_threads=False)
        except (OSError, UnicodeError, pa.ArrowException) as error:
            # Parquet's own errors are bare ones, unlike those of a disk or a network.
            bare = type(error) is OSError and error.errno is None
            if isinstance(error, OSError | MemoryError) and not bare:
                raise
            raise pa.ArrowInvalid(str(error)) from error
    for field in SCHEMAS.get(file.parent.name, ()):
        if field.name not in rows.column_names and (columns is None or field.name in columns):
            rows = rows.append_column(field, pa.nulls(len(rows), field.type))
    return rows


def is_sound(file: Location, digest: str | None) -> bool:
    """Whether a table's file has its recorded `digest`, or for lack of one can be read in full."""
    try:
        if digest:
            return hashlib.sha256(file.read()).hexdigest() == digest
        rows = read_shard(file)
        rows.validate(full=True)
    except (FileNotFoundError, pa.ArrowInvalid):
        return False
    except OSError as error:
        if error.errno != errno.EIO or "://" in file.root:
            raise
        return False
    return bool(rows.schema == SCHEMAS[file.parent.name])


def each_row(rows: pa.Table) -> Iterator[Row]:
    """`rows` as dictionaries, few of which are in memory at a time."""
    for batch in rows.to_batches(_BATCH_ROWS):
        yield from batch.to_pylist()
