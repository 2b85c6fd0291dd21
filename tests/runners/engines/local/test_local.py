import os
import signal
from contextlib import contextmanager, suppress

import apache_beam as beam
import pyarrow.parquet as pq
import pytest
from jobs import all_tables, manifest, spawn, story, succeed, write_files
from processes import descendants, is_running, wait_for

from treepress.models.errors import TreepressError
from treepress.runners.engines.engine import open_engine
from treepress.runners.engines.local.pool import Pool
from treepress.runners.engines.options import EngineOptions
from treepress.transforms.storage import Location


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    texts = {f"topic{number % 3}/{number}.txt": story(number, 25) for number in range(40)}
    return write_files(tmp_path_factory.mktemp("news"), texts)


@contextmanager
def job_halfway(news, out, *flags, **settings):
    """A job that has saved some parses. When the block ends, so must all that it started."""
    job = spawn("compress", news, "-o", out, "--quiet", *flags, **settings)
    try:
        wait_for(lambda: saved_parses(out) or job.poll() is not None)
        assert job.poll() is None, job.stderr.read()
        started = descendants(job.pid)
        yield job
        wait_for(lambda: not any(map(is_running, started)), 60)
    finally:
        job.kill()
        job.communicate()


def saved_parses(out):
    count = 0
    for file in out.glob("_treepress/parses-*/*.parquet"):
        with suppress(ValueError):
            count += pq.read_metadata(file).num_rows
    return count


def test_a_killed_job_leaves_no_process_and_resumes_without_parsing_again(news, tmp_path):
    out, fresh = tmp_path / "out", tmp_path / "fresh"
    with job_halfway(news, out, "--workers", 2) as job:
        assert (
            len(descendants(job.pid, "runners.engines.local.worker"))
            == len(descendants(job.pid))
            == 2
        )
        job.kill()
    assert not (out / "_manifest.json").exists()
    saved = saved_parses(out)

    compress = "compress", news
    succeed(*compress, "-o", out, "--workers", 2, "--runner", "DirectRunner")
    counts = manifest(out)["counts"]
    assert (counts["reused"], counts["parsed"]) == (saved, 1000 - saved)
    succeed(*compress, "-o", fresh, "--workers", 1)
    assert all_tables(out) == all_tables(fresh)


@pytest.mark.parametrize(
    ("number", "workers"), [(signal.SIGINT, 2), (signal.SIGTERM, 1), (signal.SIGHUP, 1)]
)
def test_a_stopped_job_frees_its_folder(news, tmp_path, number, workers):
    flags = "--workers", workers
    # A shell has its background commands ignore Ctrl-C, and the tests may be one.
    foreground = {
        "start_new_session": True,
        "preexec_fn": lambda: signal.signal(number, signal.SIG_DFL),
    }
    with job_halfway(news, tmp_path, *flags, **foreground) as job:
        os.killpg(job.pid, number)
        assert (job.stderr.read(), job.wait()) == ("Interrupted.\n", 128 + number)
    assert [path.name[:7] for path in tmp_path.glob("*/*")] == ["parses-"]


def test_a_worker_that_dies_fails_the_job_at_once():
    pool = Pool(1)
    with pytest.raises(TreepressError, match="worker process ended with status 3"):
        pool.run(os._exit, 3)


def test_a_workers_failure_reaches_the_user_as_its_own_message(tmp_path):
    blocked = Location.of(str(write_files(tmp_path, {"file": ""}) / "file")) / "shard"
    with (
        open_engine(EngineOptions(workers=2), 0, 1) as engine,
        pytest.raises(TreepressError, match=r"^cannot write to \S+file: File exists$"),
    ):
        engine.run(lambda pipeline: pipeline | beam.Create([b"rows"]) | beam.Map(blocked.write))


def test_options_that_nothing_reads_get_one_warning_without_their_values(capsys):
    given = "--no_such=secret --flink_master x:1 --direct_num_workers=8 --no_pipeline_type_check"
    with open_engine(EngineOptions(beam_args=tuple(given.split())), 0, 1) as engine:
        for _ in range(2):
            engine.run(lambda pipeline: pipeline | beam.Impulse())
    (warning,) = capsys.readouterr().err.splitlines()
    assert "does not read --no_such, --flink_master, --direct_num_workers. " in warning
