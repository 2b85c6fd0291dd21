"""Splits parsed sentences into simple ones."""

from dataclasses import dataclass, field

import apache_beam as beam

from treepress.transforms.records import Simplified
from treepress.transforms.rows import place, spans
from treepress.transforms.step import Outcome, Step, Transform, run_step
from treepress.transforms.tables import Row
from treepress.transforms.work.simplify import Simplify


@dataclass
class SimplifySentences(Transform):
    """Turns each `Parsed` into a `Simplified`. `model` and `split` are those of `simplify`."""

    model: bytes | None = field(default=None, repr=False)
    split: str = "all"

    def expand(self, parsed: beam.PCollection) -> Outcome:
        return run_step(parsed, _Simplify(self.model, self.split))


def simplification_row(record: Simplified) -> Row:
    """A row of `simplifications`, with offsets into the document."""
    return {
        **place(record.sentence),
        "texts": list(record.simplification.texts),
        "kept": [spans(kept, record.sentence.start) for kept in record.simplification.kept],
    }


class _Simplify(Simplify, Step):
    pass
