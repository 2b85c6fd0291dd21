"""Parquet."""

import io
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.parts import MIB, Part
from treepress.transforms.readers.rows import Row, column_key, no_such_column

_BATCH_ROWS = 256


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
        for batch in file.iter_batches(_BATCH_ROWS, [group], columns, use_threads=False):
            start = max(first, position)
            share = batch[start - position : max(0, last - position)]
            for number, cells in enumerate(_in_microseconds(share).to_pylist(), start + 1):
                yield Row(number, f"row {number}", {column_key(k): v for k, v in cells.items()})
            position += len(batch)
            if position >= last:
                return


def _in_microseconds(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Python's times are no finer."""
    fields = [
        field.with_type(pa.timestamp("us", field.type.tz))
        if pa.types.is_timestamp(field.type)
        else field
        for field in batch.schema
    ]
    return batch.cast(pa.schema(fields), safe=False)
