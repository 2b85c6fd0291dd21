"""Runs an exported encoder on the CPU."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treepress.models.encoder.definition import Floats
from treepress.models.encoder.pieces import Reading

# More would spill a layer's states out of the processor's cache.
_PIECES_A_CALL = 128


@dataclass(frozen=True)
class WordTable:
    """The word embeddings, which several encoders can share. A row is multiplied by its step."""

    rows: NDArray[np.int8]
    steps: Floats

    @classmethod
    def in_8_bits(cls, embeddings: Floats) -> "WordTable":
        steps = np.abs(embeddings).max(axis=1, keepdims=True) / 127 + 1e-12
        return cls(np.rint(embeddings / steps).astype(np.int8), steps)


class Layers:
    """Safe to share between threads. A text's output is the same in any batch."""

    def __init__(self, graph: bytes) -> None:
        # As it is imported, it would write a device id under the user's home and report its use.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # A job has a worker for each core already.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            graph,
            options,
            providers=["CPUExecutionProvider"],
            # The fused step takes five times as long as the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._input = self._session.get_inputs()[0].name

    def run(self, texts: Sequence[Floats]) -> list[Floats]:
        """Each text has a row for each piece, and so has its output."""
        by_length: defaultdict[int, list[int]] = defaultdict(list)
        for index, rows in enumerate(texts):
            by_length[len(rows)].append(index)
        found: dict[int, Floats] = {}
        for length, indexes in by_length.items():
            step = max(_PIECES_A_CALL // length, 1)
            for start in range(0, len(indexes), step):
                batch = indexes[start : start + step]
                inputs = np.array([texts[index] for index in batch])
                found.update(
                    zip(batch, *self._session.run(None, {self._input: inputs}), strict=True)
                )
        return [found[index] for index in range(len(texts))]


class Encoder:
    """Embeddings, and the layers that read them."""

    def __init__(
        self, graph: bytes, words: WordTable, places: Floats, shapes: Floats | None = None
    ) -> None:
        self._layers = Layers(graph)
        self._words, self._places, self._shapes = words, places, shapes

    def run(self, readings: Sequence[Reading]) -> list[Floats]:
        return by_word(readings, self.by_piece(readings))

    def by_piece(self, readings: Sequence[Reading]) -> list[Floats]:
        return self._layers.run([*map(self._vectors, readings)])

    def _vectors(self, reading: Reading) -> Floats:
        pieces = np.array(reading.pieces)
        vectors: Floats = self._words.rows[pieces] * self._words.steps[pieces]
        vectors += self._places.take(np.arange(len(pieces)), 0, mode="clip")
        if self._shapes is not None:
            vectors += self._shapes[reading.shapes]
        return vectors


def by_word(readings: Sequence[Reading], outputs: Sequence[Floats]) -> list[Floats]:
    """For each text, the output at its opening piece and then at each of its words."""
    return [rows[[0, *reading.places]] for reading, rows in zip(readings, outputs, strict=True)]
