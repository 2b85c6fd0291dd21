"""Settles which documents an update has: those that it read, and those that it keeps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from treepress.models.errors import TreepressError
from treepress.runners.update.entries import Entry, Reading, write_choices
from treepress.runners.update.news import as_of, find_fallen, mark_known
from treepress.runners.update.previous import Previous
from treepress.runners.update.stand_ins import find_stand_ins
from treepress.runners.update.unread import Unread, find_unread
from treepress.transforms.storage import Location


@dataclass(frozen=True)
class Tonight:
    """`choices` is None if the documents are just as they were read.

    With `in_stories`, they have the topics that `--cluster` would give them. The sources of those
    that are kept may count from the working `folders` of earlier runs.
    """

    choices: list[tuple[Location, Location]] | None = None
    unread: Sequence[dict[str, Any]] = ()
    folders: Sequence[str] = ()
    in_stories: bool = False


def settle_documents(
    previous: Previous,
    reading: Reading,
    staging: Location,
    *,
    allow_removals: bool,
    since_last: bool,
    same_clustering: bool,
) -> Tonight:
    unread, fallen = Unread([], []), []
    if not allow_removals:
        reading = replace(reading, stand_ins=find_stand_ins(previous, reading))
        unread = find_unread(previous, reading, since_last)
        fallen = find_fallen(previous, reading, unread.entries) if since_last else []
        if reading.stand_ins and not any(reading.entries()):
            source, reason = min(reading.stand_ins.items())
            raise TreepressError(f"nothing usable was read. {source}: {reason}")
    kept = sorted([*unread.entries, *fallen], key=lambda each: (str(each.file), each.row))
    folders = previous.working_folders() if kept else []
    if not (kept or reading.stand_ins or since_last or reading.regrouped):
        return Tonight()
    entries: Iterable[Entry]
    if since_last:
        kept = [as_of(each, each, previous) for each in kept]
        entries = chain(mark_known(reading.entries(), previous, reading), kept)
    else:
        entries = chain(reading.entries(), (each._replace(known=False) for each in kept))
    stories = None
    if same_clustering:
        stories = _in_stored_stories(entries := list(entries), previous)
    choices = write_choices(stories or entries, staging)
    return Tonight(choices, unread.faults, folders, bool(stories))


def _in_stored_stories(entries: list[Entry], previous: Previous) -> list[Entry] | None:
    """The documents under the last result's topics and ids, if it had just these."""
    stored = {(each.doc_id, each.fingerprint): each.topic for each in previous.entries()}
    uses = Counter(each.doc_id for each in entries)
    renamed = []
    for each in entries:
        doc_id = f"{each.topic}/{each.doc_id}" if uses[each.doc_id] > 1 else each.doc_id
        if (topic := stored.pop((doc_id, each.fingerprint), None)) is None:
            return None
        renamed.append(each._replace(topic=topic, doc_id=doc_id))
    return None if stored else renamed
