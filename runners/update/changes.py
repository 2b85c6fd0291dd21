"""Works out which topics of a result still hold. The driver sees names and digests, never text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from treepress.runners.output.commit import MANIFEST
from treepress.runners.update.previous import Previous
from treepress.transforms.shards import StoredShard, each_row, read_shard, write_shard
from treepress.transforms.storage import Location

_SHOWN = 5


@dataclass(frozen=True)
class Changes:
    """The `documents` to work on, the `parses` that may serve them, and the rows to keep."""

    documents: list[StoredShard]
    parses: list[StoredShard]
    carried: dict[str, list[StoredShard]]
    redone: int
    kept: int
    notes: list[str]


def find_changes(
    previous: Previous, recipe: Mapping[str, Any], documents: Sequence[Location], staging: Location
) -> Changes:
    """Compares the files of `documents` just read, and the `recipe`, with the previous result's."""
    same_recipe = all(previous.manifest.get(name) == value for name, value in recipe.items())
    damaged = previous.damaged or ((MANIFEST,) if same_recipe and not previous.shards else ())
    # Nothing says which topics a damaged file held.
    before = _digests(previous.files["documents"] if same_recipe and not damaged else ())
    now = _digests(documents)
    kept = {topic for topic, digest in now.items() if before.get(topic) == digest}
    kept_file = _write_topics(kept, staging)

    def others(files: Iterable[Location]) -> list[StoredShard]:
        return [StoredShard(file, kept_file, others=True) for file in files]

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
        carried={
            name: [StoredShard(file, kept_file, whole=previous.shards[file]) for file in files]
            for name, files in (previous.files.items() if kept else ())
        },
        redone=len(now) - len(kept),
        kept=len(kept),
        notes=notes,
    )


def _redoing(damaged: Sequence[str]) -> str:
    more = f" and {len(damaged) - _SHOWN:,} more" if len(damaged) > _SHOWN else ""
    return (
        f"Redoing every topic: in the last result, {', '.join(damaged[:_SHOWN])}{more} "
        f"{'is' if len(damaged) == 1 else 'are'} damaged or missing."
    )


def _digests(files: Iterable[Location]) -> Counter[str]:
    """For each topic, the sum of its documents' fingerprints, which no order of theirs changes."""
    digests: Counter[str] = Counter()
    for file in files:
        for row in each_row(read_shard(file, ["topic", "fingerprint"])):
            digests[row["topic"]] += int(row["fingerprint"], 16)
    return digests


def _write_topics(topics: Iterable[str], staging: Location) -> Location:
    rows = pa.table({"topic": pa.array(sorted(topics), pa.string())})
    return staging / write_shard(staging, "topics", rows).name
