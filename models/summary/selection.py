"""Chooses the lines of a summary by the concept ILP (Gillick et al. 2009; Li et al. section 4)."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, groupby
from typing import Any

import pulp

from treepress.models.errors import UnusableInputError
from treepress.models.summary.ordering import order_lines, story_order
from treepress.models.summary.records import Candidate, Summary
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.terms import containment, content, terms

MAX_SENTENCES = 200
# Counted in branch-and-bound nodes, not seconds, so that every machine stops at the same answer.
MAX_NODES = 200
_SAYS_THE_SAME = 0.6
_CLAIMS_THE_SAME = 0.35
_WELL_SPENT = 0.9
# In words of a salient sentence.
_OPENING_WORTH = 10.0
_ORPHAN_CHARGE = 3.0


def select_summary(topic: str, offered: Iterable[Candidate], settings: SummarySettings) -> Summary:
    """The best summary that the candidates allow, whatever their order."""
    candidates = sorted(offered, key=lambda c: (story_order(c), c.line.kept, c.line.text))
    if not candidates:
        raise UnusableInputError("the topic has no sentence that could be parsed")
    fitting = [each for each in candidates if each.words <= settings.words]
    if not fitting:
        shortest = min(each.words for each in candidates)
        raise UnusableInputError(
            f"the budget of {settings.words} words is smaller than any sentence; the shortest "
            f"on offer has {shortest}, so raise --words"
        )
    limit = max(MAX_SENTENCES, settings.words // 5)
    fitting = _most_salient(fitting, limit)
    usable = _understandable(fitting)
    problem = _Problem(usable or fitting, settings.words)
    if usable:
        problem.require_context()
    if not settings.plain:
        problem.charge_orphans()
        problem.forbid_repeats()
    chosen, optimal = problem.solve()
    if sum(each.words for each in chosen) < _WELL_SPENT * settings.words and not settings.plain:
        problem.reward_length()
        chosen, optimal = problem.solve()
    return Summary(topic, order_lines(chosen), optimal)


def _most_salient(candidates: list[Candidate], limit: int) -> list[Candidate]:
    ranked = sorted({(-each.salience, each.source) for each in candidates})
    sources = {source for _, source in ranked[:limit]}
    return [each for each in candidates if each.source in sources]


def _understandable(candidates: list[Candidate]) -> list[Candidate]:
    """The candidates whose needs some earlier sentence could meet."""
    known: set[str] = set()
    usable = []
    for _, group in groupby(candidates, key=lambda each: each.source):
        met = [each for each in group if each.needs <= known]
        known.update(name for each in met for name in each.gives)
        usable += met
    return usable


class _Highs(pulp.HiGHS):  # type: ignore[misc]
    """PuLP 3.3 raises KeyError, after reading the solution, when HiGHS stops at its node limit."""

    def findSolutionValues(self, lp: Any) -> Any:
        try:
            return super().findSolutionValues(lp)
        except KeyError:
            if lp.solverModel.getSolution().value_valid:
                return pulp.LpStatusOptimal, pulp.LpSolutionIntegerFeasible
            return pulp.LpStatusNotSolved, pulp.LpSolutionNoSolutionFound


class _Problem:
    """One binary variable for each candidate, which come in story order."""

    def __init__(self, candidates: Sequence[Candidate], budget: int) -> None:
        self._candidates = candidates
        self._ilp = pulp.LpProblem("summary", pulp.LpMaximize)
        self._used = [
            self._ilp.add_variable(f"line{index:06}", cat=pulp.LpBinary)
            for index in range(len(candidates))
        ]
        self._sentences = [
            list(group)
            for _, group in groupby(range(len(candidates)), key=lambda i: candidates[i].source)
        ]
        self._ilp += self._objective()
        lengths = zip(self._used, (each.words for each in candidates), strict=True)
        self._ilp += pulp.LpAffineExpression(lengths) <= budget
        self._ilp += pulp.lpSum(self._used) >= 1
        for versions in self._sentences:
            self._ilp += self._any(versions) <= 1

    def _any(self, indexes: Iterable[int]) -> Any:
        return pulp.LpAffineExpression((self._used[index], 1) for index in indexes)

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
        if leads := [i for i, each in enumerate(self._candidates) if each.can_open]:
            opening = self._ilp.add_variable("opening", 0, 1)
            self._ilp += opening <= self._any(leads)
            concepts.append((opening, _OPENING_WORTH))
        return pulp.LpAffineExpression([*zip(self._used, worth, strict=True), *concepts])

    def require_context(self) -> None:
        """A line comes only after lines that meet its needs. So the earliest needs nothing."""
        givers: dict[str, list[int]] = defaultdict(list)
        for versions in self._sentences:
            for need in sorted({need for i in versions for need in self._candidates[i].needs}):
                needy = [i for i in versions if need in self._candidates[i].needs]
                self._ilp += self._any(needy) <= self._any(givers[need])
            for index in versions:
                for name in self._candidates[index].gives:
                    givers[name].append(index)

    def charge_orphans(self) -> None:
        """A line is clearest after the lead of its own story, above all if it refers back.

        After another story's, "the earthquake" may be read as another earthquake.
        """
        leads: dict[str, list[int]] = defaultdict(list)
        if not any(each.opens_document for each in self._candidates):
            return
        for number, versions in enumerate(self._sentences):
            first = self._candidates[versions[0]]
            if first.opens_document:
                leads[first.line.doc_id] = versions
                continue
            needy = [i for i in versions if self._candidates[i].needs]
            for kind, members in (("orphan", versions), ("needy", needy)):
                alone = self._ilp.add_variable(f"{kind}{number:06}", 0, 1)
                self._ilp += self._any(members) <= self._any(leads[first.line.doc_id]) + alone
                self._ilp.objective.addterm(alone, -_ORPHAN_CHARGE)

    def forbid_repeats(self) -> None:
        """No two lines share most of their content words, or their claim and many words."""
        words = [content(terms(each.line.text)) for each in self._candidates]
        sentences = [(each, {w for i in each for w in words[i]}) for each in self._sentences]
        for (first, first_words), (second, second_words) in combinations(sentences, 2):
            if first_words.isdisjoint(second_words):
                continue
            rivals: dict[tuple[int, ...], list[int]] = defaultdict(list)
            one_claim = self._candidates[first[0]].claims & self._candidates[second[0]].claims
            enough = _CLAIMS_THE_SAME if one_claim else _SAYS_THE_SAME
            for i in first:
                same = [j for j in second if containment(words[i], words[j]) >= enough]
                if same:
                    rivals[tuple(same)].append(i)
            for others, ones in rivals.items():
                self._ilp += self._any((*ones, *others)) <= 1

    def reward_length(self) -> None:
        """For a thin topic, whose remaining lines are worth less than their charges."""
        for candidate, used in zip(self._candidates, self._used, strict=True):
            self._ilp.objective.addterm(used, candidate.words)

    def solve(self) -> tuple[list[Candidate], bool]:
        """The chosen candidates, and whether no other choice is better."""
        self._ilp.solve(_Highs(msg=False, threads=1, gapRel=0, mip_max_nodes=MAX_NODES))
        # PuLP's `status` calls an unfinished solve optimal too; `sol_status` tells them apart.
        if self._ilp.sol_status not in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible):
            return [min(self._candidates, key=_fallback_rank)], False
        pairs = zip(self._candidates, self._used, strict=True)
        chosen = [candidate for candidate, used in pairs if used.value() > 0.5]
        return chosen, self._ilp.sol_status == pulp.LpSolutionOptimal


def _fallback_rank(candidate: Candidate) -> tuple[int, float]:
    return len(candidate.needs), -math.fsum(candidate.concepts.values())
