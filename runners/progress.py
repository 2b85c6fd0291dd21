"""Tells stderr how a job is getting on: a live line in a terminal, an occasional one in a log."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from types import TracebackType

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from treepress.runners.printing import plain
from treepress.transforms.credentials import without_secrets

_LOG_SECONDS = 30
_STAGES = {
    "read": "read",
    "segment": "split",
    "parse": "sentences parsed",
    "compress": "compressed",
    "simplify": "simplified",
}


class Progress:
    """Shows `doing`, and what `finished` counts by stage, until its block ends.

    It shows nothing while `doing` is empty, since the user may still be typing the input.
    """

    def __init__(self, quiet: bool) -> None:
        self.doing = ""
        self.finished: Callable[[], Counter[str]] = Counter
        self._quiet = quiet
        self._started = time.monotonic()
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)

    def __enter__(self) -> "Progress":
        self._thread.start()
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._over.set()
        self._thread.join()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def say(self, doing: str) -> None:
        """Names a new phase. A log gets a line for it."""
        self.doing = doing
        if not self._quiet and not sys.stderr.isatty():
            note(f"{doing}...")

    def fetched(self, done: int, total: int) -> None:
        """Reports the bytes of CoreNLP that have been downloaded."""
        fetching = "Fetching CoreNLP (once only)"
        if not self.doing.startswith(fetching):
            self.say(fetching)
        self.doing = f"{fetching}, {done / max(total, 1):.0%}"

    def _line(self) -> str:
        finished = self.finished()
        counts = [f"{finished[s]:,} {label}" for s, label in _STAGES.items() if finished[s]]
        return f"{self.doing}{': ' * bool(counts)}{', '.join(counts)} ({self.seconds:.0f} s)"

    def _show(self) -> None:
        while self._quiet or not self.doing:
            if self._over.wait(0.1):
                return
        if not sys.stderr.isatty():
            while not self._over.wait(_LOG_SECONDS):
                note(self._line())
            return
        spinner = Spinner("dots")
        console = Console(stderr=True)
        with Live(
            spinner, console=console, auto_refresh=False, transient=True, redirect_stdout=False
        ) as live:
            while not self._over.wait(0.1):
                spinner.update(text=Text(plain(self._line())))
                live.refresh()


def note(line: str) -> None:
    """One line on stderr."""
    print(plain(without_secrets(line)), file=sys.stderr, flush=True)
