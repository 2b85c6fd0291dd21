"""segment -> parse -> n-best compressions"""

from dataclasses import dataclass, field

import apache_beam as beam

from treepress.models.compression.settings import CompressionSettings
from treepress.transforms.compress_sentences import CompressSentences
from treepress.transforms.parse_sentences import ParseSentences
from treepress.transforms.parsing import Parsing
from treepress.transforms.rows import Tables, compression_rows, sentence_row, tables
from treepress.transforms.segment_documents import SegmentDocuments, sentences_of
from treepress.transforms.step import Transform


@dataclass
class Compress(Transform):
    """From documents to the tables of `treepress compress`."""

    parsing: Parsing
    settings: CompressionSettings = field(default_factory=CompressionSettings)

    def expand(self, documents: beam.PCollection) -> Tables:
        segmented = documents | SegmentDocuments(self.parsing)
        sentences = segmented.output | beam.FlatMap(sentences_of)
        parsed = sentences | ParseSentences(self.parsing, keep_treeless=True)
        compressed = parsed.output | CompressSentences(self.settings)
        return tables(
            sentences=[
                parsed.output | "ParsedRows" >> beam.Map(sentence_row),
                parsed.unparsed | "UnparsedRows" >> beam.Map(sentence_row),
            ],
            compressions=compressed.output | beam.FlatMap(compression_rows),
            rejects=[segmented.rejects, parsed.rejects, compressed.rejects],
        )
