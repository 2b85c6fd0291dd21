"""Tells each document how many others hold each of its terms, with no table of them all.

Documents are dealt into piles and terms into parts. Each pile sends its counts to each part, and
gets the feed's totals back. That is a few thousand arrays, however large the feed.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from treepress.models.stories.groups import Group, group_of
from treepress.models.stories.profiles import Profile
from treepress.models.stories.settings import StorySettings

_PARTS = 16

# A pile, a number of documents, some terms, and how many of those documents hold each.
Tally = tuple[int, int, bytes, bytes]


def terms_by_pile(profile: Profile) -> Iterator[tuple[int, bytes]]:
    yield profile.key[0], profile.terms


def profile_by_pile(profile: Profile) -> Iterator[tuple[int, Profile]]:
    yield profile.key[0], profile


def count_pile(pile: int, documents: Iterable[bytes]) -> Iterator[tuple[int, Tally]]:
    """A pile's own tally, for each part."""
    each = list(documents)
    terms, counts = np.unique(_numbers(each), return_counts=True)
    for part in range(_PARTS):
        mine = terms % _PARTS == part
        yield part, (pile, len(each), terms[mine].tobytes(), _packed(counts[mine]))


def total_part(_: int, tallies: Iterable[Tally]) -> Iterator[tuple[int, Tally]]:
    """Each pile's tally again, with the whole feed's numbers."""
    piles, sizes, terms, counts = zip(*tallies, strict=True)
    known, places = np.unique(_numbers(terms), return_inverse=True)
    totals = np.bincount(places, _numbers(counts))
    for pile, asked in zip(piles, terms, strict=True):
        yield (
            pile,
            (pile, sum(sizes), asked, _packed(totals[known.searchsorted(_numbers([asked]))])),
        )


def start_groups(
    settings: StorySettings, _: int, pile: Iterable[Profile | Tally]
) -> Iterator[Group]:
    """A group for each document of the pile."""
    tallies = [each for each in pile if not isinstance(each, Profile)]
    terms, totals = _numbers(each[2] for each in tallies), _numbers(each[3] for each in tallies)
    order = terms.argsort()
    terms, totals = terms[order], totals[order]
    for each in pile:
        if isinstance(each, Profile):
            holders = totals[terms.searchsorted(_numbers([each.terms]))]
            yield group_of(each, holders, tallies[0][1], settings)


def _numbers(packed: Iterable[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(packed), np.uint32)


def _packed(numbers: np.ndarray) -> bytes:
    return numbers.astype(np.uint32).tobytes()
