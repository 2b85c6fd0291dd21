"""Documents that are taken for one story so far."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from treepress.models.stories.names import Founder, Member, seniority
from treepress.models.stories.profiles import Profile
from treepress.models.stories.settings import StorySettings
from treepress.models.stories.similarity import TERM, WEIGHT_SCALE, Sketch, scarcity

# For each term, how many documents hold it: in the feed, and in the group.
_HOLDERS = np.dtype([("feed", np.uint32), ("group", np.uint32)])
_MOST_TERMS = 800


class Group(NamedTuple):
    """`length`, `terms` and `meaning` are the means of its documents', and `days` the sum.

    A term that no document outside the group holds is left out, as it can match nothing.
    """

    key: bytes
    founder: Founder
    members: list[Member]
    days: int
    dated: int
    length: float
    terms: bytes
    holders: bytes
    meaning: bytes
    feed_size: int

    def sketch(self) -> Sketch:
        day = self.days / max(self.dated, 1)
        return day, len(self.members), self.length, self.terms, self.meaning

    def key_terms(self, count: int) -> list[tuple[int, int]]:
        """The terms under which to look for its like, each with how many documents hold it.

        Half are the weightiest, which a large story shares. The others are also rare in the feed,
        which lets the two reports of a small story meet where few others do.
        """
        entries = np.frombuffer(self.terms, TERM)
        holders = np.frombuffer(self.holders, _HOLDERS)["feed"]
        weights = np.abs(entries["weight"])
        telling = weights * _inverse_frequencies(holders, self.feed_size)
        heaviest = (-weights).argsort(kind="stable")[: count // 2]
        telling[heaviest] = np.inf
        chosen = (-telling).argsort(kind="stable")[:count]
        return list(zip(entries["term"][chosen].tolist(), holders[chosen].tolist(), strict=True))


def group_of(
    profile: Profile, holders: np.ndarray, feed_size: int, settings: StorySettings
) -> Group:
    """One document as a group. `holders` counts the feed's documents that have each term."""
    weights = np.frombuffer(profile.weights, np.float32).astype(np.float64)
    if not settings.finds_events:
        weights *= _inverse_frequencies(holders, feed_size)
    scarcities = scarcity(weights, holders, feed_size)
    weights *= WEIGHT_SCALE / (np.sqrt((weights * weights).sum()) or 1)
    terms = np.frombuffer(profile.terms, np.uint32)
    return Group(
        profile.key,
        profile.founder,
        [(profile.founder.topic, profile.founder.doc_id)],
        profile.day or 0,
        int(profile.day is not None),
        profile.length,
        *_pack(terms, weights, scarcities, holders, np.ones(len(terms))),
        profile.meaning,
        feed_size,
    )


def merged(groups: Sequence[Group]) -> Group:
    """The groups as one. Sums are exact, so their order does not matter."""
    if len(groups) == 1:
        return groups[0]
    sizes = np.array([len(each.members) for each in groups])
    size = int(sizes.sum())
    entries = np.frombuffer(b"".join(each.terms for each in groups), TERM)
    holders = np.frombuffer(b"".join(each.holders for each in groups), _HOLDERS)
    documents = sizes.repeat([len(each.terms) // TERM.itemsize for each in groups])
    signed = entries["weight"] * documents
    terms, first, places = np.unique(entries["term"], return_index=True, return_inverse=True)
    weights = np.copysign(np.bincount(places, np.abs(signed)), np.bincount(places, signed))
    scarcities = np.bincount(places, entries["scarcity"] * documents)
    inside = np.bincount(places, holders["group"])
    meanings = np.array([np.frombuffer(each.meaning, np.int8) for each in groups])
    return Group(
        min(each.key for each in groups),
        min((each.founder for each in groups), key=seniority),
        [member for each in groups for member in each.members],
        sum(each.days for each in groups),
        sum(each.dated for each in groups),
        math.fsum(len(each.members) * each.length for each in groups) / size,
        *_pack(terms, weights / size, scarcities / size, holders["feed"][first], inside),
        np.rint(sizes @ meanings / size).astype(np.int8).tobytes(),
        groups[0].feed_size,
    )


def _inverse_frequencies(holders: np.ndarray, feed_size: int) -> np.ndarray:
    frequencies: np.ndarray = np.log((1 + feed_size) / (1 + holders)).round(6) + 1
    return frequencies


def _pack(
    terms: np.ndarray,
    weights: np.ndarray,
    scarcities: np.ndarray,
    in_feed: np.ndarray,
    in_group: np.ndarray,
) -> tuple[bytes, bytes]:
    weights = np.rint(weights)
    kept = np.flatnonzero((in_feed > in_group) & (weights != 0))
    if len(kept) > _MOST_TERMS:
        kept = kept[(-np.abs(weights[kept])).argsort(kind="stable")[:_MOST_TERMS]]
    entries, holders = np.empty(len(kept), TERM), np.empty(len(kept), _HOLDERS)
    entries["term"], entries["weight"] = terms[kept], weights[kept]
    entries["scarcity"] = np.rint(scarcities[kept])
    holders["feed"], holders["group"] = in_feed[kept], in_group[kept]
    return entries.tobytes(), holders.tobytes()
