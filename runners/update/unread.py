"""Finds the last result's documents that this run could not read, and that were not deleted."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from treepress.runners.update.absent import Absences, Fault
from treepress.runners.update.damage import refuse_loss
from treepress.runners.update.entries import BY_POSITION, Entry, Reading
from treepress.runners.update.origins import not_read
from treepress.runners.update.previous import Previous
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.shards import each_row, read_shard
from treepress.transforms.storage import Location
from treepress.transforms.tables import Row

_SHOWN = 20


class Unread(NamedTuple):
    """The stored documents to use as if they had been read. `faults` says why."""

    entries: list[Entry]
    faults: list[dict[str, Any]]


def find_unread(previous: Previous, reading: Reading, since_last: bool) -> Unread:
    """Raises if such documents may have been in a file of the last result that is damaged."""
    faults = _Faults(previous, reading)
    if previous.damaged:
        refuse_loss(previous, reading, faults.suspect, since_last)
    suspects = [each for each in previous.entries() if faults.of(each.source, each.doc_id)]
    stored_ids = {(each.file, each.row): each.doc_id for each in suspects}
    any_topic = previous.regrouped(reading.regrouped) or reading.regrouped
    kept, counts = [], Counter[Fault]()
    for each in not_read(suspects, previous, reading):
        doc_id = stored_ids[each.file, each.row]
        if fault := faults.of(each.source, doc_id, None if any_topic else each.topic):
            kept.append(each)
            counts[fault] += 1
    return Unread(kept, [{**f._asdict(), "documents": n} for f, n in sorted(counts.items())])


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
    """What went wrong with each source in this run. `suspect` has all that may hide documents."""

    def __init__(self, previous: Previous, reading: Reading) -> None:
        self._previous, self._listed = previous, reading.listed
        self._absences = Absences(reading.inputs)
        self.suspect: list[Fault] = []
        self._whole = {
            p: Fault(self._listed[p].source, why) for p, why in reading.stand_ins.items()
        }
        self._rows: defaultdict[tuple[str, str], dict[str, Fault]] = defaultdict(dict)
        # A line that was bad last time too hides no document, unless it did then.
        still = {previous.place(source, self._listed) for source in previous.unread_sources()}
        old = Counter(map(self._kind, _read_rejects(previous.files.get("rejects", ()))))
        for reject in _read_rejects(reading.rejects):
            place, doc_id, reason = canonical(reject["source"]), reject["doc_id"], reject["reason"]
            fault, name = Fault(reject["source"], reason), self._listed[place].name
            old[self._kind(reject)] -= 1
            if is_news := place in still or old[self._kind(reject)] < 0:
                self.suspect.append(fault)
            position = BY_POSITION.fullmatch(doc_id)
            if doc_id == name and not reason.startswith("there is no column"):
                self._whole[place] = fault
            elif is_news and (doc_id == name or (position and position[1] == name)):
                self._whole.setdefault(place, fault)
            # `--cluster` leads an id with its topic where two topics use it.
            for stored_id in (doc_id, f"{reject['topic']}/{doc_id}"):
                self._rows[place, stored_id][reject["topic"]] = fault

    def of(self, source: str, doc_id: str, topic: str | None = None) -> Fault | None:
        """What may have kept a stored document from being read, if anything."""
        place = self._previous.place(source, self._listed)
        if place not in self._listed:
            return next(filter(None, map(self._absences.fault, self._previous.paths(source))), None)
        rows = self._rows.get((place, doc_id), {})
        own = rows.get(topic) if topic else min(rows.values(), default=None)
        return self._whole.get(place, own)

    def _kind(self, reject: Row) -> tuple[str, str, str | None]:
        """A fault without its line's number, which falls when the rows above it are deleted."""
        place = self._previous.place(reject["source"], self._listed)
        return place, re.sub(r"^\w+ [\d,]+: ", "", reject["reason"]), reject["after"]


def _read_rejects(files: Iterable[Location]) -> Iterator[Row]:
    for file in files:
        for row in each_row(read_shard(file)):
            if row["stage"] == "read" and not row["reason"].startswith("duplicate id"):
                yield row
