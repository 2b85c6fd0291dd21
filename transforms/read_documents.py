"""Reads the input into documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import apache_beam as beam

from treepress.models.records import Document
from treepress.transforms.readers.duplicates import duplicate_key, resolve_duplicates
from treepress.transforms.readers.listing import list_parts
from treepress.transforms.readers.options import ReadOptions
from treepress.transforms.readers.parts import Part
from treepress.transforms.readers.reading import read_part
from treepress.transforms.step import FINISHED, Outcome, Transform, run_step, tagged, timed

STAGE = "read"


@dataclass
class ReadDocuments(Transform):
    """Gives a `Document` for each text in `inputs`: paths, globs or URLs, or their listed parts.

    No two documents of a topic share an id. Workers do the reading, a part of a file each.
    """

    inputs: Sequence[str] | Sequence[Part]
    options: ReadOptions = field(default_factory=ReadOptions)

    def expand(self, pipeline: Any) -> Outcome:
        inputs = [self.inputs] if isinstance(self.inputs, str) else self.inputs
        parts = [part for part in inputs if isinstance(part, Part)]
        if urls := [url for url in inputs if isinstance(url, str)]:
            parts += list_parts(urls, self.options)
        read = run_step(pipeline | beam.Create(parts), _Read(self.options))
        groups = read.output | beam.Map(_keyed, self.options) | beam.GroupByKey()
        unique = run_step(groups, _RejectDuplicates(self.options))
        return Outcome(unique.output, [read.rejects, unique.rejects] | beam.Flatten())


class _Read(beam.DoFn):  # type: ignore[misc]
    """Streams a part's documents, since a compressed file is one part whatever its size."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options

    def process(self, part: Part) -> Iterator[Any]:
        results = iter(read_part(part, self.options))
        while True:
            with timed(STAGE):
                result = next(results, None)
            if result is None:
                return
            FINISHED[STAGE] += 1
            yield tagged(result)


def _keyed(document: Document, options: ReadOptions) -> tuple[str, Any]:
    return duplicate_key(document, options), document


class _RejectDuplicates(beam.DoFn):  # type: ignore[misc]
    def __init__(self, options: ReadOptions) -> None:
        self.options = options

    def process(self, group: tuple[str, Iterable[Any]]) -> Iterator[Any]:
        yield from map(tagged, resolve_duplicates(list(group[1]), self.options))
