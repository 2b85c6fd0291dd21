"""Chooses the runner, runs pipelines on it, and makes sense of how they end."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from treepress.models.errors import TreepressError
from treepress.runners.engines.cores import usable_cores
from treepress.runners.engines.local.pool import Pool
from treepress.runners.engines.options import FLINK, LOCAL, EngineOptions
from treepress.runners.engines.workers.failures import explain
from treepress.runners.engines.workers.lean_beam import import_lean_beam

Build = Callable[[Any], None]

# A process takes seconds to start, which a small input does not repay, least of all if an update
# may only have to read it.
_BYTES_READ_ALONE = 8 * 2**20
# A worker holds all of a bundle, and its parses and candidates are many times its text.
_BYTES_A_BUNDLE = 2**18
# Several bundles a worker let one that finishes early take on more.
_FEWEST_BUNDLES, _MOST_BUNDLES = 4, 128


class Engine:
    """Runs one job's pipelines, and sums their counters. `run` returns when one is done."""

    def __init__(self, run: Callable[[Build], Counter[str]]) -> None:
        self._run = run
        self.counters: Counter[str] = Counter()

    def run(self, build: Build) -> None:
        """Runs the pipeline that `build` fills, to its end."""
        try:
            self.counters.update(self._run(build))
        except Exception as error:
            raise TreepressError(explain(error)) from error

    def get_ready(self, warm_up: Callable[[], object] | None) -> None:
        """Says that there is parsing to do, so workers may load models while the parser starts."""

    def finished(self) -> Counter[str]:
        """Elements finished so far on this machine, by stage."""
        return Counter()


class _LocalEngine(Engine):
    """Runs pipelines in this process, until there is enough work to start others for."""

    def __init__(
        self, options: EngineOptions, input_bytes: int, bytes_a_worker: int, stack: ExitStack
    ) -> None:
        super().__init__(self._run_locally)
        self._beam_args, self._input_bytes, self._stack = options.beam_args, input_bytes, stack
        repaid = input_bytes // bytes_a_worker
        self._workers = options.workers or (min(usable_cores(), repaid) if repaid > 1 else 1)
        self._pool: Pool | None = None
        self._unchecked = options.beam_args
        self._finished_here: Counter[str] = Counter()
        if options.workers or input_bytes > _BYTES_READ_ALONE:
            self._start_workers()

    def get_ready(self, warm_up: Callable[[], object] | None) -> None:
        self._start_workers()
        if self._pool and warm_up:
            self._pool.broadcast(warm_up)

    def finished(self) -> Counter[str]:
        return self._finished_here.copy() + (self._pool.finished() if self._pool else Counter())

    def _start_workers(self) -> None:
        if self._pool is None and self._workers > 1:
            self._pool = Pool(self._workers)
            self._stack.callback(self._pool.close)

    def _run_locally(self, build: Build) -> Counter[str]:
        from treepress.runners.engines.local.runner import run_locally
        from treepress.transforms.step import FINISHED

        if self._unchecked:
            from treepress.runners.engines.portable.beam_options import (
                unread_locally,
                warn_of_unread,
            )

            warn_of_unread(unread_locally(self._unchecked), LOCAL)
            self._unchecked = ()
        self._finished_here = FINISHED
        bundles = 1
        if self._pool:
            wanted = math.ceil(self._input_bytes / _BYTES_A_BUNDLE / self._workers)
            bundles = self._workers * min(max(wanted, _FEWEST_BUNDLES), _MOST_BUNDLES)
        return _counters(run_locally(build, self._beam_args, self._pool, bundles))


@contextmanager
def open_engine(options: EngineOptions, input_bytes: int, bytes_a_worker: int) -> Iterator[Engine]:
    """The runner that `options` name. Its workers stop when the block ends."""
    with ExitStack() as stack:
        if options.runner == LOCAL:
            yield _LocalEngine(options, input_bytes, bytes_a_worker, stack)
        elif options.runner_is_beams:
            from treepress.runners.engines.portable.job_server import BeamRunner
            from treepress.runners.engines.portable.options import portable_arguments

            arguments = stack.enter_context(portable_arguments(options.beam_args))
            named = stack.enter_context(closing(BeamRunner(options.runner, arguments)))
            yield Engine(lambda build: _counters(named.run(build)))
        else:
            yield _staged_engine(options, stack)


def _staged_engine(options: EngineOptions, stack: ExitStack) -> Engine:
    """Spark or Flink, which are given the same stages."""
    if options.runner == FLINK:
        import_lean_beam()
        from treepress.runners.engines.flink.runner import FlinkRunner

        run = FlinkRunner(options.master or "", options.workers).run
    else:
        from treepress.runners.engines.spark.runner import SparkRunner

        workers = f"local[{options.workers}]" if options.workers else None
        run = stack.enter_context(closing(SparkRunner(options.master or workers))).run
    from treepress.runners.engines.portable.beam_options import unread_in_stages, warn_of_unread
    from treepress.runners.engines.stages.plan import plan_stages

    warn_of_unread(unread_in_stages(options.beam_args), options.runner)
    return Engine(lambda build: run(plan_stages(build, options.beam_args)))


def _counters(result: Any) -> Counter[str]:
    from treepress.transforms.step import NAMESPACE

    counters: Counter[str] = Counter()
    for counter in result.metrics().query()["counters"]:
        if counter.key.metric.namespace == NAMESPACE:
            counters[counter.key.metric.name] += counter.result or 0
    return counters
