"""Puts the chosen lines in reading order."""

import datetime
import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from treepress.models.sorting import natural_key
from treepress.models.summary.records import Candidate, Line

_CENTRAL_ENOUGH = 0.6


def story_order(candidate: Candidate) -> tuple[Any, ...]:
    """By date, undated documents last, then by document and place in it."""
    doc_id, sentence = candidate.source
    return candidate.date or datetime.date.max, natural_key(doc_id), doc_id, sentence


def order_lines(chosen: Sequence[Candidate]) -> tuple[Line, ...]:
    """The earliest lead that is central to the topic, then the rest in story order."""
    ordered = sorted(chosen, key=story_order)
    openings = [opening for lead in ordered if (opening := _opening(lead, ordered))]
    if openings:
        enough = _CENTRAL_ENOUGH * max(_weight(each[0]) for each in openings)
        first = next(each for each in openings if _weight(each[0]) >= enough)
        ordered.sort(key=lambda each: each not in first)
    return tuple(each.line for each in ordered)


def _opening(lead: Candidate, ordered: list[Candidate]) -> list[Candidate]:
    """The lines that go to the front with `lead`, or none if its story would lose its start.

    In story order every need is met. Dates allowing, a lead brings its whole document along.
    """
    if not lead.can_open:
        return []
    story = [each for each in ordered if each.line.doc_id == lead.line.doc_id]
    given = accumulate((each.gives for each in story), frozenset.union, initial=frozenset[str]())
    whole = all(each.needs <= known for each, known in zip(story, given, strict=False))
    if whole and lead is story[0] and lead.date == ordered[0].date:
        return story
    leaned_on = any(each.needs for each in story)
    return [lead] if lead is ordered[0] or not leaned_on else []


def _weight(candidate: Candidate) -> float:
    return math.fsum(candidate.concepts.values())
