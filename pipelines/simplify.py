"""segment -> parse -> clauses, rewrites"""

from dataclasses import dataclass, field

import apache_beam as beam

from treepress.transforms.find_clauses import FindClauses
from treepress.transforms.parse_sentences import ParseSentences
from treepress.transforms.parsing import Parsing
from treepress.transforms.rows import Tables, clause_rows, sentence_row, tables
from treepress.transforms.segment_documents import SegmentDocuments, sentences_of
from treepress.transforms.simplify_sentences import SimplifySentences, simplification_row
from treepress.transforms.step import Transform


@dataclass
class Simplify(Transform):
    """From documents to the tables of `treepress simplify`."""

    parsing: Parsing
    model: bytes | None = field(default=None, repr=False)
    split: str = "all"

    def expand(self, documents: beam.PCollection) -> Tables:
        segmented = documents | SegmentDocuments(self.parsing)
        sentences = segmented.output | beam.FlatMap(sentences_of)
        parsed = sentences | ParseSentences(self.parsing, keep_treeless=True)
        clauses = parsed.output | FindClauses(self.model)
        simplified = parsed.output | SimplifySentences(self.model, self.split)
        return tables(
            sentences=[
                parsed.output | "ParsedRows" >> beam.Map(sentence_row),
                parsed.unparsed | "UnparsedRows" >> beam.Map(sentence_row),
            ],
            clauses=clauses.output | beam.FlatMap(clause_rows),
            simplifications=simplified.output | beam.Map(simplification_row),
            rejects=[step.rejects for step in (segmented, parsed, clauses, simplified)],
        )
