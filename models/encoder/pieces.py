"""Words as the encoder reads them: word pieces, each with a shape."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

# Five kinds of letter case, for a word after a space, a word with no space before it, and a
# later piece of a word. The last shape marks the two ends of the text.
_CASES = 5
SHAPE_COUNT = 3 * _CASES + 1

_MOST_PIECES_A_WORD = 8
_MOST_PIECES = 510
_HIDDEN_SHARE = 0.06


class Reading(NamedTuple):
    """A text's pieces and their shapes, and the place of each word's first piece."""

    pieces: list[int]
    shapes: list[int]
    places: list[int]


class Speller:
    """Spells words in a tokenizer's pieces. Shapes give back the case that it may throw away."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._first, self._last = tokenizer.encode("").ids
        self._mask = tokenizer.token_to_id("[MASK]") or tokenizer.token_to_id("<mask>") or 0
        self._spelt = lru_cache(maxsize=1 << 16)(self._spell)

    def read(self, words: Sequence[str], joined: Sequence[bool] | None = None) -> Reading:
        """`joined` says which words have no space before them."""
        spelt = [self._spelt(word) for word in words]
        most = _MOST_PIECES_A_WORD
        while most > 1 and sum([min(len(ids), most) for ids, _ in spelt]) > _MOST_PIECES:
            most -= 1
        pieces, shapes, places = [self._first], [SHAPE_COUNT - 1], []
        for (ids, case), close in zip(spelt, joined or [False] * len(words), strict=True):
            places.append(len(pieces))
            shapes.append(case + _CASES * close)
            if len(ids) > 1:
                ids = ids[:most]
                shapes += [case + 2 * _CASES] * (len(ids) - 1)
            pieces += ids
        return Reading([*pieces, self._last], [*shapes, SHAPE_COUNT - 1], places)

    def partly_hidden(self, reading: Reading, random: np.random.Generator) -> Reading:
        """For training: a network must use a hidden piece's context, as it must a new word's."""
        first, *inner, last = reading.pieces
        shown = np.where(random.random(len(inner)) < _HIDDEN_SHARE, self._mask, inner).tolist()
        return reading._replace(pieces=[first, *shown, last])

    def _spell(self, word: str) -> tuple[list[int], int]:
        # The space is part of a word for byte-level tokenizers, and nothing to the others.
        ids = self._tokenizer.encode(f" {word[:100]}", add_special_tokens=False).ids or [self._mask]
        if len(ids) > _MOST_PIECES_A_WORD:
            # A long word's ending says more about it than its middle.
            ids = [*ids[: _MOST_PIECES_A_WORD - 2], *ids[-2:]]
        return ids, _case_of(word)


def _case_of(word: str) -> int:
    if word.islower():
        return 0
    if word.isupper():
        return 1 if len(word) == 1 else 2
    if word[0].isupper():
        return 1
    return 3 if word.lower() != word else 4
