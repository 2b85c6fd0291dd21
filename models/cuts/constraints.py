"""What a compression must obey, in the forms that both solvers understand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise


@dataclass
class Constraints:
    """Rules about which words stay. The numbers name tokens until `renumbered` is called."""

    implications: list[tuple[int, int]] = field(default_factory=list)
    clauses: list[tuple[tuple[int, ...], tuple[int, ...]]] = field(default_factory=list)
    barred: frozenset[tuple[int, int]] = frozenset()
    """Pairs of positions that may not become neighbours."""

    def needs(self, word: int, needed: int) -> None:
        """Keeping `word` means keeping `needed`."""
        self.implications.append((word, needed))

    def tie(self, word: int, other: int) -> None:
        """The two words stay or go together."""
        self.implications += (word, other), (other, word)

    def whole(self, words: Iterable[int]) -> None:
        """All of `words` stay or go together."""
        for word, other in pairwise(words):
            self.implications += (word, other), (other, word)

    def any_of(self, words: Iterable[int], given: Iterable[int] = ()) -> None:
        """One of `words` at least stays, if all of `given` do."""
        self.clauses.append((tuple(given), tuple(words)))

    def __add__(self, other: "Constraints") -> "Constraints":
        return Constraints(self.implications + other.implications, self.clauses + other.clauses)

    def renamed(self, stand_ins: Mapping[int, int]) -> "Constraints":
        """The same rules, with some words in the place of others."""
        get = stand_ins.get
        return Constraints(
            [(get(a, a), get(b, b)) for a, b in self.implications],
            [
                (tuple([get(w, w) for w in given]), tuple([get(w, w) for w in words]))
                for given, words in self.clauses
            ],
        )

    def within(self, words: set[int]) -> "Constraints":
        """What the rules ask of `words` once all others have gone. What needs another goes too."""
        inner = [(a, b) for a, b in self.implications if a in words]
        return Constraints(
            [(a, b) for a, b in inner if b in words],
            [((a,), ()) for a in sorted({a for a, b in inner if b not in words})]
            + [
                (given, tuple([word for word in wanted if word in words]))
                for given, wanted in self.clauses
                if words.issuperset(given)
            ],
        )

    def renumbered(self, number: dict[int, int]) -> "Constraints":
        """The same rules on other numbers, less those that name something without one."""
        return Constraints(
            [(number[a], number[b]) for a, b in self.implications if a in number and b in number],
            [
                (tuple(number[w] for w in given), tuple(number[w] for w in words if w in number))
                for given, words in self.clauses
                if all(word in number for word in given)
            ],
        )

    def allow(self, kept: Iterable[int]) -> bool:
        """Whether keeping just these words breaks no rule."""
        words = set(kept)
        return all(b in words for a, b in self.implications if a in words) and all(
            not words.isdisjoint(wanted)
            for given, wanted in self.clauses
            if words.issuperset(given)
        )
