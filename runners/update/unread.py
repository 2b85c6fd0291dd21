"""Finds the last result's documents that this run could not read, and that were not deleted."""

import hashlib
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from treepress.runners.cli.options import JobOptions
from treepress.runners.update.previous import Previous
from treepress.transforms.readers.sources.absent import Absences, Fault
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.options import TABLE_FORMATS
from treepress.transforms.readers.sources.parts import Part, split_suffixes
from treepress.transforms.shards import each_row, read_shard, write_shard
from treepress.transforms.storage import Location
from treepress.transforms.tables import Row

_KEY = ["topic", "doc_id", "source"]
# The id of a row that has none of its own, or that is too broken to show it.
_BY_POSITION = re.compile(r"(.*)[#@]\d+")
_SHOWN = 20
# An INPUT may be spelt another way than last time.
_canonical = lru_cache(maxsize=1024)(canonical)


@dataclass(frozen=True)
class Unread:
    """`choices` pairs a stored file with one that names its rows to keep. `faults` says why.

    The sources of those rows may count from the working `folders` of earlier runs.
    """

    choices: list[tuple[Location, Location]]
    faults: list[dict[str, Any]]
    folders: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    """What this run listed, and the files of what it read, under the readers' own topics."""

    parts: Sequence[Part]
    documents: Sequence[Location]
    rejects: Sequence[Location]
    regrouped: bool


class _Stored(NamedTuple):
    file: Location
    row: int
    topic: str
    doc_id: str
    source: str


def find_unread(
    previous: Previous, reading: Reading, options: JobOptions, staging: Location
) -> Unread:
    """The stored documents to use as if they had been read."""
    faults = _Faults(previous, reading, options)
    suspects = [
        _Stored(file, number, row["topic"], row["doc_id"], source)
        for file in previous.files.get("documents", ())
        for number, row in enumerate(each_row(read_shard(file, _KEY)))
        if faults.of(source := faults.locate(row["source"]), row["doc_id"])
    ]
    regrouped = previous.regrouped(reading.regrouped)
    chosen: defaultdict[Location, list[Row]] = defaultdict(list)
    counts: Counter[Fault] = Counter()
    for stored, topic, doc_id in _not_read(suspects, previous, reading, regrouped):
        known = None if regrouped or options.read.each else topic
        if fault := faults.of(stored.source, stored.doc_id, known):
            chosen[stored.file].append({"row": stored.row, "topic": topic, "doc_id": doc_id})
            counts[fault] += 1
    return Unread(
        [
            (file, staging / write_shard(staging, "choice", pa.Table.from_pylist(rows)).name)
            for file, rows in chosen.items()
        ],
        [{**fault._asdict(), "documents": count} for fault, count in sorted(counts.items())],
        previous.working_folders() if chosen else [],
    )


def working_folders(parts: Sequence[Part], unread: Unread) -> list[str]:
    """The folders that a result's relative sources count from, for a run that starts elsewhere."""
    own = [canonical(".")] if any(_is_relative(part.source) for part in parts) else []
    return list(dict.fromkeys([*own, *unread.folders]))


def _is_relative(source: str) -> bool:
    return "://" not in source and not Path(source).is_absolute()


def describe_unread(faults: Sequence[Mapping[str, Any]]) -> str:
    """The manifest's `unread`, in words."""
    count = sum(fault["documents"] for fault in faults)
    lines = [
        f"Kept {count:,} document{'s' * (count != 1)} of an earlier run that could not be read "
        "now; --allow-removals drops them:"
    ]
    lines += [f"  {f['source']}: {' '.join(f['reason'].split())}" for f in faults[:_SHOWN]]
    if len(faults) > _SHOWN:
        lines.append(f"  and {len(faults) - _SHOWN:,} more; the manifest has all under `unread`")
    return "\n".join(lines)


class _Faults:
    """What went wrong with each source in this run."""

    def __init__(self, previous: Previous, reading: Reading, options: JobOptions) -> None:
        self._names = {_canonical(part.source): part.name for part in reading.parts}
        self._absences = Absences(options.inputs)
        self._folders = previous.working_folders()
        self._whole: dict[str, Fault] = {}
        self._rows: defaultdict[tuple[str, str], dict[str, Fault]] = defaultdict(dict)
        # A line that was bad last time too hides no document, unless it did then.
        still = {_canonical(self.locate(source)) for source in previous.unread_sources()}
        old = Counter(map(_kind, _read_rejects(previous.files.get("rejects", ()))))
        for reject in _read_rejects(reading.rejects):
            source, doc_id, reason = (
                _canonical(reject["source"]),
                reject["doc_id"],
                reject["reason"],
            )
            fault, name = Fault(reject["source"], reason), self._names.get(source)
            position = _BY_POSITION.fullmatch(doc_id)
            if doc_id == name and not reason.startswith("there is no column"):
                self._whole[source] = fault
            elif doc_id == name or (position and position[1] == name):
                old[_kind(reject)] -= 1
                if source in still or old[_kind(reject)] < 0:
                    self._whole.setdefault(source, fault)
            # `--cluster` leads an id with its topic where two topics use it.
            for stored_id in (doc_id, f"{reject['topic']}/{doc_id}"):
                self._rows[source, stored_id][reject["topic"]] = fault

    def locate(self, source: str) -> str:
        """A stored source as this run can find it, though it may have another working folder."""
        if _canonical(source) in self._names or not _is_relative(source):
            return source
        for place in (source, *(posixpath.join(folder, source) for folder in self._folders)):
            if _canonical(place) in self._names or self._absences.fault(place):
                return place
        return source

    def of(self, source: str, doc_id: str, topic: str | None = None) -> Fault | None:
        """What may have kept a document from being read, if anything."""
        found = _canonical(source)
        if found not in self._names:
            return self._absences.fault(source)
        rows = self._rows.get((found, doc_id), {})
        own = rows.get(topic) if topic else min(rows.values(), default=None)
        return self._whole.get(found, own)


