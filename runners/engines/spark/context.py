"""Starts and stops Spark, and words its failures."""

import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from typing import IO, Any

from treepress.models.errors import TreepressError
from treepress.runners.engines.workers.failures import last_line, unseal
from treepress.runners.progress import note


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
            context = _connect(settings)
        stack.callback(context.stop)
        # PySpark has taken over Ctrl-C to cancel its jobs, which stopping it does as well.
        if signal.getsignal(signal.SIGINT) is not on_interrupt:
            signal.signal(signal.SIGINT, on_interrupt)
        yield context


def _connect(settings: Any) -> Any:
    from py4j.protocol import Py4JJavaError
    from pyspark import SparkContext

    master = settings.get("spark.master", "")
    if not master.startswith("spark://"):
        return SparkContext(conf=settings)
    # A master of another version cannot read the request, so it is as silent as one that is down.
    # After a minute Spark stops itself, while it is still starting or just after.
    remedy = f"check that it is up at that address, and that {_same_spark()}"
    try:
        context = SparkContext(conf=settings)
    except Py4JJavaError as error:
        cause = _cause(error.java_exception)
        raise TreepressError(f"{master} did not take the job ({cause}); {remedy}") from error
    if not context.applicationId.startswith("app-"):
        context.stop()
        raise TreepressError(f"{master} did not take the job; {remedy}")
    return context


def _same_spark() -> str:
    import pyspark

    return f"the cluster runs Spark {pyspark.__version__}, as the driver does"


@contextmanager
def spark_failures() -> Iterator[None]:
    """Turns a Java stack trace into the line that names its cause."""
    from py4j.protocol import Py4JError, Py4JJavaError

    try:
        yield
    except Py4JJavaError as error:
        raise TreepressError(_cause(error.java_exception)) from error
    except Py4JError as error:
        raise TreepressError(
            "Spark's driver has died: if it ran out of memory, raise spark.driver.memory."
        ) from error


def _cause(failure: Any) -> str:
    """The words for a Java exception, by its class and the classes of its causes."""
    while failure.getCause() is not None:
        failure = failure.getCause()
    kind, message = failure.getClass().getName(), str(failure.getMessage()).strip()
    if sealed := unseal(message):
        return sealed
    if kind == "org.apache.spark.api.python.PythonException":
        return f"A Spark task failed with {last_line(message)}"
    if kind == "java.io.InvalidClassException":
        return f"Spark's driver and an executor cannot read each other; check that {_same_spark()}"
    return f"Spark failed: {next(iter(message.splitlines()), kind)}"


@contextmanager
def warning_of_no_executor(context: Any) -> Iterator[None]:
    """Spark waits for ever for an executor, and says so only in its log."""
    from py4j.protocol import Py4JError

    scala, over = context._jsc.sc(), threading.Event()
    patience = scala.conf().getTimeAsSeconds("spark.starvation.timeout", "15s")

    def watch() -> None:
        waited = 0
        with suppress(Py4JError):
            while not over.wait(1):
                # The driver is in this list too.
                waited = 0 if len(scala.statusTracker().getExecutorInfos()) > 1 else waited + 1
                if waited == max(patience, 1):
                    note(
                        f"Warning: {context.master} has given the job no executor for {waited} s, "
                        "and it is still waiting. Check that a worker is up, has free cores and "
                        "spark.executor.memory, and can reach this machine, and that "
                        f"{_same_spark()}."
                    )

    if not scala.isLocal():
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()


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
