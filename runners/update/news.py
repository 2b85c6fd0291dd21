"""`--since last`: which documents are known already, and which stay when their feed drops them."""

import datetime
from collections.abc import Collection, Iterable, Iterator

from treepress.runners.update.entries import Entry, Reading
from treepress.runners.update.origins import not_read
from treepress.runners.update.previous import Previous
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.parts import query_suffix

QUIET_DAYS = 30


def mark_known(entries: Iterable[Entry], previous: Previous, reading: Reading) -> Iterator[Entry]:
    """`entries`, each `known` if the last result had its text under its id or in its source.

    `--each` and `--cluster` may rename any topic, so only other topics are compared.
    """
    any_topic = reading.regrouped or previous.regrouped(reading.regrouped)
    by_id: dict[tuple[str, str], list[Entry]] = {}
    by_content = {}
    for stored in previous.entries():
        topic = "" if any_topic else stored.topic
        place = previous.place(stored.source, reading.listed)
        for doc_id in _ids(stored):
            by_id.setdefault((topic, doc_id), []).append(stored)
        by_content[topic, place, stored.fingerprint] = stored
    for entry in entries:
        topic = "" if any_topic else entry.topic
        ids = (lead + doc_id for doc_id in _ids(entry) for lead in ("", f"{entry.topic}/"))
        namesakes = (each for doc_id in ids for each in by_id.get((topic, doc_id), ()))
        same = next(filter(entry.has_text_of, namesakes), None)
        same = same or by_content.get((topic, canonical(entry.source), entry.fingerprint))
        yield as_of(entry, same, previous)


def _ids(entry: Entry) -> Iterable[str]:
    """Its id, and that without its address's query, which a signed link changes every night."""
    return dict.fromkeys([entry.doc_id, entry.doc_id.replace(query_suffix(entry.source), "")])


def as_of(entry: Entry, stored: Entry | None, previous: Previous) -> Entry:
    """`entry`, given its row in the last result. An item with no time takes the day it was met."""
    known = stored is not None and (stored.known or not previous.interrupted)
    updated = entry.updated or (stored.updated if stored else None)
    if entry.item_key and not updated:
        updated = datetime.datetime.combine(_today(), datetime.time(), datetime.UTC)
    return entry._replace(known=known, updated=updated)


def find_fallen(previous: Previous, reading: Reading, kept: Collection[Entry]) -> list[Entry]:
    """The items that have fallen off their feeds, and whose stories still run. Not those `kept`."""
    feeds, newest = set(), datetime.date.min
    for entry in reading.entries():
        if entry.item_key:
            feeds.add(canonical(entry.source))
            newest = max(newest, entry.date or newest)
    if not feeds:
        return []
    # Dates are compared with dates, so that feeds of long ago can be replayed.
    today, stored = _today(), list(previous.entries())
    running = {each.topic for each in stored if _age(each, min(newest, today), today) <= QUIET_DAYS}
    taken = {(each.file, each.row) for each in kept}
    items = [
        each
        for each in stored
        if (place := previous.place(each.source, reading.listed)) in feeds
        and (each.item_key or not each.doc_id.endswith(reading.listed[place].name))
        and (each.topic in running or (previous.interrupted and not each.known))
        and (each.file, each.row) not in taken
    ]
    return not_read(items, previous, reading)


def _age(entry: Entry, newest: datetime.date, today: datetime.date) -> float:
    if entry.date:
        # A date far ahead is a slip, and would keep its story for ever.
        return abs((newest - entry.date).days)
    if entry.item_key:
        return (today - entry.updated.date()).days if entry.updated else 0
    return float("inf")


def _today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()
