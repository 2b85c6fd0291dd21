"""A line's final text: today's quotation marks, no citations, and its speaker's name in front."""

import re

from treepress.models.records import Span
from treepress.models.summary.records import Line, Pick

_WIRE_MARKS = (
    (re.compile(r"``|''"), '"'),
    (re.compile(r"`(?=[^`]*'[^`]*$)"), "'"),
    (re.compile(r" _ "), " – "),
)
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
