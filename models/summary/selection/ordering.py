"""Puts the chosen lines in reading order."""

import datetime
from collections.abc import Sequence
from typing import Any

from treepress.models.sorting import natural_key
from treepress.models.summary.lines.needs import leans_on_previous
from treepress.models.summary.lines.writing import with_context
from treepress.models.summary.records import Candidate, Line


def story_order(candidate: Candidate) -> tuple[Any, ...]:
    """By date, undated documents last, then by document and place in it."""
    doc_id, sentence = candidate.source
    return candidate.date or datetime.date.max, natural_key(doc_id), doc_id, sentence


def order_lines(chosen: Sequence[Candidate], first: Candidate | None) -> tuple[Line, ...]:
    """`first`, then the rest in story order, in which every need is met.

    Where the dates allow, the rest of its document follows `first`. A line that points to the
    sentence before it always follows that, and lines under one heading or lead-in stay together.
    """
    ordered = sorted(chosen, key=story_order)
    if first is None:
        return tuple(with_context(ordered))
    runs: list[list[Candidate]] = []
    for each in ordered:
        if not (runs and (leans_on_previous(each.needs) or _continues(runs[-1], each))):
            runs.append([])
        runs[-1].append(each)
    timely = not first.date or first.date == ordered[0].date
    runs.sort(key=lambda run: (first not in run, not (timely and _together(run[0], first))))
    lines: list[Candidate] = []
    known: set[str] = set()
    while runs:
        run = next((run for run in runs if _is_clear(run, known)), min(runs, key=_start))
        runs.remove(run)
        lines += run
        known.update(*(each.gives for each in run))
    return tuple(with_context(lines))


def _continues(run: list[Candidate], candidate: Candidate) -> bool:
    shown = {(line.doc_id, line.sentence) for each in run for line in (each.line, *each.above)}
    return any((line.doc_id, line.sentence) in shown for line in candidate.above)


def _together(one: Candidate, other: Candidate) -> bool:
    return one.line.doc_id == other.line.doc_id


def _start(run: list[Candidate]) -> tuple[Any, ...]:
    return story_order(run[0])


def _is_clear(run: list[Candidate], known: set[str]) -> bool:
    return all(
        each.needs <= known.union(*(before.gives for before in run[:at]))
        for at, each in enumerate(run)
    )
