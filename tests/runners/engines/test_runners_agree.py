"""Every runner gives the same rows in every table, and the same counts."""

import functools
import json
import os
import shutil
import subprocess
from pathlib import Path

import apache_beam as beam
import clusters
import pytest
from jobs import all_tables, manifest, run, succeed
from processes import descendants, running, wait_for

from treepress.models.errors import TreepressError
from treepress.models.parser.builtin import BuiltinParser
from treepress.models.parser.files import PARSER, SHIPPED
from treepress.runners.engines.engine import open_engine
from treepress.runners.engines.options import EngineOptions
from treepress.transforms.parser import handle
from treepress.transforms.parser.builtin import BuiltinHandle

EXAMPLES = Path(__file__).parents[3] / "examples" / "news"
JOBS = {
    "summarize": ["--preselect", "10", "--words", "50"],
    "compress": ["--n-best", "2"],
    "simplify": [],
}


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    """Three topics, with a copy of a document, an empty file and a sentence too long to parse."""
    folder = tmp_path_factory.mktemp("documents")
    for topic in sorted(EXAMPLES.iterdir()):
        (folder / topic.name).mkdir()
        for path in sorted(topic.iterdir())[:2]:
            shutil.copy(path, folder / topic.name)
    shutil.copy(path, folder / topic.name / "copy.txt")
    (folder / topic.name / "empty.txt").touch()
    odd = "Zoë 😀, who drives a train, stayed at home. It went " + "on, and " * 250 + "on."
    (folder / topic.name / "odd.txt").write_text(odd, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def outcome(documents, tmp_path_factory):
    @functools.cache
    def result(job, *flags):
        out = tmp_path_factory.mktemp(job)
        succeed(job, documents, "-o", out, *JOBS[job], *flags)
        return read(out)

    return result


def read(out):
    return all_tables(out), manifest(out)["counts"]


@pytest.fixture(scope="module")
def expected(outcome):
    def one_worker(job):
        tables, counts = outcome(job, "--runner", "DirectRunner", "--workers", "1")
        assert len(tables) >= 4 and all(tables.values()) and counts["parsed"]
        return tables, counts

    return one_worker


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
    assert read(tmp_path) == tables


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
    with open_engine(options, 0, 1) as engine, pytest.raises(TreepressError) as failed:
        engine.run(lambda pipeline: pipeline | beam.Impulse() | beam.Map(fail))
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
def test_flink(job, outcome, expected):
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
    assert read(out) == expected("compress")
