"""Fits the weights of the span ranker."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.ranker import FLOOR
from treepress.models.clauses.finding.span_features import openings
from treepress.models.clauses.records import Extent
from treepress.models.minimizing import Vector, minimize

# These two were chosen on the development sets of GUM and EWT: the strength of the prior, and how
# often a feature must be seen to get a weight.
_PENALTY = 8.0
_MIN_COUNT = 3
# Smaller weights change no result, and would double the size of the file.
_SMALLEST_WEIGHT = 0.005
# The share of the training modifiers that open below the floor. The ranker misses them anyway.
_BELOW_FLOOR = 0.02
# With fewer modifiers than this to go by, no floor is set.
_ENOUGH_FOR_A_FLOOR = 1000


def train_ranker(examples: Iterable[tuple[Chart, Sequence[Extent]]]) -> dict[str, float]:
    """The weights of greatest likelihood under a Gaussian prior."""
    starts: list[list[str]] = []
    ends: list[list[str]] = []
    owners: list[int] = []
    correct: list[bool] = []
    for chart, gold in examples:
        gold_ends = dict(sorted(gold))
        for first, features, places in openings(chart):
            endings = dict(places)
            if endings and (first not in gold_ends or gold_ends[first] in endings):
                owners += [len(starts)] * len(endings)
                correct += [gold_ends.get(first) == last for last in endings]
                starts.append(features)
                ends += endings.values()
    counts = Counter(name for row in starts + ends for name in row)
    names = sorted(name for name, count in counts.items() if count >= _MIN_COUNT)
    if not names:
        return {}
    by_start, by_end = Counts(starts, names), Counts(ends, names)
    owner, target = np.array(owners), np.array(correct, dtype=float)

    def loss(weights: Vector) -> tuple[float, Vector]:
        scores = by_start.by_row(weights)[owner] + by_end.by_row(weights)
        shift = np.zeros(len(starts))
        np.maximum.at(shift, owner, scores)
        raised = np.exp(scores - shift[owner])
        totals = np.exp(-shift) + np.bincount(owner, raised)
        error = raised / totals[owner] - target
        value = (shift + np.log(totals)).sum() - scores @ target + _PENALTY / 2 * weights @ weights
        slope = by_start.by_name(np.bincount(owner, error)) + by_end.by_name(error)
        return value, slope + _PENALTY * weights

    fitted = minimize(loss, len(names))
    rounded = zip(names, fitted.round(3).tolist(), strict=True)
    weights = {name: weight for name, weight in rounded if abs(weight) >= _SMALLEST_WEIGHT}
    opened = by_start.by_row(fitted)[owner[target > 0]]
    if len(opened) >= _ENOUGH_FOR_A_FLOOR:
        weights[FLOOR] = round(float(np.quantile(opened, _BELOW_FLOOR)), 3)
    return weights


class Counts:
    """A sparse matrix of how often each row has each of `names`."""

    def __init__(self, rows: Sequence[Sequence[str]], names: Sequence[str]) -> None:
        columns = {name: column for column, name in enumerate(names)}
        known = [[columns[name] for name in row if name in columns] for row in rows]
        self._rows = np.repeat(np.arange(len(rows)), [len(row) for row in known])
        self._columns = np.array([column for row in known for column in row], dtype=np.intp)
        self._height, self._width = len(rows), len(names)

    def by_row(self, weights: Vector) -> Vector:
        """For each row, the sum of its names' `weights`."""
        return np.bincount(self._rows, weights[self._columns], self._height).astype(float)

    def by_name(self, values: NDArray[Any]) -> Vector:
        """For each name, the sum of its rows' `values`."""
        return np.bincount(self._columns, values[self._rows], self._width).astype(float)
