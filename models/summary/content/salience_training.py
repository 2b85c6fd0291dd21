"""Fits the salience SVR to topics that people have summarized."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from treepress.models.errors import TreepressError
from treepress.models.evaluation.rouge import References
from treepress.models.minimizing import Vector, minimize
from treepress.models.records import Article
from treepress.models.summary.content.accounts import account_of, merge_copies
from treepress.models.summary.content.passages import read_passages
from treepress.models.summary.content.salience import SalienceModel, describe, shares_of
from treepress.models.text.standing import Standing

MIN_EXAMPLES = 20
# An error of this many standard deviations costs nothing.
_EPSILON = 0.1


class Example(NamedTuple):
    """A sentence's features, and its ROUGE-2 recall of the references."""

    features: tuple[float, ...]
    target: float


def make_examples(articles: Sequence[Article], references: Sequence[str]) -> list[Example]:
    """One example for each sentence of prose in a topic."""
    read = [*map(read_passages, articles)]
    shares, rouge = shares_of(merge_copies([*map(account_of, read)])), References(references)
    return [
        Example(describe(each, shares), rouge.score(each.prose.sentence.text).recall)
        for passages in read
        for each in passages
        if each.prose.standing <= Standing.ASIDE
    ]


def fit_salience(examples: Iterable[Example]) -> SalienceModel:
    """A linear SVR, fitted on standardised numbers and returned in the original units."""
    rows = np.array(sorted((*features, target) for features, target in examples))
    if len(rows) < MIN_EXAMPLES:
        raise TreepressError(
            f"the documents hold {len(rows)} sentences and training needs {MIN_EXAMPLES} or more"
        )
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    if not rows[:, -1].any():
        raise TreepressError(
            "no sentence shares two words in a row with a reference; check that they match"
        )
    spread[spread < 1e-9] = 1.0
    scaled = (rows - mean) / spread
    fitted = _svr(np.column_stack([scaled[:, :-1], np.ones(len(rows))]), scaled[:, -1])
    weights = fitted[:-1] * spread[-1] / spread[:-1]
    intercept = mean[-1] + fitted[-1] * spread[-1] - weights @ mean[:-1]
    return SalienceModel(tuple(round(float(w), 6) for w in weights), round(float(intercept), 6))


def _svr(features: Vector, targets: Vector) -> Vector:
    """Minimizes half the squared weights plus the squares of the errors past `_EPSILON`."""

    def loss(weights: Vector) -> tuple[float, Vector]:
        errors = features @ weights - targets
        excess = errors - errors.clip(-_EPSILON, _EPSILON)
        return float(weights @ weights / 2 + excess @ excess), weights + 2 * excess @ features

    return minimize(loss, features.shape[1])
