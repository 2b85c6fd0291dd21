"""Runs one stage over one partition, in a Python process of a Spark or Flink cluster."""

import hashlib
import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import IO, Any

from apache_beam import coders
from apache_beam.internal import pickler
from apache_beam.metrics.execution import MetricsContainer
from apache_beam.runners.common import DoFnRunner, Receiver
from apache_beam.runners.worker import statesampler
from apache_beam.transforms.core import Windowing
from apache_beam.transforms.window import GlobalWindows
from apache_beam.utils.counters import CounterFactory

from treepress.runners.engines.stages.plan import Call, Shuffle, Stage
from treepress.transforms.step import NAMESPACE

# The bytes that choose the partition, and the pickled element.
Record = tuple[bytes, bytes]

# One element can give any number of outputs. Past this size they wait for the cluster on disk.
_OUTBOX_BYTES = 32 * 2**20
_KEY_CODER = coders.FastPrimitivesCoder().as_deterministic_coder("a shuffle on a cluster")


def pack(stage: Stage) -> bytes:
    """A stage's steps, for `run_partition`."""
    packed: bytes = pickler.dumps((stage.consumers, stage.calls, stage.shuffles))
    return packed


def grouped(group: tuple[bytes, Iterable[bytes]]) -> tuple[Any, list[Any]]:
    """A GroupByKey's element, from what the cluster gathered."""
    return _KEY_CODER.decode(group[0]), [pickle.loads(value) for value in group[1]]


def ungrouped(record: Record) -> Any:
    """A Reshuffle's element, from what the cluster moved."""
    return pickle.loads(record[1])


def run_partition(
    packed: bytes, partition: int, elements: Iterable[Any], counters: Counter[str]
) -> Iterator[tuple[int, Record]]:
    """Pushes `elements` through the stage as one bundle, and at its end adds to `counters`.

    It yields each record that reaches a shuffle, after that shuffle's place in `Stage.shuffles`.
    """
    consumers, calls, shuffles = pickler.loads(packed)
    sampler, metrics = statesampler.StateSampler("", CounterFactory()), MetricsContainer("")
    statesampler.set_current_tracker(sampler)
    with (
        tempfile.SpooledTemporaryFile(_OUTBOX_BYTES) as outbox,
        sampler.scoped_state("", "process", metrics_container=metrics),
        ExitStack() as teardown,
    ):
        steps: dict[Call, Any] = {}

        def receiver(takers: Sequence[Call | Shuffle]) -> _Fan:
            return _Fan(
                steps[taker].process
                if isinstance(taker, Call)
                else partial(_post, outbox, shuffles.index(taker), taker.groups, partition)
                for taker in takers
            )

        for call in reversed(calls):
            outputs = {tag: receiver(takers) for tag, takers in call.consumers.items()}
            receivers = defaultdict(lambda: _Fan(()), outputs)
            windowing = Windowing(GlobalWindows())
            step = DoFnRunner(call.dofn, call.args, call.kwargs, [], windowing, receivers)
            step.setup()
            # Beam fails to tear down a step that was never set up, which would hide the reason.
            teardown.callback(step.teardown)
            step.start()
            steps[call] = step
        first = receiver(consumers)
        for element in elements:
            first.receive(GlobalWindows.windowed_value(element))
            yield from _drain(outbox)
        for call in calls:
            steps[call].finish()
        yield from _drain(outbox)
    for key, count in metrics.get_cumulative().counters.items():
        if key.metric.namespace == NAMESPACE:
            counters[key.metric.name] += count


class _Fan(Receiver):  # type: ignore[misc]
    def __init__(self, takers: Iterable[Callable[[Any], None]]) -> None:
        self._takers = list(takers)

    def receive(self, windowed_value: Any) -> None:
        for take in self._takers:
            take(windowed_value)


def _post(outbox: IO[bytes], shuffle: int, groups: bool, partition: int, windowed: Any) -> None:
    """An element must go to the same partition when a lost task is run again, in any order."""
    value = windowed.value
    if groups:
        key, value = value
        address = _KEY_CODER.encode(key)
    else:
        try:
            address = hashlib.sha256(_KEY_CODER.encode(value)).digest()[:8]
        except TypeError:
            # Its bytes may differ next time, so it stays with the rest of its partition.
            address = str(partition).encode()
    pickle.dump((shuffle, (address, pickle.dumps(value))), outbox)


def _drain(outbox: IO[bytes]) -> Iterator[tuple[int, Record]]:
    end = outbox.tell()
    outbox.seek(0)
    while outbox.tell() < end:
        yield pickle.load(outbox)
    outbox.seek(0)
