"""What the judge is told of a run of words that might be deleted."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treepress.models.cuts.clauses import Clause
from treepress.models.english.reading import Reading

WIDTH = 96
"""The judge's hidden layer. The encoder gives each word this many numbers for each role."""

ROLES = 9
"""The words inside the cut, its first and last, those either side, its head and its governor; and
the predicate and subject of any clause that it leaves to stand alone."""

TRAITS = 2048
"""The rows of the table into which a cut's relation, tags and shape are hashed."""


class Cut(NamedTuple):
    """A run of words to delete, from token `first` to token `last`.

    With a `clause`, it stands for all that goes to make that clause a line.
    """

    first: int
    last: int
    clause: Clause | None = None


def cut_around(s: Reading, clause: Clause) -> Cut:
    """The run that holds what the clause replaces, or else the "who" that tied it to its noun."""
    kept = {*clause.words}
    middle = s.first[clause.top] if clause.replaces in kept else clause.replaces
    before = max((word for word in kept if word < middle), default=-1)
    after = min((word for word in kept if word > middle), default=len(s.tokens))
    run = s.between(before + 1, after - 1)
    return Cut(run[0], run[-1], clause)


class Described(NamedTuple):
    """A row for each cut. Tokens count from 1, and 0 stands for one that is not there."""

    tokens: NDArray[np.int64]
    traits: NDArray[np.int64]


def describe(s: Reading, cuts: Sequence[Cut]) -> Described:
    tokens, traits = [], []
    for first, last, clause in cuts:
        words = s.between(first, last)
        top = min(reversed(words) if s.relations[first] == "cc" else words, key=s.depth.__getitem__)
        head, before, after = s.heads[top], s.previous(first), s.following(last)
        before, after = before if before < first else -1, after if after > last else -1
        # One phrase, several, or the frame around a clause that stays.
        shape = (
            (s.first[top] > first) - (s.first[top] < first),
            (s.last[top] < last) - (s.last[top] > last),
        )
        relation = s.relations[top]
        above = "" if head < 0 else f"{s.tags[head]} {head < top}"
        marks = s.mark_before(first) if before >= 0 else "^", s.mark_after(last)
        described = (
            f"relation {relation} {shape}",
            f"tag {relation} {s.tags[top][:2]}",
            f"governor {relation} {above}",
            f"above {s.relations[head] if head >= 0 else ''}",
            f"marks {marks}",
            f"size {len(words).bit_length()} {4 * len(words) // len(s.words)}",
            f"clause {clause and clause.kind}",
        )
        alone = (clause.top + 1, clause.subject + 1) if clause else (0, 0)
        tokens.append((first + 1, last + 1, before + 1, after + 1, top + 1, head + 1, *alone))
        traits.append([*map(_row, described)])
    return Described(np.array(tokens, np.int64), np.array(traits, np.int64))


@lru_cache(maxsize=1 << 12)
def _row(trait: str) -> int:
    return zlib.crc32(trait.encode(errors="replace")) % TRAITS
