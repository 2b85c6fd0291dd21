"""An encoder in two parts, so that other models can read the states of its lower layers."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from treepress.models.encoder.definition import Floats
from treepress.models.encoder.pieces import Reading
from treepress.models.encoder.runtime import Encoder

# 36 MB: two batches of sentences, which is as far as the parser runs ahead of the judge.
_PIECES_KEPT = 24_000


class Trunk:
    """Safe to share between threads. A text that was read lately is not read again."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._recent: OrderedDict[tuple[int, ...], Floats] = OrderedDict()
        self._pieces, self._lock = 0, threading.Lock()

    def states(self, readings: Sequence[Reading]) -> list[Floats]:
        """For each text, a row for each piece."""
        keys = [(*reading.pieces, *reading.shapes) for reading in readings]
        with self._lock:
            found = {key: self._recent[key] for key in keys if key in self._recent}
        new = {key: each for key, each in zip(keys, readings, strict=True) if key not in found}
        found.update(zip(new, self._encoder.by_piece([*new.values()]), strict=True))
        with self._lock:
            for key in new.keys() - self._recent.keys():
                self._recent[key] = found[key]
                self._pieces += len(found[key])
            while self._pieces > _PIECES_KEPT:
                self._pieces -= len(self._recent.popitem(last=False)[1])
        return [found[key] for key in keys]
