"""Puts the chosen lines in reading order."""

import datetime
import math
from collections.abc import Sequence
from typing import Any

from treepress.models.sorting import natural_key
from treepress.models.summary.context import after
from treepress.models.summary.records import Candidate, Line

_CENTRAL_ENOUGH = 0.6


def story_order(candidate: Candidate) -> tuple[Any, ...]:
    """By date, undated documents last, then by document and place in it."""
    doc_id, sentence = candidate.source
    return candidate.date or datetime.date.max, natural_key(doc_id), doc_id, sentence


def order_lines(chosen: Sequence[Candidate]) -> tuple[Line, ...]:
    """The earliest lead that is central to the topic, then the rest in story order.

    Each line's needs are met by lines before it in story order. Moving forward a line that needs
    nothing keeps that so, unless the next line leans on it.
    """
    ordered = sorted(chosen, key=story_order)
    needs = {need.removeprefix("person-") for each in ordered for need in each.needs}
    leads = [
        each
        for each in ordered
        if each.can_open and (each is ordered[0] or after(*each.source) not in needs)
    ]
    if leads:
        enough = _CENTRAL_ENOUGH * max(map(_weight, leads))
        opening = next(each for each in leads if _weight(each) >= enough)
        ordered.sort(key=lambda each: each is not opening)
    return tuple(each.line for each in ordered)


def _weight(candidate: Candidate) -> float:
    return math.fsum(candidate.concepts.values())
