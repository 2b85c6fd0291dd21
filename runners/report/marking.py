"""Cuts a sentence into the runs that a page draws differently."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from treepress.transforms.tables import Row

CONTEXT_CHARACTERS = 220


class Run(NamedTuple):
    """`mark` is empty for ordinary text, `cut`, or the kind of a clause."""

    text: str
    mark: str


def deletions(text: str, start: int, end: int, kept: Sequence[Row]) -> list[Run]:
    """`text[start:end]` with the words outside `kept` marked `cut`."""
    runs = []
    # A speaker's name may stand well before the sentence.
    inside = sorted((span for span in kept if span["end"] > start), key=lambda span: span["start"])
    for span in [*inside, {"start": end, "end": end}]:
        gap = text[start : max(start, span["start"])]
        # A comma or a full stop may stand in the result without being among the spans.
        if re.search(r"[^\s.,;:!?\"'“”‘’]", gap):
            words = gap.strip()
            before, _, after = gap.partition(words)
            runs += [Run(before, ""), Run(words, "cut"), Run(after, "")]
        else:
            runs.append(Run(gap, ""))
        runs.append(Run(text[max(start, span["start"]) : span["end"]], ""))
        start = max(start, span["end"])
    return [run for run in runs if run.text]


def clause_runs(text: str, start: int, end: int, clauses: Sequence[Row]) -> list[Run]:
    """`text[start:end]` with each character marked by the innermost clause that holds it."""
    marks = [""] * (end - start)
    for clause in sorted(clauses, key=lambda clause: clause["start"] - clause["end"]):
        for position in range(max(start, clause["start"]), min(end, clause["end"])):
            marks[position - start] = clause["kind"]
    pairs = zip(text[start:end], marks, strict=True)
    return [
        Run("".join(character for character, _ in group), mark)
        for mark, group in groupby(pairs, lambda pair: pair[1])
    ]


def context(text: str, start: int, end: int) -> tuple[str, str]:
    """Some whole words on each side of `text[start:end]`."""
    before = text[max(0, start - CONTEXT_CHARACTERS) : start]
    after = text[end : end + CONTEXT_CHARACTERS]
    if start > CONTEXT_CHARACTERS:
        before = "…\xa0" + re.sub(r"^\S*\s+", "", before)
    if end + CONTEXT_CHARACTERS < len(text):
        after = re.sub(r"\s+\S*$", "", after) + "\xa0…"
    return before, after
