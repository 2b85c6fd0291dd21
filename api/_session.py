"""What calls share. A parser starts at its first call and lasts until `close` or exit."""

import atexit
import importlib
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from treepress.transforms.parser.handle import ParserHandle

_IMPORTING = threading.Lock()
_LOCK = threading.Lock()
# By process, so that a forked child neither stops nor depends on its parent's JVM.
_OPEN: dict[tuple[int, str | None, str], tuple[ExitStack, "ParserHandle"]] = {}


@contextmanager
def importing() -> Iterator[None]:
    """Makes first calls take turns to import their libraries.

    Threads that enter one package by different modules can each be given it half made. The models
    import more as they load, and the package that all of those enter is NumPy.
    """
    with _IMPORTING:
        importlib.import_module("numpy")
        yield


def warm_parser(name: str | None) -> "ParserHandle":
    """The parser of that name, or the one that the environment implies."""
    from treepress.transforms.parser.choice import choose_parser
    from treepress.transforms.parser.handle import parser_for_job

    url, name = choose_parser(name=name)
    key = os.getpid(), url, name
    with _LOCK:
        if key not in _OPEN:
            with ExitStack() as stack:
                handle = stack.enter_context(parser_for_job(url, name))
                handle.start()
                _OPEN[key] = stack.pop_all(), handle
            atexit.unregister(close)
            atexit.register(close)
        return _OPEN[key][1]


def close() -> None:
    """Stops CoreNLP, if a call started it, and frees its memory. A later call starts it again."""
    with _LOCK:
        for key in [key for key in _OPEN if key[0] == os.getpid()]:
            _OPEN.pop(key)[0].close()
