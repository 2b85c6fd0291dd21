"""The pipelines of one run: a job's own steps, between reading and writing."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import apache_beam as beam

from treepress.models.errors import TreepressError
from treepress.runners.engines.engine import Engine
from treepress.runners.job.description import Job
from treepress.runners.job.options import JobOptions
from treepress.runners.job.rejects import describe_rejects, refuse_blind_workers
from treepress.runners.output.commit import Transaction
from treepress.runners.output.manifest import figures, recipe
from treepress.runners.output.result import Result
from treepress.runners.output.spares import restore
from treepress.runners.progress import Progress, note
from treepress.runners.update.changes import Changes, find_changes
from treepress.runners.update.entries import Reading
from treepress.runners.update.previous import Previous, is_relative
from treepress.runners.update.tonight import Tonight, settle_documents
from treepress.runners.update.unread import describe_unread
from treepress.transforms.parse_store import ParseStore
from treepress.transforms.parser.handle import ParserHandle
from treepress.transforms.parsing import Parsing
from treepress.transforms.read_documents import STAGES, ReadDocuments, ReadParts, SettleIds
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.rows import Tables, document_row, tables
from treepress.transforms.shards import Shard, StoredShard
from treepress.transforms.storage import Location
from treepress.transforms.stored_rows import (
    CarryRows,
    CheckShards,
    ReadStoredDocuments,
    damaged_shards,
)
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
    tonight: Tonight = field(default_factory=Tonight)

    def afresh(self) -> None:
        def build(pipeline: Any) -> Tables:
            reader = ReadDocuments(self.parts, self.options.read, self.transaction.staging)
            documents, rejects = pipeline | reader
            documents = self._regroup(documents)
            made = documents | self.job.pipeline(self._parsing([]))
            return _merged(_rows_of(documents, rejects), made)

        self.progress.say(f"Running {self.job.name}")
        self._stage(build)
        refuse_blind_workers(self._files("rejects"), self.parts)

    def update(self, previous: Previous, get_ready: Callable[[], None]) -> None:
        """Reads the input, then works on the topics that changed and carries the rest over."""
        self.progress.say("Looking for changes")
        staging = self.transaction.staging
        previous = self._read_and_check(previous)
        refuse_blind_workers(self._files("rejects"), self.parts)
        self._require("documents", "nothing usable was read")
        read = self._files("documents"), self._files("rejects")
        self.tonight = settle_documents(
            previous,
            Reading(self.options.inputs, self.parts, *read, self._regroups),
            staging,
            allow_removals=self.options.allow_removals,
            since_last=self.job.since_last,
            same_clustering=bool(self.job.regroup) and previous.has_recipe(self._recipe()),
        )
        if self.tonight.choices is not None:
            self._stage(self._settle_topics)
        changes = find_changes(previous, self._recipe(), self._files("documents"), staging)
        for line in changes.notes:
            note(line)
        if changes.redone:
            get_ready()
        self.progress.say(f"Redoing {changes.redone:,} of {changes.redone + changes.kept:,} topics")
        self._stage(lambda pipeline: self._apply(pipeline, changes))
        # A file that came out as it was need not replace itself.
        same = {(shard.table, shard.digest): shard for shard in previous.shards.values()}
        for table, shards in self.staged.items():
            self.staged[table] = [same.pop((table, s.digest), s) for s in shards]

    def commit(self) -> Result:
        """Replaces the result in the output folder, unless this run counts as failed."""
        self._require("documents", "nothing usable was read")
        if not self.job.may_be_empty:
            self._require(self.job.table, f"there are no {self.job.table} to write")
        if self.options.strict and self._rows("rejects"):
            raise TreepressError(f"--strict forbids rejects, so no result is kept. {self._why()}")
        if self.options.strict and self.tonight.unread:
            why = describe_unread(self.tonight.unread)
            raise TreepressError(f"--strict forbids unread sources, so OUT is as it was. {why}")
        manifest = self._recipe() | {"input": asdict(self.options.read)}
        manifest |= {"regrouped": self._regroups, "unread": self.tonight.unread}
        own = [canonical(".")] if any(is_relative(part.source) for part in self.parts) else []
        manifest["working_folders"] = list(dict.fromkeys([*own, *self.tonight.folders]))
        manifest |= figures(self.staged, self.engine.counters)
        manifest = self.transaction.commit(manifest, self.staged, spare=self.job.since_last)
        return Result(self.transaction.out, manifest)

    @property
    def _regroups(self) -> bool:
        return self.options.read.each or self.job.regroup is not None

    def _regroup(self, documents: Any) -> Any:
        return documents | self.job.regroup() if self.job.regroup else documents

    def _read_and_check(self, previous: Previous) -> Previous:
        """Stages the documents under the readers' topics, and gives what is sound of `previous`."""
        staging, options = self.transaction.staging, self.options.read
        files = [file for some in previous.files.values() for file in some]
        digests = {file: shard.digest for file, shard in previous.shards.items()}

        def build(pipeline: Any) -> Tables:
            pipeline | CheckShards([(file, digests.get(file)) for file in files], staging)
            # Under --each an id decides the topic, so ids wait for the documents that are kept.
            reader = ReadParts if options.each else ReadDocuments
            return _rows_of(*pipeline | reader(self.parts, options, staging))

        self._stage(build)
        damaged = damaged_shards(files, staging)
        mended = {file for file in damaged if restore(file, digests.get(file))}
        for file in sorted(mended, key=str):
            note(f"{file.relative} was damaged or missing, and is restored from its spare.")
        return previous.without(damaged - mended)

    def _settle_topics(self, pipeline: Any) -> Tables:
        documents = pipeline | ReadStoredDocuments((), self.tonight.choices or ())
        rejects = [pipeline | CarryRows(self._staged("rejects"))]
        if self.options.read.each:
            documents, duplicates = documents | SettleIds(self.options.read)
            rejects.append(duplicates)
        return _rows_of(documents if self.tonight.in_stories else self._regroup(documents), rejects)

    def _apply(self, pipeline: Any, changes: Changes) -> Tables:
        carried = {
            name: (pipeline | f"Carry {name}" >> CarryRows(shards, STAGES),)
            for name, shards in changes.carried.items()
        }
        # Every input was read again, so the rejects of reading are this run's.
        read = tables(rejects=pipeline | "New rejects" >> CarryRows(self._staged("rejects")))
        if changes.fresh:
            read |= tables(documents=pipeline | "New documents" >> CarryRows(changes.fresh))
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
        return [shard.file(self.transaction.staging) for shard in self.staged[table]]

    def _staged(self, table: str) -> list[StoredShard]:
        return [StoredShard(file) for file in self._files(table)]

    def _rows(self, table: str) -> int:
        return sum(shard.rows for shard in self.staged[table])

    def _why(self) -> str:
        count = self._rows("rejects")
        return describe_rejects(self._files("rejects"), count) if count else ""

    def _require(self, table: str, complaint: str) -> None:
        if not self._rows(table):
            raise TreepressError(f"{complaint}. {self._why()}".strip())


def _rows_of(documents: Any, rejects: Any) -> Tables:
    return tables(documents=documents | beam.Map(document_row), rejects=rejects)


def _merged(*some: Tables) -> Tables:
    merged: Tables = {}
    for part in some:
        for name, collections in part.items():
            merged[name] = (*merged.get(name, ()), *collections)
    return merged
