"""Text as stemmed words, which is how sentences are compared before any is parsed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import Stemmer

from treepress.models.english.lexicon.function_words import FUNCTION_WORDS
from treepress.models.english.lexicon.times import DAYS

WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The Porter stem of a lower-case word. Like ROUGE, it leaves words of three letters alone."""
    if len(word) <= 3:
        return word
    # A stemmer object cannot be shared between threads, and the cache makes new ones rare.
    return str(Stemmer.Stemmer("porter", 0).stemWord(word))


def terms(text: str) -> list[str]:
    """The stem of each word and number, in order."""
    return [stem(word) for word in WORD.findall(unicodedata.normalize("NFC", text).lower())]


STOP_TERMS = frozenset(map(stem, FUNCTION_WORDS))
# Stories agree on when they were filed, which says nothing to whoever reads a summary later.
DAY_TERMS = frozenset(map(stem, DAYS))
SAYING_TERMS = frozenset(terms("said says told"))
# Stems that most news holds, whatever it is about.
_EVERYDAY = "reported officials people year month week day time one two first last new"
COMMON_TERMS = STOP_TERMS.union(DAY_TERMS, SAYING_TERMS, terms(_EVERYDAY))


def content(stems: Iterable[str]) -> frozenset[str]:
    """The stems that are not function words."""
    return frozenset(stems) - STOP_TERMS


def bigrams(stems: Sequence[str]) -> list[str]:
    """Each two neighbours, joined by a space."""
    return [f"{first} {second}" for first, second in pairwise(stems)]
