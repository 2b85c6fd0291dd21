"""A vector for each word, from the parser's table of word pieces. No encoder is run."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from treepress.models.encoder.stored import load_pieces
from treepress.models.parser import files
from treepress.models.summary.records import Floats


def meanings(words: Sequence[str]) -> Floats:
    """A row of length one for each word, so that a product of two is their cosine."""
    return np.array([*map(_meaning, words)], float).reshape(len(words), len(_centre()))


def normalized(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


@lru_cache(maxsize=1 << 14)
def _meaning(word: str) -> NDArray[np.float32]:
    _, speller, table = load_pieces(files.SHIPPED / files.PIECES)
    pieces = speller.read([word]).pieces[1:-1]
    vector = (table.rows[pieces] * table.steps[pieces]).mean(axis=0) - _centre()
    return normalized(vector).astype(np.float32)


@cache
def _centre() -> Floats:
    """What all the pieces share, which would make any two words look alike."""
    *_, table = load_pieces(files.SHIPPED / files.PIECES)
    total = np.einsum("pw,p->w", table.rows, table.steps[:, 0], dtype=float)
    return np.asarray(total / len(table.rows))
