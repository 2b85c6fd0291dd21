"""A parser in PyTorch, which can be trained and can label text for another to learn from."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from treepress.models.encoder.fitting import Schedule, fit
from treepress.models.encoder.network import Network, padded
from treepress.models.encoder.pieces import Reading, Speller
from treepress.models.encoder.stock import Stock
from treepress.models.parser import scores
from treepress.models.parser.analysis import LOOSE, NAMES, Analysis, Words, edges
from treepress.models.parser.noise import disturbed
from treepress.models.parser.scores import Decoder

_Item = tuple[Reading, Analysis]
_NO_TARGET = -100
_EDGE_LOSS = 0.5
_LABELLED_TOGETHER = 1024


class Learner:
    """It knows the tags and relations of `treebank`."""

    def __init__(self, stock: Stock, treebank: Sequence[Analysis]) -> None:
        self.speller = Speller(stock.tokenizer)
        self._tags = sorted({tag for each in treebank for tag in each.tags})
        relations = {relation for each in treebank for relation in each.relations}
        self._relations = sorted(relations - {"root"} | {"dep"})
        self.network = Network(stock, scores.TAG_COLUMNS.start + len(self._tags))
        hidden = scores.AS_HEAD.stop - scores.AS_HEAD.start
        self._distances = torch.zeros(len(scores.POINTERS), 2 * scores.REACH + 2)
        self._relation_weights = torch.randn(hidden, len(self._relations)) / hidden**0.5
        self.network.learnt["distances"] = self._distances.requires_grad_()
        self.network.learnt["relations"] = self._relation_weights.requires_grad_()

    def train(
        self,
        schedule: Schedule,
        sentences: Callable[[int], Sequence[Analysis]],
        random: np.random.Generator,
    ) -> Iterator[float]:
        """Yields the loss after each epoch. `sentences` gives those of an epoch."""

        def draw(epoch: int) -> list[tuple[int, _Item]]:
            items = []
            for sentence in sentences(epoch):
                sentence = disturbed(sentence, random)
                reading = self.speller.partly_hidden(self.speller.read(*sentence.words), random)
                items.append((len(reading.pieces), (reading, sentence)))
            return items

        return fit(self.network, schedule, draw, self._loss, random)

    def decoder(self) -> Decoder:
        weights = (tensor.detach().numpy() for tensor in (self._distances, self._relation_weights))
        return Decoder(self._tags, self._relations, *weights)

    def analyses(self, sentences: Sequence[Words]) -> list[Analysis]:
        found = []
        for start in range(0, len(sentences), _LABELLED_TOGETHER):
            some = sentences[start : start + _LABELLED_TOGETHER]
            readings = [self.speller.read(*words) for words in some]
            outputs = dict(self.network.run(readings))
            rows = [outputs[index][[0, *each.places]] for index, each in enumerate(readings)]
            found += self.decoder().analyses(some, rows)
        return found

    def _loss(self, batch: list[_Item]) -> Tensor:
        outputs = self.network([reading for reading, _ in batch])
        each = torch.arange(len(batch))[:, None]
        tokens = outputs[each, padded([reading.places for reading, _ in batch], 0)]
        tags = [[self._tags.index(tag) for tag in gold.tags] for _, gold in batch]
        names = [
            [*map(NAMES.index, gold.names)] or [_NO_TARGET] * len(gold.tags) for _, gold in batch
        ]
        loss = _entropy(tokens[..., scores.TAG_COLUMNS], padded(tags, _NO_TARGET))
        loss = loss + _entropy(tokens[..., scores.NAME_COLUMNS], padded(names, _NO_TARGET))

        places, *targets = zip(*(self._targets(*item) for item in batch), strict=True)
        nodes = padded(places, -1)
        table = outputs[each, nodes]
        *pointed, relations = (padded(column, _NO_TARGET) for column in targets)
        biases = self._distances[:, torch.tensor(scores.distance_classes(nodes.shape[1]))]
        for pointer, (source, target) in enumerate(scores.POINTERS):
            found = table[..., source] @ table[..., target].mT * scores.scale_of(source)
            found = (found + biases[pointer]).masked_fill((nodes < 0)[:, None], -1e4)
            loss = loss + _entropy(found, pointed[pointer]) * (_EDGE_LOSS if pointer else 1)
        heads = table[..., scores.AS_HEAD][each, pointed[0].clamp(min=0)]
        hidden = functional.relu(table[..., scores.AS_DEPENDENT] + heads)
        loss = loss + _entropy(hidden @ self._relation_weights, relations)
        return loss / sum(map(len, tags))

    def _targets(self, reading: Reading, gold: Analysis) -> tuple[list[int], ...]:
        """For the root and each word: its piece, its three pointers and its relation."""
        words = [token for token, head in enumerate(gold.heads) if head != LOOSE]
        node = {token: place for place, token in enumerate([-1, *words])}
        relations = [gold.relations[word] for word in words]
        return (
            [0, *[reading.places[word] for word in words]],
            *(
                [_NO_TARGET, *[node[column[word]] for word in words]]
                for column in (gold.heads, *edges(gold.heads))
            ),
            [
                _NO_TARGET,
                *[_NO_TARGET if r == "root" else self._relations.index(r) for r in relations],
            ],
        )


def _entropy(found: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(found.flatten(0, 1), targets.flatten(), reduction="sum")
