"""Opens the result in an output folder."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from treepress.models.errors import TreepressError
from treepress.runners.output.commit import MANIFEST, commit_pending, transaction
from treepress.transforms.shards import ORDER_COLUMNS, each_row, in_order, read_shard
from treepress.transforms.storage import Location
from treepress.transforms.tables import FORMAT_VERSION, SCHEMAS, Row

_KEYS = {
    **dict.fromkeys(["treepress_version", "job"], str),
    **dict.fromkeys(["settings", "models", "counts", "cpu_seconds", "files"], dict),
    "format_version": int,
}


class DamagedManifestError(TreepressError):
    """A manifest cannot be used as it is. `remains` is whatever it still says."""

    remains: dict[str, Any]


@dataclass(frozen=True)
class Result:
    """The tables of a whole run."""

    folder: Location
    manifest: dict[str, Any]

    def has(self, name: str) -> bool:
        """Whether the job wrote a table."""
        return name in self.manifest["files"]

    def files(self, name: str) -> list[Location]:
        if not self.has(name):
            raise TreepressError(
                f"{self.folder} has no {name} table: it holds the output of {self.manifest['job']}"
            )
        return [self.folder / name / file for file in self.manifest["files"][name]]

    def table(self, name: str, columns: Sequence[str] | None = None) -> pa.Table:
        """A whole table in memory, in document order."""
        files = self.files(name)
        wanted = columns and [c for c in SCHEMAS[name].names if c in (*columns, *ORDER_COLUMNS)]
        try:
            rows = in_order(pa.concat_tables(read_shard(file, wanted) for file in files))
        except (FileNotFoundError, pa.ArrowInvalid) as error:
            raise TreepressError(
                f"the {name} table in {self.folder} is damaged, or was replaced just now "
                f"({error}); run the job again with --update"
            ) from error
        return rows.select(columns) if columns else rows

    def rows(self, name: str, columns: Sequence[str] | None = None) -> Iterator[Row]:
        """A table's rows, in document order."""
        return each_row(self.table(name, columns))


def open_result(url: str) -> Result:
    """The result at a path or URL. A commit that a dead run left halfway is finished first."""
    folder = Location.of(url)
    if commit_pending(folder):
        with transaction(folder):
            pass
    if result := find_result(folder):
        return result
    raise TreepressError(
        f"{folder} holds no whole result: it has no {MANIFEST}. Run a job with -o to make one"
    )


def find_result(folder: Location) -> Result | None:
    """The result in `folder`, if there is one."""
    file = folder / MANIFEST
    try:
        manifest = json.loads(file.read())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except ValueError:
        manifest = None
    remains = manifest if isinstance(manifest, dict) else {}
    version = remains.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise TreepressError(
            f"{folder} has format version {version}, and this treepress reads up to "
            f"{FORMAT_VERSION}; upgrade treepress"
        )
    if not _is_whole(remains):
        error = DamagedManifestError(
            f"{file} is damaged or was not written by treepress; run its job again with --update, "
            "or if it is another program's, move it away"
        )
        error.remains = remains
        raise error
    return Result(folder, remains)


def _is_whole(manifest: dict[str, Any]) -> bool:
    if not all(isinstance(manifest.get(key), kind) for key, kind in _KEYS.items()):
        return False
    files = manifest["files"]
    return (
        "documents" in files
        and files.keys() & SCHEMAS.keys() == manifest["counts"].keys() & SCHEMAS.keys()
        and all(isinstance(names, list) and names for names in files.values())
        and all(isinstance(n, str) and "/" not in n for names in files.values() for n in names)
    )
