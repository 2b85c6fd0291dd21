"""Reads the input into documents."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import apache_beam as beam

from treepress.models.errors import TreepressError
from treepress.models.records import Document, Reject
from treepress.transforms.credentials import without_secrets
from treepress.transforms.readers.duplicates import duplicate_key, resolve_duplicates
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.step import FINISHED, Outcome, Transform, run_step, tagged, timed
from treepress.transforms.storage import Location

STAGE = "read"
# The stages of the rejects that readers make.
STAGES = (STAGE, "date")
_PARTS_IN_PIPELINE, _PARTS_A_LIST = 100, 10_000
_EXTRA, _EXTRA_MODULES = "treepress[documents]", ("pdfminer", "docx")


class ReadDocuments(Transform):
    """Gives a `Document` for each text in `inputs`: paths, globs or URLs, or their listed parts.

    No two documents of a topic share an id. Workers do the reading, a part of a file each.
    """

    def __init__(
        self,
        inputs: Sequence[str] | Sequence[Part],
        options: ReadOptions | None = None,
        staging: Location | None = None,
    ) -> None:
        super().__init__()
        # Beam would copy an attribute named `inputs` into the pipeline's definition.
        self._given = [inputs] if isinstance(inputs, str) else inputs
        self.options, self.staging = options or ReadOptions(), staging

    def expand(self, pipeline: Any) -> Outcome:
        parts = [part for part in self._given if isinstance(part, Part)]
        if urls := [url for url in self._given if isinstance(url, str)]:
            parts += list_parts(urls, self.options)
        read = pipeline | ReadParts(parts, self.options, self.staging)
        unique = read.output | SettleIds(self.options)
        return Outcome(unique.output, [read.rejects, unique.rejects] | beam.Flatten())


@dataclass
class ReadParts(Transform):
    """Gives the documents in `parts`, of which two may yet share an id.

    A runner sends the pipeline to every worker, so a long list of parts goes by way of `staging`.
    """

    parts: Sequence[Part]
    options: ReadOptions
    staging: Location | None = None

    def expand(self, pipeline: Any) -> Outcome:
        if self.staging and len(self.parts) > _PARTS_IN_PIPELINE:
            # No secret is written to OUT, where a killed run would leave it.
            held = {p for p in self.parts if p.data is not None or without_secrets(p.url) != p.url}
            lists = _write_lists([p for p in self.parts if p not in held], self.staging)
            given = [*(p for p in self.parts if p in held), *lists]
            listed = pipeline | beam.Create(given).with_output_types(Any)
            parts = listed | beam.FlatMap(_parts_in) | beam.Reshuffle()
        else:
            parts = pipeline | beam.Create(self.parts)
        return run_step(parts, _Read(self.options, all(map(find_spec, _EXTRA_MODULES))))


def _write_lists(parts: Sequence[Part], staging: Location) -> Iterator[Location]:
    for start in range(0, len(parts), _PARTS_A_LIST):
        file = staging / f"parts-{start}.json"
        file.write(json.dumps([vars(p) for p in parts[start : start + _PARTS_A_LIST]]).encode())
        yield file


def _parts_in(listed: Any) -> list[Any]:
    if isinstance(listed, Part):
        return [listed]
    try:
        return [Part(**fields) for fields in json.loads(listed.read())]
    except FileNotFoundError:
        raise TreepressError(
            f"a worker cannot see {listed.top}; "
            "on a cluster, give -o a folder or URL that every machine shares"
        ) from None


class _Read(beam.DoFn):  # type: ignore[misc]
    """Streams a part's documents, since a compressed file is one part whatever its size."""

    def __init__(self, options: ReadOptions, driver_has_extra: bool) -> None:
        self.options, self.driver_has_extra = options, driver_has_extra

    def process(self, part: Part) -> Iterator[Any]:
        results = iter(read_part(part, self.options))
        while True:
            with timed(STAGE):
                result = next(results, None)
            if result is None:
                return
            if self.driver_has_extra and isinstance(result, Reject) and _EXTRA in result.reason:
                raise TreepressError(
                    f"a worker lacks the libraries to read {part.source}; "
                    f"install {_EXTRA} on every machine"
                )
            FINISHED[STAGE] += 1
            yield tagged(result)


@dataclass
class SettleIds(Transform):
    """Rejects all but one of the documents that share an id, and carries out `--each`."""

    options: ReadOptions

    def expand(self, documents: beam.PCollection) -> Outcome:
        groups = documents | beam.Map(_keyed, self.options) | beam.GroupByKey()
        return run_step(groups, _RejectDuplicates(self.options))


def _keyed(document: Document, options: ReadOptions) -> tuple[str, Any]:
    return duplicate_key(document, options), document


class _RejectDuplicates(beam.DoFn):  # type: ignore[misc]
    def __init__(self, options: ReadOptions) -> None:
        self.options = options

    def process(self, group: tuple[str, Iterable[Any]]) -> Iterator[Any]:
        yield from map(tagged, resolve_duplicates(list(group[1]), self.options))
