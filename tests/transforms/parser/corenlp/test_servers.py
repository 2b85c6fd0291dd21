"""Who is blamed when the parser fails: one text, or nobody, in which case the job ends."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import urlsplit

import fake_corenlp
import pytest
from prerequisites import require_corenlp
from processes import free_port, is_listening, parser_jvms, running, wait_for

from treepress.models.errors import UnusableInputError
from treepress.transforms.parser.corenlp import servers
from treepress.transforms.parser.corenlp.failures import ParserError
from treepress.transforms.parser.handle import open_parser, parser_for_job

INNOCENT = [f"The bridge shut for {n} days." for n in range(40)]


@pytest.fixture
def starts(tmp_path, monkeypatch):
    require_corenlp()
    return fake_corenlp.install_as_java(tmp_path, monkeypatch)


def refused(parser, texts):
    """Those of `texts` that become rejects when four threads parse them."""

    def attempt(text):
        try:
            assert parser.parse(text).text == text
        except UnusableInputError:
            return text

    with ThreadPoolExecutor(4) as pool:
        return [text for text in pool.map(attempt, texts) if text]


def test_the_real_parser_is_restarted_after_a_sentence_that_hangs_it(corenlp_installed):
    endless = "and " * 400
    with parser_for_job(name="corenlp") as handle:
        parser = replace(handle, timeout=3).connect()
        assert parser.parse(INNOCENT[0]).tags[0] == "DT"
        hung = parser.server.connect()
        assert refused(parser, [endless, *INNOCENT]) == [endless]
        assert not hung.is_alive()
        assert parser.parse(INNOCENT[0]).tags[0] == "DT"


@pytest.mark.parametrize("fault", ["CRASH", "HANG", "FAIL"])
def test_only_the_texts_that_break_the_parser_are_refused(starts, fault):
    guilty = [f"First {fault}.", f"Second {fault}."]
    texts = [*INNOCENT[:5], *guilty, *INNOCENT[5:]]
    with parser_for_job(name="corenlp") as handle:
        assert refused(replace(handle, timeout=1).connect(), texts) == guilty
    assert (len(starts.read_text().split()) == 1) == (fault == "FAIL")


def test_a_parser_killed_from_outside_costs_no_sentence(starts):
    with open_parser(name="corenlp") as parser:
        parser.parse(INNOCENT[0])
        os.kill(int(starts.read_text()), 9)
        assert refused(parser, INNOCENT) == []
    assert len(starts.read_text().split()) == 2


def test_a_parser_killed_while_it_loads_is_started_again(starts):
    java = starts.with_name("bin") / "java"
    once = f'[ $(wc -l < "{starts}") -eq 1 ] && sleep 0.5 && kill -9 $$\nexec'
    java.write_text(java.read_text().replace("\nexec", f"\n{once}"))
    with open_parser(name="corenlp") as parser:
        assert len(parser.parse("It rained")) == 2
    assert len(starts.read_text().split()) == 2


def test_a_parser_that_stops_working_fails_the_job(starts):
    with open_parser(name="corenlp") as parser:
        parser.parse(INNOCENT[0])
        starts.with_name("broken").touch()
        with pytest.raises(ParserError, match="does not work"):
            parser.parse(INNOCENT[1])


def test_a_parser_that_fails_on_every_real_text_fails_the_job(starts):
    with open_parser(name="corenlp") as parser:
        assert len(refused(parser, [f"FAIL {n}" for n in range(4)])) == 4
        with pytest.raises(ParserError, match="5 texts in a row"):
            parser.parse("FAIL again")


def test_missing_java_gives_one_line(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with (
        open_parser(name="corenlp") as parser,
        pytest.raises(ParserError, match=r"\A.*needs Java.*install.*\Z"),
    ):
        parser.parse("It rained.")


def test_a_java_that_cannot_start_is_quoted(corenlp_installed, monkeypatch):
    monkeypatch.setenv("_JAVA_OPTIONS", "-Xmx1k")
    before = parser_jvms(os.getpid())
    with (
        open_parser(name="corenlp") as parser,
        pytest.raises(ParserError, match=r"\A.*did not start.*heap.*\Z"),
    ):
        parser.parse("It rained.")
    assert parser_jvms(os.getpid()) == before


@contextmanager
def outside_server(port):
    command = [sys.executable, fake_corenlp.__file__, port]
    with running(command, stdout=subprocess.DEVNULL) as process:
        wait_for(lambda: process.poll() is not None or is_listening(port))
        yield process


def test_an_outside_server_that_is_restarted_loses_only_the_guilty_text():
    port, done = free_port(), threading.Event()

    def supervise():
        while not done.is_set():
            with outside_server(port) as process:
                wait_for(lambda: done.is_set() or process.poll() is not None)

    with ThreadPoolExecutor(1) as pool, open_parser(f"127.0.0.1:{port}") as parser:
        pool.submit(supervise)
        try:
            wait_for(lambda: is_listening(port))
            texts = [*INNOCENT[:5], "CRASH", *INNOCENT[5:], "FAIL"]
            assert refused(parser, texts) == ["CRASH", "FAIL"]
        finally:
            done.set()


def test_an_outside_server_that_goes_away_fails_the_job_without_its_password(monkeypatch):
    monkeypatch.setattr(servers, "OUTAGE_SECONDS", 0.5)
    port = free_port()
    with parser_for_job(f"http://me:secret@127.0.0.1:{port}") as handle:
        with outside_server(port):
            handle.connect().parse("It rained.")
        with pytest.raises(ParserError, match=f"127.0.0.1:{port} does not answer") as error:
            handle.connect().parse("It rained.")
    assert "secret" not in f"{error.value} {error.value.__cause__.__cause__} {handle}"


def test_a_server_without_the_models_fails_the_job(starts):
    starts.with_name("broken").touch()
    port = free_port()
    with (
        outside_server(port),
        open_parser(f"http://127.0.0.1:{port}") as parser,
        pytest.raises(ParserError, match="class path"),
    ):
        parser.parse("It rained.")


def test_the_real_server_refuses_a_wrong_password(corenlp_url):
    address = urlsplit(corenlp_url)
    if not address.password:
        pytest.skip("the server named in the environment has no password")
    with (
        open_parser(corenlp_url.replace(address.password, "mistyped€")) as parser,
        pytest.raises(ParserError, match="refused the credentials") as error,
    ):
        parser.parse("It rained.")
    assert "mistyped" not in str(error.value)


@pytest.mark.parametrize(
    "url", ["ftp://me:secret@localhost", "http://me:secret@localhost:x", "me:1/secret@localhost:9"]
)
def test_a_malformed_url_is_refused_without_its_password(url):
    with pytest.raises(ParserError, match="no CoreNLP URL") as error, parser_for_job(url):
        pass
    assert "secret" not in str(error.value)
