"""Starts and stops Spark, and words its failures."""

import os
import re
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import IO, Any

from treepress.models.errors import TreepressError

_PYTHON_ERROR = re.compile(r"^([\w.]*(?:Error|Exception)): (.+)$", re.MULTILINE)


@contextmanager
def spark_context(master: str | None) -> Iterator[Any]:
    """The `SparkContext` that this program already has, or else one for the block."""
    if find_spec("pyspark") is None:
        raise TreepressError("--runner spark needs PySpark: install treepress's `spark` extra.")
    from pyspark import SparkConf, SparkContext

    if SparkContext._active_spark_context is not None:
        yield SparkContext._active_spark_context
        return
    with ExitStack() as stack:
        # spark-submit has started the JVM already, and its settings and log are left alone.
        if "PYSPARK_GATEWAY_PORT" not in os.environ and SparkContext._gateway is None:
            stack.enter_context(_quiet_jvm())
        # Executors would otherwise take whichever `python3` they find.
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        with spark_failures():
            SparkContext._ensure_initialized()
            settings = SparkConf()
            if settings.get("spark.app.name", "pyspark-shell") == "pyspark-shell":
                settings.setAppName("treepress")
            if master:
                settings.setMaster(master)
            on_interrupt = signal.getsignal(signal.SIGINT)
            context = SparkContext(conf=settings)
        stack.callback(context.stop)
        # PySpark has taken over Ctrl-C to cancel its jobs, which stopping it does as well.
        if signal.getsignal(signal.SIGINT) is not on_interrupt:
            signal.signal(signal.SIGINT, on_interrupt)
        yield context


@contextmanager
def spark_failures() -> Iterator[None]:
    """Turns a Java stack trace into the line that names its cause."""
    from py4j.protocol import Py4JError, Py4JJavaError

    try:
        yield
    except Py4JJavaError as error:
        raise TreepressError(_cause(str(error.java_exception.getMessage()))) from error
    except Py4JError as error:
        raise TreepressError(
            "Spark's driver has died: if it ran out of memory, raise spark.driver.memory."
        ) from error


def _cause(message: str) -> str:
    errors = _PYTHON_ERROR.findall(message.partition("\n\tat ")[0])
    if not errors:
        return f"Spark failed: {message.strip().splitlines()[0]}"
    name, text = errors[-1]
    if name.startswith("treepress."):
        return str(text)
    if name == "ModuleNotFoundError":
        text += "; install treepress in the Python that PYSPARK_PYTHON names on every executor"
    return f"A Spark task failed with {name}: {text}"


@contextmanager
def _quiet_jvm() -> Iterator[None]:
    """Spark's JVM, with its log kept off the terminal. It exits when its input is closed."""
    from pyspark import SparkContext
    from pyspark.java_gateway import launch_gateway

    with tempfile.TemporaryFile() as log:
        try:
            gateway = launch_gateway(popen_kwargs={"stdout": log, "stderr": log})
        except (RuntimeError, OSError) as error:
            raise TreepressError(
                f"Spark did not start ({_first_line(log) or error}): "
                "Spark 4 needs Java 17 or later, on the PATH or under JAVA_HOME."
            ) from error
        SparkContext._ensure_initialized(gateway=gateway)
        try:
            yield
        finally:
            SparkContext._gateway = SparkContext._jvm = None
            gateway.shutdown()
            gateway.proc.stdin.close()
            gateway.proc.wait()


def _first_line(log: IO[bytes]) -> str:
    log.seek(0)
    lines = (line.decode(errors="replace").strip() for line in log)
    return next((line for line in lines if line and not line.startswith("WARNING")), "")
