"""Input and output on a server that speaks the S3 protocol, on loopback."""

import os
import uuid
from contextlib import contextmanager

import fsspec
import pyarrow.parquet as pq
import pytest
from jobs import all_tables, manifest, run, story, succeed
from moto.server import ThreadedMotoServer

from treepress.runners.output.commit import transaction
from treepress.runners.output.result import open_result
from treepress.transforms import storage
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.storage import Location


@pytest.fixture(scope="module")
def s3():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in {
            "AWS_ENDPOINT_URL": endpoint,
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }.items():
            patch.setenv(name, value)
        system = fsspec.filesystem("s3")
        yield system
        system.clear_instance_cache()
    server.stop()


@pytest.fixture
def bucket(s3):
    name = f"news-{uuid.uuid4().hex}"
    s3.mkdir(name)
    for number in range(4):
        s3.pipe(f"{name}/in/topic{number}/é {number}.txt", story(number).encode())
    return f"s3://{name}"


@pytest.fixture
def compress(bucket):
    return "compress", f"{bucket}/in"


def fetched(s3, url, folder):
    s3.invalidate_cache()
    s3.get(url, str(folder), recursive=True)
    return folder


@contextmanager
def driver_without_text():
    """Fails if this process opens an input, or reads the text column of any table."""
    read = pq.ParquetFile.read

    def read_no_text(*arguments, **settings):
        rows = read(*arguments, **settings)
        assert "text" not in rows.column_names
        return rows

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pq.ParquetFile, "read", read_no_text)
        patch.setattr(Part, "open", lambda part: pytest.fail(f"the driver opened {part.url}"))
        yield


def test_workers_write_and_update_a_result_in_a_bucket(s3, bucket, compress, tmp_path):
    out = f"{bucket}/out"
    succeed(*compress, "-o", out)
    assert "already holds a result" in run(*compress, "-o", out).stderr
    s3.pipe(f"{out}/notes.txt", b"mine")
    s3.pipe(f"{bucket}/in/topic0/é 0.txt", story(100).encode())
    s3.rm(f"{bucket}/in/topic1/é 1.txt")
    with driver_without_text():
        succeed(*compress, "-o", f"{out}/", "--update", "--workers", 2)

    succeed(*compress, "-o", tmp_path / "fresh")
    copy = fetched(s3, out, tmp_path / "copy")
    assert all_tables(copy) == all_tables(tmp_path / "fresh")
    counts = manifest(copy)["counts"]
    assert (counts["parsed"], counts["reused"]) == (2, 4)
    assert (copy / "notes.txt").read_text() == "mine"
    assert not (copy / "_treepress").exists()


def test_a_commit_cut_off_in_a_bucket_is_finished_by_the_next_command(
    s3, bucket, compress, monkeypatch
):
    out = f"{bucket}/out"
    succeed(*compress, "-o", out)
    remove = s3.rm_file

    def cut_off(path):
        if "/run-" in path and path.endswith(".parquet"):
            raise ConnectionError("the network went away")
        return remove(path)

    with monkeypatch.context() as patch:
        patch.setattr(s3, "rm_file", cut_off)
        # Older releases of fsspec would give each of the commit's threads a client of its own.
        patch.setattr(storage, "locate", lambda url: (s3, url.removeprefix("s3://")))
        assert "went away" in run(*compress, "-o", out, "--overwrite", "--n-best", 2).stderr
    s3.invalidate_cache()
    assert not s3.exists(f"{out}/_manifest.json")
    assert len(open_result(out).table("compressions")) == 16
    assert len(s3.ls(f"{out}/compressions", refresh=True)) == 1


def test_a_store_whose_copies_may_lag_is_not_asked_to_copy(s3, bucket, monkeypatch):
    monkeypatch.setattr(storage, "_COPY_AT_ONCE", set())
    monkeypatch.setattr(s3, "cp_file", lambda *_: pytest.fail("it was asked to copy"))
    folder = Location.of(f"{bucket}/in/topic0")
    (folder / "é 0.txt").move(folder / "moved")
    assert [file.read().decode() for file in folder.children()] == [story(0)]
    assert (folder / "moved").exists()


def test_brackets_in_out_are_no_glob(s3, bucket):
    s3.pipe({f"{bucket}/{name}/run/a": b"" for name in ("out1", "out[1]")})
    (Location.of(f"{bucket}/out[1]") / "run").remove_tree()
    s3.invalidate_cache()
    assert [name.partition("/")[2] for name in s3.find(bucket) if "/out" in name] == ["out1/run/a"]


def test_two_runs_on_one_prefix_do_not_mix(s3, bucket, compress):
    with transaction(Location.of(f"{bucket}/out")):
        assert "another run" in run(*compress, "-o", f"{bucket}/out").stderr
    s3.pipe(f"{bucket}/out/_treepress/lease-1-1-abcd-1-far-away", b"")
    assert "process 1 on far-away" in run(*compress, "-o", f"{bucket}/out").stderr


def test_a_missing_bucket_is_one_line(compress):
    result = run(*compress, "-o", "s3://no-such-bucket/out")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: cannot write to s3://no-such-bucket/out: ")
    assert len(result.stderr.splitlines()) == 1
