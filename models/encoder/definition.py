"""The transformer (BERT's: Devlin et al. 2019), written once for PyTorch and for ONNX."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Weights = Mapping[str, Floats]
States = TypeVar("States")

WORDS = "embeddings.word_embeddings.weight"
PLACES = "embeddings.position_embeddings.weight"
SHAPES = "embeddings.shape_embeddings.weight"
OUTPUT = "output"
NORM_EPSILON = 1e-12


class Operations(Protocol[States]):
    """The steps of the definition. A name is that of a stock checkpoint's weights."""

    def linear(self, inputs: States, *names: str) -> States:
        """Linear layers side by side."""

    def attend(self, joined: States) -> States:
        """Attention over queries, keys and values that lie side by side."""

    def gelu(self, inputs: States) -> States: ...

    def norm(self, name: str, inputs: States) -> States: ...

    def add(self, states: States, change: States) -> States:
        """A residual connection."""


def transformer(do: Operations[States], vectors: States, weights: Mapping[str, object]) -> States:
    """From each piece's summed embeddings to its row of the output layer, if there is one.

    Layers that have no embeddings of their own start from the states of another's.
    """
    states = do.norm("embeddings", vectors) if PLACES in weights else vectors
    for layer in range(count_layers(weights)):
        at = f"encoder.layer.{layer}"
        parts = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        change = do.linear(do.attend(do.linear(states, *parts)), f"{at}.attention.output.dense")
        states = do.norm(f"{at}.attention.output", do.add(states, change))
        inner = do.gelu(do.linear(states, f"{at}.intermediate.dense"))
        states = do.norm(f"{at}.output", do.add(states, do.linear(inner, f"{at}.output.dense")))
    return do.linear(states, OUTPUT) if f"{OUTPUT}.bias" in weights else states


def count_layers(weights: Mapping[str, object]) -> int:
    return sum(name.endswith("intermediate.dense.bias") for name in weights)


def width_of(weights: Weights) -> int:
    return len(weights["encoder.layer.0.output.dense.bias"])
