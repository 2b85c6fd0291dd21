"""Chooses and orders each topic's summary."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import apache_beam as beam

from treepress.models.summary.records import Candidate, Summary
from treepress.models.summary.selection import select_summary
from treepress.models.summary.settings import SummarySettings
from treepress.transforms.preselect_sentences import TopicStep
from treepress.transforms.propose_lines import Proposed
from treepress.transforms.rows import spans
from treepress.transforms.step import Outcome, Transform, run_step
from treepress.transforms.tables import Row


@dataclass
class SelectSummaries(Transform):
    """Turns topic names and `Proposed` records into a `Summary` or a reject for each topic."""

    settings: SummarySettings

    def expand(self, inputs: tuple[beam.PCollection, beam.PCollection]) -> Outcome:
        topics, proposed = inputs
        # A topic with nothing on offer must still come through, to get its reject.
        keyed = [
            topics | "KeyTopics" >> beam.Map(_no_candidates),
            proposed | "KeyCandidates" >> beam.Map(_candidates),
        ]
        return run_step(keyed | beam.Flatten() | beam.GroupByKey(), _Select(self.settings))


def _no_candidates(topic: str) -> tuple[str, Any]:
    return topic, ()


def _candidates(proposed: Proposed) -> tuple[str, Any]:
    return proposed.sentence.topic, proposed.candidates


class _Select(TopicStep):
    stage = "select"

    def __init__(self, settings: SummarySettings) -> None:
        self.settings = settings

    def apply(self, element: tuple[str, Iterable[tuple[Candidate, ...]]]) -> Iterator[Summary]:
        topic, groups = element
        yield select_summary(topic, (each for group in groups for each in group), self.settings)


def summary_row(summary: Summary) -> Row:
    """A summary as a row of `summaries`."""
    return {
        "topic": summary.topic,
        "summary": summary.text,
        "words": summary.words,
        "optimal": summary.optimal,
        "lines": [{**vars(line), "kept": spans(line.kept, 0)} for line in summary.lines],
    }
