"""Trains a low-rank adapter (Hu et al. 2021), and one output for each style, with PyTorch."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from treepress.models.compression.neural.base import LINEAR_LAYERS, BaseEncoder, Window
from treepress.models.compression.pairs import Example
from treepress.models.syntax.outline import Outline

EPOCHS = 3
_RANK = 32
_BATCH = 16
_LEARNING_RATE = 1.5e-3
_DROPOUT = 0.05


class _Item(NamedTuple):
    window: Window
    style: int
    targets: list[float]


class AdaptedEncoder:
    """BERT with frozen weights W, each used as W + up @ down."""

    def __init__(self, base: BaseEncoder, styles: int) -> None:
        self._base = base
        self._frozen = {name: torch.from_numpy(array) for name, array in base.weights.items()}
        self.learnt: dict[str, Tensor] = {}
        for layer in range(base.layers):
            for part in LINEAR_LAYERS:
                name = f"encoder.layer.{layer}.{part}"
                outputs, inputs = base.weights[f"{name}.weight"].shape
                self.learnt[f"{name}.down"] = torch.randn(_RANK, inputs) / inputs**0.5
                self.learnt[f"{name}.up"] = torch.zeros(outputs, _RANK)
        width = base.weights["embeddings.LayerNorm.bias"].shape[0]
        # The last row is shared by all styles, and added to each when the adapter is stored.
        self.learnt["output.weight"] = torch.zeros(styles + 1, width)
        self.learnt["output.bias"] = torch.zeros(styles + 1)
        for tensor in self.learnt.values():
            tensor.requires_grad_()

    def __call__(self, pieces: Tensor, dropout: float = 0) -> Tensor:
        """Log-odds by sentence, piece and style. Piece 0 is padding."""
        frozen, (batch, length) = self._frozen, pieces.shape
        states = frozen["embeddings.word_embeddings.weight"][pieces]
        states = states + frozen["embeddings.position_embeddings.weight"][:length]
        states = self._norm(
            "embeddings", states + frozen["embeddings.token_type_embeddings.weight"][0]
        )
        mask = (pieces != 0)[:, None, None, :]
        for layer in range(self._base.layers):
            at = f"encoder.layer.{layer}"
            query, key, value = (
                self._linear(f"{at}.{part}", states)
                .view(batch, length, self._base.heads, -1)
                .transpose(1, 2)
                for part in LINEAR_LAYERS[:3]
            )
            mixed = functional.scaled_dot_product_attention(query, key, value, mask)
            change = self._linear(f"{at}.attention.output.dense", mixed.transpose(1, 2).flatten(2))
            states = self._norm(
                f"{at}.attention.output", states + functional.dropout(change, dropout)
            )
            inner = functional.gelu(self._linear(f"{at}.intermediate.dense", states))
            change = self._linear(f"{at}.output.dense", inner)
            states = self._norm(f"{at}.output", states + functional.dropout(change, dropout))
        odds = functional.linear(states, self.learnt["output.weight"], self.learnt["output.bias"])
        return odds[..., :-1] + odds[..., -1:]

    def adapter(self) -> dict[str, NDArray[np.float16]]:
        """What was learnt, as it is stored."""
        arrays = {name: tensor.detach().numpy() for name, tensor in self.learnt.items()}
        for name in ("output.weight", "output.bias"):
            arrays[name] = arrays[name][:-1] + arrays[name][-1]
        return {name: array.astype(np.float16) for name, array in arrays.items()}

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        plain = functional.linear(
            inputs, self._frozen[f"{name}.weight"], self._frozen[f"{name}.bias"]
        )
        low = functional.linear(inputs, self.learnt[f"{name}.down"])
        return plain + functional.linear(low, self.learnt[f"{name}.up"])

    def _norm(self, name: str, inputs: Tensor) -> Tensor:
        scale, shift = (self._frozen[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(inputs, scale.shape, scale, shift, 1e-12)


def fit_adapter(
    base: BaseEncoder, corpora: Mapping[str, Sequence[Example]], epochs: int = EPOCHS
) -> dict[str, NDArray[np.float16]]:
    """An adapter whose outputs are the styles of `corpora` in alphabetical order."""
    items = [
        item
        for style, name in enumerate(sorted(corpora))
        for example in corpora[name]
        for item in _items(base, example, style)
    ]
    random = np.random.default_rng(0)
    batches = [batch for _ in range(epochs) for batch in _batches(items, random)]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        encoder = AdaptedEncoder(base, len(corpora))
        optimizer = torch.optim.AdamW(encoder.learnt.values(), _LEARNING_RATE)
        for step, batch in enumerate(batches):
            done = (step + 1) / (len(batches) + 1)
            optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(done * 20, 1 - done)
            optimizer.zero_grad()
            torch.autograd.backward(_loss(encoder, batch))
            torch.nn.utils.clip_grad_norm_(encoder.learnt.values(), 1)
            optimizer.step()
    return encoder.adapter()


def _items(base: BaseEncoder, example: Example, style: int) -> list[_Item]:
    outline = Outline(example.parse)
    shares = np.mean([np.isin(outline.words, kept) for kept in example.references], axis=0)
    return [_Item(w, style, shares[w.words].tolist()) for w in base.windows(outline) if w.words]


def _batches(items: list[_Item], random: np.random.Generator) -> list[list[_Item]]:
    """Sentences of about one length go together, so that little is padding."""
    lengths = np.array([len(item.window.pieces) for item in items]) + random.uniform(
        0, 3, len(items)
    )
    order = lengths.argsort()
    starts = random.permutation(np.arange(0, len(items), _BATCH))
    return [[items[index] for index in order[start : start + _BATCH]] for start in starts]


def _loss(encoder: AdaptedEncoder, batch: list[_Item]) -> Tensor:
    pieces = [torch.tensor(item.window.pieces) for item in batch]
    odds = encoder(torch.nn.utils.rnn.pad_sequence(pieces, batch_first=True), _DROPOUT)
    chosen = [odds[row, item.window.places, item.style] for row, item in enumerate(batch)]
    targets = torch.tensor([target for item in batch for target in item.targets])
    return functional.binary_cross_entropy_with_logits(torch.cat(chosen), targets)
