"""What a summary has learnt from reference summaries and model-labelled sentences.

`rebuild_summary.py`, `rebuild_long.py` and `rebuild_answering.py` in `benchmarks/` write the files.
"""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treepress.models.summary.records import Appraisal

_ROWS_AT_ONCE = 2000


class Forest:
    """Boosted regression trees. Each is full, so that node n leads to nodes 2n + 1 and 2n + 2."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._names = stored["names"]
        self._features = np.array(stored["features"])
        self._thresholds = np.array(stored["thresholds"])
        self._leaves = np.array(stored["leaves"])

    def predict(self, table: Mapping[str, NDArray[np.float64]]) -> NDArray[np.float64]:
        """The sum of the trees for each row."""
        columns = np.array([table[name] for name in self._names])
        trees, inner = np.arange(len(self._leaves))[:, None], self._features.shape[1]
        sums = []
        for start in range(0, columns.shape[1], _ROWS_AT_ONCE):
            rows = columns[:, start : start + _ROWS_AT_ONCE]
            each = np.arange(rows.shape[1])
            nodes = np.zeros((len(trees), len(each)), int)
            for _ in range(inner.bit_length()):
                above = rows[self._features[trees, nodes], each] > self._thresholds[trees, nodes]
                nodes = 2 * nodes + 1 + above
            sums.append(self._leaves[trees, nodes - inner].sum(axis=0))
        return np.concatenate(sums)


@dataclass(frozen=True)
class Logistic:
    """A weight for each feature, and one named "" that is always added.

    A feature with a colon in its name, such as a word, may be one that was never learnt.
    """

    weights: Mapping[str, float]

    def odds(self, features: Mapping[str, float]) -> float:
        """The logarithm of the odds."""
        weights = self.weights
        known = [name for name in features if ":" not in name or name in weights]
        return weights[""] + math.fsum([weights[name] * features[name] for name in known])

    def chance(self, features: Mapping[str, float]) -> float:
        return (1 + math.tanh(self.odds(features) / 2)) / 2


class Appraiser:
    """The chances that a sentence says nothing worth a line, that it is important, and that it
    could go first."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._models = [Logistic(stored[name]) for name in Appraisal._fields]

    def appraise(self, features: Mapping[str, float]) -> Appraisal:
        return Appraisal(*(round(model.chance(features), 4) for model in self._models))


class Learnt:
    """`concepts` gives the logarithm of the share of summaries that hold a bigram, and
    `concepts_alone` does so for a topic of one document.

    `appraiser` is for news. `repeats` is the chance that two sentences say the same.
    """

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.concepts = Forest(stored["concepts"])
        self.concepts_alone = Forest(stored["concepts_alone"])
        self.appraiser = Appraiser(stored)
        self.repeats = Logistic(stored["repeats"])


def read_weights(name: str) -> bytes:
    return (resources.files(__package__) / "weights" / f"{name}.json").read_bytes()


@cache
def load_learnt() -> Learnt:
    """The shipped models."""
    return Learnt(json.loads(read_weights("content")))


@cache
def load_long_appraiser() -> Appraiser:
    """The shipped models for papers, manuals and essays."""
    return Appraiser(json.loads(read_weights("long")))


class Answering:
    """The odds that a sentence answers a query, `by_words` alone or `by_meaning` too, and the
    weights of the features by which each of its `words` may be the answer."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.by_words = Logistic(stored["by_words"])
        self.by_meaning = Logistic(stored["by_meaning"])
        self.words: Mapping[str, float] = stored["words"]


@cache
def load_answering() -> Answering:
    return Answering(json.loads(read_weights("answering")))


def learnt_version() -> str:
    """A digest of the files."""
    stored = b"".join(map(read_weights, ("content", "long", "answering")))
    return hashlib.sha256(stored).hexdigest()[:12]
