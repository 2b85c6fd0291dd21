"""A line's final text: today's quotation marks, no citations, and its speaker's name in front."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from treepress.models.records import Span
from treepress.models.summary.content.shortlist import Entry
from treepress.models.summary.records import Candidate, Line, Pick

_WIRE_MARKS = (
    (re.compile(r"``|''"), '"'),
    (re.compile(r"`(?=[^`]*'[^`]*$)"), "'"),
    (re.compile(r" _ "), " – "),
)
_CLOSED = re.compile(r"[.:;?!—–][\"”’]?$")
_ONE = r"\[\d{1,3}(?:\s?[,–-]\s?\d{1,3})*\]"
_RUN = rf"{_ONE}(?:\s?[,–-]?\s?{_ONE})*"
# The one in "as shown in [3]." is part of its sentence.
_CITATION = re.compile(
    rf"(?<=[.,;”\"])\s?{_RUN}|(?<!\bin)(?<!\bby)(?<!\bof)(?<!\bsee)\s{_RUN}(?=[.,;])"
)


def usual_marks(text: str) -> str:
    for mark, usual in _WIRE_MARKS:
        text = mark.sub(usual, text)
    return text


def write_line(pick: Pick, text: str, kept: tuple[Span, ...]) -> Line:
    """`kept` counts into the sentence."""
    text, kept = usual_marks(text), tuple(span.shifted(pick.start) for span in kept)
    if pick.speaker:
        text, kept = f"{pick.speaker[0]}: {text}", (pick.speaker[1], *kept)
    return Line(text, pick.doc_id, pick.index, kept)


def quote(entry: Entry, span: Span | None = None) -> Line:
    """A sentence, or a `span` of it, as it was written and after its speaker's name."""
    sentence, speaker = entry.prose.sentence, entry.prose.speaker
    span = span or Span(sentence.start, sentence.end)
    text = entry.article.document.text[span.start : span.end]
    if sentence.as_written or not speaker:
        return Line(text if sentence.as_written else " ".join(text.split()), *entry.source, (span,))
    return Line(" ".join(f"{entry.speaker}: {text}".split()), *entry.source, (speaker, span))


def with_context(ordered: Iterable[Candidate]) -> Iterator[Line]:
    """Each line, after what stands `above` it and is not yet shown. Code and rows start a line."""
    shown: set[tuple[str, int]] = set()
    for each in ordered:
        pieces = [line for line in each.above if (line.doc_id, line.sentence) not in shown]
        shown.update([each.source], ((line.doc_id, line.sentence) for line in pieces))
        text, apart = "", each.asked.as_written if each.asked else ()
        for piece in *pieces, each.line:
            after_row = piece is each.line and bool(pieces) and pieces[-1].sentence in apart
            if text and not (_CLOSED.search(text) or after_row):
                text += ":"
            text += ("\n" if piece.sentence in apart else " ") * bool(text) + piece.text
        kept = tuple(span for piece in (*pieces, each.line) for span in piece.kept)
        yield replace(each.line, text=text, kept=kept)


def without_citations(
    text: str, kept: tuple[Span, ...], source: str
) -> tuple[str, tuple[Span, ...]]:
    """A line and its spans in `source`, less the citations that close a phrase or follow a stop."""
    if not _CITATION.search(text):
        return text, kept
    spans = []
    for start, end in kept:
        for found in _CITATION.finditer(source):
            if found.start() < end and found.end() > start:
                spans.append(Span(start, found.start()))
                start = found.end()
        spans.append(Span(start, end))
    return _CITATION.sub("", text), tuple(span for span in spans if span.start < span.end)
