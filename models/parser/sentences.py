"""Splits a document of any length into sentences.

Rules settle nearly every stop. A small encoder is asked about the doubtful ones, and about text
with no punctuation. It is shown the words without the doubtful stop, and says how likely each is to
open a sentence.
"""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from treepress.models.parser.analysis import Words
from treepress.models.parser.files import PIECES, SENTENCES, SHIPPED
from treepress.models.parser.spacing import EvenText
from treepress.models.parser.stops import Doubt, Stop, find_stops
from treepress.models.parser.tokens import FOOTNOTE, find_tokens
from treepress.models.records import Span

Openings = Callable[[Sequence[Words]], list[list[float]]]
"""For each run of tokens, the probability that each token opens a sentence."""

TOKENS_BEFORE, TOKENS_AFTER = 20, 14
WINDOW = 64

_CHARS_A_TOKEN = 12
_ASKED_TOGETHER = 256
# So many doubtful stops within so many characters are a crowd.
_FEWEST_IN_A_CROWD, _MOST_IN_A_CROWD, _CROWD = 4, 40, 200
# A text is unpunctuated if it has so many words for each run between marks. With a last stop it
# needs more than edited sentences have.
_BARE_RUN, _BARE_RUN_WITH_STOP = 20, 60
_BETWEEN_MARKS = re.compile(r"[,;:.?!]\s")
_ENDING = 20
_LAST_STOP = re.compile(rf"[.?!…:;](?:\W|{FOOTNOTE}|\d)*$")
# Speech runs on with "and", so a long stretch is divided on less evidence.
_LEAST, _LONG_STRETCH, _LEAST_FOR_LONG = 0.5, 40, 0.1
_FEWEST_WORDS = 3
# Text that only repeats a few words, or has few spaces, is no speech.
_FEWEST_DIFFERENT_WORDS = 10
_LOADING = threading.Lock()


def find_sentences(text: str, folder: Path = SHIPPED) -> list[Span]:
    """The sentences of `text`. A blank line ends one; a single line break does not."""

    def openings(runs: Sequence[Words]) -> list[list[float]]:
        with _LOADING:
            model = _load(folder)
        return model(runs)

    even = EvenText(text)
    spans = []
    for paragraph in re.finditer(r"[^ \n](?:.*[^ \n])?", even.text):
        ends = [0, *_punctuated_ends(paragraph[0], openings), len(paragraph[0])]
        for start, end in pairwise(ends):
            start += paragraph[0][start] == " "
            for span in _divided(paragraph[0][start:end], openings):
                spans.append(span.shifted(start + paragraph.start()))
    return [Span(even.source_offset(start), even.source_offset(end)) for start, end in spans]


def without_abbreviation_stops(words: Words) -> Words:
    """As the encoder sees them, since such a stop is there whether or not a sentence ends."""
    forms = [form.rstrip(".") if form[0].isalnum() else form for form in words.forms]
    return Words(forms, words.joined)


def _punctuated_ends(paragraph: str, openings: Openings) -> list[int]:
    stops = list(find_stops(paragraph))
    sure = [0, *[stop.end for stop in stops if stop.doubt is Doubt.NONE], len(paragraph)]
    stretches: list[list[Stop]] = [[]]
    for stop in stops:
        if stop.doubt is Doubt.NONE:
            stretches.append([])
        else:
            stretches[-1].append(stop)
    doubtful = [
        (group, start, end)
        for stretch, (start, end) in zip(stretches, pairwise(sure), strict=True)
        for group in _groups(stretch)
    ]
    ends = sure[1:-1]
    for start in range(0, len(doubtful), _ASKED_TOGETHER):
        some = doubtful[start : start + _ASKED_TOGETHER]
        runs, places = zip(*(_around(paragraph, *each) for each in some), strict=True)
        for (group, _, _), found, at in zip(some, openings(runs), places, strict=True):
            ends += (
                s.end for s, place in zip(group, at, strict=True) if found[place] > s.doubt.value
            )
    return sorted(ends)


