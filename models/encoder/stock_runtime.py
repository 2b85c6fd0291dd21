"""Runs the stock models in 8 bits. A text's result is the same in any batch and any thread."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from treepress.models.encoder.definition import PLACES, WORDS, Floats
from treepress.models.encoder.graph import export
from treepress.models.encoder.pieces import Reading
from treepress.models.encoder.runtime import Encoder, WordTable
from treepress.models.encoder.stock import SEGMENTS, Stock

# More characters than this many a piece are not worth tokenizing.
_CHARS_A_PIECE = 12


class _Model:
    def __init__(self, stock: Stock, most_pieces: int) -> None:
        self._tokenizer: Any = stock.tokenizer
        self._most_chars = most_pieces * _CHARS_A_PIECE
        self._tokenizer.enable_truncation(most_pieces)
        # A piece's segment takes the place of its shape. The first is part of `PLACES` already.
        segments = stock.others[SEGMENTS] - stock.others[SEGMENTS][0]
        table = WordTable.in_8_bits(stock.weights[WORDS])
        graph = export(stock.weights, stock.heads)
        self._encoder = Encoder(graph, table, stock.weights[PLACES], segments)

    def _states(self, *parts: str) -> Floats:
        """The last layer by piece, for a text or a pair of texts."""
        # The tokenizer refuses a lone surrogate.
        cut = (part[: self._most_chars].encode(errors="replace").decode() for part in parts)
        spelt = self._tokenizer.encode(*cut)
        pieces = spelt.ids
        return self._encoder.run([Reading(pieces, spelt.type_ids, [*range(1, len(pieces))])])[0]


class Embedder(_Model):
    """Get one from `load_embedder`. It reads a text's first 256 word pieces."""

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock, 256)
        self._width = stock.weights[WORDS].shape[1]

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text, as a row."""
        rows = np.zeros((len(texts), self._width), np.float32)
        for row, text in zip(rows, texts, strict=True):
            total = self._states(text).sum(axis=0)
            row[:] = total / np.sqrt((total * total).sum())
        return rows


class Ranker(_Model):
    """Get one from `load_ranker`. It reads 512 word pieces of a query and a text together."""

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock, 512)
        self._head = stock.others

    def score(self, query: str, texts: Sequence[str]) -> Floats:
        """A logit for each text: about 10 where it answers the query, and -11 where unrelated."""
        pooled = (np.tanh(self._linear("pooler.dense", self._states(query, t)[0])) for t in texts)
        return np.array([self._linear("classifier", each)[0] for each in pooled], np.float32)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        # A matrix product's last bits would depend on the threads that BLAS has.
        products: Floats = (self._head[f"{name}.weight"] * inputs).sum(axis=1)
        return products + self._head[f"{name}.bias"]
