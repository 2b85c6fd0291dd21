"""Trains a low-rank adapter, and one output for each style."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from treepress.models.compression.neural.windows import windows_of
from treepress.models.compression.pairs import Example
from treepress.models.encoder.definition import OUTPUT
from treepress.models.encoder.fitting import Schedule, fit, seeded
from treepress.models.encoder.network import Network
from treepress.models.encoder.pieces import Reading
from treepress.models.encoder.stock import Stock
from treepress.models.syntax.outline import Outline

_RANK = 32
_SCHEDULE = Schedule(epochs=3, rate=1.5e-3, new_rate=1.5e-3, dropout=0.05, pieces_a_batch=520)


class _Item(NamedTuple):
    reading: Reading
    style: int
    targets: list[float]


def fit_adapter(
    base: Stock, corpora: Mapping[str, Sequence[Example]]
) -> dict[str, NDArray[np.float16]]:
    """An adapter whose outputs are the styles of `corpora` in alphabetical order."""
    items = [
        (len(item.reading.pieces), item)
        for style, name in enumerate(sorted(corpora))
        for example in corpora[name]
        for item in _items(base, example, style)
    ]
    with seeded() as random:
        # The last output is shared by all styles, and added to each when the adapter is stored.
        network = Network(base, len(corpora) + 1, _RANK)
        list(fit(network, _SCHEDULE, lambda _: items, partial(_loss, network), random))
    arrays = network.arrays()
    for name in (f"{OUTPUT}.weight", f"{OUTPUT}.bias"):
        arrays[name] = arrays[name][:-1] + arrays[name][-1]
    return {name: array.astype(np.float16) for name, array in arrays.items()}


def _items(base: Stock, example: Example, style: int) -> list[_Item]:
    outline = Outline(example.parse)
    shares = np.mean([np.isin(outline.words, kept) for kept in example.references], axis=0)
    windows = windows_of(base, outline)
    return [_Item(w.reading, style, shares[w.words].tolist()) for w in windows if w.words]


def _loss(network: Network, batch: list[_Item]) -> Tensor:
    odds = network([item.reading for item in batch])
    odds = odds[..., :-1] + odds[..., -1:]
    chosen = [odds[row, item.reading.places, item.style] for row, item in enumerate(batch)]
    targets = torch.tensor([target for item in batch for target in item.targets])
    return functional.binary_cross_entropy_with_logits(torch.cat(chosen), targets)
