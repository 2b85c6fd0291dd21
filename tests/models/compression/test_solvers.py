"""The path decoder, PuLP and brute force must agree."""

from itertools import combinations, islice, pairwise
from random import Random

import pytest
from random_sentences import random_objective, random_rules

from treepress.models.compression.ilp import solve_ilp
from treepress.models.compression.path import solve_path
from treepress.models.cuts import lattice
from treepress.models.cuts.constraints import Constraints
from treepress.models.errors import UnusableInputError

N_BEST = 4


def literal_score(objective, kept):
    """Equation 8, level by level, with none of the decoder's code."""
    tree, total, above = objective.tree, 0, set()
    for level in tree.levels:
        nodes = list(dict.fromkeys(level[[0, *kept, tree.length + 1]].tolist()))
        for left, right in pairwise(nodes):
            if right not in above:
                total += objective.node_scores[right]
            if not {left, right} <= above:
                total += objective.pair_scores(level[:1] * 0 + left, level[:1] * 0 + right)[0]
        above = set(level.tolist())
    return total + sum(objective.cut_scores[arc] for arc in pairwise([0, *kept, tree.length + 1]))


def length_of(objective, kept, cost):
    return sum(cost(*arc) for arc in pairwise([0, *kept, objective.tree.length + 1]))


def brute_force(objective, groups, rules, cost, limit):
    allowed = [
        kept
        for size in range(1, len(groups) + 1)
        for chosen in combinations(groups, size)
        if rules.allow(kept := sorted(word for group in chosen for word in group))
        and rules.barred.isdisjoint(pairwise([0, *kept, objective.tree.length + 1]))
    ]
    if limit is not None and allowed:
        limit = max(limit, min(length_of(objective, kept, cost) for kept in allowed))
        allowed = [kept for kept in allowed if length_of(objective, kept, cost) <= limit]
    return sorted((literal_score(objective, kept) for kept in allowed), reverse=True)[:N_BEST]


def check(objective, groups, rules, random, limit):
    salt = random.randrange(100)

    def cost(left, right):
        return (left * 7 + right * 13 + salt) % 3

    expected = brute_force(objective, groups, rules, cost, limit)
    for solve in (solve_path, solve_ilp):
        found = list(islice(solve(objective, rules, cost, limit), N_BEST))
        assert [solution.score for solution in found] == expected
        assert len({solution.positions for solution in found}) == len(found)
        for score, positions in found:
            assert rules.allow(positions)
            assert score == literal_score(objective, positions) == objective.score(positions)
    return expected


def test_random_trees_weights_and_rules():
    unsolvable = 0
    for seed in range(60):
        random = Random(seed)
        length = random.randint(1, 7)
        words = list(range(1, length + 1))
        limit = random.choice([None, random.randint(0, length)])
        objective, rules = random_objective(random, length), random_rules(random, words)
        unsolvable += not check(objective, [[word] for word in words], rules, random, limit)
    assert 0 < unsolvable < 20


@pytest.mark.parametrize(("length", "limit"), [(66, None), (72, 40)])
def test_sentences_over_64_words(length, limit):
    random = Random(length)
    edges = [1, *sorted(random.sample(range(2, length - 1), 5)), length, length + 1]
    groups = [list(range(start, end)) for start, end in pairwise(edges)]
    rules = Constraints()
    for group in groups:
        rules.whole(group)
    rules.needs(1, length)
    rules.any_of([edges[2], length - 1], given=[edges[1]])
    assert len(check(random_objective(random, length), groups, rules, random, limit)) == N_BEST


def test_rules_that_contradict_each_other_give_nothing():
    rules = Constraints()
    rules.any_of([1])
    rules.needs(1, 3)
    rules.any_of([], given=[3])
    random = Random(0)
    for limit in (None, 2):
        assert check(random_objective(random, 3), [[1], [2], [3]], rules, random, limit) == []


def test_equal_scores_come_in_a_fixed_order_without_a_long_search():
    objective = random_objective(Random(0), 80)
    flat = type(objective)(objective.tree, objective.node_scores * 0)
    found = islice(solve_path(flat, Constraints(), lambda *_: 1, None), 2)
    assert [s.positions for s in found] == [tuple(range(1, 81)), tuple(range(1, 80))]


def test_a_lattice_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(lattice, "MAX_ARCS", 100)
    with pytest.raises(UnusableInputError, match="too many ways"):
        lattice.build_lattice(30, Constraints())
