"""The small process that runs the JVM, and kills it once nobody wants it.

A process shows that it wants the JVM by holding a lease, which is a lock on a file. The system
releases a lock however its holder ends, so even a job that is killed leaves no JVM behind.
"""

import ctypes
import secrets
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

_POLL_SECONDS = 0.1
_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class JobFolder:
    """The private folder through which one job's processes on one host share a JVM."""

    path: Path

    def lease(self) -> BaseFileLock:
        """A new lease, which lasts until it is released or collected, or this process ends."""
        lock = FileLock(self.path / f"{secrets.token_hex(8)}.lease", thread_local=False)
        lock.acquire()
        return lock

    def is_leased(self) -> bool:
        """Whether any process holds a lease."""
        try:
            for path in self.path.glob("*.lease"):
                with FileLock(path, blocking=False):
                    pass
        except Timeout:
            return True
        except FileNotFoundError:
            pass
        return False

    def remove(self) -> None:
        """Deletes the folder."""
        shutil.rmtree(self.path, ignore_errors=True)


def keep(ticket: Path, grace_seconds: float, idle_seconds: float, command: list[str]) -> None:
    """Runs `command` for as long as it is wanted.

    It is killed when `ticket` is deleted or goes untouched for `idle_seconds`, or when no lease
    has been held on the ticket's folder for `grace_seconds`.
    """
    folder = JobFolder(ticket.parent)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    jvm = subprocess.Popen(
        command, preexec_fn=_die_with_parent if sys.platform == "linux" else None
    )
    abandoned = False
    try:
        leased_at = time.monotonic()
        while jvm.poll() is None and not abandoned and _is_fresh(ticket, idle_seconds):
            time.sleep(_POLL_SECONDS)
            if folder.is_leased():
                leased_at = time.monotonic()
            else:
                abandoned = time.monotonic() - leased_at > grace_seconds
    finally:
        jvm.kill()
        jvm.wait()
    if abandoned:
        folder.remove()


def _is_fresh(ticket: Path, idle_seconds: float) -> bool:
    try:
        return time.time() - ticket.stat().st_mtime < idle_seconds
    except FileNotFoundError:
        return False


def _die_with_parent() -> None:
    """Has Linux kill the JVM if the keeper itself is killed."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


if __name__ == "__main__":
    keep(Path(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]), sys.argv[4:])
