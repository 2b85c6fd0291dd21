"""Runs one stage over one partition, inside a Spark executor's Python worker."""

import hashlib
import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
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

from treepress.runners.engines.spark.plan import Call, Shuffle

# A shuffle's label, then the bytes that choose the partition and the pickled element.
Shuffled = tuple[str, tuple[bytes, bytes]]
# By step, namespace and name.
Counters = dict[tuple[str, str, str], int]

# One element can give any number of outputs. Past this size they wait for Spark on disk.
_OUTBOX_BYTES = 32 * 2**20
_KEY_CODER = coders.FastPrimitivesCoder().as_deterministic_coder("a shuffle on Spark")


def pack(consumers: Sequence[Call | Shuffle], calls: Sequence[Call]) -> bytes:
    """A stage's steps, for `run_partition`."""
    packed: bytes = pickler.dumps((consumers, calls))
    return packed


def grouped(group: tuple[bytes, Iterable[bytes]]) -> tuple[Any, list[Any]]:
    """A GroupByKey's element, from what Spark gathered."""
    return _KEY_CODER.decode(group[0]), [pickle.loads(value) for value in group[1]]


def ungrouped(record: tuple[bytes, bytes]) -> Any:
    """A Reshuffle's element, from what Spark moved."""
    return pickle.loads(record[1])


def run_partition(
    packed: bytes, partition: int, elements: Iterable[Any], report: Callable[[Counters], None]
) -> Iterator[Shuffled]:
    """Pushes `elements` through the stage as one bundle, and yields what reaches a shuffle."""
    consumers, calls = pickler.loads(packed)
    sampler = statesampler.StateSampler("", CounterFactory())
    statesampler.set_current_tracker(sampler)
    with tempfile.SpooledTemporaryFile(_OUTBOX_BYTES) as outbox:
        steps: dict[Call, _Step] = {}

        def receiver(takers: Sequence[Call | Shuffle]) -> _Fan:
            return _Fan(
                steps[taker].process
                if isinstance(taker, Call)
                else partial(_post, outbox, taker, partition)
                for taker in takers
            )

        for call in reversed(calls):
            outputs = {tag: receiver(takers) for tag, takers in call.consumers.items()}
            steps[call] = _Step(call, defaultdict(lambda: _Fan(()), outputs), sampler)
        first = receiver(consumers)
        try:
            for step in steps.values():
                step.start()
            for element in elements:
                first.receive(GlobalWindows.windowed_value(element))
                yield from _drain(outbox)
            for call in calls:
                steps[call].finish()
            yield from _drain(outbox)
        finally:
            for step in steps.values():
                step.stop()
    report({key: value for step in steps.values() for key, value in step.counters().items()})


class _Fan(Receiver):  # type: ignore[misc]
    def __init__(self, takers: Iterable[Callable[[Any], None]]) -> None:
        self._takers = list(takers)

    def receive(self, windowed_value: Any) -> None:
        for take in self._takers:
            take(windowed_value)


class _Step:
    """A DoFn at work, with counters of its own."""

    def __init__(self, call: Call, receivers: dict[str | None, _Fan], sampler: Any) -> None:
        self._metrics = MetricsContainer(call.label)
        self._scope = sampler.scoped_state(call.label, "process", metrics_container=self._metrics)
        windowing = Windowing(GlobalWindows())
        self._runner = DoFnRunner(call.dofn, call.args, call.kwargs, [], windowing, receivers)
        self._is_set_up = False

    def start(self) -> None:
        with self._scope:
            self._runner.setup()
            self._is_set_up = True
            self._runner.start()

    def process(self, windowed_value: Any) -> None:
        with self._scope:
            self._runner.process(windowed_value)

    def finish(self) -> None:
        with self._scope:
            self._runner.finish()

    def stop(self) -> None:
        # Beam fails to tear down a step that was never set up, which would hide the reason why.
        if self._is_set_up:
            self._runner.teardown()

    def counters(self) -> Counters:
        found = self._metrics.get_cumulative().counters.items()
        return {(key.step, key.metric.namespace, key.metric.name): value for key, value in found}


def _post(outbox: IO[bytes], shuffle: Shuffle, partition: int, windowed_value: Any) -> None:
    """An element must go to the same partition when a lost task is run again, in any order."""
    value = windowed_value.value
    if shuffle.groups:
        key, value = value
        address = _KEY_CODER.encode(key)
    else:
        try:
            address = hashlib.sha256(_KEY_CODER.encode(value)).digest()[:8]
        except TypeError:
            # Its bytes may differ next time, so it stays with the rest of its partition.
            address = str(partition).encode()
    pickle.dump((shuffle.label, (address, pickle.dumps(value))), outbox)


def _drain(outbox: IO[bytes]) -> Iterator[Shuffled]:
    end = outbox.tell()
    outbox.seek(0)
    while outbox.tell() < end:
        yield pickle.load(outbox)
    outbox.seek(0)
