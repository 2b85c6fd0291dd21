"""Spark and Prism on loopback. Where one is absent its tests skip, except under CI."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest
from prerequisites import require, require_java
from processes import free_port, is_listening, running, wait_for

SHORT_LIVED_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def spark_home():
    require_java()
    return Path(require(find_spec("pyspark"), "install the `spark` extra").origin).parent


def spark_environment():
    paths = {"SPARK_HOME": str(spark_home()), "PYSPARK_PYTHON": sys.executable}
    options = dict.fromkeys(["SPARK_DAEMON_JAVA_OPTS", "SPARK_SUBMIT_OPTS"], SHORT_LIVED_JVM)
    return {**os.environ, **paths, **options, "SPARK_LOCAL_IP": "127.0.0.1"}


@contextmanager
def local_spark():
    """One Spark for many jobs, each of which finds it running."""
    from treepress.runners.engines.spark.context import spark_context

    with pytest.MonkeyPatch.context() as patch:
        for name, value in spark_environment().items():
            patch.setenv(name, value)
        settings = "--conf spark.ui.enabled=false --conf spark.default.parallelism=2"
        patch.setenv("PYSPARK_SUBMIT_ARGS", f"{settings} pyspark-shell")
        # Two tries for each task, as a cluster would give.
        with spark_context("local[2,2]") as context:
            yield context


@contextmanager
def standalone_spark(folder):
    """A master's URL, and a function that starts two workers of one core each."""
    port = free_port()
    url = f"spark://127.0.0.1:{port}"
    environment = spark_environment()
    environment["SPARK_MASTER_OPTS"] = "-Dspark.master.rest.enabled=false"
    environment["SPARK_LOCAL_DIRS"] = str(folder)
    with ExitStack() as stack:

        def start(name, *flags):
            command = [spark_home() / "bin/spark-class", f"org.apache.spark.deploy.{name}"]
            command += ["--host", "127.0.0.1", "--webui-port", 0, *flags]
            return stack.enter_context(running(command, env=environment, **QUIET))

        start("master.Master", "--port", port)
        wait_for(lambda: is_listening(port))
        yield (
            url,
            lambda: [
                start("worker.Worker", "-c", 1, "-m", "2g", "-d", folder / n, url) for n in "ab"
            ],
        )


def prism_binary():
    return require(
        shutil.which(os.environ.get("TREEPRESS_TEST_PRISM", "prism")),
        "put Beam's `prism` on the PATH, or name it in TREEPRESS_TEST_PRISM",
    )


@contextmanager
def prism():
    """The flags that send a job to Prism, whose workers come from a pool in another process."""
    binary = prism_binary()
    jobs, pool = free_port(), free_port()
    workers = [sys.executable, "-m", "apache_beam.runners.worker.worker_pool_main"]
    # The pool starts each worker with whichever `python` is on the PATH.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with (
        running([binary, "-job_port", jobs, "-serve_http=false"], **QUIET),
        running([*workers, "--service_port", pool], env={**os.environ, "PATH": path}, **QUIET),
    ):
        wait_for(lambda: is_listening(jobs) and is_listening(pool))
        yield [
            *("--runner", "PortableRunner", "--", f"--job_endpoint=127.0.0.1:{jobs}"),
            *("--environment_type=EXTERNAL", f"--environment_config=127.0.0.1:{pool}"),
        ]
