"""Works out which topics of a result still hold. The driver sees names and digests, never text."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from treepress.runners.output.commit import MANIFEST
from treepress.runners.update.entries import read_entries
from treepress.runners.update.previous import Previous
from treepress.transforms.shards import StoredShard, each_row, read_shard, write_shard
from treepress.transforms.storage import Location
from treepress.transforms.tables import SCHEMAS

_SHOWN = 5


@dataclass(frozen=True)
class Changes:
    """The `documents` to work on, the `parses` that may serve them, and the rows to keep.

    `fresh` has the documents to write: those, and any whose source is only spelt another way.
    """

    documents: list[StoredShard]
    parses: list[StoredShard]
    carried: dict[str, list[StoredShard]]
    fresh: list[StoredShard]
    redone: int
    kept: int
    notes: list[str]


def find_changes(
    previous: Previous, recipe: Mapping[str, Any], documents: Sequence[Location], staging: Location
) -> Changes:
    """Compares the files of `documents` just read, and the `recipe`, with the previous result's."""
    same_recipe = previous.has_recipe(recipe)
    damaged = previous.damaged or ((MANIFEST,) if same_recipe and not previous.shards else ())
    # Nothing says which topics a damaged file held.
    stored = previous.files["documents"] if same_recipe and not damaged else ()
    topics, kept = _same_topics(stored, documents, ["doc_id", "fingerprint", "known"])
    # These columns change no other table but `rejects`.
    intact = kept & _same_topics(stored, documents, ["doc_id", "source", "item_key", "updated"])[1]
    kept_file, intact_file = _write_topics(kept, staging), _write_topics(intact, staging)

    def others(files: Iterable[Location], chosen: Location = kept_file) -> list[StoredShard]:
        return [StoredShard(file, chosen, others=True) for file in files]

    carried = {}
    for name, files in previous.files.items() if kept else ():
        chosen = intact_file if "source" in SCHEMAS[name].names else kept_file
        carried[name] = [StoredShard(file, chosen, whole=previous.shards[file]) for file in files]
    if respelt := kept - intact:
        carried["rejects"].append(_respell(previous.files["rejects"], respelt, documents, staging))
    old_parser, parser = previous.parser(), recipe["models"]["parser"]
    notes = [_redoing(damaged)] if damaged else []
    if old_parser not in (parser, None):
        notes.append(
            f"Parsing again: the last result was made with the parser {old_parser}, "
            f"and this run uses {parser}."
        )
    return Changes(
        documents=others(documents),
        # A deleted topic's parses still serve, since its documents may have moved to another.
        parses=others(previous.files.get("sentences", ())) if old_parser == parser else [],
        carried=carried,
        fresh=others(documents, intact_file) if intact != topics else [],
        redone=len(topics - kept),
        kept=len(kept),
        notes=notes,
    )


def _respell(
    rejects: Iterable[Location], topics: set[str], documents: Iterable[Location], staging: Location
) -> StoredShard:
    """The stored rejects of `topics`, with the sources that their documents have now."""
    rows = [row for file in rejects for row in each_row(read_shard(file)) if row["topic"] in topics]
    sources = {(row["topic"], row["doc_id"]): row["source"] for row in rows}
    for entry in read_entries(documents if rows else ()):
        if (entry.topic, entry.doc_id) in sources:
            sources[entry.topic, entry.doc_id] = entry.source
    rows = [row | {"source": sources[row["topic"], row["doc_id"]]} for row in rows]
    shard = write_shard(staging, "rejects", pa.Table.from_pylist(rows, SCHEMAS["rejects"]))
    return StoredShard(staging / shard.name)


def _redoing(damaged: Sequence[str]) -> str:
    more = f" and {len(damaged) - _SHOWN:,} more" if len(damaged) > _SHOWN else ""
    return (
        f"Redoing every topic: in the last result, {', '.join(damaged[:_SHOWN])}{more} "
        f"{'is' if len(damaged) == 1 else 'are'} damaged or missing."
    )


def _same_topics(
    before: Iterable[Location], now: Iterable[Location], columns: Sequence[str]
) -> tuple[set[str], set[str]]:
    """The topics that there are `now`, and those whose documents had the same `columns` before."""
    old, new = _digests(before, columns), _digests(now, columns)
    return set(new), {topic for topic, digest in new.items() if old.get(topic) == digest}


def _digests(files: Iterable[Location], columns: Sequence[str]) -> Counter[str]:
    """For each topic, the sum of its documents' digests, which no order of theirs changes."""
    digests: Counter[str] = Counter()
    for file in files:
        for row in each_row(read_shard(file, ["topic", *columns])):
            content = ascii([str(row[name]) for name in columns]).encode()
            digests[row["topic"]] += int.from_bytes(hashlib.sha256(content).digest()[:16])
    return digests


def _write_topics(topics: Iterable[str], staging: Location) -> Location:
    rows = pa.table({"topic": pa.array(sorted(topics), pa.string())})
    return staging / write_shard(staging, "topics", rows).name
