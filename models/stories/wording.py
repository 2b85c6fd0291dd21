"""A document's words, and how much each says of its event. No other document has a part in it."""

import json
import math
import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache

import Stemmer

from treepress.models.encoder.stored import unpack
from treepress.models.parser.files import PIECES, SHIPPED
from treepress.models.records import Document
from treepress.models.text.terms import COMMON_TERMS, WORD, stem

_READ_CHARS = 5000
_LONGEST_WORD = 40
# News says first what happened, and then gives the background that other events share.
_OPENING_CHARS, _OPENING_WEIGHT = 500, 2
_TITLE_WEIGHT = 2
_MOST_RARITY = 7.0
# Years and round numbers recur in unrelated news.
_FIGURE = re.compile(r"(?<![\d.,])(?!(?:19|20)\d\d\b|[1-9]0*(?:,000)*(?![.,]?\d))\d+(?:[.,]\d+)*")


class Wording:
    """The `counts` of the stems in a document's title and first 5,000 characters."""

    def __init__(self, document: Document) -> None:
        title = unicodedata.normalize("NFC", (document.title or "")[:_OPENING_CHARS])
        text = unicodedata.normalize("NFC", document.text[:_READ_CHARS])
        self.opening = f"{title}. {text[:_OPENING_CHARS]}" if title else text[:_OPENING_CHARS]
        self._title, self._text = _words(title), _words(text)
        self.counts = Counter(term for _, term in self._title + self._text)
        early = {term for _, term in _words(self.opening)}
        self.weights = {
            term: (1 + math.log(count)) * _rarity(term) * (_OPENING_WEIGHT if term in early else 1)
            for term, count in self.counts.items()
        }

    def names(self) -> set[str]:
        """The stems that the text never writes in lower case, unless it has few that it does.

        Of those that only the title has, the names are the rare ones with a capital.
        """
        plain = {term for word, term in self._text if word.islower()}
        titled = {term for word, term in self._title if not (word.islower() or term in _rarities())}
        names = titled.union(term for _, term in self._text) - plain
        return names if len(names) <= 4 * len(plain) else set()

    def figures(self) -> dict[str, float]:
        """The opening's figures, each weighed as a rare word, or half that if it is short."""
        found = (figure.replace(",", "") for figure in _FIGURE.findall(self.opening))
        return {each: _MOST_RARITY * (_OPENING_WEIGHT if len(each) > 2 else 1) for each in found}

    def key_words(self, count: int) -> list[str]:
        """The weightiest words in the order that they come, spelt as the text mostly has them."""
        titled = {term for _, term in self._title}
        weights = {t: w * (_TITLE_WEIGHT if t in titled else 1) for t, w in self.weights.items()}
        best = sorted(weights, key=lambda term: -weights[term])[:count]
        # A title's capitals say nothing of a word, so its spelling only breaks ties.
        spellings = Counter(each for each in self._text + self._title if each[1] in best)
        usual = {term: word for (word, term), _ in reversed(spellings.most_common())}
        return [usual[term] for term in weights if term in usual]


def _words(text: str) -> list[tuple[str, str]]:
    return [(word, term) for word in WORD.findall(text) if (term := _term(word))]


@lru_cache(maxsize=1 << 17)
def _term(word: str) -> str | None:
    if not (word.isalpha() and 1 < len(word) <= _LONGEST_WORD):
        return None
    return None if (term := stem(word.lower())) in COMMON_TERMS else term


def _rarity(term: str) -> float:
    return _rarities().get(term, _MOST_RARITY)


@cache
def _rarities() -> dict[str, float]:
    """An inverse document frequency for English at large, by Zipf's law.

    The feed's own would fall for the very words of a story that fills the feed, and would change
    every night. The parser's vocabulary lists words by their frequency in Wikipedia and books.
    """
    pieces = json.loads(unpack(SHIPPED / PIECES)[0]["tokenizer"])["model"]["vocab"]
    words = [word for word in sorted(pieces, key=pieces.get) if word.isalpha() and len(word) > 1]
    stems = Stemmer.Stemmer("porter", 0).stemWords(words)
    rarities: dict[str, float] = {}
    for rank, (word, term) in enumerate(zip(words, stems, strict=True)):
        if (rarity := math.log(rank / 10 + 2)) < _MOST_RARITY:
            rarities.setdefault(term if len(word) > 3 else word, rarity)
    return rarities
