"""How many accounts use each term, how early in the text, and how late in the story."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treepress.models.summary.records import Floats

Ints = NDArray[np.int64]

PERIODS = 8
"""A topic's dates fall into so many periods at most. Undated documents are in one more."""
# The model has seen no topic of more accounts, so larger counts are scaled down to this.
_MOST_SEEN = 10


class Uses(NamedTuple):
    """A row for each use of a term, which is known by a number."""

    terms: Ints
    accounts: Ints
    periods: Ints
    places: Ints


def relations(periods: Ints, last: int) -> NDArray[np.bool_]:
    """By row and period: whether that is any, earlier, the same, later, or the last."""
    own, other = periods[:, None], np.arange(PERIODS + 1)
    dated = (own < PERIODS) & (other < PERIODS)
    found = True, dated & (other < own), other == own, dated & (other > own), other == last
    return np.stack(np.broadcast_arrays(*found), axis=1)


class Tally:
    """`sizes` counts the accounts of each period, and `titles` has the terms of their titles."""

    def __init__(self, uses: Uses, titles: Uses, sizes: Sequence[int], last: int) -> None:
        self._terms, rows = np.unique(np.append(uses.terms, titles.terms), return_inverse=True)
        self._sizes, self._last = np.array(sizes), last
        used, titled = np.split(rows, [len(uses.terms)])
        self._uses = np.bincount(used, minlength=len(self._terms) + 1)
        self._counts = np.concatenate([self._count(used, uses), self._count(titled, titles)[:1]])

    def _count(self, rows: Ints, uses: Uses) -> NDArray[np.float32]:
        """By term and period: the accounts, their earliness, and those that open with it."""
        order = np.lexsort((uses.places, uses.accounts, rows))
        repeated = (np.diff(rows[order]) == 0) & (np.diff(uses.accounts[order]) == 0)
        first = order[~np.append(False, repeated)[: len(order)]]
        cells, places = rows[first] * (PERIODS + 1) + uses.periods[first], uses.places[first]
        size = (len(self._terms) + 1) * (PERIODS + 1)
        weights = np.ones(len(first)), 1 / np.sqrt(1 + places), places == 0
        counts = [np.bincount(cells, each, size).astype(np.float32) for each in weights]
        return np.array(counts).reshape(len(weights), -1, PERIODS + 1)

    def rows(self, terms: Ints) -> Ints:
        """The row of each term. One that was never counted gets the last, which is empty."""
        rows = np.searchsorted(self._terms, terms)
        return np.where(np.append(self._terms, -1)[rows] == terms, rows, len(self._terms))

    def uses(self, terms: Ints) -> Ints:
        return np.asarray(self._uses[self.rows(terms)])

    def holders(self, terms: Ints) -> Floats:
        return np.asarray(self._counts[0, self.rows(terms)].sum(axis=1))

    def describe(self, terms: Ints, period: int) -> Floats:
        """Each term's features, as a document of this period sees them."""
        rows, (related,) = self.rows(terms), relations(np.array([period]), self._last)
        counts = self._counts[:, rows] @ related.T.astype(float)
        # Its own account has every term, which says nothing.
        own = related[:, period]
        counts[0] = np.maximum(counts[0] - own, 0)
        sizes = np.maximum(related @ self._sizes - own, 0)
        holders = counts[0, :, 0]
        spread = (
            np.log1p(holders * min(1, _MOST_SEEN / self._sizes.sum())) / 2,
            np.log1p(self._uses[rows] / (holders + 1)),
        )
        return np.column_stack([*(counts / (sizes + 1)), *spread])
