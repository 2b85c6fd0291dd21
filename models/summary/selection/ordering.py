"""Puts the chosen lines in reading order."""

import datetime
from collections.abc import Sequence
from typing import Any

from treepress.models.sorting import natural_key
from treepress.models.summary.lines.needs import leans_on_previous
from treepress.models.summary.records import Candidate, Line


def story_order(candidate: Candidate) -> tuple[Any, ...]:
    """By date, undated documents last, then by document and place in it."""
    doc_id, sentence = candidate.source
    return candidate.date or datetime.date.max, natural_key(doc_id), doc_id, sentence


def order_lines(chosen: Sequence[Candidate], first: Candidate | None) -> tuple[Line, ...]:
    """`first`, then the rest in story order, in which every need is met.

    Where the dates allow, the rest of its document follows `first`. A line that points to the
    sentence before it always follows that.
    """
    ordered = sorted(chosen, key=story_order)
    if first is None:
        return tuple(each.line for each in ordered)
    runs: list[list[Candidate]] = []
    for each in ordered:
        if not (runs and leans_on_previous(each.needs)):
            runs.append([])
        runs[-1].append(each)
    timely = not first.date or first.date == ordered[0].date
    runs.sort(key=lambda run: (run[0] is not first, not (timely and _together(run[0], first))))
    lines: list[Line] = []
    known: set[str] = set()
    while runs:
        run = next((run for run in runs if _is_clear(run, known)), min(runs, key=_start))
        runs.remove(run)
        lines += [each.line for each in run]
        known.update(*(each.gives for each in run))
    return tuple(lines)


def _together(one: Candidate, other: Candidate) -> bool:
    return one.line.doc_id == other.line.doc_id


def _start(run: list[Candidate]) -> tuple[Any, ...]:
    return story_order(run[0])


def _is_clear(run: list[Candidate], known: set[str]) -> bool:
    return all(
        each.needs <= known.union(*(before.gives for before in run[:at]))
        for at, each in enumerate(run)
    )
