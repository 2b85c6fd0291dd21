import apache_beam as beam
import pyarrow.parquet as pq
import pytest
from apache_beam.options.pipeline_options import PipelineOptions

from treepress.models.errors import TreepressError
from treepress.models.records import Reject
from treepress.transforms import write_tables
from treepress.transforms.rows import tables
from treepress.transforms.storage import Location
from treepress.transforms.tables import SCHEMAS
from treepress.transforms.write_tables import WriteTables, written_shards


def write(folder, rejects, **options):
    """The tables in the files that count."""
    with beam.Pipeline("FnApiRunner", PipelineOptions([], **options)) as pipeline:
        tables(rejects=pipeline | beam.Create(rejects)) | WriteTables(Location.of(str(folder)))
    shards = written_shards(Location.of(str(folder)), "rejects")
    found = [pq.read_table(folder / shard.name) for shard in shards]
    assert [shard.rows for shard in shards] == [len(rows) for rows in found]
    return found


def rejects(count):
    return [Reject("t", f"{number}.txt", "s", "read", "why") for number in range(count)]


def test_an_empty_table_is_a_file_with_its_schema(tmp_path):
    (rows,) = write(tmp_path, [])
    assert (len(rows), rows.schema) == (0, SCHEMAS["rejects"])


def test_a_small_table_is_one_file_in_document_order(tmp_path):
    (rows,) = write(tmp_path, rejects(12)[::-1], direct_num_workers=3)
    assert rows["doc_id"].to_pylist() == [f"{number}.txt" for number in range(12)]


def test_a_large_table_has_each_row_once_though_every_bundle_ran_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(write_tables, "SHARD_BYTES", 1000)
    found = write(tmp_path, rejects(1600), direct_runner_bundle_repeat=1)
    assert 1 < len(found) < len(list(tmp_path.glob("*.parquet")))
    ids = [doc_id for rows in found for doc_id in rows["doc_id"].to_pylist()]
    assert sorted(ids) == sorted(reject.doc_id for reject in rejects(1600))


def test_tiny_bundles_share_their_files(tmp_path):
    (rows,) = write(tmp_path, rejects(40), direct_num_workers=20)
    assert (len(rows), len(list(tmp_path.glob("*.parquet")))) == (40, 1)


def test_a_reject_may_quote_text_that_is_not_unicode(tmp_path):
    (rows,) = write(tmp_path, [Reject(None, None, "caf\udce9.txt", "read", "why")])
    assert rows["source"].to_pylist() == ["caf\\udce9.txt"]


def test_workers_that_wrote_to_another_disk_are_noticed(tmp_path):
    with pytest.raises(TreepressError, match="that every machine shares"):
        written_shards(Location.of(str(tmp_path)), "rejects")
