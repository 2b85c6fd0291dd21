"""Replaces the result in an output folder, so that no death of a run loses one or mixes two.

A run writes below `_treepress/` alone until all its tables are whole. It commits by one rename,
which puts a plan there. From then on the new result counts: whoever finds the plan carries it out,
and each of its steps can be repeated. The manifest is away for as long as the tables are mixed.
"""

import json
import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from treepress.models.errors import TreepressError
from treepress.runners.output.lease import Lease
from treepress.runners.output.spares import remove_spares, write_spare
from treepress.runners.output.stored_files import listing
from treepress.runners.progress import note
from treepress.transforms.shards import Shard
from treepress.transforms.storage import Location
from treepress.transforms.tables import SCHEMAS

MANIFEST = "_manifest.json"
INTERRUPTED = "interrupted"
WORK = "_treepress"
_PLAN = "commit.json"
_STAGING = "run-"
_JOURNAL = "parses-"
_OWN_SHARD = re.compile(r"treepress-[0-9a-f]{12}-\d{5,}\.parquet")
_REPORT = re.compile(
    rb'\s*<!DOCTYPE html>.{,200}<meta http-equiv="Content-Security-Policy".*>Made by treepress ',
    re.S,
)
_STAGED_NAME = re.compile(r"\w[\w.-]*")


class Transaction:
    """One run's hold on the output folder `out`. Workers write into `staging`."""

    def __init__(self, out: Location, lease: Lease) -> None:
        self.out = out
        self._lease = lease
        self._run = uuid.uuid4().hex[:12]
        self.staging = out / WORK / f"{_STAGING}{self._run}"

    def journal(self, version: str) -> Location:
        """The folder for parses of one version, which lasts until some run commits."""
        return self.out / WORK / f"{_JOURNAL}{version}"

    def commit(
        self,
        manifest: Mapping[str, Any],
        tables: Mapping[str, Sequence[Shard]],
        spare: bool = False,
    ) -> dict[str, Any]:
        """Makes `tables` the result, and gives its manifest, which also lists their files.

        With `spare`, the folder keeps a second copy of the documents.
        """
        placed: dict[str, list[Shard]] = {table: [] for table in tables}
        moves = []
        for table, shards in tables.items():
            for number, shard in enumerate(shards):
                name = shard.name if shard.kept else f"treepress-{self._run}-{number:05d}.parquet"
                placed[table].append(shard._replace(name=name))
                if spare and table == "documents":
                    write_spare(self.out, name, shard.file(self.staging))
                # A kept file is in the plan as a move that has been made already.
                moves.append((shard.name, table, name))
        # Everything is written before the commit, after which files are only moved.
        content = json.dumps({**manifest, **listing(placed)}, indent=2) + "\n"
        (self.staging / MANIFEST).write(content.encode())
        plan = {"staging": self.staging.name, "moves": moves}
        (self.staging / _PLAN).write(json.dumps(plan).encode())
        self._lease.check()
        (self.staging / _PLAN).move(self.out / WORK / _PLAN)
        _finish_commit(self.out)
        return dict(json.loads(content))


@contextmanager
def transaction(out: Location, replacing: bool = False) -> Iterator[Transaction]:
    """Locks `out`, and first finishes any commit that a dead run began there.

    A run that is `replacing` the result gives up such a commit if its plan is damaged.
    """
    existed = out.exists()
    lease = Lease(out / WORK)
    try:
        with lease.held():
            if replacing and commit_pending(out) and _read_plan(out) is None:
                note(f"Redoing a stopped run's work: {out / WORK / _PLAN} is damaged.")
                (out / WORK / _PLAN).remove()
            _finish_commit(out, unseen=replacing)
            _clear(out, _STAGING)
            current = Transaction(out, lease)
            try:
                yield current
            finally:
                # Workers on their way out may still write here; the next run clears what is left.
                with suppress(OSError):
                    if not commit_pending(out):
                        current.staging.remove_tree()
    finally:
        (out / WORK).remove_if_empty()
        if not existed:
            out.remove_if_empty()


