import json

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.testing.util import assert_that, equal_to
from jobs import story

from treepress.transforms.read_documents import ReadDocuments
from treepress.transforms.readers.listing import list_parts
from treepress.transforms.readers.options import ReadOptions


def test_workers_share_one_file_and_still_find_its_duplicate_ids(tmp_path):
    rows = [{"id": str(number), "text": story(number)} for number in range(40)]
    feed = tmp_path / "feed.jsonl"
    feed.write_text("".join(json.dumps(row) + "\n" for row in [*rows, rows[0]]))
    parts = list_parts([str(feed)], ReadOptions(), part_bytes=1000)
    assert len(parts) > 5
    with beam.Pipeline("FnApiRunner", PipelineOptions([], direct_num_workers=3)) as pipeline:
        documents, rejects = pipeline | ReadDocuments(parts)
        read = documents | beam.Map(lambda document: {"id": document.doc_id, "text": document.text})
        assert_that(read, equal_to(rows), label="documents")
        reasons = rejects | beam.Map(lambda reject: (reject.doc_id, reject.reason[:12]))
        assert_that(reasons, equal_to([("0", "duplicate id")]), label="rejects")
