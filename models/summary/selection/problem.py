"""The ILP that chooses a summary's lines (Gillick et al. 2009), with one line to open it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import pulp

from treepress.models.highs import Ending, SolverError, solve
from treepress.models.records import count_words
from treepress.models.summary.records import Candidate, Line

# Counted in branch-and-bound nodes, not seconds, so that every machine stops at the same answer.
MAX_NODES = 200
# On problems this small, these take most of the time and change nothing.
_OPTIONS = {
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_allow_restart": False,
    "mip_pscost_minreliable": 0,
}


class Choice(NamedTuple):
    """The chosen candidates, the one that opens, and whether no other choice is better."""

    lines: list[Candidate]
    first: Candidate | None
    optimal: bool


class Problem:
    """One binary variable for each candidate, which come in story order."""

    def __init__(self, candidates: Sequence[Candidate], budget: int) -> None:
        self._candidates = candidates
        self._ilp = pulp.LpProblem("summary", pulp.LpMaximize)
        self._used = [
            self._ilp.add_variable(f"line{index:06}", cat=pulp.LpBinary)
            for index in range(len(candidates))
        ]
        self._opens: dict[int, Any] = {}
        self._sentences = [
            list(group)
            for _, group in groupby(range(len(candidates)), key=lambda i: candidates[i].source)
        ]
        self._ilp += self._objective()
        lengths = zip(self._used, (each.words for each in candidates), strict=True)
        self._ilp += pulp.LpAffineExpression(lengths) + self._context_words() <= budget
        self._ilp += pulp.lpSum(self._used) >= 1
        for versions in self._sentences:
            self._ilp += self._any(versions) <= 1

    def _any(self, indexes: Iterable[int]) -> Any:
        return pulp.LpAffineExpression((self._used[index], 1) for index in indexes)

    def _context_words(self) -> Any:
        """A heading or lead-in is paid for once, however many lines stand under it."""
        shown: dict[Line, Any] = {}
        for candidate, used in zip(self._candidates, self._used, strict=True):
            for line in candidate.above:
                if line not in shown:
                    shown[line] = self._ilp.add_variable(f"above{len(shown):06}", 0, 1)
                self._ilp += used <= shown[line]
        return pulp.lpSum(count_words(line.text) * each for line, each in shown.items())

    def _objective(self) -> Any:
        """A concept of one sentence cannot be covered twice, so it needs no variable of its own.

        Concepts that the same candidates hold share one.
        """
        holders: dict[str, list[int]] = defaultdict(list)
        for index, candidate in enumerate(self._candidates):
            for name in candidate.concepts:
                holders[name].append(index)
        shared: dict[tuple[int, ...], float] = defaultdict(float)
        for name, indexes in sorted(holders.items()):
            shared[tuple(indexes)] += self._candidates[indexes[0]].concepts[name]
        worth = [candidate.bonus for candidate in self._candidates]
        concepts: list[tuple[Any, float]] = []
        for members, weight in shared.items():
            if self._candidates[members[0]].source == self._candidates[members[-1]].source:
                for index in members:
                    worth[index] += weight
            else:
                concept = self._ilp.add_variable(f"concept{len(concepts):06}", 0, 1)
                self._ilp += concept <= self._any(members)
                concepts.append((concept, weight))
        return pulp.LpAffineExpression([*zip(self._used, worth, strict=True), *concepts])

    def require_context(self, openers: Sequence[Candidate]) -> None:
        """One of `openers` goes first. Any other line needs that or earlier ones to explain it."""
        allowed = set(map(id, openers))
        opening_with: dict[str, list[int]] = defaultdict(list)
        for index, candidate in enumerate(self._candidates):
            if id(candidate) in allowed:
                opens = self._ilp.add_variable(f"opens{index:06}", cat=pulp.LpBinary)
                self._opens[index] = opens
                self._ilp += opens <= self._used[index]
                self._ilp.objective.addterm(opens, candidate.opening)
                for name in candidate.gives:
                    opening_with[name].append(index)
        self._ilp += pulp.lpSum(self._opens.values()) == 1
        givers: dict[str, list[int]] = defaultdict(list)
        for versions in self._sentences:
            for need in sorted({need for i in versions for need in self._candidates[i].needs}):
                if len(opening_with[need]) < len(self._opens):
                    needy = [i for i in versions if need in self._candidates[i].needs]
                    later = [self._opens[i] for i in opening_with[need] if i > versions[-1]]
                    self._ilp += self._any(needy) <= self._any(givers[need]) + pulp.lpSum(later)
            for index in versions:
                for name in self._candidates[index].gives:
                    givers[name].append(index)

    def forbid(self, together: Iterable[Sequence[int]]) -> None:
        """At most one is used of each of these groups of candidates."""
        for group in together:
            self._ilp += self._any(group) <= 1

    def reward_length(self, worth: float) -> None:
        """Adds so much for each word. A short name earns as the full one does."""
        for candidate, used in zip(self._candidates, self._used, strict=True):
            said = len(candidate.gist.stems) if candidate.gist else candidate.words
            self._ilp.objective.addterm(used, worth * said)

    def solve(self) -> Choice:
        ending = solve(self._ilp, mip_max_nodes=MAX_NODES, **_OPTIONS)
        if ending is Ending.INFEASIBLE:
            raise SolverError("HiGHS found no summary, though one line alone makes one")
        pairs = zip(self._candidates, self._used, strict=True)
        first = [self._candidates[i] for i, opens in self._opens.items() if opens.value() > 0.5]
        lines = [candidate for candidate, used in pairs if used.value() > 0.5]
        return Choice(lines, first[0] if first else None, ending is Ending.OPTIMAL)
