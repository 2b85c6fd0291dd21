"""How a job's driver and its workers find the same CoreNLP server."""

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

from treepress.models.parser.files import weights_version
from treepress.transforms.parser.corenlp.client import CoreNlpParser
from treepress.transforms.parser.corenlp.download import Progress
from treepress.transforms.parser.corenlp.failures import ParserError, without_credentials
from treepress.transforms.parser.corenlp.jvm import SharedJvm
from treepress.transforms.parser.corenlp.keeper import JobFolder
from treepress.transforms.parser.corenlp.properties import PARSER_VERSION, REQUEST_SECONDS
from treepress.transforms.parser.corenlp.servers import OutsideServer, OwnServer

_CONNECTING = threading.Lock()


@dataclass(frozen=True)
class CoreNlpHandle:
    """A `ParserHandle` for a server that a job's workers share.

    Either `url` names a server, or `folder` is the driver's folder on the host `driver_host`.
    """

    url: str | None = field(default=None, repr=False)
    folder: str = ""
    driver_host: str = ""
    timeout: float = REQUEST_SECONDS
    # The sentences and tokens are ours, so what changes those changes these parses too.
    version: str = field(default_factory=lambda: f"{PARSER_VERSION}-{weights_version()}")
    # Each text is a request of its own, and any of them may turn out to have no tree.
    batch_size: int = 1
    bytes_a_worker: int = 50_000

    def connect(self) -> CoreNlpParser:
        """This process's parser. No JVM starts before it is given a text."""
        with _CONNECTING:
            return _connect(self, os.getpid())

    def start(self, progress: Progress | None = None) -> None:
        """Fetches the parser if need be, and lets it load on this host while other work goes on."""
        server = self.connect().server
        if isinstance(server, OwnServer):
            with server.jvm.locked():
                server.jvm.start(progress)

    def take_cpu_seconds(self) -> float:
        """The JVM's CPU time that no worker has taken yet, or 0 for an outside server."""
        server = self.connect().server
        return server.jvm.take_cpu_seconds() if isinstance(server, OwnServer) else 0.0


@contextmanager
def corenlp_for_job(url: str | None = None) -> Iterator[CoreNlpHandle]:
    """The server at `url`, or else one JVM on each host for as long as the block lasts."""
    if url:
        yield CoreNlpHandle(url=_checked(url))
        return
    folder = JobFolder(Path(tempfile.gettempdir(), f"treepress-parser-{token_hex(12)}"))
    folder.path.mkdir(mode=0o700)
    lease = folder.lease()
    try:
        yield CoreNlpHandle(folder=str(folder.path), driver_host=_this_host())
    finally:
        SharedJvm(folder.path, beside_driver=True).stop()
        lease.release()
        folder.remove()


@lru_cache(maxsize=8)
def _connect(handle: CoreNlpHandle, _pid: int) -> CoreNlpParser:
    """The process id is in the key so that a forked worker shares no socket with its parent."""
    if handle.url:
        return CoreNlpParser(OutsideServer(handle.url, handle.timeout))
    folder = Path(handle.folder)
    beside_driver = handle.driver_host == _this_host()
    if not beside_driver:
        folder = Path(tempfile.gettempdir(), f"{folder.name}-{_this_host()}")
    return CoreNlpParser(OwnServer(SharedJvm(folder, beside_driver), handle.timeout))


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
