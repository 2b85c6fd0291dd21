"""One real parser, and at most one Spark, for the whole test session."""

import functools
import os

import clusters
import pytest

from treepress.transforms.parser.handle import open_parser
from treepress.transforms.parser.properties import URL_VARIABLE


@pytest.fixture(scope="session")
def corenlp_url():
    """The server named in the environment, or else one that lasts for the session."""
    if url := os.environ.get(URL_VARIABLE):
        yield url
        return
    with open_parser() as own:
        yield own.server.connect().url


@pytest.fixture(scope="session")
def parser(corenlp_url):
    with open_parser(corenlp_url) as parser:
        yield parser


@pytest.fixture(scope="session")
def parse(parser):
    return functools.cache(parser.parse)


@pytest.fixture(scope="session")
def spark():
    with clusters.local_spark() as context:
        yield context
