"""Puts a run's rejects into words."""

from collections.abc import Iterable
from itertools import chain, islice

from treepress.transforms.shards import each_row, read_shard
from treepress.transforms.storage import Location

_SHOWN = 5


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
