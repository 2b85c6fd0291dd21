"""How a job's driver and its workers find the same parser."""

import hashlib
import os
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from secrets import token_hex
from urllib.parse import urlsplit

from treepress.transforms.parser.client import Parser
from treepress.transforms.parser.download import Progress
from treepress.transforms.parser.failures import ParserError, without_credentials
from treepress.transforms.parser.jvm import SharedJvm
from treepress.transforms.parser.keeper import JobFolder
from treepress.transforms.parser.properties import REQUEST_SECONDS, URL_VARIABLE
from treepress.transforms.parser.servers import OutsideServer, OwnServer

_CONNECTING = threading.Lock()


@dataclass(frozen=True)
class ParserHandle:
    """What a step needs to reach the job's parser from any process on any host.

    Either `url` names a server, or `folder` is the driver's folder on the host `driver_host`.
    """

    url: str | None = field(default=None, repr=False)
    folder: str = ""
    driver_host: str = ""
    timeout: float = REQUEST_SECONDS

    def connect(self) -> Parser:
        """This process's parser. No JVM starts before it is given a text."""
        with _CONNECTING:
            return _connect(self, os.getpid())

    def start(self, progress: Progress | None = None) -> None:
        """Fetches the parser if need be, and lets it load on this host while other work goes on."""
        server = self.connect().server
        if isinstance(server, OwnServer):
            with server.jvm.locked():
                server.jvm.start(progress)


@contextmanager
def parser_for_job(url: str | None = None) -> Iterator[ParserHandle]:
    """A parser for as long as the block lasts, or this process if it is killed first.

    It is the server at `url` or at TREEPRESS_CORENLP_URL, or else one JVM on each host.
    """
    if url := url or os.environ.get(URL_VARIABLE):
        yield ParserHandle(url=_checked(url))
        return
    folder = JobFolder(Path(tempfile.gettempdir(), f"treepress-parser-{token_hex(12)}"))
    folder.path.mkdir(mode=0o700)
    lease = folder.lease()
    try:
        yield ParserHandle(folder=str(folder.path), driver_host=_this_host())
    finally:
        SharedJvm(folder.path, beside_driver=True).stop()
        lease.release()
        folder.remove()


@contextmanager
def open_parser(url: str | None = None) -> Iterator[Parser]:
    """A parser for code that runs no pipeline."""
    with parser_for_job(url) as handle:
        yield handle.connect()


@lru_cache(maxsize=8)
def _connect(handle: ParserHandle, _pid: int) -> Parser:
    """The process id is in the key so that a forked worker shares no socket with its parent."""
    if handle.url:
        return Parser(OutsideServer(handle.url, handle.timeout))
    folder = Path(handle.folder)
    beside_driver = handle.driver_host == _this_host()
    if not beside_driver:
        folder = Path(tempfile.gettempdir(), f"{folder.name}-{_this_host()}")
    return Parser(OwnServer(SharedJvm(folder, beside_driver), handle.timeout))


def _this_host() -> str:
    """Equal for processes that see the same files and processes. A container is its own host."""
    marks = [socket.gethostname(), str(os.getuid()) if hasattr(os, "getuid") else ""]
    with suppress(OSError):
        marks.append(Path("/proc/sys/kernel/random/boot_id").read_text())
        marks += [str(Path("/proc/self/ns", kind).readlink()) for kind in ("mnt", "net", "pid")]
    return hashlib.sha256(repr(marks).encode()).hexdigest()[:12]


def _checked(url: str) -> str:
    url = url.strip()
    if "://" not in url:
        url = f"http://{url}"
    with suppress(ValueError):
        parts = urlsplit(url)
        stray_at = "@" in parts.path + parts.query + parts.fragment
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and not stray_at
        ):
            return url
    raise ParserError(
        f"{without_credentials(url)!r} is no CoreNLP URL: write http://HOST:PORT or "
        "http://USER:PASSWORD@HOST:PORT, with any / ? or # in the password percent-encoded."
    )
