"""How far a sentence answers a query."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from treepress.models.summary.accounts import Account
from treepress.models.summary.terms import content, terms

# The words of a request, which say nothing of what is requested.
_ASKING = frozenset(terms("describe discuss explain tell give include summarize summary happened"))


def weigh_query(query: str, accounts: Sequence[Account]) -> dict[str, float]:
    """Each query stem's share of an answer, such that the topic's best sentence sums to 1.

    A stem counts by its rarity among the topic's sentences: one that most of them hold does not
    tell them apart.
    """
    asked = content(terms(query)) - _ASKING
    matches = [asked.intersection(stems) for account in accounts for _, stems in account]
    counts = Counter(stem for match in matches for stem in match)
    rarity = {stem: math.log((1 + len(matches)) / count) for stem, count in counts.items()}
    best = max((relevance(match, rarity) for match in matches), default=0.0)
    return {stem: value / best for stem, value in rarity.items()}


def relevance(stems: Iterable[str], shares: dict[str, float]) -> float:
    """The share of the query that these stems answer."""
    return math.fsum(shares[stem] for stem in shares.keys() & stems)
