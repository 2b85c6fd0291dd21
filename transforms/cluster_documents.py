"""Gives documents that have no topics their stories as topics."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import apache_beam as beam

from treepress.models.stories.grouping import Step, group_into_stories
from treepress.models.stories.settings import StorySettings
from treepress.transforms.step import Transform, charge

STAGE = "cluster"


@dataclass
class ClusterDocuments(Transform):
    """Replaces the topic of each `Document`."""

    settings: StorySettings = field(default_factory=StorySettings)

    def expand(self, documents: beam.PCollection) -> beam.PCollection:
        return group_into_stories(_OnBeam(), documents, self.settings)


class _OnBeam:
    def each(self, label: str, items: beam.PCollection, step: Step) -> beam.PCollection:
        return items | label >> beam.ParDo(_Timed(step, grouped=False))

    def gather(self, label: str, pairs: Sequence[beam.PCollection], step: Step) -> beam.PCollection:
        every = pairs | f"Flatten{label}" >> beam.Flatten() if pairs[1:] else pairs[0]
        groups = every | f"Group{label}" >> beam.GroupByKey()
        return groups | label >> beam.ParDo(_Timed(step, grouped=True))


class _Timed(beam.DoFn):  # type: ignore[misc]
    """Charges once a bundle, since a counter costs more than most of these steps do."""

    def __init__(self, step: Step, grouped: bool) -> None:
        self.step, self.grouped = step, grouped

    def start_bundle(self) -> None:
        self._seconds = 0.0

    def process(self, element: Any) -> Iterator[Any]:
        began = time.thread_time()
        for result in self.step(*element) if self.grouped else self.step(element):
            self._seconds += time.thread_time() - began
            yield result
            began = time.thread_time()
        self._seconds += time.thread_time() - began

    def finish_bundle(self) -> None:
        charge(STAGE, self._seconds)
