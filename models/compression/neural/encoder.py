"""The odds that each word is kept, from a stock encoder with a model's adapter."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from treepress.models.compression.model import Adapter
from treepress.models.compression.neural.windows import load_base, windows_of
from treepress.models.encoder.definition import OUTPUT, PLACES, WORDS, Floats
from treepress.models.encoder.graph import export
from treepress.models.encoder.runtime import Encoder, WordTable
from treepress.models.errors import TreepressError
from treepress.models.syntax.outline import Outline


class WordScorer:
    """Get one from `load_encoder`."""

    def __init__(self, adapter: Adapter, name: str) -> None:
        self._base = base = load_base(name)
        if base.digest != adapter.base_digest:
            raise TreepressError(
                f"the encoder {name} is not the one that the model was trained on; "
                f"give --encoder a copy of {adapter.base}"
            )
        # A summary asks about one sentence several times running, in more than one style.
        self._remembered = lru_cache(maxsize=4)(lambda parse: self._run([Outline(parse)])[0])
        self._styles = len(adapter.arrays[f"{OUTPUT}.bias"])
        learnt = {key: array.astype(np.float32) for key, array in adapter.arrays.items()}
        graph = export({**base.weights, **learnt}, base.heads)
        table = WordTable.in_8_bits(base.weights[WORDS])
        self._encoder = Encoder(graph, table, base.weights[PLACES])

    def log_odds(self, outlines: Sequence[Outline]) -> list[Floats]:
        """For each sentence, the odds of being kept by word and style."""
        if len(outlines) == 1:
            return [self._remembered(outlines[0].parse)]
        return self._run(outlines)

    def _run(self, outlines: Sequence[Outline]) -> list[Floats]:
        odds = [np.zeros((len(outline.words), self._styles), np.float32) for outline in outlines]
        windows = [
            (rows, window)
            for rows, outline in zip(odds, outlines, strict=True)
            for window in windows_of(self._base, outline)
        ]
        outputs = self._encoder.run([window.reading for _, window in windows])
        for (rows, window), found in zip(windows, outputs, strict=True):
            rows[window.words] = found[1:]
        return odds


@lru_cache(maxsize=2)
def load_encoder(adapter: Adapter, base: str) -> WordScorer:
    """One encoder in a process serves every style."""
    return WordScorer(adapter, base)
