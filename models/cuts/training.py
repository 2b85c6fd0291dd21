"""Trains the judge on deletions that were labelled fine, broken or misleading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.features import ROLES, TRAITS, WIDTH, Cut, Described, describe
from treepress.models.cuts.grammar import grammar
from treepress.models.cuts.judge import LABELS, SHIPPED, words_of
from treepress.models.encoder.fitting import Schedule, fit, seeded
from treepress.models.encoder.network import Network, padded
from treepress.models.encoder.packing import pack_network
from treepress.models.encoder.pieces import Reading as Pieces
from treepress.models.encoder.pieces import Speller
from treepress.models.encoder.stock import Stock
from treepress.models.english.reading import Reading, read_sentence
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse

SCHEDULE = Schedule(epochs=3, rate=1.6e-4, new_rate=2e-3, dropout=0.1, pieces_a_batch=700)
# Some sentences also get a cut that the grammar forbids, labelled broken, so that the judge can
# rate what the looser rule sets do.
_WITH_UNGRAMMATICAL_CUT = 0.25
_LONGEST_UNGRAMMATICAL_CUT = 6
# A network is surer of itself on new sentences than it should be. Some are set aside, to find by
# how much to shrink its odds (Guo et al. 2017).
_SET_ASIDE_ONE_IN = 25
_SHRINKINGS = np.linspace(0.4, 1, 31).tolist()


class Labelled(NamedTuple):
    """A sentence, and runs of its characters that each have one of `LABELS`."""

    parse: Parse
    deletions: Sequence[tuple[Span, str]]


class _Item(NamedTuple):
    pieces: Pieces
    cuts: Described
    labels: list[int]


def train_judge(
    base: Stock, sentences: Sequence[Labelled], schedule: Schedule = SCHEDULE
) -> Iterator[bytes]:
    """The content of the judge's file, after each epoch."""
    speller = Speller(base.tokenizer)
    with seeded() as random:
        items = [item for each in sentences if (item := _item(speller, each, random))]
        aside = items[::_SET_ASIDE_ONE_IN]
        del items[::_SET_ASIDE_ONE_IN]
        network = Network(base, ROLES * WIDTH)
        network.learnt["traits"] = torch.zeros(TRAITS, WIDTH).requires_grad_()
        verdicts = torch.randn(len(LABELS), WIDTH) * 0.3 / WIDTH**0.5
        network.learnt["verdicts"] = verdicts.requires_grad_()

        def draw(_: int) -> list[tuple[int, _Item]]:
            hidden = [
                item._replace(pieces=speller.partly_hidden(item.pieces, random)) for item in items
            ]
            return [(len(item.pieces.pieces), item) for item in hidden]

        def loss(batch: list[_Item]) -> Tensor:
            return functional.cross_entropy(_odds(network, batch), _labels(batch))

        for _ in fit(network, schedule, draw, loss, random):
            arrays = network.arrays()
            arrays["verdicts"] *= _shrinking(network, aside)
            yield pack_network(SHIPPED.name, base, arrays, {})


def labelled_cuts(s: Reading, deletions: Sequence[tuple[Span, str]]) -> list[tuple[Cut, str]]:
    """The words of each deletion that has any."""
    starts, ends = s.parse.starts, s.parse.ends
    return [
        (Cut(inside[0], inside[-1]), label)
        for span, label in deletions
        if (inside := [w for w in s.words if starts[w] < span.end and ends[w] > span.start])
    ]


def _item(speller: Speller, sentence: Labelled, random: np.random.Generator) -> _Item | None:
    s = read_sentence(sentence.parse)
    labels = labelled_cuts(s, sentence.deletions)
    if not labels:
        return None
    if random.random() < _WITH_UNGRAMMATICAL_CUT:
        start = int(random.integers(len(s.words)))
        gone = s.words[start : start + 1 + int(random.integers(_LONGEST_UNGRAMMATICAL_CUT))]
        grammar(s, rules := Constraints())
        if not rules.allow(set(s.words).difference(gone)):
            labels.append((Cut(gone[0], gone[-1]), "broken"))
    cuts, names = zip(*labels, strict=True)
    return _Item(speller.read(*words_of(s.parse)), describe(s, cuts), [*map(LABELS.index, names)])


def _odds(network: Network, batch: list[_Item]) -> Tensor:
    """By cut and label, as `Judge` works them out."""
    outputs = network([item.pieces for item in batch])
    places = padded([[0, *item.pieces.places] for item in batch], 0)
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


def _shrinking(network: Network, aside: list[_Item]) -> float:
    with torch.no_grad():
        odds = torch.cat([_odds(network, [item]) for item in aside])
    labels = _labels(aside)
    return float(
        min(_SHRINKINGS, key=lambda by: functional.cross_entropy(odds * by, labels).item())
    )
