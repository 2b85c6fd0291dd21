"""The shipped detector: a log-linear model over whole spans.

Where a modifier may open, it shares a probability of 1 among the places where it may end and
"none opens here". Unlike an IOB2 tagger it sees both ends at once and finds nested modifiers.
"""

import math
from collections.abc import Mapping

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.span_features import openings
from treepress.models.clauses.records import Extent

# The least probability of a modifier, chosen on the development sets of GUM and EWT.
THRESHOLD = 0.3
# Stored among the weights: an opening that scores less than this is passed over, ends unseen.
FLOOR = "floor"


def rank_modifiers(chart: Chart, weights: Mapping[str, float]) -> dict[Extent, float]:
    """Likely modifiers that do not cross each other, with their probabilities."""
    best, floor = [], weights.get(FLOOR, -math.inf)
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
