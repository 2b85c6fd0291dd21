"""Checks the name of a Beam runner, and finds the options after `--` that nothing would read."""

from collections.abc import Iterable, Sequence
from typing import Any

from apache_beam.options import pipeline_options as known
from apache_beam.runners import PipelineRunner, create_runner

from treepress.models.errors import TreepressError
from treepress.runners.engines.portable.internals import needs_an_endpoint, unparsed
from treepress.runners.progress import note

# What Beam reads as it builds a pipeline, and what its worker reads in the local runner.
_BUILDING = (known.TypeOptions, known.DebugOptions, known.SetupOptions, known.StreamingOptions)
_LOCAL = (*_BUILDING, known.StandardOptions, known.DirectOptions, known.ProfilingOptions)
_SET_BY_WORKERS_FLAG = ("--direct_num_workers", "--direct_running_mode")


def check_runner(name: str, beam_args: Sequence[str]) -> None:
    """Raises unless Beam has this runner, and it knows where to send a job."""
    try:
        runner = create_runner(name)
    except (ValueError, ImportError, AttributeError, TypeError) as error:
        runner = error
    if not isinstance(runner, PipelineRunner):
        why = f" ({runner})" if isinstance(runner, ImportError) else ""
        raise TreepressError(
            f"Beam has no runner named {name!r} here{why}: use local, spark, flink, FlinkRunner, "
            "SparkRunner, PrismRunner, or PortableRunner with `-- --job_endpoint HOST:PORT`."
        )
    if needs_an_endpoint(runner) and not known.PortableOptions(list(beam_args)).job_endpoint:
        raise TreepressError(f"--runner {name} needs `-- --job_endpoint HOST:PORT`")


def unknown_options(beam_args: Sequence[str], groups: Iterable[Any] = ()) -> list[str]:
    """The options that none of `groups` has, or else none of Beam's. Values may be secrets."""
    return _names(unparsed(beam_args, groups))


def unread_locally(beam_args: Sequence[str]) -> list[str]:
    overridden = [name for name in _names(beam_args) if name in _SET_BY_WORKERS_FLAG]
    return unknown_options(beam_args, _LOCAL) + overridden


def unread_in_stages(beam_args: Sequence[str]) -> list[str]:
    return unknown_options(beam_args, _BUILDING)


def warn_of_unread(names: Sequence[str], runner: str) -> None:
    if names:
        note(
            f"Warning: --runner {runner} does not read {', '.join(names)}. "
            "Check the spelling, and put treepress's own flags before the --."
        )


def _names(words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(word.partition("=")[0] for word in words if word.startswith("-")))
