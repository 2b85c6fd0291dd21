"""Reads a trained encoder's weights back from its file, for another task to start from."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from onnx import load_from_string, numpy_helper

from treepress.models.encoder.definition import PLACES, SHAPES, Floats, transformer
from treepress.models.encoder.stock import Stock
from treepress.models.encoder.stored import unpack


def resumed(base: Stock, file: Path) -> Stock:
    """`base` as training left it in `file`, to within 8-bit rounding, with no output layer."""
    _, arrays = unpack(file)
    reader = _Reader(arrays["graph"].tobytes())
    transformer(reader, None, base.weights)
    learnt = {PLACES: arrays["places"], SHAPES: arrays["shapes"], **reader.weights}
    kept = {name: array.astype(np.float32) for name, array in learnt.items()}
    return replace(base, weights={**base.weights, **kept})


class _Reader:
    """Follows the definition as the export did, and takes each step's constants in turn."""

    def __init__(self, content: bytes) -> None:
        graph = load_from_string(content).graph
        constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
        self._steps = (
            (node.op_type, [constants[name] for name in node.input if name in constants])
            for node in graph.node
        )
        self.weights: dict[str, Floats] = {}

    def linear(self, inputs: None, *names: str) -> None:
        whole, _, steps, _ = self._next("MatMulIntegerToFloat")
        (bias,) = self._next("Add")
        for part, joined in (("weight", (whole * steps).T), ("bias", bias)):
            for name, array in zip(names, np.split(joined, len(names)), strict=True):
                self.weights[f"{name}.{part}"] = np.ascontiguousarray(array)

    def norm(self, name: str, inputs: None) -> None:
        scale, shift = self._next("LayerNormalization")
        self.weights |= {f"{name}.LayerNorm.weight": scale, f"{name}.LayerNorm.bias": shift}

    def attend(self, joined: None) -> None:
        pass

    def gelu(self, inputs: None) -> None:
        pass

    def add(self, states: None, change: None) -> None:
        pass

    def _next(self, operation: str) -> list[np.ndarray]:
        return next(constants for found, constants in self._steps if found == operation)
