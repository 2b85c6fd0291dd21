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


class Encoder:
    """Safe to share between threads. A text's output is the same in any batch."""

    def __init__(
        self, graph: bytes, words: WordTable, places: Floats, shapes: Floats | None = None
    ) -> None:
        self._words, self._places, self._shapes = words, places, shapes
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

    def run(self, readings: Sequence[Reading]) -> list[Floats]:
        """For each text, the output at its opening piece and then at each of its words."""
        by_length: defaultdict[int, list[int]] = defaultdict(list)
        for index, reading in enumerate(readings):
            by_length[len(reading.pieces)].append(index)
        found = {}
        for length, indexes in by_length.items():
            step = max(_PIECES_A_CALL // length, 1)
            for start in range(0, len(indexes), step):
                batch = indexes[start : start + step]
                vectors = self._vectors([readings[index] for index in batch])
                (outputs,) = self._session.run(None, {"vectors": vectors})
                for index, rows in zip(batch, outputs, strict=True):
                    found[index] = rows[[0, *readings[index].places]]
        return [found[index] for index in range(len(readings))]

    def _vectors(self, batch: list[Reading]) -> Floats:
        pieces = np.array([reading.pieces for reading in batch])
        vectors: Floats = self._words.rows[pieces] * self._words.steps[pieces]
        vectors += self._places.take(np.arange(pieces.shape[1]), 0, mode="clip")
        if self._shapes is not None:
            vectors += self._shapes[[reading.shapes for reading in batch]]
        return vectors
