"""Compresses pre-selected sentences into the lines that their summary may use."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import apache_beam as beam

from treepress.models.summary.candidates import propose
from treepress.models.summary.records import Candidate, Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.shortening import load_compressors
from treepress.transforms.records import Compressed, Parsed
from treepress.transforms.step import Outcome, Step, Transform, run_step


@dataclass(frozen=True)
class Proposed(Compressed):
    """A sentence, its compressions, and the candidates made of them and of itself."""

    candidates: tuple[Candidate, ...]


@dataclass
class ProposeLines(Transform):
    """Turns each `Parsed` whose sentence is a `Pick` into a `Proposed`."""

    settings: SummarySettings

    def expand(self, parsed: beam.PCollection) -> Outcome:
        return run_step(parsed, _Propose(self.settings))


class _Propose(Step):
    stage = "compress"

    def __init__(self, settings: SummarySettings) -> None:
        self.settings = settings

    def setup(self) -> None:
        load_compressors(self.settings)

    def apply(self, parsed: Parsed) -> Iterator[Proposed]:
        pick = cast(Pick, parsed.sentence)
        yield Proposed(pick, *propose(pick, parsed.parse, self.settings))
