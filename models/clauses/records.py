"""What the clause detector and the simplifier work on and give back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from treepress.models.records import Span

KINDS = ("relative", "nominal", "verbal", "prepositional", "adjectival")
SPLITS = ("all", "modifiers")
"""What the simplifier takes apart: all that it can, or only the post-modifiers of nouns."""


class Extent(NamedTuple):
    """Tokens `first` to `last`, both included."""

    first: int
    last: int

    def holds(self, other: "Extent") -> bool:
        """Whether all of `other` lies inside."""
        return self.first <= other.first and other.last <= self.last

    def crosses(self, other: "Extent") -> bool:
        """Whether the two overlap with neither inside the other."""
        overlap = self.first <= other.last and other.first <= self.last
        return overlap and not self.holds(other) and not other.holds(self)

    @property
    def tokens(self) -> range:
        """Every token of the extent."""
        return range(self.first, self.last + 1)


def outermost(extents: Iterable[Extent]) -> list[Extent]:
    """The extents that begin inside no other, from left to right."""
    found: list[Extent] = []
    for extent in sorted(extents, key=lambda extent: (extent.first, -extent.last)):
        if not found or extent.first > found[-1].last:
            found.append(extent)
    return found


@dataclass(frozen=True)
class Clause:
    """A phrase that follows and modifies the noun phrase at `head`. `kind` is one of `KINDS`.

    Offsets count into the sentence.
    """

    start: int
    end: int
    text: str
    kind: str
    restrictive: bool
    head: Span


@dataclass(frozen=True)
class Simplification:
    """Sentences that together say what one said, and the spans of it that each uses, in order."""

    texts: tuple[str, ...]
    kept: tuple[tuple[Span, ...], ...]


@dataclass(frozen=True)
class Label:
    """A modifier marked in a corpus. An attribute that the corpus leaves out is None."""

    span: Span
    kind: str | None
    restrictive: bool | None


@dataclass(frozen=True)
class LabelledText:
    """Text in which every modifier is marked."""

    text: str
    labels: tuple[Label, ...]
