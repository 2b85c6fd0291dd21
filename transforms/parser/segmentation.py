"""Splits a document of any length into sentences."""

import re
from collections.abc import Callable, Iterator

from treepress.models.records import Span
from treepress.transforms.parser.spacing import EvenText

# A stock server refuses more than 100,000 UTF-16 units, and a character can take two.
WINDOW_CHARS = 20_000

# The tokenizer takes quadratic time on a run without spaces. Only its ends bear on a boundary.
_LONG_RUN = re.compile(r"(?<!\S)(\S{10})(\S{180,})(\S{10})")

_OPEN_END = re.compile(r"""[?!]['"’”)\]]*$""")
_CONTINUATION = re.compile(r"[a-z]+\b|[,;:]")


def find_sentences(text: str, split: Callable[[str], list[Span]]) -> list[Span]:
    """The sentences of `text`. `split` finds those of a short text that has a paragraph a line."""
    even = EvenText(text, paragraphs=True)
    masked = _LONG_RUN.sub(lambda run: run[1] + "x" * len(run[2]) + run[3], even.text)
    sentences: list[Span] = []
    for span in _split_in_windows(masked, split):
        if sentences and _continues(even.text, sentences[-1], span):
            span = Span(sentences.pop().start, span.end)
        sentences.append(span)
    return [Span(even.source_offset(start), even.source_offset(end)) for start, end in sentences]


def _split_in_windows(text: str, split: Callable[[str], list[Span]]) -> Iterator[Span]:
    """A window's last sentence may be cut short, so the next window starts where that one does."""
    start = 0
    unfinished: Span | None = None
    while start < len(text):
        end = start + WINDOW_CHARS
        if end < len(text):
            half = start + WINDOW_CHARS // 2
            end = max(text.rfind(" ", half, end), text.rfind("\n", half, end), half)
        window = text[start:end]
        spans = [span.shifted(start) for span in split(window)] if window.strip() else []
        if unfinished and spans and "\n" not in text[unfinished.end : spans[0].start]:
            spans[0] = Span(unfinished.start, spans[0].end)
        elif unfinished:
            yield unfinished
        unfinished = None
        if end < len(text) and spans:
            last = spans.pop()
            if spans:
                end = last.start
            else:
                unfinished = last
        yield from spans
        start = end


def _continues(text: str, before: Span, after: Span) -> bool:
    """Whether the splitter was wrong to stop, as it is in `"Why?" she asked` and `Yahoo! fell`."""
    return (
        "\n" not in text[before.end : after.start]
        and not text[before.start].islower()
        and _OPEN_END.search(text, max(before.start, before.end - 4), before.end) is not None
        and _CONTINUATION.match(text, after.start) is not None
    )
