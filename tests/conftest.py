"""The built-in parser, and at most one CoreNLP and one Spark, for the whole test session."""

import functools
import os
import shutil
import signal

import clusters
import pytest
from prerequisites import require, require_corenlp, require_java

from treepress.transforms.parser.choice import URL_VARIABLE
from treepress.transforms.parser.handle import open_parser

# Left in the environment, it would make CoreNLP the parser of every test.
NAMED_SERVER = os.environ.pop(URL_VARIABLE, None)
# Once a test has used gRPC, its fork handlers can crash a later child before it starts its program.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
# A shell starts its background jobs deaf to Ctrl-C, which the jobs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def parser():
    with open_parser() as parser:
        yield parser


@pytest.fixture(scope="session")
def parse(parser):
    return functools.cache(parser.parse)


@pytest.fixture(scope="session")
def corenlp_installed():
    require_java()
    require_corenlp()


@pytest.fixture(scope="session")
def corenlp_url(request):
    """The server named in the environment, or else one that lasts for the session."""
    if NAMED_SERVER:
        yield NAMED_SERVER
        return
    request.getfixturevalue("corenlp_installed")
    with open_parser(name="corenlp") as own:
        yield own.server.connect().url


@pytest.fixture(scope="session")
def corenlp(corenlp_url):
    with open_parser(corenlp_url) as parser:
        yield parser


@pytest.fixture(scope="session")
def spark():
    with clusters.local_spark() as context:
        yield context


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = require(shutil.which("chromium") or shutil.which("chromium-browser"), "install chromium")
    offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=offline)
