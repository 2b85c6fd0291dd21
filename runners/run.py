"""The pipelines of one run: a job's own steps, between reading and writing."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import apache_beam as beam

from treepress.models.errors import TreepressError
from treepress.runners.commit import Transaction
from treepress.runners.engine import Engine
from treepress.runners.job import Job
from treepress.runners.manifest import figures, recipe
from treepress.runners.options import JobOptions
from treepress.runners.output import Result, find_result
from treepress.runners.progress import Progress, note
from treepress.runners.rejects import describe_rejects
from treepress.runners.update import Changes, find_changes
from treepress.transforms.parse_store import ParseStore
from treepress.transforms.parser.handle import ParserHandle
from treepress.transforms.parsing import Parsing
from treepress.transforms.read_documents import STAGE as READ_STAGE
from treepress.transforms.read_documents import ReadDocuments
from treepress.transforms.readers.parts import Part
from treepress.transforms.rows import Tables, document_row, tables
from treepress.transforms.shards import Shard, StoredShard
from treepress.transforms.storage import Location
from treepress.transforms.stored_rows import CarryRows, ReadStoredDocuments
from treepress.transforms.write_tables import WriteTables, written_shards


@dataclass
class Run:
    """Stages a job's tables, `afresh` or as an `update`, and then commits them."""

    job: Job
    options: JobOptions
    parts: Sequence[Part]
    parser: ParserHandle
    engine: Engine
    transaction: Transaction
    progress: Progress
    staged: dict[str, list[Shard]] = field(default_factory=dict)

    def afresh(self) -> None:
        def build(pipeline: Any) -> Tables:
            documents, read = self._read(pipeline)
            return _merged(read, documents | self.job.pipeline(self._parsing([])))

        self.progress.say(f"Running {self.job.name}")
        self._stage(build)

    def update(self, previous: Result, get_ready: Callable[[], None]) -> None:
        """Reads the input, then works on the topics that changed and carries the rest over."""
        self.progress.say("Looking for changes")
        self._stage(lambda pipeline: self._read(pipeline)[1])
        self._require("documents", "nothing usable was read")
        staging = self.transaction.staging
        changes = find_changes(previous, self._recipe(), self._files("documents"), staging)
        if changes.why_parse_again:
            note(changes.why_parse_again)
        if changes.redone:
            get_ready()
        self.progress.say(f"Redoing {changes.redone:,} of {changes.redone + changes.kept:,} topics")
        self._stage(lambda pipeline: self._apply(pipeline, changes))

    def commit(self) -> Result:
        """Replaces the result in the output folder, unless this run counts as failed."""
        self._require("documents", "nothing usable was read")
        if not self.job.may_be_empty:
            self._require(self.job.table, f"there are no {self.job.table} to write")
        if self.options.strict and self._rows("rejects"):
            raise TreepressError(f"--strict forbids rejects, so no result is kept. {self._why()}")
        manifest = self._recipe() | {"input": asdict(self.options.read)}
        manifest |= figures(self.staged, self.engine.counters)
        self.transaction.commit(manifest, self.staged)
        result = find_result(self.transaction.out)
        assert result
        return result

    def _read(self, pipeline: Any) -> tuple[Any, Tables]:
        documents, rejects = pipeline | ReadDocuments(self.parts, self.options.read)
        if self.job.regroup:
            documents = documents | self.job.regroup()
        return documents, tables(documents=documents | beam.Map(document_row), rejects=rejects)

    def _apply(self, pipeline: Any, changes: Changes) -> Tables:
        carried = {
            name: (pipeline | f"Carry {name}" >> CarryRows(shards, [READ_STAGE]),)
            for name, shards in changes.carried.items()
        }
        # Every input was read again, so the rejects of reading are this run's.
        shards = [StoredShard(file) for file in self._files("rejects")]
        read = tables(rejects=pipeline | "Carry new rejects" >> CarryRows(shards))
        if not changes.redone:
            return _merged(carried, read)
        documents = pipeline | ReadStoredDocuments(changes.documents)
        return _merged(carried, read, documents | self.job.pipeline(self._parsing(changes.parses)))

    def _parsing(self, stored: Sequence[StoredShard]) -> Parsing:
        digest = hashlib.sha256(self.parser.version.encode()).hexdigest()
        journal = self.transaction.journal(digest[:12])
        store = ParseStore(journal, (*stored, *map(StoredShard, journal.children())))
        lines = self.options.read.sentence_per_line
        return Parsing(self.parser, lines, store if self.options.output else None)

    def _stage(self, build: Callable[[Any], Tables]) -> None:
        staging = self.transaction.staging
        names: list[str] = []

        def write(pipeline: Any) -> None:
            built = build(pipeline)
            names.extend(built)
            built | WriteTables(staging)

        self.engine.run(write)
        self.staged |= {name: written_shards(staging, name) for name in names}

    def _recipe(self) -> dict[str, Any]:
        read = self.options.read
        settings = {**self.job.settings, "sentence_per_line": read.sentence_per_line}
        settings["each"] = read.each
        models = {**self.job.models, "parser": self.parser.version}
        return dict(json.loads(json.dumps(recipe(self.job.name, settings, models))))

    def _files(self, table: str) -> list[Location]:
        return [self.transaction.staging / shard.name for shard in self.staged[table]]

    def _rows(self, table: str) -> int:
        return sum(shard.rows for shard in self.staged[table])

    def _why(self) -> str:
        count = self._rows("rejects")
        return describe_rejects(self._files("rejects"), count) if count else ""

    def _require(self, table: str, complaint: str) -> None:
        if not self._rows(table):
            raise TreepressError(f"{complaint}. {self._why()}".strip())


def _merged(*some: Tables) -> Tables:
    merged: Tables = {}
    for part in some:
        for name, collections in part.items():
            merged[name] = (*merged.get(name, ()), *collections)
    return merged
