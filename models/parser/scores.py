"""From the encoder's output to tags, names and a tree.

Each word points at three others: its head, and the first and last word of its phrase. A pointer's
score is a dot product (Dozat and Manning 2017) with a bias for distance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from treepress.models.encoder.definition import Floats
from treepress.models.parser.analysis import LOOSE, NAMES, PUNCTUATION, ROOT, Analysis, Words
from treepress.models.parser.eisner import best_trees

REACH = 24
"""Distances beyond this share a bias."""

_WIDTHS = (160, 160, 48, 48, 48, 48, 128, 128, len(NAMES))
_COLUMNS = [slice(*ends) for ends in pairwise(accumulate(_WIDTHS, initial=0))]
POINTERS = tuple(zip(_COLUMNS[0:6:2], _COLUMNS[1:6:2], strict=True))
"""For the head, the first word and the last: the columns that point, and those pointed at."""
AS_DEPENDENT, AS_HEAD, NAME_COLUMNS = _COLUMNS[6:]
TAG_COLUMNS = slice(sum(_WIDTHS), None)

# How much a phrase's two edges count beside its arc. Chosen on the development sets.
_EDGE_WEIGHT = 0.5


@dataclass(frozen=True)
class Decoder:
    """The labels, and the few weights that lie beyond the encoder."""

    tags: Sequence[str]
    relations: Sequence[str]
    distances: Floats
    relation_weights: Floats

    def analyses(self, sentences: Sequence[Words], outputs: Sequence[Floats]) -> list[Analysis]:
        """A sentence's output has a row for the root, and then one for each token."""
        tags = [
            [self.tags[t] for t in rows[1:, TAG_COLUMNS].argmax(1).tolist()] for rows in outputs
        ]
        nodes = [
            [0, *[row for row, tag in enumerate(each, 1) if tag not in PUNCTUATION]]
            for each in tags
        ]
        tables = [rows.take(kept, 0) for rows, kept in zip(outputs, nodes, strict=True)]
        trees = best_trees([self._pointers(*each) for each in zip(tables, nodes, strict=True)])
        found = []
        for index, (table, kept, tree) in enumerate(zip(tables, nodes, trees, strict=True)):
            heads, relations = [LOOSE] * len(tags[index]), ["punct"] * len(tags[index])
            for row, head, relation in zip(
                kept[1:], tree, self._relations(table, tree), strict=True
            ):
                heads[row - 1] = kept[head] - 1
                relations[row - 1] = "root" if kept[head] - 1 == ROOT else relation
            names = [NAMES[name] for name in outputs[index][1:, NAME_COLUMNS].argmax(1).tolist()]
            found.append(Analysis(sentences[index], tags[index], heads, relations, tuple(names)))
        return found

    @cached_property
    def _by_relation(self) -> Floats:
        return np.ascontiguousarray(self.relation_weights.T)

    def _pointers(self, table: Floats, rows: list[int]) -> Floats:
        """Scores by pointer, word and target."""
        scores = self.distances.take(distance_classes(len(rows)), 1)
        for pointer, (source, target) in enumerate(POINTERS):
            scores[pointer] += _dots(table[:, source], table[:, target]) * scale_of(source)
        scores[1:] *= _EDGE_WEIGHT
        return scores

    def _relations(self, table: Floats, heads: list[int]) -> list[str]:
        hidden = np.maximum(table[1:, AS_DEPENDENT] + table[heads, AS_HEAD], 0)
        return [self.relations[r] for r in _dots(hidden, self._by_relation).argmax(1).tolist()]


def _dots(rows: Floats, others: Floats) -> Floats:
    """Not `@`, whose threads would spin on the other cores for longer than this takes."""
    products: Floats = np.einsum("ik,jk->ij", rows, others)
    return products


def scale_of(columns: slice) -> float:
    """What keeps a dot product over these columns near 1 at the start of training."""
    return float((columns.stop - columns.start) ** -0.5)


@lru_cache(maxsize=64)
def distance_classes(size: int) -> NDArray[np.int64]:
    """Which bias belongs to each word and target. The root, which is first, has its own."""
    places = np.arange(size)
    classes: NDArray[np.int64] = np.clip(places - places[:, None], -REACH, REACH) + REACH
    classes[:, 0] = 2 * REACH + 1
    return classes
