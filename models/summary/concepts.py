"""What a topic is about: the weight of each stemmed bigram (Gillick et al. 2009)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from treepress.models.summary.accounts import Account
from treepress.models.summary.evidence import Evidence
from treepress.models.summary.learnt import Forest
from treepress.models.text.terms import bigrams, content

_PAPER_MIN_DOCUMENTS = 3
_DIGITS = 5
_OVERVIEW_POWER = 0.5


class Concepts:
    """`weights` holds each bigram, as its two stems with a space between."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.weights = weights
        self._following: defaultdict[str, set[str]] = defaultdict(set)
        for name in weights:
            first, second = name.split(" ")
            self._following[first].add(second)

    def within(self, stems: Sequence[str]) -> dict[str, float]:
        """The concepts that `stems` hold, or could hold once some are deleted."""
        names = (
            f"{first} {second}"
            for index, first in enumerate(stems)
            for second in sorted(self._following[first].intersection(stems[index + 1 :]))
        )
        return {name: self.weights[name] for name in names}


def covered(stems: Sequence[str], weights: dict[str, float]) -> dict[str, float]:
    """The concepts of `weights` that stand in `stems` as they are."""
    return {pair: weights[pair] for pair in bigrams(stems) if pair in weights}


def weigh(evidence: Evidence, model: Forest) -> dict[str, float]:
    """For each bigram, the share of people's summaries that are likely to hold it.

    That is never nil, so the budget is used however little the documents share.
    """
    pairs, table = evidence.of_bigrams()
    shares = np.exp(model.predict(table)).round(_DIGITS).tolist() if pairs else []
    return dict(zip(map(" ".join, pairs), shares, strict=True))


def favour_overviews(weights: dict[str, float], accounts: Sequence[Account]) -> dict[str, float]:
    """The weights for long documents: a bigram is worth less the further it is from an overview.

    The model has seen no long document, in which mere frequency would outweigh all else.
    """
    places: dict[str, int] = {}
    for passage in sorted((each for account in accounts for each in account), reverse=True):
        places.update(dict.fromkeys(bigrams(passage.stems), passage.place))
    return {
        name: weight / (1 + places[name]) ** _OVERVIEW_POWER for name, weight in weights.items()
    }


def weigh_plainly(accounts: Sequence[Account]) -> dict[str, float]:
    """The paper's weights: how many documents hold a bigram that is not all function words."""
    needed = min(_PAPER_MIN_DOCUMENTS, (len(accounts) + 1) // 2)
    return {
        name: float(count)
        for name, count in _count(accounts).items()
        if count >= needed and " " in name and content(name.split())
    }


def shares_of(accounts: Sequence[Account]) -> dict[str, float]:
    """For each stem and bigram, the share of other accounts that use it too."""
    counts = _count(accounts).items()
    return {name: (count - 1) / (len(accounts) - 1) for name, count in counts if count > 1}


def _count(accounts: Iterable[Account]) -> Counter[str]:
    """How many accounts use each stem and bigram."""
    counts: Counter[str] = Counter()
    for account in accounts:
        counts.update({name for each in account for name in (*each.stems, *bigrams(each.stems))})
    return counts
