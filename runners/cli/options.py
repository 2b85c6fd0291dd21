"""The arguments and flags that `summarize`, `compress` and `simplify` share."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

import click

from treepress.models.errors import TreepressError
from treepress.runners.cli.parser_options import parser_options
from treepress.runners.engines.options import LOCAL, runner_name
from treepress.runners.job.options import JobOptions
from treepress.transforms.credentials import without_secrets
from treepress.transforms.readers.sources.options import FORMATS, ReadOptions

MAX_WORKERS = 1024
_BEAM_ARGUMENTS = "treepress.beam_arguments"


@contextmanager
def wrong_usage() -> Iterator[None]:
    """Gives exit status 2 to settings that refuse the values of their flags."""
    try:
        yield
    except TreepressError as error:
        raise click.UsageError(
            without_secrets(str(error)), click.get_current_context(silent=True)
        ) from error


class _JobCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta[_BEAM_ARGUMENTS] = tuple(args[end + 1 :])
        return super().parse_args(ctx, args[:end])

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- BEAM OPTIONS]"]


def _flag(name: str, line: str) -> click.Option:
    return click.Option(name.split(), is_flag=True, help=line)


def _value(name: str, metavar: str, line: str, **settings: Any) -> click.Option:
    return click.Option(name.split(), metavar=metavar, help=line, **settings)


def _shared_parameters() -> list[click.Parameter]:
    columns = ("text", "id", "topic", "title", "date", "query", "url", "outlet")
    return [
        _value("-o --output", "OUT", "Folder or URL for the tables. Without it, print the result."),
        _flag("--json", "Print the result as JSON Lines."),
        _flag("--overwrite", "Replace the result in OUT."),
        _flag("--update", "Bring OUT up to date, redoing only the topics that changed."),
        _flag(
            "--allow-removals",
            "With --update, also drop the rows of unreadable files and of emptied folders.",
        ),
        _flag("--strict", "Fail if anything is rejected."),
        _flag("-q --quiet", "Show no progress."),
        _flag("--sentence-per-line", "Take each line as exactly one sentence."),
        _flag("--each", "Make each document its own topic."),
        *(
            _value(
                f"--{name}-column", "NAME", f"A table's column for the {name}. [default: {name}]"
            )
            for name in columns
        ),
        click.Option(
            ["--format"],
            type=click.Choice(FORMATS),
            help="Format of the input, whatever its suffix.",
        ),
        _value("--encoding", "NAME", "Encoding, if not UTF-8, UTF-16 or Windows-1252."),
        click.Option(
            ["--date-order"], type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2024."
        ),
        _flag("--any-language", "Keep documents that do not seem to be English."),
        _value(
            "--runner",
            "NAME",
            "local, spark, flink or the name of a Beam runner. [default: local]",
            default=LOCAL,
            callback=lambda _, __, name: runner_name(name),
        ),
        _value(
            "--master",
            "URL",
            "Flink's REST address, or the Spark master.",
        ),
        _value(
            "--workers",
            "N",
            "Processes on this machine, or on Flink the tasks of a stage. "
            "[default: all cores or slots, or fewer cores for a small input]",
            type=click.IntRange(1, MAX_WORKERS),
        ),
    ]


def job_command(function: Callable[..., None]) -> click.Command:
    """Makes a job's command. `function` gets the shared flags as `options`, beside its own."""

    @functools.wraps(function)
    def run(**values: Any) -> None:
        def taken(record: type) -> dict[str, Any]:
            return {f.name: values.pop(f.name) for f in fields(record) if f.name in values}

        beam_args = click.get_current_context().meta[_BEAM_ARGUMENTS]
        with wrong_usage():
            read = ReadOptions(**taken(ReadOptions))
            options = JobOptions(read=read, beam_args=beam_args, **taken(JobOptions))
            if options.runner_is_beams:
                from treepress.runners.engines.portable.beam_options import check_runner

                check_runner(options.runner, beam_args)
        function(options=options, **values)

    command = click.command(
        cls=_JobCommand,
        epilog="INPUT is a file, a folder, a glob, a URL, or - for stdin. "
        "Exit status: 0 done, 1 failed or nothing usable was read, 2 wrong usage.",
    )(run)
    inputs = click.Argument(["inputs"], nargs=-1, required=True, metavar="INPUT...")
    command.params = [inputs, *command.params, *_shared_parameters()]
    parser_options(command)
    return command
