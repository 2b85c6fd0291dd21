import errno
import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import killed_job
import pytest
from jobs import all_tables, manifest, run, spawn, story, succeed, write_files
from processes import wait_for

from treepress.models.errors import TreepressError
from treepress.runners.output.commit import transaction
from treepress.runners.output.result import open_result
from treepress.runners.scratch import clear_dead_scratch
from treepress.transforms.storage import Location


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """The result of one night in `old`, and the input and result of the next in `in` and `new`."""
    folder = tmp_path_factory.mktemp("nights")
    for name, text in (("old", story(1)), ("new", story(2, 3))):
        write_files(folder / "in", {"a/1.txt": text, "b/1.txt": story(0)})
        succeed("compress", folder / "in", "-o", folder / name)
    return folder


@pytest.fixture
def compress(nights):
    return "compress", nights / "in"


@pytest.fixture
def out(nights, tmp_path):
    return shutil.copytree(nights / "old", tmp_path / "out")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_kill_at_any_step_of_the_commit_loses_nothing(nights, compress, tmp_path):
    old, new = all_tables(nights / "old"), all_tables(nights / "new")
    script = [sys.executable, killed_job.__file__, nights / "old", tmp_path]
    subprocess.run([*script, *compress, "--update", "--quiet"], check=True)
    states = []
    for out in sorted(tmp_path.iterdir(), key=lambda path: int(path.name)):
        if (out / "_manifest.json").exists():
            tables = all_tables(out)
            states.append({True: "old", False: "new"}[tables == old])
            assert tables in (old, new)
            assert manifest(out)["counts"]["sentences"] == len(tables["sentences"])
        else:
            states.append("away")
            # Any next command puts a whole result back, even one that only reads or is refused.
            if len(states) % 2:
                open_result(str(out))
            else:
                assert "already holds a result" in run(*compress, "-o", out).stderr
            assert all_tables(out) == new
        succeed(*compress, "-o", out, "--update")
        assert all_tables(out) == new
        assert manifest(out)["counts"]["parsed"] == 0
        assert not (out / "_treepress").exists()
    assert states == sorted(states, key=["old", "away", "new"].index)
    assert min(map(states.count, ["old", "away", "new"])) >= 3


def test_a_commit_that_an_older_release_began_is_finished(tmp_path):
    stored, staging = Path(__file__).parents[1] / "format_1/simplify", tmp_path / "_treepress/run-1"
    staging.mkdir(parents=True)
    shutil.copy(stored / "_manifest.json", staging)
    moves = []
    for file in stored.glob("*/*.parquet"):
        shutil.copy(file, staging / f"{file.parent.name}.parquet")
        moves.append([f"{file.parent.name}.parquet", file.parent.name, file.name])
    write_files(
        tmp_path, {"_treepress/commit.json": json.dumps({"staging": "run-1", "moves": moves})}
    )
    assert open_result(str(tmp_path)).manifest == manifest(stored)
    assert all_tables(tmp_path) == all_tables(stored)


