"""Runs stages as PySpark's RDDs. Spark does all the scheduling, shuffling and retrying."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

from treepress.runners.engines.spark.context import (
    spark_context,
    spark_failures,
    warning_of_no_executor,
)
from treepress.runners.engines.spark.executor import prepare_executor, probe_executor, versions
from treepress.runners.engines.stages.plan import Shuffle, Stage
from treepress.runners.engines.stages.stage import Record, grouped, pack, run_partition, ungrouped
from treepress.runners.engines.workers.failures import sealing

# Executors may still be joining when a job starts, so a cluster's size is not known by then.
_CLUSTER_PARTITIONS = 200

# Counters, by stage and partition.
Reports = dict[tuple[str, int], Counter[str]]


class SparkRunner:
    """Spark starts with the first pipeline and lasts until `close`.

    Without `master` it takes spark-submit's, or else `local[*]`.
    """

    def __init__(self, master: str | None = None) -> None:
        self._master = master
        self._context: Any = None
        self._probed = False
        self._exit = ExitStack()

    def run(self, stages: list[Stage]) -> Counter[str]:
        """Runs a pipeline to its end, and gives its counters."""
        if self._context is None:
            self._context = self._exit.enter_context(spark_context(self._master))
        with spark_failures(), warning_of_no_executor(self._context):
            if not self._probed:
                probe_executor(self._context)
                self._probed = True
            return _run_stages(self._context, stages)

    def close(self) -> None:
        """Stops Spark, unless it was running before."""
        self._context = None
        self._exit.close()


def _run_stages(context: Any, stages: Iterable[Stage]) -> Counter[str]:
    from pyspark import StorageLevel

    partitions = _partitions(context)
    reports = context.accumulator({}, _LastReport())
    feeds: defaultdict[Shuffle, list[Any]] = defaultdict(list)
    with ExitStack() as kept:
        for stage in stages:
            source = stage.source
            if isinstance(source, list):
                elements = context.parallelize(source, stage.width(partitions))
            else:
                records = context.union(feeds[source] or [context.parallelize([], 1)])
                if source.groups:
                    elements = records.groupByKey(partitions, zlib.crc32).map(grouped)
                else:
                    elements = records.partitionBy(partitions, zlib.crc32).map(ungrouped)
            run = partial(_run, versions(), stage.label, pack(stage), reports)
            output = elements.mapPartitionsWithIndex(run).setName(stage.label)
            if len(stage.shuffles) > 1:
                output.persist(StorageLevel.DISK_ONLY)
                kept.callback(output.unpersist)
            # A stage that feeds one shuffle runs when that shuffle is read. One that feeds several
            # runs now, or two executors might each compute the same partition.
            if len(stage.shuffles) != 1:
                context.setJobDescription(stage.label)
                output.count()
            for place, shuffle in enumerate(stage.shuffles):
                feeds[shuffle].append(output.mapPartitions(partial(_bound_for, place)))
    return sum(reports.value.values(), Counter())


def _partitions(context: Any) -> int:
    if named := context.getConf().get("spark.default.parallelism"):
        return int(named)
    least = 1 if context.master.startswith("local") else _CLUSTER_PARTITIONS
    return max(least, 2 * int(context.defaultParallelism))


def _run(
    on_driver: Mapping[str, str],
    label: str,
    packed: bytes,
    reports: Any,
    partition: int,
    elements: Iterable[Any],
) -> Iterator[tuple[int, Record]]:
    counters: Counter[str] = Counter()
    with sealing():
        prepare_executor(on_driver)
        yield from run_partition(packed, partition, elements, counters)
    reports.add({(label, partition): counters})


def _bound_for(place: int, records: Iterable[tuple[int, Record]]) -> Iterator[Record]:
    return (record for shuffle, record in records if shuffle == place)


class _LastReport:
    """An accumulator in which a partition that is run again replaces its earlier counts."""

    def zero(self, _: Reports) -> Reports:
        return {}

    def addInPlace(self, reports: Reports, more: Reports) -> Reports:
        reports.update(more)
        return reports
