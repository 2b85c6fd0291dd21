"""How a job's driver and its workers find the same parser."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from treepress.models.parser.protocol import Parser
from treepress.transforms.parser.builtin import BuiltinHandle
from treepress.transforms.parser.choice import BUILTIN, choose_parser


class ParserHandle(Protocol):
    """What a step needs to reach the job's parser from any process on any host. It pickles."""

    @property
    def version(self) -> str:
        """The parser's name, a hyphen, and what changes whenever a parse or a boundary may."""

    @property
    def batch_size(self) -> int:
        """How many texts to give to `parse_all` at once."""

    @property
    def bytes_a_worker(self) -> int:
        """How much input takes as long to parse as one more process takes to start."""

    def connect(self) -> Parser:
        """This process's parser."""

    def start(self, progress: Callable[[int, int], None] | None = None) -> None:
        """Lets whatever this host's workers share get ready, while other work goes on.

        `progress` is told the bytes fetched so far, and the bytes to fetch in all.
        """

    def take_cpu_seconds(self) -> float:
        """CPU time that parsing took outside the workers, and that none has taken yet."""


@contextmanager
def parser_for_job(url: str | None = None, name: str | None = None) -> Iterator[ParserHandle]:
    """A parser for as long as the block lasts, or this process if it is killed first.

    It is the built-in one, unless `name` is "corenlp" or a CoreNLP server is named by `url` or,
    when there is no `name`, by TREEPRESS_CORENLP_URL.
    """
    url, name = choose_parser(url, name)
    if name == BUILTIN:
        yield BuiltinHandle()
        return
    from treepress.transforms.parser.corenlp.handle import corenlp_for_job

    with corenlp_for_job(url) as handle:
        yield handle


@contextmanager
def open_parser(url: str | None = None, name: str | None = None) -> Iterator[Parser]:
    """A parser for code that runs no pipeline."""
    with parser_for_job(url, name) as handle:
        yield handle.connect()
