"""Compresses pre-selected sentences into the lines that their summary may use."""

from dataclasses import dataclass

import apache_beam as beam

from treepress.models.summary.settings import SummarySettings
from treepress.transforms.step import Outcome, Step, Transform, run_step
from treepress.transforms.work.summarize import Propose


@dataclass
class ProposeLines(Transform):
    """Turns each `Parsed` whose sentence is a `Pick` into a `Proposed`."""

    settings: SummarySettings

    def expand(self, parsed: beam.PCollection) -> Outcome:
        return run_step(parsed, _Propose(self.settings))


class _Propose(Propose, Step):
    pass
