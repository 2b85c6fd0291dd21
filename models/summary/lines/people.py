"""Which words of a sentence stand for people, and whether it says who they are."""

import re
from collections.abc import Container, Sequence

from treepress.models.english.lexicon import reference as lexicon
from treepress.models.english.lexicon.meaning import NAME_PARTICLES
from treepress.models.english.lexicon.nouns import PERSONS
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.reading import Reading
from treepress.models.text.terms import STOP_TERMS, stem

_PARTICLES = "|".join(sorted(NAME_PARTICLES))
_NAME_PAIR = re.compile(
    rf"(?<![\w'’-])([A-Z][\w'’.-]{{0,30}})\s(?=(?:(?:{_PARTICLES})\s+)*([A-Z][\w-]+))"
)


def surnames_in(text: str) -> frozenset[str]:
    """The words that follow another word of a name."""
    return frozenset(
        last
        for first, last in _NAME_PAIR.findall(text)
        if stem(first.lower()) not in STOP_TERMS and (len(first) < 4 or not first.endswith("."))
    )


class People:
    """`surnames` are the words that end a longer name somewhere in the topic."""

    def __init__(self, reading: Reading, surnames: Container[str]) -> None:
        self._parse, self._lower, self._surnames = reading.parse, reading.forms, surnames

    def roles(self, token: int) -> list[int]:
        """The nouns that say who a person is: "mayor" in "mayor Ann Lee" and "Ann Lee, mayor"."""
        parse = self._parse
        if parse.entities[token] != "PERSON":
            return []
        return [
            below
            for below in parse.dependents[token]
            if parse.relations[below] in ("nn", "title", "appos")
            and parse.tags[below].startswith("NN")
            and parse.entities[below] == "O"
            and self._lower[below] not in lexicon.COURTESIES
        ]

    def is_introduced(self, token: int, kept: Sequence[int]) -> bool:
        """Whether a name comes with a first name, a title or a description."""
        parse = self._parse
        left = token - 1
        if left in kept and self._lower[left] not in lexicon.COURTESIES:
            particle = self._lower[left] in NAME_PARTICLES
            if particle or (parse.words[left].istitle() and parse.tags[left].startswith("NN")):
                return not particle or self.is_introduced(left, kept)
            if parse.heads[left] == token and parse.relations[left] in ("nn", "title"):
                return True
        # "Bruning, a Republican" has had a first name before.
        return parse.words[token] not in self._surnames and any(
            below in kept and parse.relations[below] == "appos" and parse.tags[below] in NOUNS
            for below in parse.dependents[token]
        )

    def is_person(self, token: int) -> bool:
        parse = self._parse
        return parse.entities[token] == "PERSON" or (
            parse.tags[token] in ("NN", "NNP")
            and (
                self._lower[token] in PERSONS
                or (parse.words[token] in self._surnames and parse.entities[token] == "O")
            )
        )

    def is_group(self, token: int, loosely: bool) -> bool:
        """Whether a noun can be "they": a firm can, when its verb is plural or it owns things."""
        parse = self._parse
        head = parse.heads[token]
        plural_verb = head >= 0 and any(
            parse.tags[verb] == "VBP" for verb in (head, *parse.dependents[head])
        )
        return (
            parse.tags[token] in ("NNS", "NNPS")
            or parse.relations[token] == "conj"
            or parse.lemmas[token].lower() == "police"
            or (
                parse.relations[token] in SUBJECTS
                and (loosely or plural_verb)
                and not self.is_person(token)
            )
        )

    def is_an_age(self, token: int) -> bool:
        """Whether a token stands for a person, as in "the 18-year-old"."""
        return (
            (
                self._lower[token].endswith("year-old")
                or self._lower[token - 1 : token + 1] == ["year", "old"]
            )
            and "the" in self._lower[max(0, token - 3) : token]
            and not self._parse.tags[min(token + 1, len(self._parse) - 1)].startswith(("NN", "JJ"))
            and self._parse.relations[token] != "appos"
        )