def _groups(stops: list[Stop]) -> Iterator[list[Stop]]:
    """Where stops crowd, as in a list of citations, one reading of the text serves for several."""
    done = 0
    while done < len(stops):
        near = [
            s for s in stops[done : done + _MOST_IN_A_CROWD] if s.mark - stops[done].mark < _CROWD
        ]
        group = near if len(near) >= _FEWEST_IN_A_CROWD else near[:1]
        yield group
        done += len(group)


def _around(paragraph: str, stops: list[Stop], start: int, end: int) -> tuple[Words, list[int]]:
    """The tokens around and between some stops, and the place of the first after each."""
    forms: list[str] = []
    joined: list[bool] = []
    places: list[int] = []
    start = max(start, stops[0].mark - TOKENS_BEFORE * _CHARS_A_TOKEN)
    for stop in stops:
        marks = paragraph[stop.mark : stop.end]
        left = paragraph[start : stop.mark]
        # The encoder would trust a "!", which may be part of a name: "shares in Zing! Media".
        if marks == "!" and stop.doubt is Doubt.STRONG:
            marks = ""
        left += marks if marks.startswith(("..", ". .")) else marks.removeprefix(".")
        before = Words.of(left, find_tokens(left)[0 if places else -TOKENS_BEFORE :])
        forms += before.forms
        joined += before.joined
        places.append(len(forms))
        start = stop.end
    right = paragraph[start : min(end, start + TOKENS_AFTER * _CHARS_A_TOKEN)]
    after = Words.of(right, find_tokens(right)[:TOKENS_AFTER])
    return without_abbreviation_stops(Words(forms + after.forms, joined + after.joined)), places


def _divided(text: str, openings: Openings) -> Iterator[Span]:
    """The sentences of a text in which no mark ends one."""
    least = _BARE_RUN_WITH_STOP if _LAST_STOP.search(text[-_ENDING:]) else _BARE_RUN
    bare = text.count(" ") >= least * len(_BETWEEN_MARKS.findall(text)) + least
    worded = len(text) < _CHARS_A_TOKEN * text.count(" ")
    if not (bare and worded) or len(set(text.split())) < _FEWEST_DIFFERENT_WORDS:
        yield Span(0, len(text))
        return
    tokens = find_tokens(text)
    words = without_abbreviation_stops(Words.of(text, tokens))
    chances = [
        0.0 if close else p
        for p, close in zip(_chances(words, openings), words.joined, strict=True)
    ]
    firsts = [0]
    for token in range(_FEWEST_WORDS, len(tokens) - _FEWEST_WORDS + 1):
        if chances[token] > _LEAST and token - firsts[-1] >= _FEWEST_WORDS:
            firsts.append(token)
    waiting = list(pairwise([*firsts, len(tokens)]))[::-1]
    while waiting:
        first, end = waiting.pop()
        if end - first > _LONG_STRETCH:
            inner = range(
                first + 2 * _FEWEST_WORDS, min(end - 2 * _FEWEST_WORDS, first + 2 * WINDOW)
            )
            if chances[best := max(inner, key=chances.__getitem__)] > _LEAST_FOR_LONG:
                waiting += (best, end), (first, best)
                continue
        yield Span(tokens[first].start, tokens[end - 1].end)


def _chances(words: Words, openings: Openings) -> list[float]:
    """Each token's probability of opening a sentence, from a window in which it has context."""
    margin = WINDOW // 5
    step = WINDOW - 2 * margin
    found: list[float] = []
    for start in range(0, len(words.forms), step):
        window = slice(max(start - margin, 0), start + step + margin)
        (chances,) = openings([Words(words.forms[window], words.joined[window])])
        found += chances[start - window.start :][:step]
    return found


@cache
def _load(folder: Path) -> Openings:
    # Most short texts have no doubtful stop, and need not wait for these imports.
    import numpy as np

    from treepress.models.encoder.stored import load

    speller, encoder, _, _ = load(folder / SENTENCES, folder / PIECES)

    def openings(runs: Sequence[Words]) -> list[list[float]]:
        outputs = encoder.run([speller.read(*run) for run in runs])
        return [(1 / (1 + np.exp(-rows[1:, 0]))).tolist() for rows in outputs]

    return openings
