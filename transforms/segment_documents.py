"""Splits documents into sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import apache_beam as beam

from treepress.transforms.parsing import Parsing
from treepress.transforms.records import Segmented
from treepress.transforms.step import Outcome, Step, Transform, run_step
from treepress.transforms.work.segment import Segment


@dataclass
class SegmentDocuments(Transform):
    """Turns each `Document` into a `Segmented`."""

    parsing: Parsing

    def expand(self, documents: beam.PCollection) -> Outcome:
        return run_step(documents, _Segment(self.parsing.sentence_per_line))


def sentences_of(segmented: Segmented) -> Iterable[Any]:
    """A document's sentences, for `beam.FlatMap`."""
    return segmented.sentences


class _Segment(Segment, Step):
    pass
