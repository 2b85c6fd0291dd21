"""Runs pipelines on one of Beam's own runners, and sees each to its end or cancels it."""

import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners import PipelineState, create_runner
from apache_beam.runners.portability.portable_runner import JobServiceHandle, PortableRunner
from apache_beam.utils import subprocess_server

from treepress.models.errors import TreepressError
from treepress.runners.engines.portable.beam_options import unknown_options, warn_of_unread
from treepress.runners.engines.portable.sealed_steps import seal_steps
from treepress.runners.engines.portable.uber_jar import mend_flink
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
        if isinstance(runner, PortableRunner):
            runner.default_job_server = partial(self._keep, runner.default_job_server)
            runner.create_job_service = partial(self._connect, runner.create_job_service)
        else:
            self._warn(passed_on=())
        pipeline = beam.Pipeline(runner, PipelineOptions(self._arguments))
        build(pipeline)
        seal_steps(pipeline.transforms_stack[0])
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

    def _keep(self, create: Callable[[Any], Any], options: Any) -> Any:
        self._servers.append(create(options))
        return self._servers[-1]

    def _connect(self, create: Callable[[Any], Any], options: Any) -> Any:
        with _server_outliving_ctrl_c():
            handle = create(options)
        mend_flink(handle.job_service)
        return _Submission(handle, self._warn)

    def _warn(self, passed_on: Iterable[str], unchecked: bool = False) -> None:
        """A job server adds options of its own, so only it can say which are unread."""
        unknown, self._unknown = self._unknown, []
        taken = [name for name in unknown if f"beam:option:{name.lstrip('-')}:v1" in passed_on]
        warn_of_unread([name for name in unknown if name not in taken], self._name)
        if taken and unchecked:
            note(
                f"Warning: Beam does not know {', '.join(taken)}, and passes it on unchecked. "
                "If the runner does not know it either, nothing reads it."
            )


class _Submission(JobServiceHandle):  # type: ignore[misc]
    def __init__(self, handle: Any, on_options: Callable[[Iterable[str], bool], None]) -> None:
        super().__init__(handle.job_service, handle.options, handle._retain_unknown_options)
        self._on_options = on_options

    def get_pipeline_options(self) -> Any:
        options = super().get_pipeline_options()
        self._on_options(set(options.keys()), self._retain_unknown_options)
        return options

    def run(self, preparation_id: str) -> tuple[str, Iterator[Any], Iterator[Any]]:
        # Beam would make --job_server_timeout the deadline of the streams that follow the job.
        self.timeout = None
        job_id, messages, states = super().run(preparation_id)
        return job_id, _until_lost(messages), states


def _until_lost(messages: Iterable[Any]) -> Iterator[Any]:
    """Beam's thread for these would print a traceback. The stream of states reports the loss."""
    with suppress(grpc.RpcError, OSError):
        yield from messages


@contextmanager
def _server_outliving_ctrl_c() -> Iterator[None]:
    """A job server that Beam starts in the block is still there to cancel the job.

    Ctrl-C would stop it twice over: by the terminal's signal, and by a handler of Beam's.
    """
    on_interrupt = signal.getsignal(signal.SIGINT)
    apart = partial(subprocess.Popen, start_new_session=True)
    subprocess_server.subprocess = SimpleNamespace(**vars(subprocess) | {"Popen": apart})
    try:
        yield
    finally:
        subprocess_server.subprocess = subprocess
        if signal.getsignal(signal.SIGINT) is not on_interrupt:
            signal.signal(signal.SIGINT, on_interrupt)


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
