"""Splits a document into sentences, in the same places whichever parser is chosen."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from treepress.models.errors import UnusableInputError
from treepress.models.parser.sentences import find_sentences
from treepress.models.records import VERBATIM, Document, Sentence, Span
from treepress.models.text.blocks import MARKER, find_blocks, line_spans
from treepress.models.text.speakers import LABEL
from treepress.transforms.records import Segmented
from treepress.transforms.work.base import Work


class Segment(Work):
    """Turns each `Document` into a `Segmented`, whose document has its blocks."""

    stage = "segment"

    def __init__(self, sentence_per_line: bool) -> None:
        self.sentence_per_line = sentence_per_line

    def apply(self, document: Document) -> Iterator[Segmented]:
        blocks = document.blocks or find_blocks(document.text, self.sentence_per_line)
        document = replace(document, blocks=blocks)
        sentences = split_blocks(document, line_spans if self.sentence_per_line else find_sentences)
        if not sentences:
            raise UnusableInputError("it holds no sentence")
        yield Segmented(document, sentences)


def split_blocks(
    document: Document, split: Callable[[str], list[Span]] = find_sentences
) -> tuple[Sentence, ...]:
    """Its sentences. None runs across blocks, and a heading, a code block or a row is one."""
    origin = document.topic, document.doc_id, document.source
    sentences: list[Sentence] = []
    for offset, end, kind in document.blocks or find_blocks(document.text):
        text = document.text[offset:end]
        if kind in ("code", "heading"):
            spans = [Span(0, len(text))] if text.strip() else []
        elif kind == "table":
            spans = line_spans(text)
        else:
            # A marker or a label belongs to the first sentence, whatever stops it holds.
            opening = {"item": MARKER, "turn": LABEL}.get(kind)
            skipped = found.end() if opening and (found := opening.match(text)) else 0
            spans = [span.shifted(skipped) for span in split(text[skipped:])]
            if skipped:
                spans[:1] = [Span(0, spans[0].end if spans else len(text))]
        for first, last in spans:
            fields = *origin, len(sentences), offset + first, offset + last, text[first:last]
            sentences.append(Sentence(*fields, as_written=kind in VERBATIM))
    return tuple(sentences)
