"""The shipped detector: a log-linear model over whole spans.

Where a modifier may open, it shares a probability of 1 among the places where it may end and
"none opens here". Unlike an IOB2 tagger it sees both ends at once and finds nested modifiers.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.span_features import openings
from treepress.models.clauses.records import Extent

# These three were chosen on the development sets of GUM and EWT: the least probability of a
# modifier, the strength of the prior, and how often a feature must be seen to get a weight.
THRESHOLD = 0.3
_PENALTY = 8.0
_MIN_COUNT = 3
# Smaller weights change no result, and would double the size of the file.
_SMALLEST_WEIGHT = 0.005
# Stored among the weights: an opening that scores less than this is passed over, ends unseen.
_FLOOR = "floor"
# The share of the training modifiers that open below the floor. The ranker misses them anyway.
_BELOW_FLOOR = 0.02
# With fewer modifiers than this to go by, no floor is set.
_ENOUGH_FOR_A_FLOOR = 1000


def rank_modifiers(chart: Chart, weights: Mapping[str, float]) -> dict[Extent, float]:
    """Likely modifiers that do not cross each other, with their probabilities."""
    best, floor = [], weights.get(_FLOOR, -math.inf)
    for first, features, endings in openings(chart):
        own = sum([weights.get(name, 0.0) for name in features])
        if own < floor:
            continue
        scores = [
            (own + sum([weights.get(name, 0.0) for name in names]), last) for last, names in endings
        ]
        top, last = max(scores, default=(0.0, -1))
        shift = max(top, 0.0)
        total = math.exp(-shift) + sum([math.exp(score - shift) for score, _ in scores])
        if scores and (probability := math.exp(top - shift) / total) >= THRESHOLD:
            best.append((probability, Extent(first, last)))
    found: dict[Extent, float] = {}
    for probability, extent in sorted(best, reverse=True):
        if not any(extent.crosses(other) for other in found):
            found[extent] = probability
    return found


def train_ranker(examples: Iterable[tuple[Chart, Sequence[Extent]]]) -> dict[str, float]:
    """The weights of greatest likelihood under a Gaussian prior."""
    import numpy as np
    from numpy.typing import NDArray
    from scipy.optimize import minimize
    from sklearn.feature_extraction.text import CountVectorizer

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
    vectorizer = CountVectorizer(analyzer=list, vocabulary=names, dtype=np.float64)
    by_start, by_end = vectorizer.transform(starts), vectorizer.transform(ends)
    owner, target = np.array(owners), np.array(correct, dtype=float)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = (by_start @ weights)[owner] + by_end @ weights
        shift = np.zeros(len(starts))
        np.maximum.at(shift, owner, scores)
        raised = np.exp(scores - shift[owner])
        totals = np.exp(-shift) + np.bincount(owner, raised)
        error = raised / totals[owner] - target
        value = (shift + np.log(totals)).sum() - scores @ target + _PENALTY / 2 * weights @ weights
        slope = by_start.T @ np.bincount(owner, error) + by_end.T @ error + _PENALTY * weights
        return value, slope

    fitted = minimize(
        loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    rounded = zip(names, fitted.x.round(3).tolist(), strict=True)
    weights = {name: weight for name, weight in rounded if abs(weight) >= _SMALLEST_WEIGHT}
    opened = (by_start @ fitted.x)[owner[target > 0]]
    if len(opened) >= _ENOUGH_FOR_A_FLOOR:
        weights[_FLOOR] = round(float(np.quantile(opened, _BELOW_FLOOR)), 3)
    return weights
