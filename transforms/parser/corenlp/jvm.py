"""The one JVM that a job's processes on a host share."""

import json
import os
import re
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil
from filelock import BaseFileLock, FileLock

from treepress.transforms.parser.corenlp import keeper
from treepress.transforms.parser.corenlp.download import Progress, fetch_parser
from treepress.transforms.parser.corenlp.failures import ParserError, StartError
from treepress.transforms.parser.corenlp.java import USER, find_java, server_command

# Away from the driver, nothing announces the end of a job. There the JVM stops this long after the
# last worker process has gone, or after the last request if the workers outlive the job.
GRACE_SECONDS = 3.0
IDLE_SECONDS = 90.0

_START_SECONDS = 600.0
_STOP_SECONDS = 20.0


@dataclass(frozen=True)
class Launch:
    """One start of the JVM. `url` is known once it has answered."""

    name: str
    keeper_pid: int
    password: str
    url: str | None = None
    startup_cpu: float = 0.0
    claimed_cpu: float = 0.0

    def is_alive(self) -> bool:
        """Whether the keeper runs, which it does exactly as long as the JVM."""
        try:
            return bool(psutil.Process(self.keeper_pid).status() != psutil.STATUS_ZOMBIE)
        except psutil.Error:
            return False

    def cpu_seconds(self) -> float:
        """The JVM's CPU time since it became ready."""
        try:
            children = psutil.Process(self.keeper_pid).children(recursive=True)
            total = sum(sum(child.cpu_times()[:2]) for child in children)
        except psutil.Error:
            return 0.0
        return max(0.0, float(total) - self.startup_cpu)


class SharedJvm:
    """Starts, finds and stops the JVM of the job that `folder` belongs to.

    A process learns the JVM's address and password only inside `locked()`, so a JVM that was
    started there serves nobody else until the lock is released.
    """

    def __init__(self, folder: Path, beside_driver: bool) -> None:
        self._folder = keeper.JobFolder(folder)
        self._state = folder / "launch.json"
        self._beside_driver = beside_driver
        self._lease: BaseFileLock | None = None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Shuts out the job's other threads and processes. `start` and `ready` need it."""
        if self._beside_driver and not self._folder.is_leased():
            raise ParserError("The job has ended, and its parser has been stopped.")
        try:
            if not self._beside_driver:
                self._folder.path.mkdir(mode=0o700, exist_ok=True)
                # Refused if the folder is another user's.
                self._folder.path.chmod(0o700)
                if not (self._lease and Path(self._lease.lock_file).exists()):
                    self._lease = self._folder.lease()
            with FileLock(self._folder.path / "lock"):
                yield
        except OSError as error:
            raise ParserError(f"Cannot run the parser in {self._folder.path}: {error}") from error

    def running(self) -> Launch | None:
        """The JVM that runs now, which may still be loading."""
        launch = self._read()
        return launch if launch and launch.is_alive() else None

    def start(self, progress: Progress | None = None) -> Launch:
        """Starts a JVM unless one runs, without waiting for it to load."""
        if launch := self.running():
            return launch
        java, files = find_java(), fetch_parser(progress)
        name, password = secrets.token_hex(8), secrets.token_hex(16)
        ticket = self._folder.path / f"{name}.properties"
        command = server_command(java, files, ticket, password)
        limits = (0.0, float("inf")) if self._beside_driver else (GRACE_SECONDS, IDLE_SECONDS)
        with ticket.with_suffix(".log").open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", keeper.__name__, str(ticket), *map(str, limits), *command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._folder.path,
                # Spark and Beam may have put treepress on the path only after Python started.
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                # Signals to this worker's group must not reach a JVM that others are using.
                start_new_session=True,
            )
        threading.Thread(target=process.wait, daemon=True).start()
        return self._write(Launch(name, process.pid, password))

    def ready(self, check: Callable[[str], None]) -> Launch:
        """A JVM that has loaded its models, and whose URL has passed `check` once."""
        launch = self.start()
        if launch.url:
            return launch
        url = f"http://{USER}:{launch.password}@127.0.0.1:{self._wait_for_port(launch)}"
        check(url)
        return self._write(replace(launch, url=url, startup_cpu=launch.cpu_seconds()))

    def touch(self, launch: Launch) -> None:
        """Tells the keeper that the JVM is in use."""
        with suppress(FileNotFoundError):
            os.utime(self._folder.path / f"{launch.name}.properties")

    def stop(self) -> None:
        """Has the JVM killed, and waits until it is gone."""
        for ticket in self._folder.path.glob("*.properties"):
            ticket.unlink(missing_ok=True)
        launch = self._read()
        self._state.unlink(missing_ok=True)
        deadline = time.monotonic() + _STOP_SECONDS
        while launch and launch.is_alive() and time.monotonic() < deadline:
            time.sleep(0.02)

    def cpu_seconds(self) -> float:
        """The running JVM's CPU time, without its start-up."""
        launch = self._read()
        return launch.cpu_seconds() if launch and launch.url else 0.0

    def take_cpu_seconds(self) -> float:
        """The part of `cpu_seconds` that no process has taken yet."""
        if not self._state.exists():
            return 0.0
        with self.locked():
            launch = self._read()
            if not (launch and launch.url):
                return 0.0
            total = max(launch.cpu_seconds(), launch.claimed_cpu)
            self._write(replace(launch, claimed_cpu=total))
            return total - launch.claimed_cpu

    def _wait_for_port(self, launch: Launch) -> int:
        deadline = time.monotonic() + _START_SECONDS
        while True:
            alive = launch.is_alive()
            log = (self._folder.path / f"{launch.name}.log").read_text("utf-8", "replace")
            if found := re.search(r"listening at .*:(\d+)\s", log):
                return int(found[1])
            if not alive or time.monotonic() > deadline:
                self.stop()
                lines = [line for line in log.splitlines() if line[:1].strip()] or ["no message"]
                raise StartError(
                    f"The parser did not start ({' '.join(lines[-2:])}): it needs a 64-bit Java "
                    "and 3 GB of free memory. Check `java -version`, or pass --corenlp-url."
                )
            self.touch(launch)
            time.sleep(0.05)

    def _read(self) -> Launch | None:
        try:
            return Launch(**json.loads(self._state.read_text()))
        except FileNotFoundError:
            return None

    def _write(self, launch: Launch) -> Launch:
        partial = self._state.with_suffix(".partial")
        partial.write_text(json.dumps(asdict(launch)))
        partial.replace(self._state)
        return launch
