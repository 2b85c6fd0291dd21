"""All that leans on the internals of Beam's own runners. Most of it mends faults of Beam 2.78."""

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
import requests
from apache_beam.options import pipeline_options as known
from apache_beam.portability.api import beam_job_api_pb2 as job_api
from apache_beam.runners.portability.flink_uber_jar_job_server import (
    FlinkBeamJob,
    FlinkUberJarJobServer,
)
from apache_beam.runners.portability.portable_runner import JobServiceHandle, PortableRunner
from apache_beam.typehints.typecheck import AbstractDoFnWrapper
from apache_beam.utils import subprocess_server

from treepress.runners.engines.workers.failures import sealing

# Takes the options that go to a job server, and whether it passes on those that it does not know.
OnOptions = Callable[[Iterable[str], bool], None]


def unparsed(beam_args: Sequence[str], groups: Iterable[Any]) -> list[str]:
    """The words that none of `groups` of options takes, or else none of Beam's."""
    parser = known._BeamArgumentParser(allow_abbrev=False, add_help=False)
    for group in groups or {str(g): g for g in known.PipelineOptions.__subclasses__()}.values():
        group._add_argparse_args(parser)
    return list(parser.parse_known_args(beam_args)[1])


def needs_an_endpoint(runner: Any) -> bool:
    return type(runner) is PortableRunner


def mend_runner(runner: Any, servers: list[Any], on_options: OnOptions) -> None:
    """Has `runner` note in `servers` any job server that it starts, and submit with the mends."""
    if not isinstance(runner, PortableRunner):
        on_options((), False)
        return
    create_server, create_service = runner.default_job_server, runner.create_job_service

    def keep(options: Any) -> Any:
        servers.append(create_server(options))
        return servers[-1]

    def connect(options: Any) -> Any:
        with _server_outliving_ctrl_c():
            handle = create_service(options)
        mend_flink(handle.job_service)
        return _Submission(handle, on_options)

    runner.default_job_server, runner.create_job_service = keep, connect


class _Submission(JobServiceHandle):  # type: ignore[misc]
    def __init__(self, handle: Any, on_options: OnOptions) -> None:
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


def mend_flink(job_service: Any) -> None:
    """Mends two calls to Flink's REST API under `--flink_submit_uber_jar`, and no other service."""
    if not isinstance(job_service, FlinkUberJarJobServer):
        return
    create = job_service.create_beam_job

    def create_mended(*arguments: Any) -> Any:
        job = create(*arguments)
        job.__class__ = FlinkJob
        return job

    job_service.create_beam_job = create_mended


class FlinkJob(FlinkBeamJob):  # type: ignore[misc]
    def cancel(self) -> None:
        """Beam posts to `v1/ID/stop`, which Flink does not have. See its JobCancellationHeaders."""
        self.request(requests.patch, f"v1/jobs/{self._flink_job_id}", expected_status=202)
        self.delete_jar()

    def get_message_stream(self) -> Iterator[Any]:
        """Beam reads `all-exceptions`, which Flink 2 dropped from JobExceptionsInfoWithHistory."""
        # The stream of states does the asking. A second one could lag by more than Beam waits.
        while not self.is_terminal_state(self._state_history[-1][0]):
            time.sleep(1)
        if self._state_history[-1][0] == job_api.JobState.FAILED:
            history = self.get(f"v1/jobs/{self._flink_job_id}/exceptions")["exceptionHistory"]
            # The newest comes first, and it is the one that ended the job.
            for entry in history["entries"][:1]:
                error = job_api.JobMessage.JOB_MESSAGE_ERROR
                yield job_api.JobMessage(importance=error, message_text=entry["stacktrace"])


def seal_steps(pipeline: Any) -> None:
    """Makes every DoFn seal its failures, but for those that are Beam's own."""
    _seal(pipeline.transforms_stack[0])


def _seal(node: Any) -> None:
    transform = node.transform
    if isinstance(transform, beam.Create | beam.Reshuffle):
        return
    if isinstance(transform, beam.ParDo):
        transform.fn = transform.dofn = _Sealed(transform.fn)
    for part in node.parts:
        _seal(part)


class _Sealed(AbstractDoFnWrapper):  # type: ignore[misc]
    def setup(self) -> None:
        with sealing():
            self.dofn.setup()

    def wrapper(self, method: Callable[..., Any], args: Any, kwargs: Any) -> Iterator[Any] | None:
        with sealing():
            results = method(*args, **kwargs)
        return None if results is None else _each(results)


def _each(results: Iterable[Any]) -> Iterator[Any]:
    with sealing():
        yield from results
