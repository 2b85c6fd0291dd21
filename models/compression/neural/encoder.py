"""Runs the adapted encoder on the CPU."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from treepress.models.compression.model import Adapter
from treepress.models.compression.neural.base import Window, load_base
from treepress.models.compression.neural.graph import build_graph
from treepress.models.errors import TreepressError
from treepress.models.syntax.outline import Outline

_BATCH = 16


class Encoder:
    """Get one from `load_encoder`."""

    def __init__(self, adapter: Adapter, base: str) -> None:
        self._base = load_base(base)
        if self._base.digest != adapter.base_digest:
            raise TreepressError(
                f"the encoder {base} is not the one that the model was trained on; "
                f"give --encoder a copy of {adapter.base}"
            )
        # A summary asks about one sentence several times running, in more than one style.
        self._remembered = lru_cache(maxsize=4)(lambda parse: self._run([Outline(parse)])[0])
        self._styles = len(adapter.arrays["output.bias"])
        options = onnxruntime.SessionOptions()
        # A job has a worker for each core already.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            build_graph(self._base, adapter.arrays), options, providers=["CPUExecutionProvider"]
        )

    def log_odds(self, outlines: Sequence[Outline]) -> list[NDArray[np.float32]]:
        """For each sentence, the odds of being kept by word and style."""
        if len(outlines) == 1:
            return [self._remembered(outlines[0].parse)]
        return self._run(outlines)

    def _run(self, outlines: Sequence[Outline]) -> list[NDArray[np.float32]]:
        odds = [np.zeros((len(outline.words), self._styles), np.float32) for outline in outlines]
        by_length: defaultdict[int, list[tuple[int, Window]]] = defaultdict(list)
        for number, outline in enumerate(outlines):
            for window in self._base.windows(outline):
                by_length[len(window.pieces)].append((number, window))
        for windows in by_length.values():
            for start in range(0, len(windows), _BATCH):
                batch = windows[start : start + _BATCH]
                pieces = np.array([window.pieces for _, window in batch], dtype=np.int64)
                (found,) = self._session.run(None, {"pieces": pieces})
                for (number, window), rows in zip(batch, found, strict=True):
                    odds[number][window.words] = rows[window.places]
        return odds


@lru_cache(maxsize=2)
def load_encoder(adapter: Adapter, base: str) -> Encoder:
    """One encoder in a process serves every style."""
    return Encoder(adapter, base)