def _read_rejects(files: Iterable[Location]) -> Iterator[Row]:
    for file in files:
        for row in each_row(read_shard(file)):
            if row["stage"] == "read" and not row["reason"].startswith("duplicate id"):
                yield row


def _kind(reject: Row) -> tuple[str, str]:
    """A fault without its place, which moves when the rows above it are deleted."""
    return _canonical(reject["source"]), re.sub(r"^\w+ [\d,]+: ", "", reject["reason"])


def _not_read(
    suspects: Sequence[_Stored], previous: Previous, reading: Reading, regrouped: bool
) -> Iterator[tuple[_Stored, str, str]]:
    """Those that this run has not read, each with the topic and id that a reader would give it."""
    if not suspects:
        return
    ids = {each.doc_id for each in suspects}
    if regrouped:
        ids |= {doc_id for each in suspects for _, doc_id in _splits(each.doc_id)}
    now = list(_matching(reading.documents, "doc_id", ids, _KEY))
    keys = {(row["topic"], row["doc_id"]) for row in now}
    places = {(_canonical(row["source"]), row["doc_id"]) for row in now}
    origins = [(each.topic, each.doc_id) for each in suspects]
    if regrouped:
        led = {f"{topic}/{doc_id}": doc_id for topic, doc_id in keys}
        stored = _matching(previous.files["documents"], "doc_id", led, ["doc_id"])
        shared = {led[row["doc_id"]] for row in stored}
        origins = [_before_regrouping(each, shared) for each in suspects]
    uses = Counter((each.source, origin[1]) for each, origin in zip(suspects, origins, strict=True))
    missing = {
        each: (topic, doc_id)
        for each, (topic, doc_id) in zip(suspects, origins, strict=True)
        if (topic, doc_id) not in keys
        # A row that is alone with its id may have been given another topic.
        and not (uses[each.source, doc_id] == 1 and (_canonical(each.source), doc_id) in places)
    }
    moved = _moved([each for each in missing if _BY_POSITION.fullmatch(each.doc_id)], reading)
    yield from ((each, *origin) for each, origin in missing.items() if each not in moved)


def _before_regrouping(stored: _Stored, shared_ids: Collection[str]) -> tuple[str, str]:
    """Undoes `--each` or `--cluster`, which keep a topic only in front of an id that is shared."""
    if stored.topic.endswith(f"/{stored.doc_id}"):
        return stored.topic.removesuffix(f"/{stored.doc_id}"), stored.doc_id
    splits = list(_splits(stored.doc_id))
    for topic, doc_id in splits:
        if doc_id in shared_ids:
            return topic, doc_id
    folder, name = posixpath.split(_canonical(stored.source))
    stem, file_format, _ = split_suffixes(name)
    loose = stem if file_format in TABLE_FORMATS else posixpath.basename(folder)
    return (splits[0][0] if splits else loose) or "documents", stored.doc_id


def _splits(doc_id: str) -> Iterator[tuple[str, str]]:
    for slash in re.finditer("/", doc_id):
        yield doc_id[: slash.start()], doc_id[slash.end() :]


def _moved(missing: Sequence[_Stored], reading: Reading) -> set[_Stored]:
    """The rows with no id whose text this run read at another position in the same file."""
    wanted = {_canonical(each.source) for each in missing}
    sources = {
        part.source for part in reading.parts if wanted and _canonical(part.source) in wanted
    }
    rows = _matching(reading.documents if sources else (), "source", sources, ["source", "text"])
    read = {_content(row["source"], row["text"]) for row in rows}
    moved = set()
    for file in {each.file for each in missing} if read else ():
        texts = read_shard(file, ["text"])["text"]
        own = (each for each in missing if each.file == file)
        moved |= {each for each in own if _content(each.source, texts[each.row].as_py()) in read}
    return moved


def _content(source: str, text: str) -> bytes:
    return hashlib.sha256(f"{_canonical(source)}\0{text}".encode(errors="replace")).digest()


def _matching(
    files: Iterable[Location], column: str, values: Iterable[str], columns: Sequence[str]
) -> Iterator[Row]:
    wanted = pa.array(list(values), pa.string())
    for file in files:
        rows = read_shard(file, columns)
        yield from each_row(rows.filter(pc.is_in(rows[column], wanted)))
