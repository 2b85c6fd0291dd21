"""Random trees, weights and rules for the compression solvers."""

from dataclasses import replace

import numpy as np

from treepress.models.compression.expanded import expand
from treepress.models.compression.features import TABLE_SIZE, Features
from treepress.models.cuts.constraints import Constraints
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse

WEIGHTS = np.random.default_rng(0).integers(-50, 51, TABLE_SIZE, dtype=np.int16)


def random_parse(random, length):
    words = [random.choice(["a", "cat", "not", "ran", "Oslo", "7"]) for _ in range(length)]
    tags = [random.choice(["DT", "NN", "VBD", "IN"]) for _ in words]

    def brackets(start, end):
        if end - start == 1 and random.random() < 0.7:
            return f"({tags[start]} {words[start]})"
        inner = range(start + 1, end)
        cuts = sorted(random.sample(inner, min(len(inner), random.randint(1, 1 + length // 6))))
        parts = [brackets(a, b) for a, b in zip([start, *cuts], [*cuts, end], strict=True)]
        return f"({random.choice(['NP', 'VP', 'PP', 'S'])} {' '.join(parts)})"

    order = random.sample(range(length), length)
    heads = [-1] * length
    for index, word in enumerate(order[1:], 1):
        heads[word] = random.choice(order[:index])
    starts = [sum(len(word) + 1 for word in words[:index]) for index in range(length)]
    return Parse(
        " ".join(words),
        tuple(starts),
        tuple(start + len(word) for start, word in zip(starts, words, strict=True)),
        tuple(tags),
        tuple(words),
        ("O",) * length,
        tuple(heads),
        tuple(random.choice(["det", "nsubj", "prep"]) for _ in words),
        f"(ROOT (S {brackets(0, length)}))",
    )


def random_objective(random, length):
    outline = Outline(random_parse(random, length))
    tree, bonus = expand(outline), random.randint(-200, 100)
    tree = tree.leaves_only() if random.random() < 0.2 else tree
    objective = (
        Features(outline, tree, lexical=True).objective(WEIGHTS).boosted(np.full(length, bonus))
    )
    risks = np.random.default_rng(random.randrange(1000)).integers(
        -300, 0, (length + 2, length + 2)
    )
    return replace(objective, cut_scores=np.triu(risks, 2))


def random_rules(random, positions):
    def some(most):
        return random.sample(positions, random.randint(0, min(most, len(positions))))

    rules = Constraints()
    for _ in range(random.randint(0, len(positions))):
        rules.needs(random.choice(positions), random.choice(positions))
    for _ in range(random.randint(0, 3)):
        rules.any_of(some(3), given=some(2))
    lefts = random.sample([0, *positions[:-1]], len(positions) // 3)
    rules.barred = frozenset((left, left + 2) for left in lefts if left or len(positions) > 1)
    return rules
