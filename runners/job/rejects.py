"""Puts a run's rejects into words, and finds those that are no fault of the input."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from treepress.models.errors import TreepressError
from treepress.transforms.readers.sources.failures import is_out_of_reach
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.shards import each_row, read_shard
from treepress.transforms.storage import Location

_SHOWN = 5
_MOST_TRIED = 100


def describe_rejects(files: Iterable[Location], count: int, output: str | None = None) -> str:
    """Their number and the first few. `output` is the folder that keeps them all, if one does."""
    rows = chain.from_iterable(each_row(read_shard(file)) for file in files)
    lines = [f"{count:,} reject{'s' * (count != 1)}:"]
    for row in islice(rows, _SHOWN):
        named = row["doc_id"] and row["doc_id"] not in row["source"]
        origin = f"{row['source']} (id {row['doc_id']})" if named else row["source"]
        lines.append(f"  {origin}: {' '.join(row['reason'].split())}")
    if count > _SHOWN:
        where = f"; all are in {output.rstrip('/')}/rejects" if output else ""
        lines.append(f"  and {count - _SHOWN:,} more{where}")
    return "\n".join(lines)


def refuse_blind_workers(files: Iterable[Location], parts: Sequence[Part]) -> None:
    """Raises if a worker could not open a file that this process can.

    Only a second machine can tell a file that is gone or locked from a worker that lacks a mount or
    a key. Such a worker fails on many files, so a sample will do.
    """
    rows = chain.from_iterable(each_row(read_shard(f, ["source", "reason"])) for f in files)
    reasons = {row["source"]: row["reason"] for row in rows if is_out_of_reach(row["reason"])}
    failed = [part for part in parts if part.source in reasons]
    for part in failed[:: len(failed) // _MOST_TRIED + 1]:
        opened = False
        with suppress(Exception):  # Each store has errors of its own.
            replace(part, compression=None).head(1)
            opened = True
        if opened:
            raise TreepressError(
                f"a worker could not read {part.source}, though this machine can: "
                f"{reasons[part.source]}. Give every worker the same INPUT and credentials"
            )
