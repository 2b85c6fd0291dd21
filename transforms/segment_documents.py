"""Splits documents into sentences, in the same places whichever parser is chosen."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import apache_beam as beam

from treepress.models.errors import UnusableInputError
from treepress.models.parser.sentences import find_sentences
from treepress.models.records import Document, Sentence, Span
from treepress.transforms.parsing import Parsing
from treepress.transforms.records import Segmented
from treepress.transforms.step import Outcome, Step, Transform, run_step

_LINE = re.compile(r"\S(?:[^\n]*\S)?")


@dataclass
class SegmentDocuments(Transform):
    """Turns each `Document` into a `Segmented`."""

    parsing: Parsing

    def expand(self, documents: beam.PCollection) -> Outcome:
        return run_step(documents, _Segment(self.parsing))


def sentences_of(segmented: Segmented) -> Iterable[Any]:
    """A document's sentences, for `beam.FlatMap`."""
    return segmented.sentences


class _Segment(Step):
    stage = "segment"

    def __init__(self, parsing: Parsing) -> None:
        self.sentence_per_line = parsing.sentence_per_line

    def apply(self, document: Document) -> Iterator[Segmented]:
        text = document.text
        if self.sentence_per_line:
            found = [Span(*line.span()) for line in _LINE.finditer(text)]
        else:
            found = find_sentences(text)
        if not found:
            raise UnusableInputError("it holds no sentence")
        origin = document.topic, document.doc_id, document.source
        sentences = [
            Sentence(*origin, index, start, end, text[start:end])
            for index, (start, end) in enumerate(found)
        ]
        yield Segmented(document, tuple(sentences))
