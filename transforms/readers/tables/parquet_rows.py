"""Parquet."""

import io
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.sources.limits import over_limit
from treepress.transforms.readers.sources.parts import MIB, Part
from treepress.transforms.readers.tables.rows import Row, column_key, no_such_column

# A page of values is unpacked whole, and only its group's size is known beforehand. Large groups
# are usual, but prose packs to no less than about a tenth.
MAX_PACKED_GROUP_BYTES = 256 * MIB
_MOST_PACKING = 100
_BATCH_ROWS = 256
_BATCH_BYTES = 64 * MIB


def parquet_rows(
    part: Part, required: Sequence[str], wanted: Collection[str] | None = None
) -> Iterator[Row]:
    """The part's share of the rows, which is its share of the bytes, with the `wanted` columns."""
    # pandas's manual gives the suffix .gz to plain Parquet whose pages are gzipped.
    if part.compression and (plain := replace(part, compression=None)).head(4) == b"PAR1":
        part = plain
    with part.open() as stream:
        source = io.BytesIO(part.content()) if part.compression else stream
        try:
            file = pq.ParquetFile(source, buffer_size=MIB, pre_buffer=False)
            names = {column_key(name): name for name in reversed(file.schema_arrow.names)}
            for name in required:
                if column_key(name) not in names:
                    raise UnusableInputError(no_such_column(name, file.schema_arrow.names))
            columns = [name for key, name in names.items() if wanted is None or key in wanted]
            yield from _rows(file, columns, part)
        except (pa.ArrowException, ValueError, OverflowError) as error:
            raise UnusableInputError(f"the file is not readable Parquet ({error})") from error


def _rows(file: pq.ParquetFile, columns: list[str], part: Part) -> Iterator[Row]:
    total = file.metadata.num_rows
    first, last = 0, total
    if part.end is not None:
        first, last = total * part.start // part.size, total * part.end // part.size
    group_end = 0
    for group in range(file.num_row_groups):
        position, group_end = group_end, group_end + file.metadata.row_group(group).num_rows
        if max(position, first) >= min(group_end, last):
            continue
        chunks = _chunks(file.metadata.row_group(group), columns)
        if fault := _oversize(chunks):
            if position >= first:
                yield Row(position + 1, f"rows {position + 1} to {group_end}", {}, fault)
            continue
        size = _batch_rows(chunks, group_end - position)
        for batch in file.iter_batches(size, [group], columns, use_threads=False):
            start = max(first, position)
            share = batch[start - position : max(0, last - position)]
            rows = _in_microseconds(share).to_pylist() if len(share) else []
            for number, cells in enumerate(rows, start + 1):
                yield Row(number, f"row {number}", {column_key(k): v for k, v in cells.items()})
            position += len(batch)
            if position >= last:
                return


def _chunks(group: pq.RowGroupMetaData, columns: list[str]) -> list[pq.ColumnChunkMetaData]:
    starts = tuple(f"{name}." for name in columns)
    chunks = map(group.column, range(group.num_columns))
    return [chunk for chunk in chunks if f"{chunk.path_in_schema}.".startswith(starts)]


def _oversize(chunks: list[pq.ColumnChunkMetaData]) -> str | None:
    packed = sum(chunk.total_compressed_size for chunk in chunks)
    unpacked = sum(chunk.total_uncompressed_size for chunk in chunks)
    if unpacked <= max(MAX_PACKED_GROUP_BYTES, _MOST_PACKING * packed):
        return None
    what = f"their row group, which unpacks to more than {_MOST_PACKING} times its size,"
    return over_limit(what, MAX_PACKED_GROUP_BYTES, "write smaller row groups")


def _batch_rows(chunks: list[pq.ColumnChunkMetaData], rows: int) -> int:
    """How many rows to read at once. Each may repeat a value as large as a whole dictionary."""
    row_bytes = 1.0
    for chunk in chunks:
        share = 1 / rows
        if chunk.has_dictionary_page:
            dictionary = chunk.data_page_offset - chunk.dictionary_page_offset
            share = max(share, dictionary / max(chunk.total_compressed_size, 1))
        row_bytes += share * chunk.total_uncompressed_size
    return max(1, min(_BATCH_ROWS, int(_BATCH_BYTES / row_bytes)))


def _in_microseconds(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Python's times are no finer."""
    fields = [
        field.with_type(pa.timestamp("us", field.type.tz))
        if pa.types.is_timestamp(field.type)
        else field
        for field in batch.schema
    ]
    return batch.cast(pa.schema(fields), safe=False)
