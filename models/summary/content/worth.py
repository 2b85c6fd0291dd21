"""The model of worth: a small network that reads a document beside the evidence of its topic.

`benchmarks/rebuild_worth.py` trains it, through the same `forward`.
"""

import io
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from treepress.models.summary.content.evidence import Described
from treepress.models.summary.content.tally import Ints
from treepress.models.summary.prices import Traits
from treepress.models.summary.records import Floats, Worth
from treepress.models.summary.weights import read_weights

# Later digits would say nothing, and can differ between processors.
DIGITS = 4
_WINDOW = 3
# So many words make a claim.
_CLAIM = 6


def forward(
    weights: Mapping[str, Any],
    read: Described,
    lift: Callable[[Any], Any] = np.asarray,
    hide: Callable[[Any], Any] = np.asarray,
) -> tuple[Any, Any]:
    """The logits by word and by sentence. To train, `lift` makes a tensor and `hide` is dropout."""
    owners = np.repeat(np.arange(len(read.lengths)), read.lengths)
    phrases = np.repeat(np.arange(len(read.phrases)), read.phrases)
    every, ends, closes = np.arange(len(owners)), read.lengths.cumsum(), read.phrases.cumsum()
    starts = ends - read.lengths

    def layer(name: str, *inputs: Any) -> Any:
        return sum(rows @ weights[f"{name}{at}"] for at, rows in enumerate(inputs)) + weights[name]

    meaning = hide(layer("meaning", lift(read.meanings)))
    words = hide(layer("word", lift(read.words), meaning).clip(min=0))
    running = words.cumsum(0)
    before = running - words

    def mean(firsts: Ints, stops: Ints) -> Any:
        """Of the words in each run, or nil for one that is empty."""
        shares = (stops > firsts) / np.maximum(stops - firsts, 1)
        return (running[stops - 1] - before[firsts % len(owners)]) * lift(shares[:, None])

    sentences = hide(layer("sentence", lift(read.sentences), mean(starts, ends)).clip(min=0))
    left = mean(np.maximum(every - _WINDOW, starts[owners]), every)
    right = mean(every + 1, np.minimum(every + 1 + _WINDOW, ends[owners]))
    phrase = layer("phrase", mean(closes - read.phrases, closes))[phrases]
    states = layer("context", words, left, right) + phrase + layer("around", sentences)[owners]
    return layer("of_word", hide(states.clip(min=0))), layer("of_sentence", sentences)


class WorthModel:
    """The mean of several networks, whose weights are named "0.word", "1.word" and so on."""

    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self._networks: defaultdict[str, dict[str, Floats]] = defaultdict(dict)
        for key, array in arrays.items():
            number, name = key.split(".")
            self._networks[number][name] = array.astype(float)

    def weigh(self, read: Described) -> list[Worth]:
        """The worth of each sentence of a document."""
        words, sentences = np.zeros((0, 4)), np.zeros((len(read.lengths), 2))
        if read.lengths.any():
            found = zip(*[forward(each, read) for each in self._networks.values()], strict=True)
            words, sentences = (np.mean(each, axis=0) for each in found)
        # No word is more than a fact of its own, however far past its lessons the topic is.
        facts = np.exp(np.minimum(words[:, 0], 1))
        words = np.column_stack([facts, logistic(words[:, 1:])]).round(DIGITS)
        columns = np.split(words.T, read.lengths.cumsum()[:-1], axis=1)
        chances = logistic(sentences).round(DIGITS).tolist()
        return [
            Worth._make([*map(tuple, each.tolist()), *own])
            for each, own in zip(columns, chances, strict=True)
        ]


def logistic(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


@cache
def load_worth() -> WorthModel:
    """The shipped model."""
    with np.load(io.BytesIO(read_weights("worth.npz"))) as arrays:
        return WorthModel(arrays)


def traits_of(worth: Worth, kept: Sequence[int]) -> Traits:
    """Those of the line that keeps these words. It is as stale, or as final, as its most so."""

    def most(chances: Sequence[float]) -> float:
        return math.fsum(sorted([chances[at] for at in kept])[-_CLAIM:]) / _CLAIM

    facts = math.fsum([worth.facts[at] for at in kept])
    return Traits(facts, most(worth.stale), worth.trivial, 1, most(worth.outcome))
