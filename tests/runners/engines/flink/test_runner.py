"""Jobs on a real Flink cluster. All are in this file, so that they share one."""

import os
import shutil
import signal
import sys
import time
from contextlib import contextmanager

import psutil
import pytest
from flink_cluster import forward, http_server, session_cluster
from jobs import all_tables, manifest, run, spawn, story, succeed, write_files
from processes import descendants, is_running, wait_for
from small_pipelines import JOBS, check_the_primitives, rows_and_counts, run_one

from treepress.models.errors import TreepressError
from treepress.runners.engines.flink import jar, runner
from treepress.runners.engines.options import EngineOptions
from treepress.runners.engines.workers.checks import installed
from treepress.transforms.step import count


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with session_cluster(tmp_path_factory.mktemp("flink")) as started:
        yield started


@pytest.fixture
def flink(cluster):
    """Two task managers, on which no test's job may leave anything."""
    cluster.resize(2)
    yield cluster
    wait_for(lambda: not cluster.leftovers(), 60)


def flags(flink):
    return "--runner", "Flink", "--master", flink.url


def options(flink):
    return EngineOptions(runner="flink", master=flink.url)


@contextmanager
def started(flink, *arguments, **settings):
    """A job whose workers have started."""
    job = spawn(*arguments, *flags(flink), "--quiet", **settings)
    try:
        wait_for(lambda: flink.pythons() or job.poll() is not None)
        assert job.poll() is None, job.stderr.read()
        yield job
    finally:
        job.kill()
        job.communicate()


def test_a_cluster_with_no_slot_is_named(cluster, monkeypatch):
    cluster.resize(0)
    monkeypatch.setattr(runner, "_SLOT_SECONDS", 1)
    with pytest.raises(TreepressError, match="no free slot for 1 s: it has no task manager"):
        run_one(options(cluster), str)


def test_the_test_cluster_listens_on_loopback_alone(flink):
    parts = [psutil.Process(each.pid) for each in (flink.job_manager, *flink.task_managers)]
    ends = [end for part in parts for end in part.net_connections() if end.status == "LISTEN"]
    assert {end.laddr.ip.removeprefix("::ffff:") for end in ends} == {"127.0.0.1"}


def test_the_primitives_give_every_element_once_though_a_task_fails(flink, tmp_path):
    check_the_primitives(options(flink), tmp_path)


@pytest.mark.parametrize("job", JOBS)
def test_each_job_gives_the_local_runners_rows(job, flink, outcome, expected):
    assert outcome(job, *flags(flink)) == expected(job)
    vertices = flink.get(f"jobs/{flink.last_job()['jid']}")["vertices"]
    assert max(vertex["parallelism"] for vertex in vertices) == 2


def test_stories_and_a_query_on_one_worker(flink, outcome):
    job = "summarize", "--cluster", "--query", "Why did the trains stop?"
    tables, counts = outcome(*job, *flags(flink), "--workers", 1)
    assert counts["summaries"] and (tables, counts) == outcome(*job)
    vertices = flink.get(f"jobs/{flink.last_job()['jid']}")["vertices"]
    assert {vertex["parallelism"] for vertex in vertices} == {1}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "No such file or directory; name another Python in TREEPRESS_FLINK_PYTHON"),
        (f'exec "{sys.executable}" -S "$@"', "it has no treepress"),
        ("exit 3", "it ended with status 3"),
    ],
    ids=["missing", "bare", "broken"],
)
def test_a_python_that_cannot_work_is_named(flink, tmp_path, monkeypatch, script, cause):
    python = tmp_path / "a python"
    if script:
        python.write_text(f"#!/bin/sh\n{script}\n")
        python.chmod(0o755)
    monkeypatch.setenv("TREEPRESS_FLINK_PYTHON", str(python))
    with pytest.raises(TreepressError, match=f"task manager on .* cannot use {python}: .*{cause}"):
        run_one(options(flink), str)


def test_another_treepress_on_a_task_manager_is_named(flink, monkeypatch):
    monkeypatch.setattr(jar, "installed", lambda: installed() | {"treepress": "0.1"})
    with pytest.raises(TreepressError, match=r"the driver has treepress 0\.1, but this task man"):
        run_one(options(flink), str)


def test_a_task_is_tried_four_times_and_its_failure_is_worded_by_its_type(flink, tmp_path):
    def fail(_):
        (tmp_path / str(os.getpid())).touch()
        if len(list(tmp_path.iterdir())) == 1:
            os._exit(9)
        raise TreepressError('C:\\new "é"\nis full')

    with pytest.raises(TreepressError) as failed:
        run_one(options(flink), fail)
    assert str(failed.value) == 'C:\\new "é"\nis full'
    assert len(list(tmp_path.iterdir())) == 4


