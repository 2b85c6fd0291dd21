"""Runs a job from the command line: from listing its input to printing its result."""

from contextlib import ExitStack

from treepress.models.errors import TreepressError
from treepress.runners.engines.engine import open_engine
from treepress.runners.engines.options import LOCAL
from treepress.runners.engines.workers.lean_beam import import_lean_beam
from treepress.runners.job.description import Job
from treepress.runners.job.options import JobOptions
from treepress.runners.job.rejects import describe_rejects
from treepress.runners.output.commit import (
    WORK,
    refuse_foreign_shards,
    transaction,
)
from treepress.runners.output.result import Result
from treepress.runners.printing import print_json, print_lines
from treepress.runners.progress import Progress, note
from treepress.runners.scratch import clear_dead_scratch, scratch_folder
from treepress.runners.update.previous import Previous, find_previous
from treepress.runners.update.unread import describe_unread
from treepress.transforms.parser.handle import parser_for_job
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.storage import Location


def run_job(job: Job, options: JobOptions) -> None:
    """Runs `job`, and keeps its result in the output folder or prints it."""
    clear_dead_scratch()
    with ExitStack() as stack:
        out = Location.of(options.output or str(stack.enter_context(scratch_folder())))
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
        # A job that has committed has not failed: its news would be taken for untold.
        try:
            if result.manifest["unread"]:
                note(describe_unread(result.manifest["unread"]))
            for remark in job.remarks(result) if job.remarks else ():
                note(remark)
            if counts["rejects"]:
                note(describe_rejects(result.files("rejects"), counts["rejects"], shown))
        except OSError as error:
            note(f"The result, with {counts['rejects']:,} rejects, could not be read back: {error}")


def _produce(job: Job, options: JobOptions, out: Location, progress: Progress) -> Result:
    if out.is_file():
        raise TreepressError(f"{out} is a file; -o names a folder")
    if out in map(Location.of, options.inputs):
        raise TreepressError(f"{out} is both INPUT and OUT; give -o a folder of its own")
    with ExitStack() as stack:
        current = stack.enter_context(transaction(out, options.update or options.overwrite))
        previous = _previous_result(out, options)
        parts = list_parts(
            options.inputs,
            options.read,
            exclude=[options.output or out.root, out.root],
            some_may_be_empty=previous is not None,
        )
        job = job.for_input(parts) if job.for_input else job
        progress.doing = "Starting"
        size = sum((part.end or part.size) - part.start for part in parts)
        parser = stack.enter_context(parser_for_job(options.corenlp_url, options.parser_name))
        engine = stack.enter_context(
            open_engine(options, round(size * job.parsed_share), parser.bytes_a_worker)
        )
        progress.finished = engine.finished

        def get_ready() -> None:
            if options.works_here:
                parser.start(progress.fetched)
            engine.get_ready(job.warm_up)

        if previous is None:
            get_ready()
        # Beam is slow to import, so the workers and any JVM are started first.
        if options.runner == LOCAL:
            import_lean_beam()
        from treepress.runners.job.run import Run

        run = Run(job, options, parts, parser, engine, current, progress)
        if previous is None:
            run.afresh()
        else:
            run.update(previous, get_ready)
        return run.commit()


def _previous_result(out: Location, options: JobOptions) -> Previous | None:
    """The result to build on, if any. Raises if the flags do not let this run write to `out`."""
    previous = find_previous(out)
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
    return previous if options.update else None
