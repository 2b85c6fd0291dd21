"""Gives documents that have no topics their stories as topics."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import apache_beam as beam

from treepress.models.records import Document
from treepress.models.stories.settings import STORY_SIMILARITY
from treepress.transforms.step import Transform


@dataclass
class ClusterDocuments(Transform):
    """Replaces the topic of each `Document`. One worker sees them all."""

    similarity: float = STORY_SIMILARITY

    def expand(self, documents: beam.PCollection) -> beam.PCollection:
        return (
            documents
            | "Gather" >> beam.Map(_together)
            | beam.GroupByKey()
            | "Cluster" >> beam.FlatMap(_cluster, self.similarity)
        )


def _together(document: Document) -> tuple[str, Any]:
    return "", document


def _cluster(group: tuple[str, Iterable[Document]], similarity: float) -> list[Any]:
    # scikit-learn takes seconds to import, and only this worker needs it.
    from treepress.models.stories.grouping import find_stories

    return find_stories(group[1], similarity)
