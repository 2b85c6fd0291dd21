"""Which stored documents this run has not read, and what a reader would have called them."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from treepress.runners.update.entries import BY_POSITION, Entry, Reading
from treepress.runners.update.previous import Previous
from treepress.transforms.readers.duplicates import item_id
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.options import TABLE_FORMATS
from treepress.transforms.readers.sources.parts import split_suffixes


def not_read(suspects: Sequence[Entry], previous: Previous, reading: Reading) -> list[Entry]:
    """Those that this run has not read, under the readers' topics and ids that are free."""
    if not suspects:
        return []
    regrouped = previous.regrouped(reading.regrouped)
    places = [previous.place(each.source, reading.listed) for each in suspects]
    ids = {_guid(each) for each in suspects}
    if regrouped:
        ids |= {doc_id for each in suspects for _, doc_id in _splits(_guid(each))}
    wanted = set(places)
    now = [e for e in reading.entries() if _guid(e) in ids or canonical(e.source) in wanted]
    read = {(each.topic, each.doc_id): each for each in now}
    if regrouped:
        led = {f"{topic}/{doc_id}": doc_id for topic, doc_id in read}
        shared = {led[each.doc_id] for each in previous.entries() if each.doc_id in led}
        suspects = [
            _before_regrouping(each, place, shared, reading)
            for each, place in zip(suspects, places, strict=True)
        ]
    items = {(where, e.item_key) for e in now for where in (canonical(e.source), _name(e))}
    in_place = {(canonical(each.source), each.doc_id) for each in now}
    uses = Counter(zip(places, (each.doc_id for each in suspects), strict=True))
    missing = []
    for each, place in zip(suspects, places, strict=True):
        rival = read.get((each.topic, each.doc_id))
        if each.item_key:
            if {(place, each.item_key), (_name(each), each.item_key)} & items:
                continue
            # Some feeds change their links from day to day.
            if rival and not each.has_text_of(rival):
                missing.append(each._replace(doc_id=item_id(_guid(each), each.item_key)))
            elif not rival:
                missing.append(each)
        # A row that is alone with its id may have been given another topic.
        elif not rival and not (uses[place, each.doc_id] == 1 and (place, each.doc_id) in in_place):
            missing.append(each)
    return _not_moved(missing, now, previous, reading)


def _guid(entry: Entry) -> str:
    """Its id, less what set it apart from another item of a feed."""
    return (
        entry.doc_id.removesuffix(item_id("", entry.item_key)) if entry.item_key else entry.doc_id
    )


def _name(entry: Entry) -> tuple[str, str]:
    return entry.topic, _guid(entry)


def _before_regrouping(
    stored: Entry, place: str, shared_ids: Collection[str], reading: Reading
) -> Entry:
    """Undoes `--each` or `--cluster`, which keep a topic only in front of an id that is shared."""
    if stored.topic.endswith(f"/{stored.doc_id}"):
        return stored._replace(topic=stored.topic.removesuffix(f"/{stored.doc_id}"))
    part = reading.listed.get(place)
    if part and part.format not in TABLE_FORMATS:
        own = stored.doc_id.startswith(part.name)
        doc_id = stored.doc_id if own else stored.doc_id.removeprefix(f"{part.topic}/")
        return stored._replace(topic=part.topic, doc_id=doc_id)
    splits = list(_splits(stored.doc_id))
    for topic, doc_id in splits:
        if doc_id in shared_ids:
            return stored._replace(topic=topic, doc_id=doc_id)
    folder, name = posixpath.split(place)
    stem, file_format, _ = split_suffixes(name)
    loose = stem if file_format in TABLE_FORMATS else posixpath.basename(folder)
    return stored._replace(topic=(splits[0][0] if splits else loose) or "documents")


def _splits(doc_id: str) -> Iterator[tuple[str, str]]:
    for slash in re.finditer("/", doc_id):
        yield doc_id[: slash.start()], doc_id[slash.end() :]


def _not_moved(
    missing: Sequence[Entry], now: Sequence[Entry], previous: Previous, reading: Reading
) -> list[Entry]:
    """All but the rows with no id whose text this run read at another position in the same file."""
    places = {
        each: previous.place(each.source, reading.listed)
        for each in missing
        if not each.item_key and BY_POSITION.fullmatch(each.doc_id)
    }
    wanted = set(places.values())
    read = {(place, e.text_digest()) for e in now if (place := canonical(e.source)) in wanted}
    moved = {each for each, place in places.items() if read and (place, each.text_digest()) in read}
    return [each for each in missing if each not in moved]
