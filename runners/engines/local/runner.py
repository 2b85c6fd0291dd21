"""The local runner: Beam's FnApiRunner, with its bundles run by a pool of processes.

FnApiRunner's own process mode listens on every interface without credentials, waits for ever when
a worker dies, and breaks on a space in Python's path. So its in-memory worker is used instead, at
the far end of a pipe.
"""

import uuid
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import apache_beam as beam
from apache_beam.portability import python_urns
from apache_beam.portability.api import beam_fn_api_pb2
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner
from apache_beam.runners.portability.fn_api_runner.worker_handlers import (
    ControlFuture,
    EmbeddedWorkerHandler,
    StateServicer,
    WorkerHandler,
)

from treepress.runners.engines.local.pool import Pool
from treepress.runners.engines.local.remembering import RememberingOptions, remember_signatures

_register = WorkerHandler.register_environment(python_urns.EMBEDDED_PYTHON, None)


def run_locally(
    build: Callable[[Any], None], beam_args: Sequence[str], pool: Pool | None, bundles: int
) -> Any:
    """Builds and runs a pipeline, each stage as `bundles` bundles. With no pool, it runs here."""
    remember_signatures()
    options = RememberingOptions(
        list(beam_args), direct_num_workers=bundles, direct_running_mode="in_memory"
    )
    pipeline = beam.Pipeline(FnApiRunner(), options)
    build(pipeline)
    if pool is None:
        return pipeline.run()
    run = uuid.uuid4().hex
    _register(lambda *arguments: _PooledHandler(pool, run, *arguments))
    try:
        return pipeline.run()
    finally:
        _register(EmbeddedWorkerHandler)


class _PooledHandler(EmbeddedWorkerHandler):  # type: ignore[misc]
    """Sends a bundle with its input to a free worker, and puts its output where Beam looks."""

    def __init__(
        self, pool: Pool, run: str, payload: None, state: Any, provision: Any, manager: Any
    ) -> None:
        super().__init__(payload, state, provision, manager)
        self._pool, self._run, self._manager = pool, run, manager

    def push(self, request: Any) -> Any:
        descriptor = self._manager.get_process_bundle_descriptor(request.process_bundle)
        messages = [descriptor, request, *_drain(self.data_conn.inverse())]
        response, *outputs = self._pool.run(_run_bundle, self._run, *_encoded(messages))
        self.data_conn._inputs += map(beam_fn_api_pb2.Elements.Data.FromString, outputs)
        return ControlFuture(
            request.instruction_id, beam_fn_api_pb2.InstructionResponse.FromString(response)
        )


def _run_bundle(run: str, descriptor: bytes, request: bytes, *inputs: bytes) -> list[bytes]:
    handler, descriptors = _embedded_worker(run)
    stage = beam_fn_api_pb2.ProcessBundleDescriptor.FromString(descriptor)
    descriptors[stage.id] = stage
    handler.data_conn.inverse()._inputs += map(beam_fn_api_pb2.Elements.Data.FromString, inputs)
    response = handler.push(beam_fn_api_pb2.InstructionRequest.FromString(request)).get()
    return _encoded([response, *_drain(handler.data_conn)])


@lru_cache(maxsize=1)
def _embedded_worker(_run: str) -> tuple[Any, dict[str, Any]]:
    """One for each pipeline, since the ids of stages start again in the next."""
    descriptors: dict[str, Any] = {}
    manager = SimpleNamespace(_process_bundle_descriptors=descriptors)
    return EmbeddedWorkerHandler(None, StateServicer(), None, manager), descriptors


def _drain(channel: Any) -> list[Any]:
    elements: list[Any] = channel._inputs
    channel._inputs = []
    return elements


def _encoded(messages: list[Any]) -> list[bytes]:
    return [message.SerializeToString() for message in messages]
