"""How a sentence is fed to the scorer's encoder. Stored adapters were trained on exactly this."""

from functools import cache
from typing import NamedTuple

from treepress.models.encoder.pieces import Reading
from treepress.models.encoder.stock import Stock, load_stock
from treepress.models.syntax.outline import Outline

_WINDOW, _OVERLAP = 128, 48
_PLAIN_QUOTES = {"``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "’": "'", "`": "'"}


class Window(NamedTuple):
    """The word at index `words[i]` starts at the piece `reading.places[i]`."""

    reading: Reading
    words: list[int]


@cache
def load_base(name: str) -> Stock:
    """A stock encoder whose tokenizer cuts a long sentence into overlapping windows."""
    base = load_stock(name)
    base.tokenizer.enable_truncation(_WINDOW, stride=_OVERLAP)
    return base


def windows_of(base: Stock, outline: Outline) -> list[Window]:
    """Each word is read in the window where it has most context."""
    tokens = [_PLAIN_QUOTES.get(token, token.replace("’", "'")) for token in outline.tokens]
    first = base.tokenizer.encode(tokens, is_pretokenized=True)
    encodings = [first, *first.overflowing]
    best: dict[int, tuple[int, int, int]] = {}
    for number, encoding in enumerate(encodings):
        owners = encoding.word_ids
        for place, token in enumerate(owners):
            if token is not None and token != owners[place - 1]:
                found = min(place, len(owners) - place), number, place
                best[token] = max(found, best.get(token, found))
    windows = [Window(Reading(each.ids, [0] * len(each.ids), []), []) for each in encodings]
    for index, word in enumerate(outline.words):
        if word in best:
            _, number, place = best[word]
            windows[number].words.append(index)
            windows[number].reading.places.append(place)
    return windows
