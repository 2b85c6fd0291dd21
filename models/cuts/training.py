"""Trains the judge on deletions that were labelled fine, broken or misleading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.features import ROLES, TRAITS, WIDTH, Cut, Described, describe
from treepress.models.cuts.grammar import grammar, line_grammar
from treepress.models.cuts.judge import LABELS, SHIPPED, trunk_version, words_of
from treepress.models.encoder.definition import Floats
from treepress.models.encoder.fitting import Schedule, fit, seeded
from treepress.models.encoder.network import Network, padded
from treepress.models.encoder.packing import pack_network
from treepress.models.encoder.stock import Stock
from treepress.models.english.reading import Reading
from treepress.models.parser.builtin import load_parser
from treepress.models.records import Span

SCHEDULE = Schedule(epochs=3, rate=3e-4, new_rate=2e-3, dropout=0.1, pieces_a_batch=700)
# Some sentences also get a cut that the grammar forbids, labelled broken, so that the judge can
# rate what the looser rule sets do.
_WITH_UNGRAMMATICAL_CUT = 0.25
_LONGEST_UNGRAMMATICAL_CUT = 6
# A network is surer of itself on new sentences than it should be. Some are set aside, to find by
# how much to shrink its odds (Guo et al. 2017).
_SET_ASIDE_ONE_IN = 25
_SHRINKINGS = np.linspace(0.4, 1, 31).tolist()
_LEANINGS = np.linspace(-0.5, 1, 31).tolist()


class Labelled(NamedTuple):
    """A sentence, and cuts of it that each have one of `LABELS`."""

    reading: Reading
    cuts: Sequence[tuple[Cut, str]]
    weight: float = 1.0


class _Item(NamedTuple):
    states: Tensor
    places: list[int]
    cuts: Described
    labels: list[int]
    weight: float


def train_judge(
    start: Stock,
    sentences: Sequence[Labelled],
    sound: Sequence[Labelled] = (),
    schedule: Schedule = SCHEDULE,
) -> Iterator[bytes]:
    """The content of the judge's file, after each epoch. `start` has the judge's own layers.

    `sound` are cuts that were picked for being fine, so they say nothing of how many are not.
    """
    with seeded() as random:
        items = _items([_with_ungrammatical_cut(each, random) for each in sentences])
        aside = items[::_SET_ASIDE_ONE_IN]
        del items[::_SET_ASIDE_ONE_IN]
        sized = [(len(item.states), item) for item in items + _items(sound)]
        network = Network(start, ROLES * WIDTH)
        network.learnt["traits"] = torch.zeros(TRAITS, WIDTH).requires_grad_()
        verdicts = torch.randn(len(LABELS), WIDTH) * 0.3 / WIDTH**0.5
        network.learnt["verdicts"] = verdicts.requires_grad_()

        def loss(batch: list[_Item]) -> Tensor:
            losses = functional.cross_entropy(
                _odds(network, batch), _labels(batch), reduction="none"
            )
            return (losses * torch.tensor([i.weight for i in batch for _ in i.labels])).mean()

        for _ in fit(network, schedule, lambda _: sized, loss, random):
            arrays = network.arrays()
            shrinking, arrays["leaning"] = _calibration(network, aside)
            arrays["verdicts"] *= shrinking
            yield pack_network(SHIPPED.name, start, arrays, {"trunk": trunk_version()})


def labelled_cuts(s: Reading, deletions: Sequence[tuple[Span, str]]) -> list[tuple[Cut, str]]:
    """The words of each deletion that has any."""
    starts, ends = s.parse.starts, s.parse.ends
    return [
        (Cut(inside[0], inside[-1]), label)
        for span, label in deletions
        if (inside := [w for w in s.words if starts[w] < span.end and ends[w] > span.start])
    ]


def _with_ungrammatical_cut(sentence: Labelled, random: np.random.Generator) -> Labelled:
    s, cuts, weight = sentence
    if random.random() < _WITH_UNGRAMMATICAL_CUT and not s.parse.failed:
        start = int(random.integers(len(s.words)))
        gone = s.words[start : start + 1 + int(random.integers(_LONGEST_UNGRAMMATICAL_CUT))]
        grammar(s, narrow := Constraints())
        line_grammar(s, wide := Constraints())
        wide.any_of([s.root])
        kept = set(s.words).difference(gone)
        if not (narrow.allow(kept) or wide.allow(kept)):
            return Labelled(s, [*cuts, (Cut(gone[0], gone[-1]), "broken")], weight)
    return sentence


def _items(sentences: Sequence[Labelled]) -> list[_Item]:
    """The trunk does not learn, so it reads each sentence once."""
    items = []
    for s, labelled, weight in sentences:
        (pieces,), (states,) = load_parser().read([words_of(s.parse)])
        cuts, names = zip(*labelled, strict=True)
        described, labels = describe(s, cuts), [*map(LABELS.index, names)]
        items.append(_Item(torch.tensor(states).half(), pieces.places, described, labels, weight))
    return items


def _odds(network: Network, batch: list[_Item]) -> Tensor:
    """By cut and label, as `Judge` works them out."""
    states = pad_sequence([item.states for item in batch], batch_first=True).float()
    padding = padded([[0] * len(item.states) for item in batch], 1).bool()
    outputs = network.over(network.add(torch.zeros(()), states), padding)
    places = padded([[0, *item.places] for item in batch], 0)
    roles = outputs[torch.arange(len(batch))[:, None], places].unflatten(2, (ROLES, WIDTH))
    rows = torch.tensor([row for row, item in enumerate(batch) for _ in item.labels])
    tokens = torch.tensor(np.concatenate([item.cuts.tokens for item in batch]))
    traits = torch.tensor(np.concatenate([item.cuts.traits for item in batch]))
    firsts, lasts, running = tokens[:, 0], tokens[:, 1], roles[:, :, 0].cumsum(1)
    hidden = (running[rows, lasts] - running[rows, firsts - 1]) / (lasts - firsts + 1)[:, None]
    hidden = hidden + roles[rows[:, None], tokens, torch.arange(1, ROLES)].sum(1)
    hidden = functional.relu(hidden + network.learnt["traits"][traits].sum(1))
    return functional.dropout(hidden, network.dropout) @ network.learnt["verdicts"].T


def _labels(batch: list[_Item]) -> Tensor:
    return torch.tensor([label for item in batch for label in item.labels])


def _calibration(network: Network, aside: list[_Item]) -> tuple[float, Floats]:
    """By how much to multiply the odds, and what then to add to each label's."""
    with torch.no_grad():
        odds = torch.cat([_odds(network, [item]) for item in aside])
    labels = _labels(aside)
    by, leaning = min(
        ((by, torch.tensor([0, bias, bias])) for by in _SHRINKINGS for bias in _LEANINGS),
        key=lambda each: functional.cross_entropy(odds * each[0] + each[1], labels).item(),
    )
    return by, leaning.numpy()
