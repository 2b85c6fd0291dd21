"""Whether an update may go on when the last result has lost some of its documents."""

from collections.abc import Iterator, Sequence

from treepress.models.errors import TreepressError
from treepress.runners.update.absent import Absences, Fault
from treepress.runners.update.entries import Entry, Reading, read_entries
from treepress.runners.update.previous import Previous
from treepress.runners.update.stand_ins import is_page, reads_as_notice
from treepress.transforms.credentials import without_secrets
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.shards import each_row, read_shard

# A topic, or "" where topics were regrouped, and an id.
_Key = tuple[str, str]


def refuse_loss(
    previous: Previous, reading: Reading, faults: Sequence[Fault], since_last: bool
) -> None:
    """Raises if a lost document was not read, and any source has a fault that may be hiding it.

    The `sentences` table names those documents, but nothing says where they came from.
    """
    any_topic = previous.regrouped(reading.regrouped)
    # Under the ids that they were stored with, as their sentences are.
    entries = read_entries(previous.files.get("documents", ()))
    stored = {("" if any_topic else each.topic, each.doc_id) for each in entries}
    lost = {key for key, _ in _sentences(previous, any_topic)} - stored
    names = [name for name in previous.damaged if name.startswith("documents/")]
    unnamed = bool(names) and len(stored) + len(lost) != previous.count("documents")
    if not (lost or unnamed):
        return
    missing, suspect = set(lost), [*faults]
    notices: dict[_Key, tuple[Entry, str]] = {}
    for each in reading.entries():
        topic, part = "" if any_topic else each.topic, reading.listed[canonical(each.source)]
        keys = {(topic, each.doc_id), (topic, f"{each.topic}/{each.doc_id}")}
        missing -= keys
        if since_last and each.item_key and not suspect:
            suspect.append(Fault(each.source, "it holds only its latest items"))
        if not is_page(each, part) or keys & stored:
            continue
        if part.format is None and not keys & lost:
            suspect.append(Fault(each.source, "it may be a page in place of a feed"))
        elif (unnamed or keys & lost) and reads_as_notice(each):
            notices[min(keys & lost or keys)] = each, each.text()
    for key, text in _sentences(previous, any_topic, "text") if notices else ():
        # One that said the same last time is no notice.
        if key in notices and text in notices[key][1]:
            del notices[key]
    suspect += [Fault(each.source, "it reads as a site's notice") for each, _ in notices.values()]
    if not (missing or unnamed or notices):
        return
    fault = min(suspect, default=None) or Absences(reading.inputs).unlisted_folder(reading.parts)
    if fault:
        raise TreepressError(
            f"{names[0] if names else 'the documents table'} of the last result is damaged or "
            f"missing, and this run could not read all that it held ({fault.source}: "
            f"{fault.reason}). Restore either, or add --allow-removals to go on without"
        )


def _sentences(previous: Previous, any_topic: bool, *columns: str) -> Iterator[tuple[_Key, str]]:
    for file in previous.files.get("sentences", ()):
        for row in each_row(read_shard(file, ["topic", "doc_id", *columns])):
            topic = "" if any_topic else without_secrets(row["topic"])
            yield (topic, without_secrets(row["doc_id"])), row.get("text", "")
