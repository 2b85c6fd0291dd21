"""Runs pipelines on one of Beam's own runners, and sees each to its end or cancels it."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners import PipelineState, create_runner

from treepress.models.errors import TreepressError
from treepress.runners.engines.portable.beam_options import unknown_options, warn_of_unread
from treepress.runners.engines.portable.internals import mend_runner, seal_steps
from treepress.runners.progress import note

_CANCEL_SECONDS = 15


class BeamRunner:
    """The runner that Beam knows as `name`. A job server that it starts lasts until `close`."""

    def __init__(self, name: str, arguments: Sequence[str]) -> None:
        self._name, self._arguments = name, list(arguments)
        self._unknown = unknown_options(arguments)
        self._servers: list[Any] = []

    def run(self, build: Callable[[Any], None]) -> Any:
        """The result of the pipeline that `build` fills, once it is done."""
        runner = create_runner(self._name)
        mend_runner(runner, self._servers, self._warn)
        pipeline = beam.Pipeline(runner, PipelineOptions(self._arguments))
        build(pipeline)
        seal_steps(pipeline)
        try:
            return _finished(pipeline.run())
        except grpc.RpcError as error:
            raise TreepressError(
                f"The job server failed or cannot be reached ({error.details()}): "
                "see its log, and cancel the job on the cluster if it is still running."
            ) from error

    def close(self) -> None:
        while self._servers:
            self._servers.pop().stop()

    def _warn(self, passed_on: Iterable[str], unchecked: bool) -> None:
        """A job server adds options of its own, so only it can say which are unread."""
        unknown, self._unknown = self._unknown, []
        taken = [name for name in unknown if f"beam:option:{name.lstrip('-')}:v1" in passed_on]
        warn_of_unread([name for name in unknown if name not in taken], self._name)
        if taken and unchecked:
            note(
                f"Warning: Beam does not know {', '.join(taken)}, and passes it on unchecked. "
                "If the runner does not know it either, nothing reads it."
            )


def _finished(result: Any) -> Any:
    try:
        state = result.wait_until_finish()
    except KeyboardInterrupt:
        if _cancel(result):
            note("The runner reports the job as cancelled.")
        else:
            note("The job may still be running: cancel it on the cluster.")
        raise
    if state != PipelineState.DONE:
        raise TreepressError(f"the pipeline ended in state {state}; see the runner's logs")
    return result


def _cancel(result: Any) -> bool:
    """Whether the job has stopped. Until then its workers write to OUT."""
    deadline = time.monotonic() + _CANCEL_SECONDS
    with suppress(Exception):  # Each runner has errors of its own.
        result.cancel()
        while time.monotonic() < deadline:
            if PipelineState.is_terminal(result.state):
                return True
            time.sleep(0.2)
    return False
