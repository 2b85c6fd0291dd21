"""Runs a job from the command line: from listing its input to printing its result."""

import dataclasses
import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from treepress.models.errors import TreepressError
from treepress.runners.commit import (
    WORK,
    refuse_foreign_shards,
    transaction,
)
from treepress.runners.engine import open_engine
from treepress.runners.lean_beam import import_lean_beam
from treepress.runners.options import LOCAL, JobOptions
from treepress.runners.output import Result, find_result
from treepress.runners.printing import print_json, print_lines
from treepress.runners.progress import Progress, note
from treepress.runners.rejects import describe_rejects
from treepress.runners.update import is_intact
from treepress.transforms.parser.handle import parser_for_job
from treepress.transforms.readers.listing import list_parts
from treepress.transforms.storage import Location

if TYPE_CHECKING:
    from rich.text import Text

    from treepress.transforms.parsing import Parsing


@dataclass(frozen=True)
class Job:
    """What sets one job apart.

    `pipeline` makes the transform from documents to tables, in which a topic's rows depend on that
    topic's documents, `settings` and `models` alone. `table` is the one that users are after, and
    `show` words it for stdout. `warm_up` loads models in each local worker while the parser
    starts. `regroup` makes a transform that gives documents other topics.
    """

    name: str
    pipeline: Callable[["Parsing"], Any]
    table: str
    settings: Mapping[str, Any]
    models: Mapping[str, str]
    show: Callable[[Result], Iterable["str | Text"]]
    warm_up: Callable[[], object] | None = None
    regroup: Callable[[], Any] | None = None


def describe(settings: Any) -> dict[str, Any]:
    """A settings dataclass as the manifest holds it. A model's bytes become their digest."""

    def encode(value: object) -> str:
        if isinstance(value, bytes):
            return f"sha256:{hashlib.sha256(value).hexdigest()}"
        raise TypeError(f"a manifest cannot hold {type(value).__name__}")

    return dict(json.loads(json.dumps(dataclasses.asdict(settings), default=encode)))


def run_job(job: Job, options: JobOptions) -> None:
    """Runs `job`, and keeps its result in the output folder or prints it."""
    with ExitStack() as stack:
        out = Location.of(
            options.output
            or stack.enter_context(
                tempfile.TemporaryDirectory(prefix="treepress-", ignore_cleanup_errors=True)
            )
        )
        with Progress(options.quiet) as progress:
            result = _produce(job, options, out, progress)
        if options.json:
            print_json(result.rows(job.table))
        elif not options.output:
            print_lines(job.show(result))
        counts = result.manifest["counts"]
        shown = options.output and str(Location(options.output))
        if options.output and not options.quiet:
            reused = f", parses reused {counts['reused']:,}" if counts["reused"] else ""
            note(
                f"Wrote {shown} in {progress.seconds:.0f} s: "
                f"documents {counts['documents']:,}, {job.table} {counts[job.table]:,}{reused}."
            )
        if counts["rejects"]:
            note(describe_rejects(result.files("rejects"), counts["rejects"], shown))


def _produce(job: Job, options: JobOptions, out: Location, progress: Progress) -> Result:
    if out.is_file():
        raise TreepressError(f"{out} is a file; -o names a folder")
    if out in map(Location.of, options.inputs):
        raise TreepressError(f"{out} is both INPUT and OUT; give -o a folder of its own")
    with ExitStack() as stack:
        current = stack.enter_context(transaction(out))
        previous = _previous_result(out, options)
        parts = list_parts(
            options.inputs, options.read, exclude=[options.output or out.root, out.root]
        )
        progress.doing = "Starting"
        size = sum((part.end or part.size) - part.start for part in parts)
        parser = stack.enter_context(parser_for_job(options.corenlp_url, options.parser_name))
        engine = stack.enter_context(open_engine(options, size, parser.bytes_a_worker))
        progress.finished = engine.finished

        def get_ready() -> None:
            if options.runner == LOCAL or (options.master or "").startswith("local"):
                parser.start(progress.fetched)
            engine.get_ready(job.warm_up)

        if previous is None:
            get_ready()
        # Beam is slow to import, so the workers and any JVM are started first.
        if options.runner == LOCAL:
            import_lean_beam()
        from treepress.runners.run import Run

        run = Run(job, options, parts, parser, engine, current, progress)
        if previous is None:
            run.afresh()
        else:
            run.update(previous, get_ready)
        return run.commit()


def _previous_result(out: Location, options: JobOptions) -> Result | None:
    """The result to build on, if any. Raises if the flags do not let this run write to `out`."""
    previous = find_result(out)
    if not (options.overwrite or options.update):
        if previous:
            raise TreepressError(
                f"{out} already holds a result; "
                "add --update to bring it up to date, or --overwrite to replace it"
            )
        if any(child.name != WORK for child in out.children()):
            raise TreepressError(
                f"{out} is not empty; choose a new folder, or add --overwrite "
                "to write there and leave the other files alone"
            )
    refuse_foreign_shards(out)
    return previous if options.update and previous and is_intact(previous) else None
