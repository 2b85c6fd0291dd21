"""The averaged structured perceptron (Collins 2002) with a Hamming margin, on the path decoder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treepress.models.compression.expanded import Ints, expand
from treepress.models.compression.features import TABLE_SIZE, Features
from treepress.models.compression.objective import UNIT, junctions
from treepress.models.compression.pairs import Example
from treepress.models.compression.path import best_arcs
from treepress.models.cuts.lattice import Lattice
from treepress.models.english.reading import read_sentence

Floats = NDArray[np.float32]

_EPOCHS = 6
# How far a lesson from one corpus moves the tables of the others.
_SHARED = 0.3
_STEP = 0.004
# A feature seen in fewer sentences than this gets no weight.
_LEAST_SENTENCES = 3


class Problem:
    """One sentence made ready to be decoded many times with changing weights."""

    def __init__(
        self, example: Example, lattice: Lattice, leaves_only: bool, lexical: bool
    ) -> None:
        outline = read_sentence(example.parse)
        tree = expand(outline).leaves_only() if leaves_only else expand(outline)
        features = Features(outline, tree, lexical)
        self.lattice = lattice
        lefts, self.rights = np.array([self.lattice.lefts, self.lattice.rights], dtype=np.int64)
        found = junctions(tree, lefts, self.rights)
        self._arcs = found.arcs
        self._entered = np.where(found.entered, found.rights, 0)
        self._nodes = features.of_nodes.astype(np.int32)
        self._words = features.of_words.astype(np.int32)
        self._pairs = features.of_pairs(found.lefts, found.rights).astype(np.int32)
        self.losses = [
            np.array([0, *(-1 if word in kept else 1 for word in outline.words), 0])[self.rights]
            for kept in map(set, example.references)
        ]
        """For each reference, how each arc changes the Hamming distance to it."""

    def slots(self) -> Ints:
        """Every weight that can bear on this sentence."""
        return np.unique(np.concatenate([self._nodes, self._words, self._pairs], axis=None))

    def arc_scores(self, weights: Floats) -> NDArray[np.float64]:
        """As `Objective.arc_scores`, for weights that are still being learnt."""
        nodes = weights.take(self._nodes).sum(axis=0)
        nodes[1 : self._words.shape[1] + 1] += weights.take(self._words).sum(axis=0)
        nodes[0] = 0
        scores = nodes[self._entered] + weights.take(self._pairs).sum(axis=0)
        return np.bincount(self._arcs, scores, len(self.rights)).astype(np.float64)

    def features(self, arcs: list[int]) -> Ints:
        """The weights that these arcs use, each as often as it is used."""
        chosen = np.zeros(len(self.rights), dtype=np.bool_)
        chosen[arcs] = True
        used = chosen[self._arcs]
        nodes = self._entered[used]
        nodes = nodes[nodes > 0]
        words = nodes[nodes <= self._words.shape[1]] - 1
        parts = self._nodes[:, nodes], self._words[:, words], self._pairs[:, used]
        return np.concatenate(parts, axis=None)


@dataclass
class _Averaged:
    """Weights, with what is needed to give their mean over all steps."""

    weights: Floats
    lag: NDArray[np.float64]

    @classmethod
    def zeros(cls) -> "_Averaged":
        return cls(np.zeros(TABLE_SIZE, dtype=np.float32), np.zeros(TABLE_SIZE))

    def add(self, slots: Ints, changes: Floats, step: int) -> None:
        np.add.at(self.weights, slots, changes)
        np.add.at(self.lag, slots, changes.astype(np.float64) * step)

    def mean(self, steps: int) -> NDArray[np.int16]:
        mean = (self.weights - self.lag / steps) * UNIT
        return np.asarray(mean.round().clip(-32767, 32767), dtype=np.int16)


def train_perceptron(corpora: Mapping[str, Sequence[Problem]]) -> dict[str, NDArray[np.int16]]:
    """A weight table for each corpus."""
    problems = [(name, problem) for name in sorted(corpora) for problem in corpora[name]]
    seen = np.zeros(TABLE_SIZE, dtype=np.int32)
    for _, problem in problems:
        seen[problem.slots()] += 1
    step_sizes = np.where(seen >= _LEAST_SENTENCES, _STEP, 0).astype(np.float32)
    tables = {name: _Averaged.zeros() for name in corpora}
    random = np.random.default_rng(0)
    step = 0
    for epoch in range(_EPOCHS):
        for index in random.permutation(len(problems)):
            name, problem = problems[index]
            step += 1
            scores = problem.arc_scores(tables[name].weights)
            loss = problem.losses[(epoch + index) % len(problem.losses)]
            # The rules may forbid the reference itself, so the target is the nearest allowed.
            target = best_arcs(problem.lattice, (scores - 1000 * loss).tolist())
            rival = best_arcs(problem.lattice, (scores + loss).tolist())
            if loss[rival].sum() > loss[target].sum():
                up = problem.features(sorted(set(target) - set(rival)))
                down = problem.features(sorted(set(rival) - set(target)))
                slots = np.concatenate([up, down])
                changes = np.concatenate([step_sizes[up], -step_sizes[down]])
                for other, table in tables.items():
                    table.add(slots, changes if other == name else changes * _SHARED, step)
    return {name: table.mean(step) for name, table in tables.items()}
