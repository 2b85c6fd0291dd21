"""The worker processes of the local runner."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from treepress.models.errors import TreepressError
from treepress.runners.engines.local.worker import Answer
from treepress.runners.engines.workers.lean_beam import ONE_THREAD

_START = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from treepress.runners.engines.local.worker import main; main()"
)


class Pool:
    """Runs functions in `size` processes, each of which takes a new task as it becomes free.

    Unlike multiprocessing's, they leave the main module alone and end when this process is killed.
    """

    def __init__(self, size: int) -> None:
        self._workers = [_Worker() for _ in range(size)]
        self._free: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self._failure: Exception | None = None
        for worker in self._workers:
            self._free.put(worker)

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """The result of a call. The first failure stops every worker, and fails every call."""
        worker = self._free.get()
        try:
            return worker.run(function, arguments)
        except TreepressError as error:
            self._failure = self._failure or error
            self.close()
            raise self._failure from None
        finally:
            self._free.put(worker)

    def broadcast(self, function: Callable[[], object]) -> None:
        """Has every worker call `function` before its next task, without waiting for it."""
        for worker in self._workers:
            worker.send(_call, (function,))

    def finished(self) -> Counter[str]:
        """The elements that the workers have finished, by stage."""
        return sum((worker.finished for worker in self._workers), Counter())

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _call(function: Callable[[], object]) -> None:
    """Keeps what `function` returns, which may be a whole model, from being sent back."""
    function()


class _Worker:
    def __init__(self) -> None:
        self.finished: Counter[str] = Counter()
        self._unanswered = 0
        self._answers: queue.SimpleQueue[Answer | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("TREEPRESS_DEBUG") else subprocess.DEVNULL,
            env={**ONE_THREAD, **os.environ},
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        assert self._process.stdin
        self._unanswered += 1
        # A dead worker is noticed when its answer is due.
        with suppress(OSError, ValueError):
            pickle.dump(pickle.dumps((function, arguments)), self._process.stdin)
            self._process.stdin.flush()

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        self.send(function, arguments)
        while True:
            if (answer := self._answers.get()) is None:
                self._answers.put(None)
                raise TreepressError(
                    f"a worker process ended with status {self._process.wait()}; "
                    "if memory ran out, use fewer --workers"
                )
            if answer.failure is not None:
                failure = TreepressError(answer.failure)
                failure.add_note(f"In a worker:\n{answer.traceback}")
                raise failure
            self._unanswered -= 1
            if not self._unanswered:
                return answer.result

    def stop(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as stream, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    message = pickle.load(stream)
                    if isinstance(message, Answer):
                        self._answers.put(message)
                    else:
                        self.finished = message
        finally:
            self._answers.put(None)
