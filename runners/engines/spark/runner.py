"""A Beam runner over PySpark's RDDs. Spark does all the scheduling, shuffling and retrying."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.metrics.execution import MetricKey, MetricResult
from apache_beam.metrics.metric import MetricResults
from apache_beam.metrics.metricbase import MetricName
from apache_beam.runners.runner import PipelineResult, PipelineRunner, PipelineState

from treepress.runners.engines.failures import sealing
from treepress.runners.engines.spark.context import (
    spark_context,
    spark_failures,
    warning_of_no_executor,
)
from treepress.runners.engines.spark.executor import installed, prepare_executor, probe_executor
from treepress.runners.engines.spark.plan import Shuffle, Stage, plan_stages
from treepress.runners.engines.spark.stage import (
    Counters,
    Shuffled,
    grouped,
    pack,
    run_partition,
    ungrouped,
)

# Executors may still be joining when a job starts, so a cluster's size is not known by then.
_CLUSTER_PARTITIONS = 200

Reports = dict[tuple[str, int], Counters]


class SparkRddRunner(PipelineRunner):  # type: ignore[misc]
    """Runs Impulse, Create, ParDo, GroupByKey, Reshuffle and Flatten, and refuses all else.

    Without `master` it takes spark-submit's, or else `local[*]`. Spark starts with the first
    pipeline and lasts until `close`.
    """

    def __init__(self, master: str | None = None) -> None:
        self._master = master
        self._context: Any = None
        self._probed = False
        self._exit = ExitStack()

    def run_pipeline(self, pipeline: beam.Pipeline, options: Any) -> PipelineResult:
        """Runs `pipeline` to its end."""
        stages = plan_stages(pipeline)
        if self._context is None:
            self._context = self._exit.enter_context(spark_context(self._master))
        with spark_failures(), warning_of_no_executor(self._context):
            if not self._probed:
                probe_executor(self._context)
                self._probed = True
            return _Result(_run_stages(self._context, stages))

    def close(self) -> None:
        """Stops Spark, unless it was running before."""
        self._context = None
        self._exit.close()


def _run_stages(context: Any, stages: Iterable[Stage]) -> Reports:
    from pyspark import StorageLevel

    partitions = _partitions(context)
    reports = context.accumulator({}, _LastReport())
    feeds: defaultdict[Shuffle, list[Any]] = defaultdict(list)
    with ExitStack() as kept:
        for stage in stages:
            source = stage.source
            if isinstance(source, list):
                elements = context.parallelize(source, max(1, min(len(source), partitions)))
            else:
                records = context.union(feeds[source] or [context.parallelize([], 1)])
                if source.groups:
                    elements = records.groupByKey(partitions, zlib.crc32).map(grouped)
                else:
                    elements = records.partitionBy(partitions, zlib.crc32).map(ungrouped)
            run = partial(
                _run, installed(), stage.label, pack(stage.consumers, stage.calls), reports
            )
            output = elements.mapPartitionsWithIndex(run).setName(stage.label)
            if len(stage.shuffles) > 1:
                output.persist(StorageLevel.DISK_ONLY)
                kept.callback(output.unpersist)
            # A stage that feeds one shuffle runs when that shuffle is read. One that feeds several
            # runs now, or two executors might each compute the same partition.
            if len(stage.shuffles) != 1:
                context.setJobDescription(stage.label)
                output.count()
            for shuffle in stage.shuffles:
                feeds[shuffle].append(output.mapPartitions(partial(_bound_for, shuffle.label)))
    found: Reports = reports.value
    return found


def _partitions(context: Any) -> int:
    if named := context.getConf().get("spark.default.parallelism"):
        return int(named)
    least = 1 if context.master.startswith("local") else _CLUSTER_PARTITIONS
    return max(least, 2 * int(context.defaultParallelism))


def _run(
    on_driver: dict[str, str],
    label: str,
    packed: bytes,
    reports: Any,
    partition: int,
    elements: Iterable[Any],
) -> Iterator[Shuffled]:
    with sealing():
        prepare_executor(on_driver)
        yield from run_partition(
            packed, partition, elements, lambda found: reports.add({(label, partition): found})
        )


def _bound_for(label: str, records: Iterable[Shuffled]) -> Iterator[tuple[bytes, bytes]]:
    return (record for shuffle, record in records if shuffle == label)


class _LastReport:
    """An accumulator in which a partition that is run again replaces its earlier counts."""

    def zero(self, _: Reports) -> Reports:
        return {}

    def addInPlace(self, reports: Reports, more: Reports) -> Reports:
        reports.update(more)
        return reports


class _Result(PipelineResult, MetricResults):  # type: ignore[misc]
    def __init__(self, reports: Reports) -> None:
        super().__init__(PipelineState.DONE)
        self._totals: Counter[tuple[str, str, str]] = Counter()
        for counters in reports.values():
            self._totals.update(counters)

    def wait_until_finish(self, duration: Any = None) -> Any:
        return self.state

    def metrics(self) -> MetricResults:
        return self

    def query(self, filter: Any = None) -> dict[str, list[Any]]:
        counters = [
            MetricResult(MetricKey(step, MetricName(namespace, name)), total, total)
            for (step, namespace, name), total in self._totals.items()
        ]
        matching = [counter for counter in counters if self.matches(filter, counter.key)]
        return defaultdict(list, {self.COUNTERS: matching})
