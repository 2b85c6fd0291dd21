"""Trains a clause detector on parsed sentences."""

from collections.abc import Iterable, Sequence

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.ranker_training import train_ranker
from treepress.models.clauses.paper.crf import train_crf
from treepress.models.clauses.records import Extent, Label
from treepress.models.clauses.stored import ClauseModel
from treepress.models.errors import TreepressError
from treepress.models.syntax.parse import Parse


def train_detector(
    sentences: Sequence[tuple[Parse, Sequence[Label]]], method: str = "spans"
) -> ClauseModel:
    """A model of the labels, given the parser's own tokens, tags and trees, errors and all."""
    if not any(labels for _, labels in sentences):
        raise TreepressError(
            "no modifier is marked in the training data; there is nothing to learn"
        )
    # Sorted, so that the order of the files makes no difference to the weights.
    ordered = sorted(sentences, key=lambda pair: (pair[0].text, [x.span for x in pair[1]]))
    examples = (
        (chart, _extents(chart, labels)) for parse, labels in ordered for chart in [Chart(parse)]
    )
    if method == "spans":
        return ClauseModel(method, train_ranker(examples))
    return ClauseModel(method, train_crf(examples, method[-1].upper()))


def _extents(chart: Chart, labels: Iterable[Label]) -> list[Extent]:
    starts, ends = chart.parse.starts, chart.parse.ends
    found = []
    for start, end in (label.span for label in labels):
        inside = [t for t in range(chart.size) if starts[t] < end and start < ends[t]]
        if inside and (extent := chart.trimmed(inside[0], inside[-1])):
            found.append(extent)
    return found
