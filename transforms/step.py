"""What every step shares: a `rejects` output, counters, and the CPU time of its stage."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.metrics import Metrics
from apache_beam.transforms.window import GlobalWindows
from apache_beam.typehints.decorators import IOTypeHints

from treepress.models.records import Reject
from treepress.transforms.work.base import Work

NAMESPACE = "treepress"
REJECTS = "rejects"
CPU_PREFIX = "cpu_microseconds_"

# Elements finished in this process, by stage. Beam's own counters arrive only when a bundle ends.
FINISHED: Counter[str] = Counter()


def count(name: str, amount: int = 1) -> None:
    """Adds to one of the job's counters."""
    Metrics.counter(NAMESPACE, name).inc(amount)


def charge(stage: str, seconds: float) -> None:
    """Adds CPU time to a stage."""
    count(CPU_PREFIX + stage, round(seconds * 1e6))


@contextmanager
def timed(stage: str) -> Iterator[None]:
    """Charges a stage for the CPU time of this thread, and of child processes that end."""
    before = _cpu_seconds()
    try:
        yield
    finally:
        charge(stage, _cpu_seconds() - before)


def _cpu_seconds() -> float:
    times = os.times()
    return time.thread_time() + times.children_user + times.children_system


def tagged(result: Any) -> Any:
    """`result` on its way to the right output."""
    return beam.pvalue.TaggedOutput(REJECTS, result) if isinstance(result, Reject) else result


class Outcome(NamedTuple):
    """The collections that a step gives: its results, and a `Reject` for each failure."""

    output: beam.PCollection
    rejects: beam.PCollection


class Transform(beam.PTransform):  # type: ignore[misc]
    """A transform whose `expand` may take or give several collections."""

    def default_type_hints(self) -> Any:
        # Beam would read them off `expand`, and log a warning for each that is no PCollection.
        return IOTypeHints.empty()


class Step(Work, beam.DoFn):  # type: ignore[misc]
    """`Work` in a pipeline, where what it raises ends the job."""

    def start_bundle(self) -> None:
        self._batch: list[Any] = []

    def process(self, element: Any) -> Iterator[Any]:
        self._batch.append(element)
        if len(self._batch) >= self.batch_size:
            yield from map(tagged, self._flush())

    def finish_bundle(self) -> Iterator[Any]:
        for result in self._flush():
            yield _in_window(tagged(result))

    def _flush(self) -> list[Any]:
        batch, self._batch = self._batch, []
        if not batch:
            return []
        with timed(self.stage):
            results = self.attempt(batch)
        FINISHED[self.stage] += len(batch)
        return results


def _in_window(result: Any) -> Any:
    """At a bundle's end there is no element whose window a result could take."""
    if isinstance(result, beam.pvalue.TaggedOutput):
        return beam.pvalue.TaggedOutput(result.tag, GlobalWindows.windowed_value(result.value))
    return GlobalWindows.windowed_value(result)


def run_step(elements: beam.PCollection, step: beam.DoFn) -> Outcome:
    """Applies a step, inside the `expand` of the transform that names it."""
    outputs = elements | type(step).__name__.lstrip("_") >> beam.ParDo(step).with_outputs(
        REJECTS, main="output"
    )
    return Outcome(outputs.output, outputs[REJECTS])
