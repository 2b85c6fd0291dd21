"""What an executor must have before it is given a job's work."""

from collections.abc import Mapping
from typing import Any

from treepress.models.errors import TreepressError
from treepress.runners.engines.workers.checks import check_versions, find_a_cache, installed

# A worker that holds 0.4 GB reserves 2.2 GB, and past a cap its libraries fail in odd ways.
_LEAST_ADDRESS_SPACE = 3 * 2**30


def probe_executor(context: Any) -> None:
    """Raises if a task of treepress's could not so much as load."""

    # A nested function is sent whole, so it runs where there is no treepress.
    def look(_: int) -> tuple[str, bool, int]:
        import sys
        from importlib.util import find_spec

        cap = -1
        if sys.platform == "linux":
            import resource

            cap = resource.getrlimit(resource.RLIMIT_AS)[0]
        return sys.executable, find_spec("treepress") is not None, cap

    context.setJobDescription("Check an executor")
    ((python, has_treepress, cap),) = context.parallelize([0], 1).map(look).collect()
    if not has_treepress:
        raise TreepressError(
            f"an executor's Python, {python}, has no treepress; install it there on every "
            "executor, or name another Python in PYSPARK_PYTHON"
        )
    if 0 <= cap < _LEAST_ADDRESS_SPACE:
        raise TreepressError(
            f"an executor caps each Python worker's address space at {cap >> 20:,} MB, and a "
            f"worker reserves up to {_LEAST_ADDRESS_SPACE >> 20:,} MB though it uses far less; "
            "leave spark.executor.pyspark.memory unset, and use spark.executor.memoryOverhead"
        )


def versions() -> dict[str, str]:
    import pyspark

    return {"Spark": ".".join(pyspark.__version__.split(".")[:2]), **installed()}


def prepare_executor(on_driver: Mapping[str, str]) -> None:
    """At the start of each task, since an executor may join at any time."""
    from pyspark import SparkFiles

    check_versions(on_driver, versions(), "an executor")
    find_a_cache(SparkFiles.getRootDirectory)
