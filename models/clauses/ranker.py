"""The shipped detector: a log-linear model over whole spans.

Where a modifier may open, it shares a probability of 1 among the places where it may end and
"none opens here". Unlike an IOB2 tagger it sees both ends at once and finds nested modifiers.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from treepress.models.clauses.records import Extent
from treepress.models.clauses.span_features import openings
from treepress.models.clauses.tokens import Tokens

THRESHOLD = 0.3
_PENALTY = 8.0
_MIN_COUNT = 3


def rank_modifiers(tokens: Tokens, weights: Mapping[str, float]) -> dict[Extent, float]:
    """Likely modifiers that do not cross each other, with their probabilities."""
    best = []
    for first, features, endings in openings(tokens):
        own = sum([weights.get(name, 0.0) for name in features])
        scores = [
            (own + sum([weights.get(name, 0.0) for name in names]), last)
            for last, names in endings.items()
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


def train_ranker(examples: Iterable[tuple[Tokens, Sequence[Extent]]]) -> dict[str, float]:
    """The weights of greatest likelihood under a Gaussian prior."""
    import numpy as np
    from numpy.typing import NDArray
    from scipy.optimize import minimize
    from sklearn.feature_extraction.text import CountVectorizer

    starts: list[list[str]] = []
    ends: list[list[str]] = []
    owners: list[int] = []
    correct: list[bool] = []
    for tokens, gold in examples:
        gold_ends = dict(sorted(gold))
        for first, features, endings in openings(tokens):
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
    return {name: weight for name, weight in rounded if abs(weight) >= 0.005}
