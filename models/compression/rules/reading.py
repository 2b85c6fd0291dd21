"""The view of a sentence that the rules share."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from treepress.models.clauses.set_off import is_set_off
from treepress.models.compression.rules.lexicon import DAYS, DURATIONS, MONTHS, TIME_NOUNS
from treepress.models.syntax.outline import Outline

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
FINITE = ("VBD", "VBZ", "VBP", "MD")


class Reading:
    """Lists indexed by token, and the questions that several rules ask."""

    def __init__(self, outline: Outline) -> None:
        parse = outline.parse
        self.outline, self.parse = outline, parse
        self.words, self.lower, self.tokens = outline.words, outline.lower, outline.tokens
        self.heads, self.dependents = outline.heads, outline.dependents
        self.first, self.last = outline.first, outline.last
        self.tags, self.relations, self.entities = parse.tags, parse.relations, parse.entities
        self.lemmas = [lemma.lower() for lemma in parse.lemmas]
        self.root = outline.roots[0]
        self.by_relation: defaultdict[str, list[int]] = defaultdict(list)
        for word in self.words:
            if self.heads[word] >= 0:
                self.by_relation[self.relations[word]].append(word)
        self.after_marks = [w for w in self.words if w and not outline.is_word[w - 1]]
        self.standalone: set[int] = set()
        """Clauses that may become the whole sentence. The rules that find them run first."""
        self.lender = self.borrower = -1
        """A speaker, and the "it" that it can replace as the subject of what it said."""

    def having(self, *relations: str) -> list[int]:
        """The words that depend on their heads by one of these relations."""
        return [word for relation in relations for word in self.by_relation.get(relation, ())]

    def spelt(self, vocabulary: frozenset[str]) -> list[int]:
        """The words that are in `vocabulary`."""
        if vocabulary.isdisjoint(self.lower):
            return []
        return [word for word in self.words if self.lower[word] in vocabulary]

    def child(self, word: int, *relations: str) -> int | None:
        """The first dependent of `word` by one of these relations."""
        for dependent in self.dependents[word]:
            if self.relations[dependent] in relations:
                return dependent
        return None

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

    def run_from(self, word: int) -> list[int]:
        """The words after `word` as far as the next comma, dash or bracket."""
        run = []
        for following in self.words[bisect_right(self.words, word) :]:
            if not self.outline.is_word[following - 1] and self.outline.mark_before(following):
                break
            run.append(following)
        return run

    def is_set_off(self, word: int) -> bool:
        """Whether a comma, dash or bracket opens the phrase of `word`."""
        return is_set_off(self.parse, self.first[word])

    def is_aside(self, word: int) -> bool:
        """Whether the phrase of `word` is set off, and closed by a like mark or a stop."""
        opener = self.outline.mark_before(self.first[word])
        closer = self.outline.mark_after(self.last[word])
        return self.is_set_off(word) and closer in (opener, ".", ")", "]", ";", ":")

    def is_bracketed(self, word: int) -> bool:
        """Whether the phrase of `word` fills a pair of round brackets."""
        opener = self.outline.mark_before(self.first[word])
        return opener == "(" and self.outline.mark_after(self.last[word]) == ")"

    def is_reduced(self, verb: int) -> bool:
        """Whether `verb` is a bare participle, as in "sales, led by vans"."""
        bare = self.child(verb, "aux", "auxpass", *SUBJECTS) is None
        return bare and self.tags[verb] in ("VBD", "VBN", "VBG") and self.relations[verb] != "conj"

    def is_clause(self, word: int) -> bool:
        """Whether `word` is a verb, or a predicate with its copula."""
        return self.tags[word][0] == "V" or self.child(word, "cop") is not None

    def is_passive(self, verb: int) -> bool:
        """Whether `verb` is a participle with a form of "be". The parser misses some."""
        return self.tags[verb] == "VBN" and any(
            self.relations[word] == "auxpass" or (word < verb and self.lemmas[word] == "be")
            for word in self.dependents[verb]
        )

    def is_sentence(self, word: int) -> bool:
        """Whether the phrase of `word` has a subject and a finite verb."""
        helper = self.child(word, "aux", "auxpass", "cop")
        tag = self.tags[word if helper is None else helper]
        # The tagger often takes a past tense for a participle.
        finite = tag in FINITE or (helper is None and tag == "VBN" and word == self.root)
        return finite and self.child(word, *SUBJECTS) is not None

    def is_time(self, word: int) -> bool:
        """Whether `word` heads a date or a time, or a prepositional phrase of one."""
        if self.relations[word] == "prep" and (inner := self.child(word, "pobj")) is not None:
            word = inner
        lower = self.lower[word]
        if lower in MONTHS:
            return self.tags[word] == "NNP" and self.entities[word] == "O"
        if self.tags[word] == "CD":
            year = len(lower) == 4 and lower[:2] in ("18", "19", "20")
            return year or ":" in lower or self.lower[word - 1] in MONTHS
        if lower not in DURATIONS and self.lower[self.first[word]] in ("a", "an"):
            return False
        return lower in TIME_NOUNS and (lower in DAYS or self.entities[word] == "O")

    def is_name(self, word: int) -> bool:
        """Whether `word` is, or is part of, a proper name."""
        if self.entities[word] != "O" or self.tags[word].startswith("NNP"):
            return True
        return word != self.words[0] and self.tokens[word][0].isupper() and self.tags[word] != "PRP"

    def is_definite(self, noun: int) -> bool:
        """Whether a noun picks out something known, with or without its modifiers."""
        determiner = self.child(noun, "det", "poss")
        if determiner is None:
            return self.tags[noun].startswith("NNP")
        definite = self.lower[determiner] in ("the", "this", "that", "these", "those")
        return definite or self.relations[determiner] == "poss"

    def governor(self, word: int) -> int:
        """The nearest clause above `word`, or the root."""
        while self.heads[word] >= 0:
            word = self.heads[word]
            if self.is_clause(word):
                break
        return word
