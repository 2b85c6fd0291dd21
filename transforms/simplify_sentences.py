"""Splits parsed sentences into simple ones."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import apache_beam as beam

from treepress.models.clauses.records import Simplification
from treepress.models.clauses.simplifier import simplify
from treepress.models.records import Sentence
from treepress.transforms.records import Parsed
from treepress.transforms.rows import place, spans
from treepress.transforms.step import Outcome, Step, Transform, run_step
from treepress.transforms.tables import Row


@dataclass(frozen=True)
class Simplified:
    """A sentence and the sentences that replace it."""

    sentence: Sentence
    simplification: Simplification


@dataclass
class SimplifySentences(Transform):
    """Turns each `Parsed` into a `Simplified`. `model` is a file from `treepress train clauses`."""

    model: bytes | None = field(default=None, repr=False)

    def expand(self, parsed: beam.PCollection) -> Outcome:
        return run_step(parsed, _Simplify(self.model))


def simplification_row(record: Simplified) -> Row:
    """A row of `simplifications`, with offsets into the document."""
    return {
        **place(record.sentence),
        "texts": list(record.simplification.texts),
        "kept": [spans(kept, record.sentence.start) for kept in record.simplification.kept],
    }


class _Simplify(Step):
    stage = "clauses"

    def __init__(self, model: bytes | None) -> None:
        self.model = model

    def apply(self, parsed: Parsed) -> Iterator[Simplified]:
        yield Simplified(parsed.sentence, simplify(parsed.parse, self.model))
