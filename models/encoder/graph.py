"""Exports an encoder as an ONNX graph in 8 bits. It needs no PyTorch."""

from itertools import pairwise
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from treepress.models.encoder.definition import (
    NORM_EPSILON,
    Floats,
    Weights,
    transformer,
    width_of,
)

# Weights keep to 7 bits, because AVX2's 8-bit multiply-add overflows on full ones.
_WEIGHT_LEVELS = 63
_INPUT_LEVELS = 127
_RUNTIME = "com.microsoft"


def export(weights: Weights, heads: int) -> bytes:
    """From `vectors` by text, piece and width, to the output layer by text, piece and output.

    Every text of a batch has one length, so there is no padding to mask. A matrix that comes with
    `up` and `down` has their product added.
    """
    graph = _Graph(weights, heads)
    return graph.finish(transformer(graph, "vectors", weights))


class _Graph:
    def __init__(self, weights: Weights, heads: int) -> None:
        self._weights, self._heads = weights, heads
        self._width = width_of(weights)
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def linear(self, inputs: str, *names: str) -> str:
        """In whole numbers. Each piece has its own scale, where ONNX's would be the batch's."""
        weight = np.concatenate([self._matrix(name) for name in names])
        bias = np.concatenate([self._weights[f"{name}.bias"] for name in names])
        steps = np.abs(weight).max(axis=1) / _WEIGHT_LEVELS + 1e-12
        whole = np.rint(weight.T / steps).astype(np.int8, order="C")
        rows, zero = self._node("Flatten", inputs, axis=2), np.array(128, dtype=np.uint8)
        widest = self._node("ReduceMax", self._node("Abs", rows), np.array([-1]), keepdims=0)
        step = self._node("Div", widest, _number(_INPUT_LEVELS))
        zeros = self._node("Expand", zero, self._node("Shape", step))
        levels = self._node("QuantizeLinear", rows, step, zeros, axis=0)
        product = self._node(
            "MatMulIntegerToFloat", levels, whole, _number(1), steps, zero, domain=_RUNTIME
        )
        scaled = self._node("Mul", product, self._node("Unsqueeze", step, np.array([1])))
        shape = self._node(
            "Concat", self._node("Shape", inputs, end=2), np.array([len(bias)]), axis=0
        )
        return self._node("Add", self._node("Reshape", scaled, shape), bias)

    def attend(self, joined: str) -> str:
        ends = [np.array([part * self._width]) for part in range(4)]
        parts = (self._node("Slice", joined, *each, np.array([2])) for each in pairwise(ends))
        return self._node("MultiHeadAttention", *parts, num_heads=self._heads, domain=_RUNTIME)

    def gelu(self, inputs: str) -> str:
        return self._node("Gelu", inputs)

    def norm(self, name: str, inputs: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._node("LayerNormalization", inputs, scale, shift, epsilon=NORM_EPSILON)

    def add(self, states: str, change: str) -> str:
        return self._node("Add", states, change)

    def finish(self, result: str) -> bytes:
        shape = ["texts", "pieces", self._width]
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("vectors", TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(result, TensorProto.FLOAT, None)],
            self._constants,
        )
        operations = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=operations, ir_version=9)
        return bytes(model.SerializeToString())

    def _node(self, operation: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        """Appends a node, and gives the name of its result."""
        names = []
        for given in inputs:
            if not isinstance(given, str):
                self._constants.append(numpy_helper.from_array(given, f"c{len(self._constants)}"))
            names.append(given if isinstance(given, str) else self._constants[-1].name)
        result = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operation, names, [result], **attributes))
        return result

    def _matrix(self, name: str) -> Floats:
        matrix = self._weights[f"{name}.weight"]
        if f"{name}.up" not in self._weights:
            return matrix
        up, down = (self._weights[f"{name}.{part}"].astype(np.float64) for part in ("up", "down"))
        return np.asarray(matrix + up @ down, dtype=np.float32)


def _number(value: float) -> Floats:
    return np.array(value, dtype=np.float32)
