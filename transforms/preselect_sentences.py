"""Scores the sentences of each topic, and picks those that are worth parsing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import apache_beam as beam

from treepress.models.records import Article
from treepress.models.summary.settings import SummarySettings
from treepress.transforms.records import Segmented
from treepress.transforms.step import REJECTS, Step, Transform, timed
from treepress.transforms.work.summarize import Heading, PassedOver, Preselect

_PASSED_OVER = "passed_over"
_TOPICS = "topics"


class Preselection(NamedTuple):
    """`Pick` records, the other sentences as `Scored`, each `Heading`, and rejects."""

    output: beam.PCollection
    passed_over: beam.PCollection
    topics: beam.PCollection
    rejects: beam.PCollection


@dataclass
class PreselectSentences(Transform):
    """Groups `Segmented` documents by topic, weighs its concepts, and ranks its sentences."""

    settings: SummarySettings

    def expand(self, segmented: beam.PCollection) -> Preselection:
        step = beam.ParDo(_Preselect(self.settings))
        outputs = (
            segmented
            | "KeyByTopic" >> beam.Map(_by_topic)
            | beam.GroupByKey()
            | "Preselect" >> step.with_outputs(_PASSED_OVER, _TOPICS, REJECTS, main="output")
        )
        return Preselection(
            outputs.output, outputs[_PASSED_OVER], outputs[_TOPICS], outputs[REJECTS]
        )


def _by_topic(segmented: Segmented) -> tuple[str, Any]:
    return segmented.document.topic, Article(segmented.document, segmented.sentences)


class _Preselect(Preselect, Step):
    def process(self, element: Any) -> Iterator[Any]:
        for result in super().process(element):
            if isinstance(result, Heading):
                yield beam.pvalue.TaggedOutput(_TOPICS, result)
            elif isinstance(result, PassedOver):
                yield from self._streamed(result)
            else:
                yield result

    def _streamed(self, passed_over: PassedOver) -> Iterator[Any]:
        while True:
            with timed(self.stage):
                sentences = next(passed_over.by_article, None)
            if sentences is None:
                return
            yield from (beam.pvalue.TaggedOutput(_PASSED_OVER, each) for each in sentences)
