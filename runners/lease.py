"""Lets one run at a time write to an output folder, on any file system.

A run writes a file of its own and then looks for others'. Of two runs that start together, at
least one sees the other, so no atomic create is needed, which many object stores lack.
"""

import json
import random
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from treepress.models.errors import TreepressError
from treepress.transforms.storage import Location

RENEW_SECONDS = 20
EXPIRY_SECONDS = 300
_PREFIX = "lease-"
_TRIES = 4


class Lease:
    """The right to change the output folder that `folder` lies in."""

    def __init__(self, folder: Location) -> None:
        self._folder = folder
        self._file = folder / f"{_PREFIX}{uuid.uuid4().hex}.json"
        process = psutil.Process()
        self._holder = {"host": _host(), "pid": process.pid, "started": process.create_time()}

    @contextmanager
    def held(self) -> Iterator[None]:
        """Holds the lease for a block, or says who does."""
        over = threading.Event()
        renewing = threading.Thread(target=self._renew, args=(over,), daemon=True)
        renewing.start()
        try:
            self._acquire()
            yield
        finally:
            over.set()
            renewing.join()
            self._file.remove()

    def check(self) -> None:
        """Raises if this run fell silent for so long that another took its place."""
        if not self._file.exists():
            raise TreepressError(
                f"another run took over {self._folder.root} while this one was stalled"
            )

    def _write(self) -> None:
        self._file.write(json.dumps(self._holder).encode())

    def _acquire(self) -> None:
        for attempt in range(_TRIES):
            time.sleep(random.uniform(0, 0.2 * attempt))
            self._write()
            if (rival := self._rival()) is None:
                return
            self._file.remove()
        raise TreepressError(
            f"another run is writing to {self._folder.root}{rival}; wait for it to end. "
            f"If it died on another machine, its claim lapses within {EXPIRY_SECONDS // 60} minutes"
        )

    def _rival(self) -> str | None:
        """Words on a live run that holds a lease here. Dead runs' leases are cleared."""
        for file in self._folder.children():
            if not file.name.startswith(_PREFIX) or file == self._file:
                continue
            with suppress(FileNotFoundError):
                holder = _holder_of(file)
                if holder.get("host") == self._holder["host"]:
                    alive = _runs(holder)
                else:
                    # Both times are the store's, so the machines' clocks need not agree.
                    silence = self._file.modified() - file.modified()
                    alive = silence < (EXPIRY_SECONDS if holder else 1)
                if alive:
                    return f" (process {holder['pid']} on {holder['host'][0]})" if holder else ""
                file.remove()
        return None

    def _renew(self, over: threading.Event) -> None:
        while not over.wait(RENEW_SECONDS):
            # One failure does no harm, and the job meets a lasting one in its own writes.
            with suppress(Exception):
                self.check()
                self._write()


def _holder_of(file: Location) -> dict[str, Any]:
    """Empty if the file is being written, or its writer died on the way."""
    try:
        return dict(json.loads(file.read()))
    except ValueError:
        return {}


def _host() -> list[str]:
    """Equal for processes that can see each other's ids. Containers may share a host name."""
    namespace = Path("/proc/self/ns/pid")
    return [socket.gethostname(), str(namespace.readlink()) if namespace.is_symlink() else ""]


def _runs(holder: dict[str, Any]) -> bool:
    try:
        process = psutil.Process(holder["pid"])
        # Start times shift a little when the clock is set.
        same = abs(process.create_time() - holder["started"]) < 5
        return bool(same and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False
