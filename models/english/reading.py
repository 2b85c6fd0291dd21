"""The one view of a parsed sentence, and the questions that the methods ask of it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Set

from treepress.models.english.lexicon.meaning import DEFINITE
from treepress.models.english.lexicon.tags import FINITE, HELPERS, NAMES, SUBJECTS
from treepress.models.english.lexicon.times import DAYS, DURATIONS, MONTHS, TIME_NOUNS
from treepress.models.english.set_off import is_set_off
from treepress.models.english.titles import with_titles
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse


def read_sentence(parse: Parse) -> "Reading":
    """A reading in which each name heads its title."""
    return Reading(with_titles(parse))


class Reading(Outline):
    """Lists indexed by token. `forms` and `lemmas` are in lower case, with straight apostrophes.

    `root` is -1 if the sentence has no word.
    """

    def __init__(self, parse: Parse) -> None:
        super().__init__(parse)
        self.tags, self.relations, self.entities = parse.tags, parse.relations, parse.entities
        self.forms = [form.replace("’", "'") for form in self.lower]
        self.lemmas = [lemma.lower() for lemma in parse.lemmas]
        self.root = self.roots[0] if self.roots else -1
        self._by_relation: defaultdict[str, list[int]] = defaultdict(list)
        for word in self.words:
            if self.heads[word] >= 0:
                self._by_relation[self.relations[word]].append(word)

    def having(self, *relations: str) -> list[int]:
        """The words that depend on their heads by one of these relations."""
        return [word for relation in relations for word in self._by_relation.get(relation, ())]

    def spelt(self, vocabulary: Set[str]) -> list[int]:
        """The words that are in `vocabulary`."""
        if vocabulary.isdisjoint(self.forms):
            return []
        return [word for word in self.words if self.forms[word] in vocabulary]

    def child(self, word: int, *relations: str) -> int | None:
        """The first dependent of `word` by one of these relations."""
        for dependent in self.dependents[word]:
            if self.relations[dependent] in relations:
                return dependent
        return None

    def children(self, word: int, relations: Container[str]) -> list[int]:
        """All the dependents of `word` by one of these relations."""
        return [each for each in self.dependents[word] if self.relations[each] in relations]

    def between(self, first: int, last: int) -> list[int]:
        """The words from token `first` to token `last`, both included."""
        return self.words[bisect_left(self.words, first) : bisect_right(self.words, last)]

    def phrase(self, word: int) -> list[int]:
        """The words of the phrase that `word` heads."""
        return self.between(self.first[word], self.last[word])

    def previous(self, word: int) -> int:
        """The word before `word`, or `word` itself at the start."""
        return self.words[max(bisect_left(self.words, word) - 1, 0)]

    def following(self, word: int) -> int:
        """The word after `word`, or `word` itself at the end."""
        return self.words[min(bisect_right(self.words, word), len(self.words) - 1)]

    def governor(self, word: int) -> int:
        """The nearest clause above `word`, or the root."""
        while self.heads[word] >= 0:
            word = self.heads[word]
            if self.is_clause(word):
                break
        return word

    def subject(self, clause: int) -> int | None:
        return self.child(clause, *SUBJECTS)

    def is_set_off(self, word: int) -> bool:
        """Whether a comma, dash or bracket opens the phrase of `word`."""
        return is_set_off(self.parse, self.first[word])

    def is_aside(self, word: int) -> bool:
        """Whether the phrase of `word` is set off, and closed by a like mark or a stop."""
        opener = self.mark_before(self.first[word])
        closer = self.mark_after(self.last[word])
        return self.is_set_off(word) and closer in (opener, ".", ")", "]", ";", ":")

    def is_bracketed(self, word: int) -> bool:
        """Whether the phrase of `word` fills a pair of round brackets."""
        return self.mark_before(self.first[word]) == "(" and self.mark_after(self.last[word]) == ")"

    def is_quoted(self, token: int) -> bool:
        return any(p.quotation and p.opening < token < p.closing for p in self.pairs)

    def is_question(self) -> bool:
        return bool(self.words) and any("?" in mark for mark in self.tokens[self.words[-1] :])

    def is_clause(self, word: int) -> bool:
        """Whether `word` is a verb, or a predicate with its copula."""
        return self.tags[word][0] == "V" or self.child(word, "cop") is not None

    def first_verb(self, clause: int) -> int:
        """The word of a clause that would bear its tense."""
        helper = self.child(clause, *HELPERS)
        return clause if helper is None else helper

    def closer(self, word: int) -> str:
        """The mark after the phrase of `word`, past any bracket that opens within it."""
        last = self.last[word]
        brackets = [pair for pair in self.pairs if not pair.quotation]
        inner = [p.closing for p in brackets if self.first[word] < p.opening < last < p.closing]
        return self.mark_after(max(inner, default=last))

    def is_whole(self, first: int, last: int) -> bool:
        """Whether these words hold all of each quotation and bracket, or none of it."""
        for opening, closing, _, _ in self.pairs:
            inside = self.between(opening, closing)
            overlaps = inside and inside[0] <= last and first <= inside[-1]
            if overlaps and not first <= inside[0] <= inside[-1] <= last:
                return False
        return True

    def is_finite(self, word: int) -> bool:
        """Whether the clause of `word` has a tense."""
        helper = self.child(word, *HELPERS)
        return self.tags[word if helper is None else helper] in FINITE

    def is_sentence(self, word: int) -> bool:
        """Whether the phrase of `word` has a subject and a finite verb."""
        return self.is_finite(word) and self.subject(word) is not None

    def is_time(self, word: int) -> bool:
        """Whether `word` heads a date or a time, or a prepositional phrase of one."""
        if self.relations[word] == "prep" and (inner := self.child(word, "pobj")) is not None:
            word = inner
        form = self.forms[word]
        if form in MONTHS:
            return self.tags[word] == "NNP" and self.entities[word] == "O"
        if self.tags[word] == "CD":
            year = len(form) == 4 and form[:2] in ("18", "19", "20")
            return year or ":" in form or self.forms[word - 1] in MONTHS
        if form not in DURATIONS and self.forms[self.first[word]] in ("a", "an"):
            return False
        return form in TIME_NOUNS and (form in DAYS or self.entities[word] == "O")

    def is_name(self, word: int) -> bool:
        """Whether `word` is, or is part of, a proper name."""
        if self.entities[word] != "O" or self.tags[word] in NAMES:
            return True
        return word != self.words[0] and self.tokens[word][0].isupper() and self.tags[word] != "PRP"

    def is_definite(self, noun: int) -> bool:
        """Whether a noun picks out something known, with or without its modifiers."""
        determiner = self.child(noun, "det", "poss")
        if determiner is None:
            return self.tags[noun] in NAMES
        return self.forms[determiner] in DEFINITE or self.relations[determiner] == "poss"
