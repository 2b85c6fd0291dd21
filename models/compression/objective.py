"""The score of a compression (equation 8), in whole numbers so that ties are exact."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from treepress.models.compression.expanded import ExpandedTree, Ints

UNIT = 1000
"""The whole number that stands for a score of 1."""


class Solution(NamedTuple):
    """The positions that a compression keeps, and its score."""

    score: int
    positions: tuple[int, ...]


class Junctions(NamedTuple):
    """The pairs of nodes that become neighbours when two words do, one entry a pair."""

    arcs: Ints
    lefts: Ints
    rights: Ints
    entered: Ints


def junctions(tree: ExpandedTree, lefts: Ints, rights: Ints) -> Junctions:
    """For each arc between two positions, their ancestors on each level where these differ.

    Two copies side by side repeat the pair above them, and add nothing to it. `entered` is 1 where
    the right node is no copy, so that each node's own score counts once.
    """
    above_left, above_right = tree.levels[:, lefts], tree.levels[:, rights]
    entered = tree.fresh[:, rights]
    counted = (above_left != above_right) & (entered | tree.fresh[:, lefts])
    return Junctions(
        counted.nonzero()[1],
        above_left[counted],
        above_right[counted],
        entered[counted].astype(np.int64),
    )


@dataclass(frozen=True)
class Objective:
    """A score for each kept node, each two side by side on a level, and each cut between words."""

    tree: ExpandedTree
    node_scores: Ints
    pair_scores: Callable[[Ints, Ints], Ints] | None = None
    cut_scores: Ints | None = None
    """By two positions, the score for dropping all that lies between them."""

    def boosted(self, word_scores: Ints) -> "Objective":
        """This objective with one more score for each word."""
        scores = self.node_scores.copy()
        scores[1 : len(word_scores) + 1] += word_scores
        return replace(self, node_scores=scores)

    def arc_scores(self, lefts: Ints, rights: Ints) -> Ints:
        """What all the levels gain together when each left position is followed by its right."""
        found = junctions(self.tree, lefts, rights)
        scores = self.node_scores[found.rights] * found.entered
        if self.pair_scores:
            scores += self.pair_scores(found.lefts, found.rights)
        totals = np.bincount(found.arcs, scores, len(lefts)).astype(np.int64)
        return totals if self.cut_scores is None else totals + self.cut_scores[lefts, rights]

    def score(self, positions: tuple[int, ...]) -> int:
        """The score of keeping these positions."""
        path = np.array([0, *positions, self.tree.length + 1], dtype=np.int64)
        return int(self.arc_scores(path[:-1], path[1:]).sum())
