"""Solves a PuLP problem with HiGHS, on one thread, and never fails in silence."""

from enum import Enum
from typing import Any

import highspy
import pulp


class Ending(Enum):
    OPTIMAL = "no other solution is better"
    STOPPED = "it reached its limit on nodes, with the best solution so far"
    INFEASIBLE = "there is no solution"


class SolverError(RuntimeError):
    """HiGHS gave no answer. That is never the input's fault."""


class _Highs(pulp.HiGHS):  # type: ignore[misc]
    def callSolver(self, lp: Any) -> None:
        # A thread's first solve fixes its number of helper threads, and a later one that asks for
        # another number fails. So ours neither inherits the caller's nor leaves its own behind.
        highspy.Highs.resetGlobalScheduler(True)
        try:
            super().callSolver(lp)
        finally:
            highspy.Highs.resetGlobalScheduler(True)

    def findSolutionValues(self, lp: Any) -> Any:
        # PuLP 3.3 raises KeyError, after reading the solution, when HiGHS stops at its node limit.
        try:
            return super().findSolutionValues(lp)
        except KeyError:
            if lp.solverModel.getSolution().value_valid:
                return pulp.LpStatusOptimal, pulp.LpSolutionIntegerFeasible
            return pulp.LpStatusNotSolved, pulp.LpSolutionNoSolutionFound


def solve(problem: pulp.LpProblem, **options: object) -> Ending:
    """Gives the problem's variables their values. `options` are HiGHS's own."""
    problem.solve(_Highs(msg=False, threads=1, gapRel=0, **options))
    # PuLP's `status` calls an unfinished solve optimal too; `sol_status` tells them apart.
    endings = {
        pulp.LpSolutionOptimal: Ending.OPTIMAL,
        pulp.LpSolutionIntegerFeasible: Ending.STOPPED,
        pulp.LpSolutionInfeasible: Ending.INFEASIBLE,
    }
    if problem.sol_status not in endings:
        model = problem.solverModel
        raise SolverError(f"HiGHS ended with: {model.modelStatusToString(model.getModelStatus())}")
    return endings[problem.sol_status]
