"""The adapted encoder as an ONNX graph, built from the base weights with no PyTorch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from treepress.models.compression.neural.base import LINEAR_LAYERS, BaseEncoder

# Weights keep to 7 bits, because AVX2's 8-bit multiply-add overflows on full ones.
_WEIGHT_LEVELS = 63
_INPUT_LEVELS = 127


def build_graph(base: BaseEncoder, adapter: Mapping[str, NDArray[np.float16]]) -> bytes:
    """From `pieces` by sentence and place, to `odds` by sentence, place and style.

    Every sentence of a batch has one length, so there is no padding to mask.
    """
    graph = _Builder(base, adapter)
    weights, width = base.weights, len(base.weights["embeddings.LayerNorm.bias"])
    placed = weights["embeddings.position_embeddings.weight"]
    placed = placed + weights["embeddings.token_type_embeddings.weight"][0]
    length = graph.add("Shape", "pieces", start=1)
    states = graph.add(
        "Add",
        graph.add("Gather", weights["embeddings.word_embeddings.weight"], "pieces"),
        graph.add("Slice", placed, np.array([0]), length),
    )
    states = graph.norm("embeddings", states)
    for layer in range(base.layers):
        at = f"encoder.layer.{layer}"
        joined = graph.linear(states, *(f"{at}.{part}" for part in LINEAR_LAYERS[:3]))
        split = graph.add("Reshape", joined, np.array([0, 0, 3, base.heads, -1]))
        parts = graph.add("Transpose", split, perm=[2, 0, 3, 1, 4])
        query, key, value = (graph.add("Gather", parts, np.array(part)) for part in range(3))
        affinity = graph.add("MatMul", query, graph.add("Transpose", key, perm=[0, 1, 3, 2]))
        affinity = graph.add("Mul", affinity, _number((width / base.heads) ** -0.5))
        mixed = graph.add("MatMul", graph.add("Softmax", affinity), value)
        mixed = graph.add("Transpose", mixed, perm=[0, 2, 1, 3])
        mixed = graph.add("Reshape", mixed, np.array([0, 0, -1]))
        change = graph.linear(mixed, f"{at}.attention.output.dense")
        states = graph.norm(f"{at}.attention.output", graph.add("Add", states, change))
        inner = graph.add("Gelu", graph.linear(states, f"{at}.intermediate.dense"))
        change = graph.linear(inner, f"{at}.output.dense")
        states = graph.norm(f"{at}.output", graph.add("Add", states, change))
    # Summed along a row, not multiplied as matrices, whose rounding depends on the batch.
    each = graph.add("Unsqueeze", states, np.array([2]))
    each = graph.add("Mul", each, adapter["output.weight"].astype(np.float32))
    odds = graph.add("ReduceSum", each, np.array([-1]), keepdims=0)
    return graph.finish(graph.add("Add", odds, adapter["output.bias"].astype(np.float32)))


def _number(value: float) -> NDArray[np.float32]:
    return np.array(value, dtype=np.float32)


class _Builder:
    def __init__(self, base: BaseEncoder, adapter: Mapping[str, NDArray[np.float16]]) -> None:
        self._weights, self._adapter = base.weights, adapter
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operation: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        """Appends a node, and gives the name of its result."""
        names = []
        for given in inputs:
            if not isinstance(given, str):
                self._constants.append(numpy_helper.from_array(given, f"c{len(self._constants)}"))
            names.append(given if isinstance(given, str) else self._constants[-1].name)
        result = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operation, names, [result], **attributes))
        return result

    def norm(self, name: str, inputs: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.add("LayerNormalization", inputs, scale, shift, epsilon=1e-12)

    def linear(self, inputs: str, *names: str) -> str:
        """Layers side by side, in whole numbers.

        Each piece is scaled by itself, where ONNX's own quantiser would scale by the batch.
        """
        weight = np.concatenate([self._adapted(name) for name in names])
        bias = np.concatenate([self._weights[f"{name}.bias"] for name in names])
        steps = np.abs(weight).max(axis=1) / _WEIGHT_LEVELS + 1e-12
        whole = np.rint(weight.T / steps).astype(np.int8, order="C")
        widest = self.add("ReduceMax", self.add("Abs", inputs), np.array([-1]))
        step = self.add("Div", widest, _number(_INPUT_LEVELS))
        zero = np.array(128, dtype=np.uint8)
        levels = self.add("QuantizeLinear", self.add("Div", inputs, step), _number(1), zero)
        product = self.add(
            "Cast", self.add("MatMulInteger", levels, whole, zero), to=TensorProto.FLOAT
        )
        return self.add("Add", self.add("Mul", self.add("Mul", product, steps), step), bias)

    def _adapted(self, name: str) -> NDArray[np.float32]:
        up, down = (self._adapter[f"{name}.{part}"].astype(np.float64) for part in ("up", "down"))
        return np.asarray(self._weights[f"{name}.weight"] + up @ down, dtype=np.float32)

    def finish(self, result: str) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("pieces", TensorProto.INT64, ["sentences", "length"])],
            [helper.make_tensor_value_info(result, TensorProto.FLOAT, None)],
            self._constants,
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
        return bytes(model.SerializeToString())
