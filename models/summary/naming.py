"""People's names: which words are surnames, and when a later line can use the surname alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from treepress.models.english.lexicon.meaning import DISOWNING, HEDGES, NAME_PARTICLES
from treepress.models.english.lexicon.reference import COURTESIES
from treepress.models.english.reading import Reading
from treepress.models.text.terms import STOP_TERMS, stem

_PARTICLES = "|".join(sorted(NAME_PARTICLES))
_NAME_PAIR = re.compile(
    rf"(?<![\w'’-])([A-Z][\w'’.-]{{0,30}})\s(?=(?:(?:{_PARTICLES})\s+)*([A-Z][\w-]+))"
)
_AFTER_A_SURNAME = ("possessive", "cc", "conj", "rcmod")


class FullName(NamedTuple):
    """`name` is the first name and the surname. `spare` is all that stands before the surname."""

    name: str
    surname: int
    spare: tuple[int, ...]


def surnames_in(text: str) -> frozenset[str]:
    """The words that follow another word of a name."""
    return frozenset(
        last
        for first, last in _NAME_PAIR.findall(text)
        if stem(first.lower()) not in STOP_TERMS and (len(first) < 4 or not first.endswith("."))
    )


def short_names(sentence: str, document: str) -> tuple[str, ...]:
    """The last words of the sentence's names that its document uses more often than the first."""
    return tuple(
        last
        for first, last in _NAME_PAIR.findall(sentence)
        if document.count(last) > document.count(f"{first} {last}")
    )


def full_names(s: Reading, kept: Sequence[int]) -> list[FullName]:
    """Each person whom these words call by a first name and a surname."""
    found = []
    for word in kept:
        following = s.entities[word + 1] if word + 1 < len(s.tokens) else "O"
        if s.entities[word] != "PERSON" or following == "PERSON" or s.tags[word] != "NNP":
            continue
        first = word
        while first and s.entities[first - 1] == "PERSON" and s.forms[first - 1] not in COURTESIES:
            first -= 1
        if first < word and first in kept and s.tokens[first].istitle():
            spare = tuple(each for each in kept if s.first[word] <= each < word)
            found.append(FullName(f"{s.tokens[first]} {s.tokens[word]}", word, spare))
    return found


def can_shorten(s: Reading, name: FullName, kept: Sequence[int]) -> bool:
    """Whether the surname would stand as well alone. In "Rick Perry of Texas" it would not."""
    word = name.surname
    later = [each for each in s.dependents[word] if each > word and each in kept]
    return (
        bool(name.spare)
        and s.entities[name.spare[-1]] == "PERSON"
        and s.relations[word] not in ("nn", "appos", "dep")
        and not any(map(s.is_quoted, (name.spare[0], word)))
        and s.child(word, "det", "poss") is None
        and all(s.relations[each] in _AFTER_A_SURNAME for each in later)
        and not any(s.forms[each] in NAME_PARTICLES | HEDGES | DISOWNING for each in name.spare)
        and not any(s.relations[each] in ("det", "poss", "prep") for each in name.spare)
    )
