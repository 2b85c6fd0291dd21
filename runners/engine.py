"""Chooses the runner, runs pipelines on it, and makes sense of how they end."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from treepress.models.errors import TreepressError
from treepress.runners.options import LOCAL, SPARK, JobOptions
from treepress.runners.pool import Pool

Build = Callable[[Any], None]

# A process takes seconds to start, which less text than this does not repay.
_BYTES_A_WORKER = 50_000
_BYTES_A_BUNDLE = 2**20
# Several bundles a worker let one that finishes early take on more.
_FEWEST_BUNDLES, _MOST_BUNDLES = 4, 32
_OWN_FAILURE = re.compile(
    r"(?:treepress\.[\w.]+\.(?!WorkerError)\w+Error|\bOSError): ([^\n]+?)"
    r"(?: \[while running |\\n|$)",
    re.MULTILINE,
)
_STEP_NOTE = re.compile(r" \[while running '.*")


class Engine:
    """Runs one job's pipelines, and sums their counters."""

    def __init__(self, run: Callable[[Build], Any], pool: Pool | None = None) -> None:
        self._run, self._pool = run, pool
        self.counters: Counter[str] = Counter()

    def run(self, build: Build) -> None:
        """Runs the pipeline that `build` fills, to its end."""
        from treepress.transforms.step import NAMESPACE

        try:
            result = self._run(build)
            state = result.wait_until_finish()
        except TreepressError as error:
            raise TreepressError(_STEP_NOTE.sub("", str(error))) from error
        except Exception as error:
            # A worker's exception arrives as the text of its traceback.
            if messages := _OWN_FAILURE.findall(str(error)):
                raise TreepressError(messages[-1]) from error
            last = [line for line in str(error).splitlines() if line.strip()][-1:]
            cause = last[0].strip() if last else type(error).__name__
            raise TreepressError(
                f"the pipeline failed: {cause} (TREEPRESS_DEBUG=1 shows the traceback)"
            ) from error
        if state != "DONE":
            raise TreepressError(f"the pipeline ended in state {state}; see the runner's logs")
        for counter in result.metrics().query()["counters"]:
            if counter.key.metric.namespace == NAMESPACE:
                self.counters[counter.key.metric.name] += counter.result or 0

    def warm_up(self, function: Callable[[], None]) -> None:
        """Has the workers on this machine get ready while the parser loads."""
        if self._pool:
            self._pool.broadcast(function)

    def finished(self) -> Counter[str]:
        """Elements finished so far on this machine, by stage."""
        return self._pool.finished() if self._pool else Counter()


class _InProcessEngine(Engine):
    def __init__(self, run: Callable[[Build], Any]) -> None:
        super().__init__(run)
        self._finished: Counter[str] = Counter()

    def run(self, build: Build) -> None:
        from treepress.transforms.step import FINISHED

        self._finished = FINISHED
        super().run(build)

    def warm_up(self, function: Callable[[], None]) -> None:
        function()

    def finished(self) -> Counter[str]:
        return self._finished.copy()


@contextmanager
def open_engine(options: JobOptions, input_bytes: int) -> Iterator[Engine]:
    """The runner that `options` name. Local workers start at once, and stop with the block."""
    with ExitStack() as stack:
        if options.runner == LOCAL:
            yield _local_engine(options, input_bytes, stack)
        elif options.runner == SPARK:
            from treepress.runners.spark import SparkRddRunner

            workers = f"local[{options.workers}]" if options.workers else None
            runner = SparkRddRunner(options.master or workers)
            if hasattr(runner, "close"):
                stack.callback(runner.close)
            yield Engine(lambda build: _run_on(runner, list(options.beam_args), build))
        else:
            from treepress.runners.portable import portable_arguments

            arguments = stack.enter_context(portable_arguments(options.runner, options.beam_args))
            yield Engine(lambda build: _run_on(None, arguments, build))


def _local_engine(options: JobOptions, input_bytes: int, stack: ExitStack) -> Engine:
    workers = options.workers or max(1, min(_cores(), input_bytes // _BYTES_A_WORKER))
    pool, bundles = None, 1
    if workers > 1:
        pool = Pool(workers)
        stack.callback(pool.close)
        wanted = math.ceil(input_bytes / _BYTES_A_BUNDLE / workers)
        bundles = workers * min(max(wanted, _FEWEST_BUNDLES), _MOST_BUNDLES)

    def run(build: Build) -> Any:
        from treepress.runners.local import run_locally

        return run_locally(build, options.beam_args, pool, bundles)

    return Engine(run, pool) if pool else _InProcessEngine(run)


def _cores() -> int:
    """Unlike `os.cpu_count`, this heeds affinity and a container's quota."""
    import joblib

    return int(joblib.cpu_count())


def _run_on(runner: Any, arguments: list[str], build: Build) -> Any:
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions

    pipeline = beam.Pipeline(runner, PipelineOptions(arguments))
    build(pipeline)
    return pipeline.run()
