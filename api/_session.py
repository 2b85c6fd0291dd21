"""The one parser that calls share. It starts at the first call and lasts until `close` or exit."""

import atexit
import os
import threading
from contextlib import ExitStack
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from treepress.transforms.parser.client import Parser
    from treepress.transforms.parser.handle import ParserHandle

_LOCK = threading.Lock()
# By process, so that a forked child neither stops nor depends on its parent's JVM.
_OPEN: dict[tuple[int, str | None], tuple[ExitStack, "ParserHandle"]] = {}


def warm_parser() -> "Parser":
    """The server named by TREEPRESS_CORENLP_URL, or else this process's own JVM."""
    from treepress.transforms.parser.handle import parser_for_job
    from treepress.transforms.parser.properties import URL_VARIABLE

    key = os.getpid(), os.environ.get(URL_VARIABLE) or None
    with _LOCK:
        if key not in _OPEN:
            with ExitStack() as stack:
                handle = stack.enter_context(parser_for_job(key[1]))
                handle.start()
                _OPEN[key] = stack.pop_all(), handle
            atexit.unregister(close)
            atexit.register(close)
        return _OPEN[key][1].connect()


def close() -> None:
    """Stops the parser and frees its memory. A later call starts it again."""
    with _LOCK:
        for key in [key for key in _OPEN if key[0] == os.getpid()]:
            _OPEN.pop(key)[0].close()
