"""What the user is told when `--master` leads to no usable cluster. These need no Flink."""

import json
import os
import subprocess

import pytest
from flink_cluster import http_server
from jobs import COMMAND, run, story
from processes import free_port

from treepress.models.errors import TreepressError
from treepress.runners.engines.flink.rest import Rest


def failure(master):
    result = run("simplify", "-", "--runner", "flink", "--master", master, stdin=story(0))
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert "secret" not in line
    return line


@pytest.mark.parametrize("form", ["http://me:secret@{}/", "me:a/secret#@{}", "HTTP://secret@{}"])
def test_an_address_with_nothing_behind_it(form):
    place = f"127.0.0.1:{free_port()}"
    assert f"no Flink cluster has answered at http://{place} (Connection refused)" in failure(
        form.format(place)
    )


@pytest.mark.parametrize("master", ["spark://me:secret@localhost", "http://me:secret", "local[2]"])
def test_what_is_no_rest_address(master):
    assert "--master must be the address of Flink's REST server" in failure(master)


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, "<html>", "is no Flink cluster"),
        (200, [], "is no Flink cluster"),
        (404, {"errors": ["Not found"]}, "is no Flink cluster"),
        (401, "", "refused the login"),
        (200, {"flink-version": "1.19.3"}, "runs Flink 1.19.3, and treepress needs 1.20 or 2.x"),
        (200, {"flink-version": "3.0.0"}, "runs Flink 3.0.0"),
        (200, {"flink-version": "2.3.0", "features": {"web-submit": False}}, "web.submit.enable"),
    ],
)
def test_a_server_that_cannot_take_the_job(status, body, cause):
    text = body if isinstance(body, str) else json.dumps(body)
    with http_server(lambda _: (status, text.encode())) as port:
        assert cause in failure(f"http://me:secret@127.0.0.1:{port}")


def test_an_outage_that_outlasts_the_patience_is_named():
    with http_server(lambda _: (503, b"")) as port:
        rest = Rest(f"127.0.0.1:{port}")
        rest.patience = 1
        with pytest.raises(TreepressError, match=r"for 1 s \(HTTP status 503\)"):
            rest.call("GET", "overview")


def test_a_traceback_has_no_password():
    master = f"http://me:secret@127.0.0.1:{free_port()}"
    done = subprocess.run(
        [*COMMAND, "simplify", "-", "--runner", "flink", "--master", master],
        input=story(0),
        env=os.environ | {"TREEPRESS_DEBUG": "1"},
        capture_output=True,
        text=True,
    )
    assert "Traceback" in done.stderr and "secret" not in done.stdout + done.stderr
