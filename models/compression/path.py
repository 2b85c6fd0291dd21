"""The fast exact solver: the compression ILP as a longest path.

A node is kept exactly when one of its leaves is (equations 9 and 10), and nodes cover runs of
leaves. So two neighbours in the output fix the pair of neighbours on every level above them, and
the whole objective is a sum over the arcs of a lattice.
"""

import heapq
from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from treepress.models.compression.objective import Objective, Solution
from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.lattice import Lattice, build_lattice

Cost = Callable[[int, int], int]
"""How many words of the budget are used when one position follows another."""


def solve_path(
    objective: Objective, constraints: Constraints, cost: Cost, limit: int | None
) -> Iterator[Solution]:
    """All allowed compressions of at most `limit` words, best first.

    If none is that short, the shortest are given.
    """
    lattice = build_lattice(objective.tree.length, constraints)
    lefts, rights = np.array([lattice.lefts, lattice.rights], dtype=np.int64)
    scores = objective.arc_scores(lefts, rights).tolist()
    if limit is None:
        best = best_completions(lattice, scores)
        return _enumerate(lattice, scores, [0] * len(scores), 0, lambda state, _: best[state])
    arcs = list(zip(lattice.lefts, lattice.rights, strict=True))
    cost_of = {arc: cost(*arc) for arc in set(arcs)}
    costs = [cost_of[arc] for arc in arcs]
    shortest = -best_completions(lattice, [-words for words in costs])[0]
    if shortest == inf:
        return iter(())
    longest = best_completions(lattice, costs)[0]
    limit = int(min(max(limit, shortest), longest))
    return _enumerate(lattice, scores, costs, limit, _capped(lattice, scores, costs, limit))


def best_completions(lattice: Lattice, scores: list[int] | list[float]) -> list[float]:
    """For each state, the most that a path from it to the end can gain."""
    offsets, targets = lattice.offsets, lattice.targets
    best = [-inf] * (len(offsets) - 2) + [0]
    arc = len(targets)
    for state in range(len(best) - 2, -1, -1):
        most, first = -inf, offsets[state]
        while arc > first:
            arc -= 1
            if (gain := scores[arc] + best[targets[arc]]) > most:
                most = gain
        best[state] = most
    return best


def _capped(
    lattice: Lattice, scores: list[int], costs: list[int], limit: int
) -> Callable[[int, int], float]:
    """The most that can be gained from a state with so many words to spare."""
    offsets = lattice.offsets
    best = np.full((len(offsets) - 1, limit + 1), -inf)
    best[-1] = 0
    for state in range(len(best) - 2, -1, -1):
        for arc in range(offsets[state], offsets[state + 1]):
            if (words := costs[arc]) <= limit:
                row = best[state, words:]
                np.maximum(row, best[lattice.targets[arc], : len(row)] + scores[arc], out=row)
    return best.item


def _enumerate(
    lattice: Lattice,
    scores: list[int],
    costs: list[int],
    limit: int,
    best: Callable[[int, int], float],
) -> Iterator[Solution]:
    """Best-first search with an exact estimate. Ties go to the path with the earlier words."""
    offsets, targets, rights = lattice.offsets, lattice.targets, lattice.rights
    final = len(offsets) - 2
    queue: list[tuple[float, tuple[int, ...], int, int, int]] = [(0, (), 0, 0, limit)]
    while queue:
        _, path, state, gained, spare = heapq.heappop(queue)
        if state == final:
            yield Solution(gained, path[:-1])
        for arc in range(offsets[state], offsets[state + 1]):
            if (left := spare - costs[arc]) >= 0 and (rest := best(targets[arc], left)) > -inf:
                total = gained + scores[arc]
                step = -total - rest, (*path, rights[arc]), targets[arc], total, left
                heapq.heappush(queue, step)


def best_arcs(lattice: Lattice, scores: list[float]) -> list[int]:
    """The arcs of the best path alone, or none if every path scores minus infinity."""
    best, targets = best_completions(lattice, scores), lattice.targets
    arcs, state = [], 0
    while state < len(best) - 1 and best[0] > -inf:
        arc = lattice.offsets[state]
        while scores[arc] + best[targets[arc]] != best[state]:
            arc += 1
        arcs.append(arc)
        state = targets[arc]
    return arcs
