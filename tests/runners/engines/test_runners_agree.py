"""Every runner gives the same rows in every table, and the same counts. Flink's are in flink/."""

import functools
import json
import os
import shutil
import subprocess

import clusters
import pytest
from jobs import all_tables, manifest, run, succeed
from processes import descendants, running, wait_for
from small_pipelines import JOBS, rows_and_counts, run_one

from treepress.models.errors import TreepressError
from treepress.models.parser.builtin import BuiltinParser
from treepress.models.parser.files import PARSER, SHIPPED
from treepress.runners.engines.options import EngineOptions
from treepress.transforms.parser import handle
from treepress.transforms.parser.builtin import BuiltinHandle


@pytest.fixture(scope="module")
def prism():
    with clusters.prism() as flags:
        yield flags


@pytest.mark.parametrize("job", JOBS)
def test_two_local_workers(job, outcome, expected):
    assert outcome(job, "--runner", "DirectRunner", "--workers", "2") == expected(job)


@pytest.mark.parametrize("size", [1, 7])
def test_other_batch_sizes(size, documents, expected, tmp_path, monkeypatch):
    tables = expected("compress")
    monkeypatch.setattr(handle, "BuiltinHandle", functools.partial(BuiltinHandle, batch_size=size))
    succeed("compress", documents, "-o", tmp_path, *JOBS["compress"])
    assert rows_and_counts(tmp_path) == tables


@pytest.mark.parametrize("job", JOBS)
def test_prism_with_external_workers(job, prism, outcome, expected):
    assert outcome(job, *prism) == expected(job)


@pytest.mark.parametrize("job", JOBS)
def test_spark(job, spark, outcome, expected):
    assert outcome(job, "--runner", "spark") == expected(job)


@pytest.mark.parametrize("runner", ["spark", "prism"])
def test_a_workers_damaged_weights_fail_the_job(runner, documents, request, tmp_path, monkeypatch):
    started = request.getfixturevalue(runner)
    weights = shutil.copytree(SHIPPED, tmp_path / "weights")
    (weights / PARSER).write_bytes(b"torn")

    class Damaged(BuiltinHandle):
        def connect(self):
            return BuiltinParser(weights)

    monkeypatch.setattr(handle, "BuiltinHandle", Damaged)
    flags = started if runner == "prism" else ["--runner", runner]
    result = run("compress", documents, "-o", tmp_path / "out", "--quiet", *flags)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: the weights file {weights / PARSER} ")


@pytest.mark.parametrize("runner", ["one worker", "two workers", "spark", "prism"])
@pytest.mark.parametrize(
    ("error", "message"),
    [
        (TreepressError('C:\\new "é" [while running x]\nis full'), None),
        (PermissionError(13, "Permission denied", "a.txt"), None),
        (MemoryError(), "a worker ran out of memory"),
        (ValueError("OSError: a quoted one"), "the pipeline failed: ValueError: OSError: a quoted"),
    ],
    ids=["ours", "the system's", "memory", "a fault"],
)
def test_a_failure_is_worded_by_its_type(runner, error, message, request):
    def fail(_):
        raise error

    options = EngineOptions(workers=1 + (runner == "two workers"))
    if runner == "spark":
        request.getfixturevalue("spark")
        options = EngineOptions(runner="spark")
    elif runner == "prism":
        _, name, _, endpoint, *_ = request.getfixturevalue("prism")
        options = EngineOptions(runner=name, beam_args=(endpoint, "--environment_type=LOOPBACK"))
    with pytest.raises(TreepressError) as failed:
        run_one(options, fail)
    assert str(failed.value).startswith(message) if message else str(failed.value) == str(error)


def test_an_update_on_spark_equals_a_fresh_run(spark, documents, expected, tmp_path):
    flags = ["-o", tmp_path, "--update", *JOBS["compress"]]
    extra = next(documents.iterdir()) / "extra.txt"
    tables, _ = expected("compress")
    try:
        extra.write_text("This document is deleted before the update.")
        succeed("compress", documents, *flags)
    finally:
        extra.unlink()
    succeed("compress", documents, *flags, "--runner", "spark")
    assert all_tables(tmp_path) == tables
    counts = manifest(tmp_path)["counts"]
    assert counts["reused"] > counts["parsed"] == 0


@pytest.mark.parametrize("job", JOBS)
def test_beams_flink_runner(job, outcome, expected):
    jar = os.environ.get("TREEPRESS_TEST_FLINK_JAR")
    if not jar:
        pytest.skip("name a Flink job-server jar in TREEPRESS_TEST_FLINK_JAR")
    flags = ["--runner", "FlinkRunner", "--", f"--flink_job_server_jar={jar}", "--parallelism=2"]
    assert outcome(job, *flags) == expected(job)


def stages_done(events):
    return sum(log.read_text().count("SparkListenerStageCompleted") for log in events.glob("app-*"))


def test_spark_submit_on_a_cluster_whose_executors_come_late_and_go(documents, expected, tmp_path):
    out, events, script = tmp_path / "out", tmp_path / "events", tmp_path / "job.py"
    events.mkdir()
    script.write_text("from treepress.runners.cli import main\n\nmain()\n")
    settings = {
        "default.parallelism": 6,
        "ui.enabled": "false",
        "executor.extraJavaOptions": clusters.SHORT_LIVED_JVM,
        "starvation.timeout": "2s",
        "eventLog.enabled": "true",
        "eventLog.dir": events,
        "eventLog.compress": "false",
        "eventLog.rolling.enabled": "false",
    }
    with clusters.standalone_spark(tmp_path) as (master, start_workers):
        command = [clusters.spark_home() / "bin/spark-submit", "--master", master]
        command += [f"--conf=spark.{name}={value}" for name, value in settings.items()]
        command += [script, "compress", documents, "-o", out, "--runner", "spark"]
        command += JOBS["compress"]
        log = tmp_path / "log"
        with (
            log.open("w") as stream,
            running(
                command, env=clusters.spark_environment(), stdout=stream, stderr=subprocess.STDOUT
            ) as job,
        ):
            warning = f"Warning: {master} has given the job no executor for 2 s"
            wait_for(lambda: job.poll() is not None or warning in log.read_text(), 120)
            workers = start_workers()
            # By now sentences have been shuffled, and most of the work is still to do.
            wait_for(lambda: job.poll() is not None or stages_done(events) >= 4, 300)
            assert job.poll() is None, log.read_text()
            (executor,) = descendants(workers[0].pid, "CoarseGrainedExecutorBackend")
            executor.kill()
            assert job.wait(300) == 0, log.read_text()

    logged = [json.loads(line) for line in next(events.glob("app-*")).read_text().splitlines()]
    kinds = [each["Event"] for each in logged]
    assert "SparkListenerTaskEnd" in kinds[kinds.index("SparkListenerExecutorRemoved") :]
    assert rows_and_counts(out) == expected("compress")
