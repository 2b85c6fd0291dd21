"""Splits a document into sentences, in the same places whichever parser is chosen."""

from collections.abc import Iterator

from treepress.models.errors import UnusableInputError
from treepress.models.parser.sentences import find_sentences
from treepress.models.records import Document, Sentence
from treepress.transforms.readers.plain.paragraphs import line_spans
from treepress.transforms.records import Segmented
from treepress.transforms.work.base import Work


class Segment(Work):
    """Turns each `Document` into a `Segmented`."""

    stage = "segment"

    def __init__(self, sentence_per_line: bool) -> None:
        self.sentence_per_line = sentence_per_line

    def apply(self, document: Document) -> Iterator[Segmented]:
        text = document.text
        found = line_spans(text) if self.sentence_per_line else find_sentences(text)
        if not found:
            raise UnusableInputError("it holds no sentence")
        origin = document.topic, document.doc_id, document.source
        sentences = [
            Sentence(*origin, index, start, end, text[start:end])
            for index, (start, end) in enumerate(found)
        ]
        yield Segmented(document, tuple(sentences))
