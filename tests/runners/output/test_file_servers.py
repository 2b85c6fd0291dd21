"""Input and output on FTP and SFTP servers, which have folders as a disk does."""

import fsspec
import pytest
from file_servers import PASSWORD, ftp_server, sftp_server
from jobs import manifest, run, story, succeed, table, write_files

from treepress.runners.output.result import open_result


@pytest.fixture(params=[ftp_server, sftp_server])
def url(request, tmp_path, monkeypatch):
    # paramiko would offer the user's own keys first.
    monkeypatch.setitem(fsspec.config.conf, "sftp", {"look_for_keys": False, "allow_agent": False})
    write_files(tmp_path / "in", {"a/what?.txt": story(1), "b::c/1.txt": story(2)})
    with request.param(tmp_path) as address:
        yield address


def test_a_job_makes_its_folders_and_updates_its_result(url, tmp_path):
    decoy = write_files(tmp_path / "new/out1/_treepress/run-1", {"a": "mine"}) / "a"
    command = "compress", f"{url}/in", "-o", f"{url}/new/out[1]", "--update"
    out = tmp_path / "new/out[1]"
    succeed(*command)
    write_files(out, {"_treepress/run-1/dead.parquet": ""})
    write_files(tmp_path / "in", {"a/what?.txt": story(3)})
    assert PASSWORD not in succeed(*command).stderr
    assert [row["text"] for row in table(out, "documents")] == [story(3), story(2)]
    assert (manifest(out)["counts"]["parsed"], manifest(out)["counts"]["reused"]) == (2, 2)
    assert len(open_result(f"{url}/new/out[1]").table("sentences", ["text"])) == 4
    assert (decoy.exists(), (out / "_treepress").exists()) == (True, False)


def test_a_run_on_another_machine_is_respected(url, tmp_path):
    write_files(tmp_path, {"out/_treepress/lease-1-1-abcd-1-far-away": ""})
    assert "process 1 on far-away" in run("compress", f"{url}/in", "-o", f"{url}/out").stderr
