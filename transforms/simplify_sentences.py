"""Splits parsed sentences into simple ones."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import apache_beam as beam

from treepress.models.clauses.records import Simplification
from treepress.models.clauses.simplifier import check_split, simplify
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
    """Turns each `Parsed` into a `Simplified`. `model` and `split` are those of `simplify`."""

    model: bytes | None = field(default=None, repr=False)
    split: str = "all"

    def expand(self, parsed: beam.PCollection) -> Outcome:
        check_split(self.split)
        return run_step(parsed, _Simplify(self.model, self.split))


def simplification_row(record: Simplified) -> Row:
    """A row of `simplifications`, with offsets into the document."""
    return {
        **place(record.sentence),
        "texts": list(record.simplification.texts),
        "kept": [spans(kept, record.sentence.start) for kept in record.simplification.kept],
    }


class _Simplify(Step):
    stage = "clauses"

    def __init__(self, model: bytes | None, split: str) -> None:
        self.model, self.split = model, split

    def apply(self, parsed: Parsed) -> Iterator[Simplified]:
        yield Simplified(parsed.sentence, simplify(parsed.parse, self.model, self.split))
