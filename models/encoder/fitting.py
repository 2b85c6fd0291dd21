"""The training loop that every use of the encoder shares."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from treepress.models.encoder.definition import SHAPES
from treepress.models.encoder.network import Network

Item = TypeVar("Item")

_WARM_UP = 0.05


@dataclass(frozen=True)
class Schedule:
    """AdamW, with rates that rise briefly and then fall to nothing.

    `rate` is for the tensors that the stock encoder brought, and `new_rate` for the others.
    """

    epochs: int
    rate: float
    new_rate: float
    dropout: float
    pieces_a_batch: int


@contextmanager
def seeded() -> Iterator[np.random.Generator]:
    """Makes training repeatable, and leaves PyTorch's random numbers as they were."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        yield np.random.default_rng(0)


def fit(
    network: Network,
    schedule: Schedule,
    draw: Callable[[int], Sequence[tuple[int, Item]]],
    loss: Callable[[list[Item]], Tensor],
    random: np.random.Generator,
) -> Iterator[float]:
    """Trains for one epoch at a time, and yields its mean loss.

    `draw` gives an epoch's items, each after its number of pieces.
    """
    stock: list[Tensor] = []
    new: list[Tensor] = []
    for name, tensor in network.learnt.items():
        brought = name.startswith(("embeddings.", "encoder.")) and name != SHAPES
        (stock if brought else new).append(tensor)
    optimizer = torch.optim.AdamW(
        [{"params": stock}, {"params": new}], betas=(0.9, 0.98), fused=True
    )
    rates = schedule.rate, schedule.new_rate
    for epoch in range(schedule.epochs):
        batches = _batches(draw(epoch), schedule.pieces_a_batch, random)
        network.dropout, total = schedule.dropout, 0.0
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / schedule.epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / _WARM_UP, 1 - done)
            optimizer.zero_grad()
            torch.autograd.backward(value := loss(batch))
            torch.nn.utils.clip_grad_norm_(network.learnt.values(), 1)
            optimizer.step()
            total += value.item()
        network.dropout = 0
        yield total / len(batches)


def _batches(
    items: Sequence[tuple[int, Item]], pieces: int, random: np.random.Generator
) -> list[list[Item]]:
    """Texts of about one length go together, so that little is padding."""
    lengths = np.array([length for length, _ in items])
    batches: list[list[Item]] = [[]]
    for index in (lengths + random.uniform(0, 3, len(items))).argsort():
        if batches[-1] and (len(batches[-1]) + 1) * lengths[index] > pieces:
            batches.append([])
        batches[-1].append(items[index][1])
    return [batches[index] for index in random.permutation(len(batches))]
