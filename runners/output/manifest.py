"""What a result says of the run that made it."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import treepress.models
import treepress.pipelines
import treepress.transforms
from treepress.transforms.shards import Shard
from treepress.transforms.step import CPU_PREFIX
from treepress.transforms.tables import FORMAT_VERSION

_ALWAYS_TIMED = ("parse", "compress", "clauses", "select")


def recipe(job: str, settings: Mapping[str, Any], models: Mapping[str, str]) -> dict[str, Any]:
    """All that a topic's rows depend on, apart from its documents."""
    return {
        "format_version": FORMAT_VERSION,
        "treepress_version": version("treepress"),
        "job": job,
        "settings": dict(settings),
        "models": {**models, "code": code_digest()},
    }


def figures(tables: Mapping[str, Sequence[Shard]], counters: Mapping[str, int]) -> dict[str, Any]:
    """The `counts` and `cpu_seconds` of a run."""
    counts = {name: sum(shard.rows for shard in shards) for name, shards in tables.items()}
    counts |= {name: counters.get(name, 0) for name in ("parsed", "reused")}
    seconds = dict.fromkeys(_ALWAYS_TIMED, 0.0)
    for name, microseconds in sorted(counters.items()):
        if name.startswith(CPU_PREFIX):
            seconds[name.removeprefix(CPU_PREFIX)] = round(microseconds / 1e6, 4)
    return {"counts": counts, "cpu_seconds": seconds}


@cache
def code_digest() -> str:
    """Rules are code, and an install from git can change them under the same version number."""
    digest = hashlib.sha256()
    for package in (treepress.models, treepress.transforms, treepress.pipelines):
        for file in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
