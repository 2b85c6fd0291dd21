import json

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.testing.util import assert_that, equal_to
from jobs import story, write_files

from treepress.transforms.read_documents import ReadDocuments
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.storage import Location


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


def test_a_long_list_of_files_stays_out_of_the_pipeline(tmp_path):
    write_files(tmp_path / "in", {f"{number}.txt": story(number, 1) for number in range(400)})
    parts = list_parts([str(tmp_path / "in")], ReadOptions())
    sizes = []
    for some in (parts, parts[:150]):
        pipeline = beam.Pipeline("FnApiRunner")
        documents, _ = pipeline | ReadDocuments(some, staging=Location.of(str(tmp_path)))
        sizes.append(pipeline.to_runner_api().ByteSize())
    assert sizes[0] - sizes[1] < 250
    names = documents | beam.Map(lambda document: document.doc_id)
    assert_that(names, equal_to([part.name for part in some]))
    pipeline.run()
