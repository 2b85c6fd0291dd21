"""The result that an update builds on: all of it that can still be trusted."""

import posixpath
import re
from collections.abc import Collection, Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from treepress.runners.output.commit import INTERRUPTED, MANIFEST, own_shards
from treepress.runners.output.result import DamagedManifestError, find_result
from treepress.runners.output.stored_files import recorded_shards
from treepress.runners.update.entries import Entry, read_entries
from treepress.transforms.credentials import without_secrets
from treepress.transforms.readers.sources.decoding import clean_name
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.options import TABLE_FORMATS
from treepress.transforms.readers.sources.parts import (
    is_web,
    query_suffix,
    split_suffixes,
    web_names,
)
from treepress.transforms.shards import Shard
from treepress.transforms.storage import Location
from treepress.transforms.tables import SCHEMAS


@dataclass(frozen=True)
class Previous:
    """`manifest` may lack any key. `damaged` names the files that are missing or spoilt.

    `shards` is what the manifest records of `files`, which older releases did not.
    """

    manifest: dict[str, Any]
    files: dict[str, list[Location]]
    shards: dict[Location, Shard]
    damaged: tuple[str, ...] = ()

    def without(self, damaged: Collection[Location]) -> "Previous":
        """The same result, less some files."""
        return replace(
            self,
            files={
                name: [f for f in some if f not in damaged] for name, some in self.files.items()
            },
            shards={file: shard for file, shard in self.shards.items() if file not in damaged},
            damaged=(*self.damaged, *sorted(file.relative for file in damaged)),
        )

    def entries(self) -> Iterator[Entry]:
        return map(_named_as_now, read_entries(self.files.get("documents", ())))

    def paths(self, source: str) -> list[str]:
        """Where a stored source may be, since this run may have another working folder."""
        source = without_secrets(source)
        folders = self.working_folders() if is_relative(source) else ()
        return [source, *(posixpath.join(folder, source) for folder in folders)]

    def place(self, source: str, listed: Container[str]) -> str:
        """The first of those that is `listed`, in its canonical form."""
        if (own := canonical(source)) in listed:
            return own
        return next((path for path in map(canonical, self.paths(source)) if path in listed), own)

    @property
    def interrupted(self) -> bool:
        """Whether its run died as it committed, so that nobody has seen its news."""
        with suppress(KeyError, TypeError):
            return bool(self.manifest[INTERRUPTED] and self.manifest["settings"]["since"] == "last")
        return False

    def has_recipe(self, recipe: Mapping[str, Any]) -> bool:
        return all(self.manifest.get(name) == value for name, value in recipe.items())

    def count(self, table: str) -> int | None:
        with suppress(KeyError, TypeError, ValueError):
            return int(self.manifest["counts"][table])
        return None

    def parser(self) -> str | None:
        """The version of the parser that made it."""
        with suppress(KeyError, TypeError):
            return str(self.manifest["models"]["parser"])
        return None

    def regrouped(self, otherwise: bool) -> bool:
        """Whether its topics are those of `--each` or `--cluster`, and not the input's."""
        if "regrouped" in self.manifest:
            return bool(self.manifest["regrouped"])
        if isinstance(settings := self.manifest.get("settings"), dict):
            return bool(settings.get("each") or settings.get("cluster_similarity"))
        return otherwise

    def unread_sources(self) -> list[str]:
        """The sources whose documents it kept from an earlier run."""
        with suppress(KeyError, TypeError):
            return [str(fault["source"]) for fault in self.manifest["unread"]]
        return []

    def working_folders(self) -> list[str]:
        """The folders that its relative sources may count from."""
        folders = self.manifest.get("working_folders")
        return list(map(str, folders)) if isinstance(folders, list) else []


def _named_as_now(entry: Entry) -> Entry:
    """Earlier releases named a fetched file without its query, and with any `;jsessionid=`."""
    if entry.item_key or not is_web(entry.source):
        return entry
    name = clean_name(web_names(entry.source)[1])
    position = r"(?:[#@]\d+)?" if split_suffixes(name)[1] in TABLE_FORMATS else ""
    pattern = rf"((?:[^/]+/)?{re.escape(name)})(?:;[^/?#@]*)?({position})"
    if found := re.fullmatch(pattern, entry.doc_id):
        return entry._replace(doc_id=found[1] + query_suffix(entry.source) + found[2])
    return entry


def is_relative(source: str) -> bool:
    return "://" not in source and not Path(source).is_absolute()


def find_previous(out: Location) -> Previous | None:
    """The result in `out`. Where its manifest is spoilt or gone, its tables are known by name."""
    try:
        result = find_result(out)
    except DamagedManifestError as error:
        if not (files := own_shards(out)):
            raise
        return Previous(error.remains, files, {}, (MANIFEST,))
    if result is None:
        return Previous({}, files, {}, (MANIFEST,)) if (files := own_shards(out)) else None
    try:
        shards = {shard.file(out): shard for shard in recorded_shards(result.manifest)}
    except (KeyError, TypeError, ValueError):
        return Previous(result.manifest, own_shards(out), {}, (MANIFEST,))
    files = {name: result.files(name) for name in SCHEMAS if result.has(name)}
    return Previous(result.manifest, files, shards)
