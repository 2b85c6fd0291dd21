"""Scores the sentences of each topic, and picks those that are worth parsing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import apache_beam as beam

from treepress.models.records import Reject
from treepress.models.summary.preselection import Topic
from treepress.models.summary.prose import MAX_CHARACTERS, MAX_WORDS, is_overlong
from treepress.models.summary.records import Article
from treepress.models.summary.settings import SummarySettings
from treepress.transforms.records import Segmented
from treepress.transforms.step import REJECTS, Step, Transform, tagged, timed

_PASSED_OVER = "passed_over"
_TOPICS = "topics"


class Preselection(NamedTuple):
    """`Pick` records, the other sentences as `Scored`, the name of each topic, and rejects."""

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


class TopicStep(Step):
    """A step on a topic's name and its group of records."""

    def origin(self, element: tuple[str, Any]) -> tuple[str, None, str]:
        return element[0], None, element[0]


class _Preselect(TopicStep):
    stage = "select"

    def __init__(self, settings: SummarySettings) -> None:
        self.settings = settings

    def apply(self, element: tuple[str, Iterable[Article]]) -> Iterator[Any]:
        name, articles = element
        topic = Topic(articles, self.settings)
        picks = topic.pick(articles)
        yield beam.pvalue.TaggedOutput(_TOPICS, name)
        yield from picks
        yield self._passed_over(topic, articles, {(pick.doc_id, pick.index) for pick in picks})

    def process(self, element: Any) -> Iterator[Any]:
        """Streams the sentences passed over, of which a large topic has too many to hold."""
        for result in super().process(element):
            yield from result if isinstance(result, Iterator) else [result]

    def _passed_over(
        self, topic: Topic, articles: Iterable[Article], picked: set[tuple[str, int]]
    ) -> Iterator[Any]:
        for article in articles:
            with timed(self.stage):
                scored = list(topic.score(article))
            for sentence in scored:
                if (sentence.doc_id, sentence.index) in picked:
                    continue
                yield beam.pvalue.TaggedOutput(_PASSED_OVER, sentence)
                if is_overlong(sentence.text):
                    reason = (
                        f"sentence {sentence.index}: it is too long for a summary, at over "
                        f"{MAX_WORDS} words or {MAX_CHARACTERS:,} characters; check its punctuation"
                    )
                    origin = sentence.topic, sentence.doc_id, sentence.source
                    yield tagged(Reject(*origin, self.stage, reason))
