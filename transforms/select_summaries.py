"""Chooses and orders each topic's summary."""

from dataclasses import dataclass
from typing import Any

import apache_beam as beam

from treepress.models.summary.records import Summary
from treepress.models.summary.settings import SummarySettings
from treepress.transforms.records import Proposed
from treepress.transforms.rows import spans
from treepress.transforms.step import Outcome, Step, Transform, run_step
from treepress.transforms.tables import Row
from treepress.transforms.work.summarize import Heading, Select


@dataclass
class SelectSummaries(Transform):
    """Turns `Heading` and `Proposed` records into a `Summary` or a reject for each topic."""

    settings: SummarySettings

    def expand(self, inputs: tuple[beam.PCollection, beam.PCollection]) -> Outcome:
        topics, proposed = inputs
        # A topic with nothing on offer must still come through, to get its reject.
        keyed = [
            topics | "KeyTopics" >> beam.Map(_heading),
            proposed | "KeyCandidates" >> beam.Map(_candidates),
        ]
        return run_step(keyed | beam.Flatten() | beam.GroupByKey(), _Select(self.settings))


def _heading(heading: Heading) -> tuple[str, Any]:
    return heading.topic, heading


def _candidates(proposed: Proposed) -> tuple[str, Any]:
    return proposed.sentence.topic, proposed.candidates


class _Select(Select, Step):
    pass


def summary_row(summary: Summary) -> Row:
    """A summary as a row of `summaries`."""
    return {
        "topic": summary.topic,
        "summary": summary.text,
        "words": summary.words,
        "optimal": summary.optimal,
        "lines": [{**vars(line), "kept": spans(line.kept, 0)} for line in summary.lines],
        "title": summary.title,
        "shortfall": summary.shortfall,
    }
