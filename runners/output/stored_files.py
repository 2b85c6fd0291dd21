"""What a manifest records of the files of its tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from treepress.transforms.shards import Shard


def listing(tables: Mapping[str, Sequence[Shard]]) -> dict[str, Any]:
    """The `files` and `shards` of a result, whose shards have their final names."""
    return {
        "files": {table: [shard.name for shard in shards] for table, shards in tables.items()},
        "shards": {
            table: {s.name: {"rows": s.rows, "size": s.size, "sha256": s.digest} for s in shards}
            for table, shards in tables.items()
        },
    }


def recorded_shards(manifest: Mapping[str, Any]) -> list[Shard]:
    """What `listing` wrote, if it did. Raises unless that agrees with the rest of the manifest."""
    shards = []
    for table, names in manifest["files"].items() if "shards" in manifest else ():
        found = {name: manifest["shards"][table][name] for name in names}
        if not found or sum(each["rows"] for each in found.values()) != manifest["counts"][table]:
            raise ValueError(f"the files of {table} do not hold its rows")
        shards += [
            Shard(table, name, each["rows"], int(each["size"]), str(each["sha256"]), kept=True)
            for name, each in found.items()
        ]
    return shards
