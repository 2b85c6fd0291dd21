"""One JVM for a job on a host, and none afterwards."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import fake_corenlp
import psutil
import pytest
from processes import is_running, parser_jvms, running, wait_for

from treepress.transforms.parser.corenlp import jvm
from treepress.transforms.parser.corenlp.failures import ParserError
from treepress.transforms.parser.handle import parser_for_job

# Parses, says so, and lives until its input is closed.
WORKER = """
import pickle, sys
handle = pickle.loads(bytes.fromhex(sys.argv[1]))
print(len(handle.connect().parse("It rained hard")), flush=True)
sys.stdin.read()
"""
TEXT = "The old bridge over the river was shut on Monday after a storm.\n"


@pytest.fixture(autouse=True)
def temporary(corenlp_installed, monkeypatch, tmp_path):
    """A temporary folder of the test's own."""
    folder = tmp_path / "temporary files é"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


@pytest.fixture
def starts(tmp_path, monkeypatch):
    return fake_corenlp.install_as_java(tmp_path, monkeypatch)


def worker(handle):
    command = [sys.executable, "-c", WORKER, pickle.dumps(handle).hex()]
    return running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def job(folder, *flags):
    (folder / "in.txt").write_text(TEXT)
    command = [Path(sys.executable).with_name("treepress"), "compress", folder / "in.txt"]
    command += ["--parser", "corenlp", *flags]
    return running(command, stderr=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)


def test_nothing_starts_until_there_is_a_text(starts, temporary):
    with parser_for_job(name="corenlp") as handle:
        assert handle.take_cpu_seconds() == 0
    assert starts.read_text() == ""
    assert list(temporary.iterdir()) == []


def test_workers_share_one_jvm_which_outlives_them_but_not_the_job(starts):
    with parser_for_job(name="corenlp") as handle:
        with worker(handle) as first, worker(handle) as second:
            assert first.stdout.readline() == second.stdout.readline() == b"3\n"
            server = psutil.Process(int(starts.read_text()))
            for process in (first, second):
                process.communicate()
        handle.connect().parse("It rained.")
        assert is_running(server)
    assert not is_running(server)
    with pytest.raises(ParserError, match="job has ended"):
        handle.connect().parse("It rained.")
    assert len(starts.read_text().split()) == 1


def test_on_another_host_the_jvm_goes_with_the_last_worker(starts, temporary):
    with parser_for_job(name="corenlp") as handle:
        elsewhere = replace(handle, driver_host="another")
    with worker(elsewhere) as first, worker(elsewhere) as second:
        assert first.stdout.readline() == second.stdout.readline() == b"3\n"
        server = psutil.Process(int(starts.read_text()))
        first.kill()
        second.kill()
        wait_for(lambda: not is_running(server) and not list(temporary.iterdir()), 20)


def test_on_another_host_an_idle_jvm_goes_and_comes_back(starts, monkeypatch):
    monkeypatch.setattr(jvm, "IDLE_SECONDS", 2)
    with parser_for_job(name="corenlp") as handle:
        parser = replace(handle, driver_host="another").connect()
    for _ in range(2):
        assert len(parser.parse("It rained")) == 2
        launch = parser.server.connect()
        wait_for(lambda launch=launch: not launch.is_alive(), 20)
    assert len(starts.read_text().split()) >= 2


def test_cpu_time_leaves_out_start_up_and_is_taken_once():
    with parser_for_job(name="corenlp") as handle:
        parser = handle.connect()
        launch = parser.server.connect()
        (java,) = parser_jvms(launch.keeper_pid)
        assert launch.password not in " ".join(java.cmdline())
        parts = []
        for _ in range(3):
            parser.parse(TEXT * 3)
            parts.append(handle.take_cpu_seconds())
        assert 0 < sum(parts) <= parser.cpu_seconds() + 1e-6
        assert parser.cpu_seconds() < sum(java.cpu_times()[:2]) - 1
    assert not is_running(java)


def test_a_job_that_succeeds_leaves_no_jvm(tmp_path, temporary):
    with job(tmp_path) as process:
        (java,) = wait_for(lambda: parser_jvms(process.pid))
        output, errors = process.communicate()
        assert (process.returncode, b"bridge" in output) == (0, True), errors
        assert not is_running(java)
    assert list(temporary.glob("treepress-parser-*")) == []


def test_a_job_that_fails_leaves_no_jvm(tmp_path):
    with job(tmp_path, "--", "--direct_num_workers=many") as process:
        (java,) = wait_for(lambda: parser_jvms(process.pid))
        process.communicate()
        assert process.returncode != 0
        assert not is_running(java)


ENDINGS = {
    "ctrl-c": lambda job, _: os.killpg(job.pid, signal.SIGINT),
    "kill": lambda job, _: job.terminate(),
    "kill -9": lambda job, _: job.kill(),
    "kill -9 of the group": lambda job, _: os.killpg(job.pid, signal.SIGKILL),
    "kill -9 of job and keeper": lambda job, java: (java.parent().kill(), job.kill()),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_job_that_is_stopped_leaves_no_jvm(tmp_path, ending):
    if "keeper" in ending and sys.platform != "linux":
        pytest.skip("only Linux can tie a process to its parent")
    with job(tmp_path, "--workers", "2") as process:
        (java,) = wait_for(lambda: parser_jvms(process.pid))
        ENDINGS[ending](process, java)
        wait_for(lambda: not is_running(java), 20)
        assert process.wait() != 0