def test_a_killed_jobs_temporary_files_go_with_the_next_job(compress, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with spawn("compress", "-", stdin=subprocess.PIPE) as job:
        wait_for(lambda: list(tmp_path.glob("*/_treepress/*")))
        clear_dead_scratch()
        job.kill()
    assert len(list(tmp_path.iterdir())) == 1
    succeed(*compress)
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_the_last_result(nights, compress, out, monkeypatch):
    def full(descriptor):
        if os.fstat(descriptor).st_size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    result = run(*compress, "-o", out, "--overwrite", "--quiet")
    assert result.exit_code == 1
    assert result.stderr == f"Error: cannot write to {out}: No space left on device\n"
    assert open_result(str(out)).manifest == manifest(nights / "old")
    assert all_tables(out) == all_tables(nights / "old")


@pytest.mark.parametrize("named", [False, True])
def test_a_full_disk_leaves_the_last_report(out, named):
    page = out / "report.html"
    command = "report", out, *(["--html", page] if named else [])
    succeed(*command)
    page.chmod(0o640)
    before = contents(out)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        result = run(*command)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (result.exit_code, "cannot write to" in result.stderr) == (1, True)
    assert contents(out) == before
    succeed(*command)
    assert page.stat().st_mode & 0o777 == 0o640


def test_a_parser_outage_fails_the_job_and_leaves_the_last_result(nights, out, closed_port):
    before = contents(out)
    url = f"http://127.0.0.1:{closed_port}"
    result = run("compress", nights / "in", "-o", out, "--update", "--corenlp-url", url, "--quiet")
    assert result.exit_code == 1
    why, error = result.stderr.splitlines()
    assert why.startswith("Parsing again") and url in error
    assert contents(out) == before


@pytest.fixture
def closed_port():
    """A port that is ours, and that nothing listens on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_an_existing_result_is_refused_untouched(compress, out):
    before = contents(out)
    result = run(*compress, "-o", out)
    assert result.exit_code == 1
    assert "--overwrite" in result.stderr
    assert contents(out) == before


def test_overwrite_deletes_only_what_treepress_wrote(nights, compress, out):
    mine = {"notes.txt": "mine", "documents/README": "mine", "charts/a.parquet": "mine"}
    write_files(out, mine)
    succeed(*compress, "-o", out, "--overwrite")
    assert [(out / name).read_text() for name in mine] == ["mine"] * 3
    assert len(list(out.glob("documents/*.parquet"))) == 1
    assert manifest(out)["counts"] == manifest(nights / "new")["counts"]


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("notes.txt", [], "is not empty"),
        ("sentences/mine.parquet", ["--overwrite"], "not written by treepress"),
        ("_manifest.json", ["--overwrite"], "not written by treepress"),
        ("rejects", ["--overwrite"], "in the way"),
    ],
)
def test_someone_elses_folder_is_refused_untouched(compress, tmp_path, name, flags, cause):
    before = contents(write_files(tmp_path, {name: "{}"}))
    result = run(*compress, "-o", tmp_path, *flags)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert contents(tmp_path) == before


def test_out_is_neither_a_file_nor_the_input(nights, compress):
    assert "is a file" in run(*compress, "-o", nights / "in/a/1.txt", "--overwrite").stderr
    assert "both INPUT and OUT" in run(*compress, "-o", nights / "in", "--overwrite").stderr


def test_a_second_run_is_refused_while_the_first_writes(nights, compress, out):
    with transaction(Location.of(str(out))) as first:
        (first.staging / "shard").write(b"rows")
        result = run(*compress, "-o", out, "--update")
        assert (first.staging / "shard").exists()
        assert open_result(str(out)).manifest == manifest(nights / "old")
    assert result.exit_code == 1
    assert f"another run (process {os.getpid()} on " in result.stderr


@pytest.mark.parametrize("move", [["../../../mine", "rejects"], ["a.parquet", ".."], []])
def test_a_plan_that_is_not_ours_moves_nothing(out, tmp_path, move):
    moves = [[*move, "treepress-0123456789ab-00000.parquet"]]
    plan = json.dumps({"staging": "run-1", "moves": moves})
    staged = {"_treepress/run-1/_manifest.json": "{}", "_treepress/run-1/a.parquet": ""}
    write_files(out, {**staged, "_treepress/commit.json": plan, "../mine": "mine"})
    before = contents(tmp_path)
    with pytest.raises(TreepressError, match="is damaged"):
        open_result(str(out))
    assert contents(tmp_path) == before


def test_an_update_outlasts_a_damaged_plan_and_the_files_that_macos_adds(tmp_path):
    folder, out = write_files(tmp_path / "in", {"1.txt": story(0, 1)}), tmp_path / "out"
    succeed("compress", folder, "-o", out)
    before = all_tables(out)
    (shard,) = out.glob("documents/*.parquet")
    write_files(out, {"_treepress/commit.json": "", f"documents/._{shard.name}": "Mac OS X"})
    said = succeed("compress", folder, "-o", out, "--update", "--quiet").stderr
    assert "commit.json is damaged" in said
    assert all_tables(out) == before
    assert not (out / "_treepress").exists()
