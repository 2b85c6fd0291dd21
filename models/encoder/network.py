"""The encoder in PyTorch, for training."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from treepress.models.encoder.definition import (
    NORM_EPSILON,
    OUTPUT,
    PLACES,
    SHAPES,
    WORDS,
    Floats,
    transformer,
    width_of,
)
from treepress.models.encoder.pieces import SHAPE_COUNT, Reading
from treepress.models.encoder.stock import Stock

_READING_BATCH = 32


class Network:
    """A stock encoder with an output layer. `learnt` holds the tensors that training moves.

    The word embeddings are never among them, so that several models can share one table. With a
    `rank`, no stock weight is: each matrix W is used as W + up @ down (Hu et al. 2021).
    """

    def __init__(self, stock: Stock, outputs: int = 0, rank: int = 0) -> None:
        self.heads = stock.heads
        self.dropout = 0.0
        given = {name: torch.tensor(array) for name, array in stock.weights.items()}
        width = width_of(stock.weights)
        shapes = {SHAPES: torch.zeros(SHAPE_COUNT, width)} if WORDS in given else {}
        self.learnt: dict[str, Tensor] = {}
        if rank:
            for name, matrix in given.items():
                if name.startswith("encoder.") and matrix.dim() == 2:
                    rows, columns = matrix.shape
                    layer = name.removesuffix(".weight")
                    self.learnt[f"{layer}.down"] = torch.randn(rank, columns) / columns**0.5
                    self.learnt[f"{layer}.up"] = torch.zeros(rows, rank)
        else:
            self.learnt = shapes | {name: given[name] for name in given if name != WORDS}
        if outputs:
            self.learnt[f"{OUTPUT}.weight"] = torch.randn(outputs, width) * 0.5 / width**0.5
            self.learnt[f"{OUTPUT}.bias"] = torch.zeros(outputs)
        for tensor in self.learnt.values():
            tensor.requires_grad_()
        self.tensors = shapes | given | self.learnt
        self._mask = torch.empty(0)

    def __call__(self, readings: Sequence[Reading]) -> Tensor:
        """The output layer, by text, piece and output. Shorter texts are padded."""
        pieces = padded([reading.pieces for reading in readings], -1)
        shapes = padded([reading.shapes for reading in readings], 0)
        places = torch.arange(pieces.shape[1]).clamp(max=len(self.tensors[PLACES]) - 1)
        vectors = self.tensors[WORDS][pieces] + self.tensors[PLACES][places]
        return self.over(vectors + functional.embedding(shapes, self.tensors[SHAPES]), pieces < 0)

    def over(self, vectors: Tensor, padding: Tensor) -> Tensor:
        """The same from embeddings, or from a trunk's states."""
        self._mask = padding[:, None, None, :] * -1e4
        # Without the processor's help, 16 bits are slower than 32. Not every torch can tell.
        helped = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
        with torch.autocast("cpu", torch.bfloat16, helped):
            outputs: Tensor = transformer(self, vectors, self.tensors)
        return outputs.float()

    def run(self, readings: Sequence[Reading]) -> Iterator[tuple[int, Floats]]:
        """Each reading's index with its output by piece, shortest first."""
        order = sorted(range(len(readings)), key=lambda index: len(readings[index].pieces))
        for start in range(0, len(order), _READING_BATCH):
            batch = order[start : start + _READING_BATCH]
            with torch.no_grad():
                outputs = self([readings[index] for index in batch]).numpy()
            for index, rows in zip(batch, outputs, strict=True):
                yield index, rows[: len(readings[index].pieces)]

    def arrays(self) -> dict[str, Floats]:
        """What has been learnt."""
        return {name: np.array(tensor.detach().numpy()) for name, tensor in self.learnt.items()}

    def linear(self, inputs: Tensor, *names: str) -> Tensor:
        weights = [self._matrix(name) for name in names]
        bias = torch.cat([self.tensors[f"{name}.bias"] for name in names])
        return functional.linear(inputs, torch.cat(weights) if names[1:] else weights[0], bias)

    def attend(self, joined: Tensor) -> Tensor:
        # For texts this short, PyTorch's fused attention and 16 bits are both slower on a CPU.
        parts = joined.unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        query, key, value = parts.to(torch.float32, memory_format=torch.contiguous_format)
        with torch.autocast("cpu", enabled=False):
            mixed = (query @ key.mT * key.shape[-1] ** -0.5 + self._mask).softmax(-1) @ value
        return mixed.transpose(1, 2).flatten(2)

    def gelu(self, inputs: Tensor) -> Tensor:
        return functional.gelu(inputs)

    def norm(self, name: str, inputs: Tensor) -> Tensor:
        scale, shift = (self.tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(inputs, scale.shape, scale, shift, NORM_EPSILON)

    def add(self, states: Tensor, change: Tensor) -> Tensor:
        if not self.dropout:
            return states + change
        # Each 64 random bits serve eight values. PyTorch's dropout draws for each.
        bits = torch.empty(change.numel() // 8, dtype=torch.int64).random_(-(1 << 63), None)
        kept = bits.view(torch.uint8).view_as(change) >= round(self.dropout * 256)
        return states.add(change * kept, alpha=1 / (1 - self.dropout))

    def _matrix(self, name: str) -> Tensor:
        matrix = self.tensors[f"{name}.weight"]
        if f"{name}.up" in self.tensors:
            return matrix + self.tensors[f"{name}.up"] @ self.tensors[f"{name}.down"]
        return matrix


def padded(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
    """Rows of numbers, filled out to the length of the longest."""
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])
