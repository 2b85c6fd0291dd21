"""The reference solver: equations 2 to 10 of Li et al., as printed, in PuLP."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pulp

from treepress.models.compression.objective import Objective, Solution
from treepress.models.compression.path import Cost
from treepress.models.cuts.constraints import Constraints
from treepress.models.errors import UnusableInputError
from treepress.models.highs import Ending, solve

MAX_WORDS = 150

Variables = dict[int, pulp.LpVariable]
PairVariables = dict[tuple[int, int], pulp.LpVariable]


def solve_ilp(
    objective: Objective, constraints: Constraints, cost: Cost, limit: int | None
) -> Iterator[Solution]:
    """The same as `solve_path` gives, but for the order of equal scores."""
    tree = objective.tree
    if tree.length > MAX_WORDS:
        raise UnusableInputError(
            f"the sentence has {tree.length} words and the pulp solver takes {MAX_WORDS}; "
            "use the dp solver"
        )
    problem = pulp.LpProblem("compression", pulp.LpMaximize)
    gains: list[tuple[pulp.LpVariable, int]] = []
    kept: Variables = {}
    for level in range(len(tree.levels)):
        parents = kept
        kept, neighbours = _add_level(problem, level, tree.levels[level].tolist())
        gains += _gains(objective, level, neighbours)
        if level:
            _link_levels(problem, parents, kept, *tree.levels[level - 1 : level + 1].tolist())

    for word, needed in constraints.implications:
        problem += kept[word] <= kept[needed]
    for pair in sorted(constraints.barred):
        problem += neighbours[pair] == 0
    for given, wanted in constraints.clauses:
        if not given and not wanted:
            return
        problem += pulp.lpSum([1 - kept[w] for w in given] + [kept[w] for w in wanted]) >= 1
    if limit is not None:
        words = pulp.LpAffineExpression([(v, cost(*pair)) for pair, v in neighbours.items()])
        problem.setObjective(-words)
        if not _solve(problem):
            return
        problem += words <= max(limit, round(words.value()))

    problem.setObjective(pulp.LpAffineExpression(gains))
    while _solve(problem):
        chosen = tuple(word for word, variable in kept.items() if variable.value() > 0.5)
        yield Solution(sum(gain * round(variable.value()) for variable, gain in gains), chosen)
        # The no-good cut: the next answer differs in one word at least.
        problem += pulp.lpSum(1 - v if word in chosen else v for word, v in kept.items()) >= 1


def _add_level(
    problem: pulp.LpProblem, level: int, above: list[int]
) -> tuple[Variables, PairVariables]:
    """One level's delta, and its alpha, beta and gamma as pairs with the start or the end."""
    nodes = list(dict.fromkeys(above))
    start, *inner, end = nodes
    kept = {node: problem.add_variable(f"d_{level}_{node}", cat="Binary") for node in inner}
    neighbours = {
        (left, right): problem.add_variable(f"g_{level}_{left}_{right}", cat="Binary")
        for left, right in combinations(nodes, 2)
        if (left, right) != (start, end)
    }
    problem += pulp.lpSum(neighbours[start, node] for node in inner) == 1  # equation 3
    problem += pulp.lpSum(neighbours[node, end] for node in inner) == 1  # equation 6
    for index, node in enumerate(inner, 1):  # equations 4 and 5
        problem += pulp.lpSum(neighbours[left, node] for left in nodes[:index]) == kept[node]
        problem += pulp.lpSum(neighbours[node, right] for right in nodes[index + 1 :]) == kept[node]
    return kept, neighbours


def _gains(
    objective: Objective, level: int, neighbours: PairVariables
) -> list[tuple[pulp.LpVariable, int]]:
    """One level's terms of equation 8."""
    lefts, rights = np.array(list(neighbours), dtype=np.int64).T
    copies = objective.tree.levels[level - 1] if level else []
    left_is_new, right_is_new = ~np.isin(lefts, copies), ~np.isin(rights, copies)
    scores = objective.node_scores[rights] * right_is_new
    if objective.pair_scores:
        scores += objective.pair_scores(lefts, rights) * (left_is_new | right_is_new)
    if level == len(objective.tree.levels) - 1 and objective.cut_scores is not None:
        scores += objective.cut_scores[lefts, rights]
    return list(zip(neighbours.values(), scores.tolist(), strict=True))


def _link_levels(
    problem: pulp.LpProblem,
    parents: Variables,
    children: Variables,
    above: list[int],
    below: list[int],
) -> None:
    families: dict[int, list[pulp.LpVariable]] = {}
    for parent, child in dict.fromkeys(zip(above[1:-1], below[1:-1], strict=True)):
        families.setdefault(parent, []).append(children[child])
        problem += parents[parent] >= children[child]  # equation 9
    for parent, family in families.items():
        problem += parents[parent] <= pulp.lpSum(family)  # equation 10


def _solve(problem: pulp.LpProblem) -> bool:
    return solve(problem) is not Ending.INFEASIBLE
