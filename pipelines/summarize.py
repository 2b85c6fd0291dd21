"""The summarize job: segment, pre-select, parse, compress, and select by topic."""

from dataclasses import dataclass, field

import apache_beam as beam

from treepress.models.summary.settings import SummarySettings
from treepress.transforms.find_clauses import FindClauses
from treepress.transforms.parse_sentences import ParseSentences
from treepress.transforms.parsing import Parsing
from treepress.transforms.preselect_sentences import PreselectSentences
from treepress.transforms.propose_lines import ProposeLines
from treepress.transforms.rows import Tables, clause_rows, compression_rows, sentence_row, tables
from treepress.transforms.segment_documents import SegmentDocuments
from treepress.transforms.select_summaries import SelectSummaries, summary_row
from treepress.transforms.step import Transform


@dataclass
class Summarize(Transform):
    """Turns `Document` records into the rows of the job's tables."""

    parsing: Parsing
    settings: SummarySettings = field(default_factory=SummarySettings)

    def expand(self, documents: beam.PCollection) -> Tables:
        segmented = documents | SegmentDocuments(self.parsing)
        picked = segmented.output | PreselectSentences(self.settings)
        parsed = picked.output | ParseSentences(self.parsing)
        proposed = parsed.output | ProposeLines(self.settings)
        clauses = parsed.output | FindClauses()
        selected = (picked.topics, proposed.output) | SelectSummaries(self.settings)
        return tables(
            sentences=[
                parsed.output | "ParsedRows" >> beam.Map(sentence_row),
                parsed.unparsed | "UnparsedRows" >> beam.Map(sentence_row),
                picked.passed_over | "PassedOverRows" >> beam.Map(sentence_row),
            ],
            compressions=proposed.output | beam.FlatMap(compression_rows),
            clauses=clauses.output | beam.FlatMap(clause_rows),
            summaries=selected.output | beam.Map(summary_row),
            rejects=[
                step.rejects for step in (segmented, picked, parsed, proposed, clauses, selected)
            ],
        )
