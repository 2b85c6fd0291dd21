"""Fetching the parser, from a small Maven repository on loopback."""

import hashlib
import io
import random
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from processes import free_port

from treepress.transforms.parser.corenlp.download import ParserFile, fetch_parser
from treepress.transforms.parser.corenlp.failures import ParserError

CODE, MODEL = b"code" * 100, random.Random(0).randbytes(2_500_000)
ARTIFACT = ("tool", "org.example", "1.0")
FILES = [
    ParserFile("tool.jar", len(CODE), hashlib.sha256(CODE).hexdigest(), ARTIFACT),
    ParserFile("a/model.gz", len(MODEL), hashlib.sha256(MODEL).hexdigest(), ARTIFACT, "models"),
]


class Repository(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        body = self.answer()
        self.server.sent += len(body)
        self.wfile.write(body)

    def answer(self):
        body = self.server.jars[self.path]
        asked = self.headers["Range"] if self.server.ranges else None
        self.send_response(206 if asked else 200)
        if asked:
            first, last = map(int, asked.removeprefix("bytes=").split("-"))
            self.send_header("Content-Range", f"bytes {first}-{last}/{len(body)}")
            body = body[first : last + 1]
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    models = io.BytesIO()
    with zipfile.ZipFile(models, "w") as jar:
        jar.writestr("unwanted", bytes(30_000_000))
        jar.writestr("a/model.gz", MODEL)
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        base = "/org/example/tool/1.0/tool-1.0"
        server.jars = {f"{base}.jar": CODE, f"{base}-models.jar": models.getvalue()}
        server.sent, server.ranges = 0, True
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("TREEPRESS_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("TREEPRESS_CORENLP_DIR", str(tmp_path))
        yield server
        server.shutdown()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_racing_runs_fetch_only_the_members_needed_and_only_once(repository, tmp_path):
    reports = []
    with ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(fetch_parser, lambda *r: reports.append(r), FILES) for _ in range(3)]
    assert [run.result() for run in runs] == [tmp_path] * 3
    assert contents(tmp_path) == {"tool.jar": CODE, "a/model.gz": MODEL}
    assert repository.sent < 2 * len(MODEL)
    assert reports[-1] == (len(CODE) + len(MODEL),) * 2


def test_a_whole_folder_needs_no_network_and_a_damaged_file_is_replaced(repository, tmp_path):
    fetch_parser(files=FILES)
    repository.sent = 0
    fetch_parser(files=FILES)
    assert repository.sent == 0
    (tmp_path / "tool.jar").write_bytes(CODE.upper())
    fetch_parser(files=FILES)
    assert (repository.sent, contents(tmp_path)["tool.jar"]) == (len(CODE), CODE)


def test_an_interrupted_fetch_leaves_no_half_file(repository, tmp_path):
    def interrupt(done, _):
        if done > len(CODE):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch_parser(interrupt, FILES)
    assert not (tmp_path / "a/model.gz").exists()
    fetch_parser(files=FILES)
    assert contents(tmp_path) == {"tool.jar": CODE, "a/model.gz": MODEL}


def test_a_wrong_checksum_keeps_nothing(repository, tmp_path):
    with pytest.raises(ParserError, match="wrong checksum"):
        fetch_parser(files=[replace(FILES[1], sha256="0" * 64)])
    assert contents(tmp_path) == {}


def test_a_mirror_without_ranges_is_named_as_the_cause(repository):
    repository.ranges = False
    with pytest.raises(ParserError, match="byte ranges"):
        fetch_parser(files=FILES)


def test_no_network_gives_one_line_without_the_password(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEPRESS_MAVEN_MIRROR", f"http://me:secret@127.0.0.1:{free_port()}")
    monkeypatch.setenv("TREEPRESS_CORENLP_DIR", str(tmp_path))
    with pytest.raises(
        ParserError, match=r"\ACannot download .*TREEPRESS_CORENLP_DIR.*\Z"
    ) as error:
        fetch_parser()
    assert "secret" not in str(error.value)


def test_a_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TREEPRESS_CORENLP_DIR", str(tmp_path / "file" / "parser"))
    with pytest.raises(ParserError, match="Cannot keep the parser's files"):
        fetch_parser()
