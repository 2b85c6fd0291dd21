from contextlib import suppress

import psutil
import pyarrow as pa
import pytest

from treepress.transforms import shards
from treepress.transforms.shards import in_order, read_shard, write_shard
from treepress.transforms.storage import Location


def test_a_large_table_is_put_in_order_piece_by_piece(monkeypatch):
    def rows(numbers):
        return pa.table(
            {"doc_id": [str(n) for n in numbers], "text": ["x" * n**2 for n in numbers]}
        )

    monkeypatch.setattr(shards, "_TAKEN_BYTES", 1000)
    found = in_order(pa.concat_tables([rows(range(39, 0, -2)), rows(range(0, 40, 2))]))
    assert found == rows(range(40))
    assert all(batch.nbytes <= 1000 or len(batch) == 1 for batch in found.to_batches())


@pytest.mark.skipif(psutil.virtual_memory().available < 6 * 2**30, reason="needs 3 GB of memory")
def test_a_string_column_may_pass_2_gib():
    text = pa.array(["x" * 2**26])
    pieces = [pa.table({"doc_id": [str(n)], "text": text}) for n in reversed(range(33))]
    found = in_order(pa.concat_tables(pieces))
    assert found["doc_id"].to_pylist() == [str(n) for n in range(33)]
    assert (found["text"].type, found["text"].nbytes > 2**31) == (pa.string(), True)


def test_no_flipped_byte_passes_for_other_rows(tmp_path):
    folder, rows = Location.of(str(tmp_path)), pa.table({"text": ["The ferry left at noon."]})
    file = folder / write_shard(folder, "t", rows).name
    whole = file.read()
    for place in range(whole.rindex(b"schema")):
        (tmp_path / file.name).write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        with suppress(pa.ArrowInvalid):
            assert read_shard(file).to_pylist() in (rows.to_pylist(), [])
