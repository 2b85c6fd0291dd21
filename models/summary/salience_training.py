"""Fits the salience SVR to topics that people have summarized."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.svm import LinearSVR

from treepress.models.errors import TreepressError
from treepress.models.evaluation.rouge import References
from treepress.models.summary.preselection import Topic
from treepress.models.summary.prose import Standing
from treepress.models.summary.records import Article
from treepress.models.summary.salience import SalienceModel
from treepress.models.summary.settings import SummarySettings

MIN_EXAMPLES = 20


class Example(NamedTuple):
    """A sentence's features, and its ROUGE-2 recall of the references."""

    features: tuple[float, ...]
    target: float


def make_examples(articles: Sequence[Article], references: Sequence[str]) -> list[Example]:
    """One example for each sentence of prose in a topic."""
    topic = Topic(articles, SummarySettings())
    rouge = References(references)
    return [
        Example(features, rouge.score(sentence.text).recall)
        for article in articles
        for sentence, standing, features in topic.describe(article)
        if standing is not Standing.FURNITURE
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
    svr = LinearSVR(epsilon=0.1, loss="squared_epsilon_insensitive", dual=False)
    svr.fit(scaled[:, :-1], scaled[:, -1])
    weights = svr.coef_ * spread[-1] / spread[:-1]
    intercept = mean[-1] + svr.intercept_[0] * spread[-1] - weights @ mean[:-1]
    return SalienceModel(tuple(round(float(w), 6) for w in weights), round(float(intercept), 6))
