"""Works out which topics of a result still hold. The driver sees names and digests, never text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from treepress.runners.output import Result
from treepress.transforms.shards import StoredShard, each_row, read_shard, write_shard
from treepress.transforms.storage import Location


@dataclass(frozen=True)
class Changes:
    """The `documents` to work on, the `parses` that may serve them, and the rows to keep."""

    documents: list[StoredShard]
    parses: list[StoredShard]
    carried: dict[str, list[StoredShard]]
    redone: int
    kept: int
    why_parse_again: str | None


def is_intact(result: Result) -> bool:
    """Whether every file of the result is there and ends as Parquet does."""
    try:
        for name in result.manifest["files"]:
            for file in result.files(name):
                read_shard(file, columns=[])
    except (FileNotFoundError, pa.ArrowInvalid):
        return False
    return True


def find_changes(
    previous: Result, recipe: Mapping[str, Any], documents: Sequence[Location], staging: Location
) -> Changes:
    """Compares the files of `documents` just read, and the `recipe`, with the previous result's."""
    before, now = _digests(previous.files("documents")), _digests(documents)
    same_recipe = all(previous.manifest.get(name) == value for name, value in recipe.items())
    kept = {topic for topic, digest in now.items() if same_recipe and before[topic] == digest}
    redone = now.keys() - kept
    kept_file = _write_topics(kept, staging)
    # A deleted topic's parses still serve, since its documents may have moved to another.
    other_file = _write_topics((now.keys() | before.keys()) - kept, staging)
    old_parser, parser = previous.manifest["models"].get("parser"), recipe["models"]["parser"]
    same_parser = old_parser == parser
    carried = [name for name in previous.manifest["files"] if kept and name != "documents"]
    return Changes(
        documents=[StoredShard(file, other_file) for file in documents if redone],
        parses=[StoredShard(f, other_file) for f in previous.files("sentences") if same_parser],
        carried={
            name: [StoredShard(file, kept_file) for file in previous.files(name)]
            for name in carried
        },
        redone=len(redone),
        kept=len(kept),
        why_parse_again=None if same_parser else _other_parser(old_parser, parser),
    )


def _other_parser(before: str | None, now: str) -> str:
    return (
        f"Parsing again: the last result was made with the parser {before}, "
        f"and this run uses {now}."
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