def commit_pending(out: Location) -> bool:
    """Whether a run has committed, but its files are not all in their places."""
    return (out / WORK / _PLAN).exists()


def own_shards(out: Location) -> dict[str, list[Location]]:
    """By table, the files that a run has put in `out`, whatever its manifest says."""
    found = {
        table: [file for file in (out / table).children() if _OWN_SHARD.fullmatch(file.name)]
        for table in SCHEMAS
    }
    return {table: files for table, files in found.items() if files}


def refuse_foreign_shards(out: Location) -> None:
    """Raises if a table's folder holds Parquet that is not ours to delete, or to mix with."""
    for table in SCHEMAS:
        if (out / table).is_file():
            raise TreepressError(f"{out / table} is in the way of a table; move it, or change -o")
        for file in (out / table).children():
            # On a shared disk, macOS puts a file named `._NAME` beside each of ours.
            is_table = file.name.endswith(".parquet") and not file.name.startswith("._")
            if is_table and not _OWN_SHARD.fullmatch(file.name):
                raise TreepressError(
                    f"{file} was not written by treepress and would be read as part of "
                    f"the {table} table; move it, or change -o"
                )


def _finish_commit(out: Location, unseen: bool = False) -> None:
    """With `unseen`, the manifest will say that the result was never there to be read."""
    if not commit_pending(out):
        return
    if (plan := _read_plan(out)) is None:
        raise TreepressError(f"{out / WORK / _PLAN} is damaged; run the job again with --update")
    staging = out / WORK / plan["staging"]
    # The staged manifest is the last file to move, so without it only tidying is left.
    if (staging / MANIFEST).exists():
        if unseen:
            with suppress(ValueError, TypeError):
                marked = json.loads((staging / MANIFEST).read()) | {INTERRUPTED: True}
                (staging / MANIFEST).replace(json.dumps(marked, indent=2).encode())
        (out / MANIFEST).remove()
        _remove_reports(out)
        remove_spares(out, but={name for _, table, name in plan["moves"] if table == "documents"})
        new = {out / table / name: staging / staged for staged, table, name in plan["moves"]}
        present = [file for files in own_shards(out).values() for file in files]
        old = [file for file in present if file not in new]
        due = sorted(new.keys() - present, key=str)
        out.for_each(Location.remove, old)
        out.for_each(lambda target: new[target].move(target), due)
        for table in SCHEMAS.keys() - {table for _, table, _ in plan["moves"]}:
            (out / table).remove_if_empty()
        (staging / MANIFEST).move(out / MANIFEST)
        # The new result is whole, so nothing may now fail the run. The next command tidies.
        with suppress(OSError):
            _tidy(out)
    else:
        _tidy(out)


def _tidy(out: Location) -> None:
    _clear(out, _JOURNAL)
    _clear(out, _STAGING)
    (out / WORK / _PLAN).remove()


def _remove_reports(out: Location) -> None:
    """They show the last result, with the text of documents that may since have been deleted."""
    for file in out.children():
        is_page = file.name.endswith((".html", ".htm", ".html.part")) and file.is_file()
        if is_page and (file.name == ".report.html.part" or _REPORT.match(file.read())):
            file.remove()


def _read_plan(out: Location) -> dict[str, Any] | None:
    """A folder may come from anyone, so a plan may name no file outside it."""
    with suppress(ValueError, KeyError, TypeError):
        plan = dict(json.loads((out / WORK / _PLAN).read()))
        if _STAGED_NAME.fullmatch(plan["staging"]) and all(
            _STAGED_NAME.fullmatch(staged) and table in SCHEMAS and _OWN_SHARD.fullmatch(name)
            for staged, table, name in plan["moves"]
        ):
            return plan
    return None


def _clear(out: Location, prefix: str) -> None:
    for folder in (out / WORK).children():
        if folder.name.startswith(prefix):
            folder.remove_tree()
