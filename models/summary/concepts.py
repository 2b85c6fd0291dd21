"""What a topic is about: the weight of each stemmed bigram (Gillick et al. 2009)."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from treepress.models.summary.accounts import Account
from treepress.models.summary.terms import DAY_TERMS, SAYING_TERMS, bigrams, content

_POWER = 1.5
_PAPER_MIN_DOCUMENTS = 3
_WIDEST_GAP = 80


@dataclass(frozen=True)
class Concepts:
    """`shares` holds, for each stem and bigram, the share of other accounts that use it too."""

    weights: dict[str, float]
    shares: dict[str, float]

    def within(self, stems: Sequence[str]) -> dict[str, float]:
        """The concepts that `stems` hold, or could hold once some are deleted."""
        pairs = (f"{a} {b}" for i, a in enumerate(stems) for b in stems[i + 1 : i + _WIDEST_GAP])
        return {pair: self.weights[pair] for pair in pairs if pair in self.weights}


def covered(stems: Sequence[str], weights: dict[str, float]) -> dict[str, float]:
    """The concepts of `weights` that stand in `stems` as they are."""
    return {pair: weights[pair] for pair in bigrams(stems) if pair in weights}


def weigh(accounts: Sequence[Account]) -> Concepts:
    """Weights that favour what many accounts say, and say early.

    They follow the chance that a person's summary holds the bigram. That is never nil, so a
    bigram of one document counts too, and the budget is used however little the documents share.
    """
    support: dict[str, float] = defaultdict(float)
    for account in accounts:
        first: dict[str, int] = {}
        for place, stems in reversed(account):
            first.update(dict.fromkeys(bigrams(stems), place))
        for pair, place in first.items():
            support[pair] += 1 + 2 / math.sqrt(1 + place)
    # Reporters attribute far more often than people who summarize them.
    weights = {
        pair: total**_POWER / (1 if SAYING_TERMS.isdisjoint(pair.split()) else 2)
        for pair, total in support.items()
        if DAY_TERMS.isdisjoint(pair.split())
    }
    return Concepts(weights, _shares(_count(accounts), len(accounts)))


def weigh_plainly(accounts: Sequence[Account]) -> Concepts:
    """The paper's weights: how many documents hold a bigram that is not all function words."""
    counts = _count(accounts)
    needed = min(_PAPER_MIN_DOCUMENTS, (len(accounts) + 1) // 2)
    weights = {
        name: float(count)
        for name, count in counts.items()
        if count >= needed and " " in name and content(name.split())
    }
    return Concepts(weights, _shares(counts, len(accounts)))


def _count(accounts: Sequence[Account]) -> Counter[str]:
    """How many accounts use each stem and bigram."""
    counts: Counter[str] = Counter()
    for account in accounts:
        counts.update({name for _, stems in account for name in (*stems, *bigrams(stems))})
    return counts


def _shares(counts: Counter[str], accounts: int) -> dict[str, float]:
    return {name: (count - 1) / (accounts - 1) for name, count in counts.items() if count > 1}
