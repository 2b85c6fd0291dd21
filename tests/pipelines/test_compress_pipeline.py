import apache_beam as beam
from apache_beam.testing.util import assert_that, equal_to
from jobs import story, write_files

from treepress.models.compression.settings import CompressionSettings
from treepress.pipelines.compress import Compress
from treepress.pipelines.summarize import Summarize
from treepress.transforms.find_clauses import FindClauses
from treepress.transforms.parse_sentences import ParseSentences
from treepress.transforms.parser.handle import parser_for_job
from treepress.transforms.parsing import Parsing
from treepress.transforms.read_documents import ReadDocuments
from treepress.transforms.rows import clause_rows
from treepress.transforms.segment_documents import SegmentDocuments, sentences_of


def test_the_steps_work_in_a_users_own_pipeline(tmp_path, caplog):
    text = story(0)
    folder = write_files(tmp_path, {"a.txt": text})
    with parser_for_job() as handle, beam.Pipeline("FnApiRunner") as pipeline:
        parsing = Parsing(handle)
        documents = (pipeline | ReadDocuments([str(folder)])).output

        tables = documents | Compress(parsing, CompressionSettings(n_best=2))
        ranks = tables["compressions"] | beam.Flatten() | beam.Map(lambda row: row["rank"])
        assert_that(ranks, equal_to([1, 2, 1, 2]), label="ranks")

        summaries = (documents | Summarize(parsing))["summaries"] | "Summaries" >> beam.Flatten()
        opening = summaries | beam.Map(lambda row: row["summary"][:11])
        assert_that(opening, equal_to(["The council"]), label="summaries")

        sentences = (documents | SegmentDocuments(parsing)).output | beam.FlatMap(sentences_of)
        found = (sentences | ParseSentences(parsing)).output | FindClauses()
        clauses = found.output | beam.FlatMap(clause_rows)
        cut = clauses | beam.Map(lambda row: text[row["start"] : row["end"]])
        assert_that(cut, equal_to(["which met on Monday"] * 2), label="clauses")
    assert "type hint" not in caplog.text
