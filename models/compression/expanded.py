"""The expanded constituent tree (Li et al., section 3.2), over words without punctuation."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from treepress.models.syntax.outline import Outline
from treepress.models.syntax.tree import Node

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class ExpandedTree:
    """Nodes are numbered, and each list has one entry for a node.

    Words stand at *positions* 1 to n, between a start at 0 and an end at n + 1, and the leaves are
    numbered by position. `levels[l, p]` is the node above position p on level l; the leaves are the
    last level. A node that is copied down to align the leaves keeps its number.
    """

    levels: Ints
    labels: list[str]
    parents: list[int]
    firsts: list[int]
    lasts: list[int]
    depths: list[int]

    @property
    def length(self) -> int:
        """The number of words."""
        return int(self.levels.shape[1]) - 2

    @cached_property
    def fresh(self) -> NDArray[np.bool_]:
        """Where `levels` holds a node and not a copy of it."""
        fresh = np.ones(self.levels.shape, dtype=np.bool_)
        np.not_equal(self.levels[1:], self.levels[:-1], out=fresh[1:])
        return fresh

    def leaves_only(self) -> "ExpandedTree":
        """The bottom level alone, as Clarke and Lapata model a sentence."""
        return replace(self, levels=self.levels[-1:])


def expand(outline: Outline) -> ExpandedTree:
    """Aligns the leaves by copying the constituent above each run of them down to the bottom."""
    count = len(outline.words)
    tags = outline.parse.tags
    # Two more nodes stand above the start and the end on every level.
    labels = ["<s>", *[tags[word] for word in outline.words], "</s>", "<S>", "</S>"]
    parents = [count + 2, *[0] * count, count + 3, count + 2, count + 3]
    firsts = [*range(count + 2), 0, count + 1]
    lasts = firsts.copy()
    depths = [0] * (count + 4)
    # How many words come before each token.
    before = [0]
    for word in outline.is_word:
        before.append(before[-1] + word)

    def add(label: str, parent: int, depth: int, first: int, last: int) -> int:
        labels.append(label)
        parents.append(len(parents) if parent < 0 else parent)
        depths.append(depth)
        firsts.append(first)
        lasts.append(last)
        return len(labels) - 1

    top = outline.parse.tree
    if len(top.children) == 1 and top.children[0].children:
        top = top.children[0]
    pending: list[tuple[Node, int, int]] = [(top, -1, 0)]
    for node, parent, depth in pending:
        number = add(node.label, parent, depth, before[node.start] + 1, before[node.end])
        children = [child for child in node.children if before[child.end] > before[child.start]]
        run = -1 if any(child.children for child in children) else number
        for child in children:
            if child.children:
                pending.append((child, number, depth + 1))
                run = -1
                continue
            position = before[child.end]
            if run < 0:
                run = add(node.label + "'", number, depth + 1, position, position)
            elif run != number:
                lasts[run] = position
            parents[position] = run
            depths[position] = depth + 1

    levels = np.empty((max(depths[count + 2 :]) + 2, count + 2), dtype=np.int64)
    for number in range(count + 2, len(labels)):
        levels[depths[number] :, firsts[number] : lasts[number] + 1] = number
    levels[-1] = range(count + 2)
    return ExpandedTree(levels, labels, parents, firsts, lasts, depths)
