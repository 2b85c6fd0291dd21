"""Numbered citations, which point to a list that a summary does not have."""

import re

from treepress.models.records import Span

_ONE = r"\[\d{1,3}(?:\s?[,–-]\s?\d{1,3})*\]"
_RUN = rf"{_ONE}(?:\s?[,–-]?\s?{_ONE})*"
# The one in "as shown in [3]." is part of its sentence.
_CITATION = re.compile(
    rf"(?<=[.,;”\"])\s?{_RUN}|(?<!\bin)(?<!\bby)(?<!\bof)(?<!\bsee)\s{_RUN}(?=[.,;])"
)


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
