"""Finds the post-modifiers of nouns in parsed sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import apache_beam as beam

from treepress.models.clauses.detector import find_clauses
from treepress.transforms.records import Found, Parsed
from treepress.transforms.step import Outcome, Step, Transform, run_step


@dataclass
class FindClauses(Transform):
    """Turns each `Parsed` into a `Found`. `model` is a file from `treepress train clauses`."""

    model: bytes | None = field(default=None, repr=False)

    def expand(self, parsed: beam.PCollection) -> Outcome:
        return run_step(parsed, _Find(self.model))


class _Find(Step):
    stage = "clauses"

    def __init__(self, model: bytes | None) -> None:
        self.model = model

    def apply(self, parsed: Parsed) -> Iterator[Found]:
        yield Found(parsed.sentence, tuple(find_clauses(parsed.parse, self.model)))