def test_outages_of_the_rest_server_fail_no_job_and_run_none_twice(flink, monkeypatch):
    """Each kind of request is once refused with 503, and once carried out but not answered."""
    monkeypatch.setattr(runner, "_HEARTBEAT_SECONDS", 0)
    jobs, asked = len(flink.get("jobs/overview")["jobs"]), []

    def flaky(request):
        kind = request.command, request.path.rpartition("/")[2]
        asked.append(kind)
        if kind[1] not in ("upload", "run", "status", "accumulators"):
            return forward(request, flink.url, "me:p@ss/wörd")
        if asked.count(kind) == 1:
            return 503, b""
        answer = forward(request, flink.url, "me:p@ss/wörd")
        return answer if asked.count(kind) > 2 else None

    def slow(_):
        time.sleep(3)
        count("done")

    with http_server(flaky) as port:
        master = f"http://me:p@ss%2Fwörd@127.0.0.1:{port}"
        assert run_one(EngineOptions(runner="flink", master=master), slow) == {"done": 1}
    assert len(flink.get("jobs/overview")["jobs"]) == jobs + 1
    assert ("PATCH", "clientHeartbeat") in asked
    assert "p@ss" not in str(flink.get(f"jobs/{flink.last_job()['jid']}/config"))


def test_a_job_lives_for_as_long_as_its_drivers_heartbeats(flink, monkeypatch, tmp_path):
    def endless(_):
        time.sleep(12)
        (tmp_path / "outlived its first term").touch()
        time.sleep(600)

    def beat_at_first(self, name, beat=runner.FlinkRunner._beat):
        return not any(tmp_path.iterdir()) and beat(self, name)

    monkeypatch.setattr(runner, "_ORPHAN_SECONDS", 8)
    monkeypatch.setattr(runner, "_HEARTBEAT_SECONDS", 1)
    monkeypatch.setattr(runner.FlinkRunner, "_beat", beat_at_first)
    with pytest.raises(TreepressError, match=r"cancelled .* this driver was silent for 8 s"):
        run_one(options(flink), endless)
    assert any(tmp_path.iterdir())


def test_ctrl_c_cancels_the_job_that_holds_the_slots(flink, documents, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    # No Java is on this PATH.
    environment = os.environ | {"TMPDIR": str(scratch), "PATH": "", "JAVA_HOME": str(scratch)}
    with started(flink, "simplify", documents, env=environment, start_new_session=True) as job:
        for python in wait_for(lambda: flink.pythons()[1:] and flink.pythons()):
            python.suspend()
        assert descendants(job.pid) == []

        monkeypatch.setattr(runner, "_SLOT_SECONDS", 1)
        second = run("simplify", documents, *flags(flink))
        assert "no free slot for 1 s: other jobs hold all 2" in second.stderr

        os.killpg(job.pid, signal.SIGINT)
        assert job.wait(120) == 130
        assert job.stderr.read() == "The runner reports the job as cancelled.\nInterrupted.\n"
    assert flink.last_job()["state"] == "CANCELED"
    assert flink.leftovers() == list(scratch.iterdir()) == []


def test_after_a_killed_driver_the_result_is_whole_and_the_next_update_succeeds(
    flink, documents, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(documents, "news")
    succeed("simplify", "news", "-o", "out")
    before = rows_and_counts("out")
    write_files("news", {"rail-strike/late.txt": story(1)})
    with started(flink, "simplify", "news", "-o", "out", "--update") as job:
        # Its job cannot end now, unless it is cancelled.
        flink.pythons()[0].suspend()
        job.kill()
    orphan = flink.last_job()["jid"]
    assert rows_and_counts("out") == before

    succeed("simplify", "news", "-o", "out", "--update", *flags(flink))
    assert flink.get(f"jobs/{orphan}/status") == {"status": "CANCELED"}
    succeed("simplify", "news", "-o", "fresh")
    assert all_tables("out") == all_tables("fresh")
    assert not (tmp_path / "out/_treepress").exists()
    assert manifest("out")["counts"]["reused"] > manifest("out")["counts"]["parsed"] == 2


def test_a_killed_task_manager_changes_no_row_and_no_count(flink, tmp_path):
    news = write_files(tmp_path / "news", {f"{n % 3}/{n}.txt": story(n, 25) for n in range(24)})
    out, local = tmp_path / "out", tmp_path / "local"
    with started(flink, "compress", news, "-o", out) as job:
        # By then documents and sentences have been shuffled, and the parsing has begun.
        wait_for(lambda: any(out.glob("_treepress/parses-*/*")) or job.poll() is not None)
        pythons = descendants(flink.task_managers[0].pid)
        flink.task_managers[0].kill()
        assert job.wait(300) == 0, job.stderr.read()
    assert flink.get(f"jobs/{flink.last_job()['jid']}/exceptions")["exceptionHistory"]["entries"]
    assert pythons and not any(map(is_running, pythons))
    succeed("compress", news, "-o", local)
    assert rows_and_counts(out) == rows_and_counts(local)
