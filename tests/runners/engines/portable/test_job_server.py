"""Following and cancelling a job on a real job server, which is Prism."""

import os
import signal
import time
from contextlib import contextmanager

import apache_beam as beam
import clusters
import pytest
from jobs import spawn, story, write_files
from processes import descendants, free_port, is_listening, is_running, running, wait_for

from treepress.runners.engines.engine import open_engine
from treepress.runners.engines.options import EngineOptions


@pytest.fixture(scope="module")
def endpoint():
    port = free_port()
    command = [clusters.prism_binary(), "-job_port", port, "-serve_http=false"]
    with running(command, **clusters.QUIET):
        wait_for(lambda: is_listening(port))
        yield f"127.0.0.1:{port}"


def engine_for(runner, endpoint, *flags):
    flags = f"--job_endpoint={endpoint}", "--environment_type=LOOPBACK", *flags
    return open_engine(EngineOptions(runner=runner, beam_args=flags), 0, 1)


def test_a_job_may_take_longer_than_the_job_servers_timeout(endpoint):
    def slow(_):
        time.sleep(4)
        beam.metrics.Metrics.counter("treepress", "done").inc()

    with engine_for("PortableRunner", endpoint, "--job_server_timeout=3") as engine:
        engine.run(lambda pipeline: pipeline | beam.Impulse() | beam.Map(slow))
    assert engine.counters["done"] == 1


@pytest.mark.parametrize(
    ("runner", "warning"),
    [
        ("PortableRunner", "does not read --paralelism. "),
        ("PrismRunner", "not know --paralelism, "),
    ],
)
def test_an_unknown_option_gets_one_warning(endpoint, runner, warning, capsys):
    with engine_for(runner, endpoint, "--paralelism=8", "--job_name=night") as engine:
        for _ in range(2):
            engine.run(lambda pipeline: pipeline | beam.Impulse() | beam.Map(str))
    assert capsys.readouterr().err.count(warning) == 1


@contextmanager
def job_halfway(folder):
    """A job, and the job server that Beam has started for it, as it does for Flink and Spark."""
    news = write_files(folder / "news", {f"{n}.txt": story(n, 50) for n in range(100)})
    job = spawn(
        *("compress", news, "-o", folder / "out", "--quiet", "--runner", "PrismRunner"),
        *("--", f"--prism_location={clusters.prism_binary()}"),
        start_new_session=True,
    )
    servers = []
    try:
        wait_for(lambda: any(folder.glob("out/**/*.parquet")) or job.poll() is not None)
        assert job.poll() is None, job.stderr.read()
        (server,) = servers = descendants(job.pid, "job_port")
        yield job, server
    finally:
        for server in filter(is_running, servers):
            server.kill()
        job.kill()
        job.communicate()


def test_ctrl_c_cancels_the_job_before_its_server_stops(tmp_path):
    with job_halfway(tmp_path) as (job, server):
        os.killpg(job.pid, signal.SIGINT)
        assert job.wait(120) == 130, job.stderr.read()
        assert job.stderr.read() == "The runner reports the job as cancelled.\nInterrupted.\n"
        assert not is_running(server)


def test_a_job_server_that_dies_is_named(tmp_path):
    with job_halfway(tmp_path) as (job, server):
        server.kill()
        assert job.wait(120) == 1
        line = job.stderr.read().splitlines()[-1]
        assert line.startswith("Error: The job server failed or cannot be reached")
