"""Lets one run at a time write to an output folder, on any file system.

A run makes an empty file whose name says who it is, and then looks for others'. Of two runs that
start together, at least one sees the other, so no atomic create is needed, which many object
stores lack.
"""

import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from treepress.models.errors import TreepressError
from treepress.runners.holder import Holder
from treepress.transforms.storage import Location

RENEW_SECONDS = 20
EXPIRY_SECONDS = 300
_PREFIX = "lease-"
_TRIES = 4


class Lease:
    """The right to change the output folder that `folder` lies in."""

    def __init__(self, folder: Location) -> None:
        self._folder = folder
        self._file = folder / Holder.this().new_name(_PREFIX)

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
            # A lease that cannot be removed counts for nothing once this process has ended.
            with suppress(Exception):
                self._file.remove()

    def check(self) -> None:
        """Raises if this run fell silent for so long that another took its place."""
        if not self._file.exists():
            raise TreepressError(
                f"another run took over {self._folder.top} while this one was stalled"
            )

    def _acquire(self) -> None:
        for attempt in range(_TRIES):
            time.sleep(random.uniform(0, 0.2 * attempt))
            self._file.write(b"")
            if (rival := self._rival()) is None:
                return
            self._file.remove()
            holder = f"process {rival.pid} on {rival.host}"
        raise TreepressError(
            f"another run ({holder}) is writing to "
            f"{self._folder.top}; wait for it to end. If it died on another machine, "
            f"its claim lapses within {EXPIRY_SECONDS // 60} minutes"
        )

    def _rival(self) -> Holder | None:
        """A live run that holds a lease here. Dead runs' leases are cleared."""
        for file in self._folder.children():
            if file == self._file or not (holder := Holder.of(file.name, _PREFIX)):
                continue
            with suppress(FileNotFoundError):
                if (alive := holder.runs()) is None:
                    # Both times are the store's, so the machines' clocks need not agree.
                    alive = self._file.modified() - file.modified() < EXPIRY_SECONDS
                if alive:
                    return holder
                file.remove()
        return None

    def _renew(self, over: threading.Event) -> None:
        while not over.wait(RENEW_SECONDS):
            # One failure does no harm, and the job meets a lasting one in its own writes.
            with suppress(Exception):
                self.check()
                self._file.write(b"")
