"""A worker process of the local runner. It takes tasks on stdin and answers on stdout.

It ends as soon as stdin closes, so it never outlives the job, however that dies.
"""

import logging
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from typing import Any, BinaryIO, NamedTuple

from treepress.runners.engines.workers.failures import explain
from treepress.runners.engines.workers.lean_beam import import_lean_beam

_REPORT_SECONDS = 0.25


class Answer(NamedTuple):
    """The result of a task, or the user's message for its failure."""

    result: Any
    failure: str | None = None
    traceback: str = ""


def main() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # A library that prints must not write into the answers.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Ctrl-C reaches the whole process group, and is the driver's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.environ.get("TREEPRESS_DEBUG"):
        logging.basicConfig(level=logging.WARNING)
    else:
        logging.getLogger().addHandler(logging.NullHandler())
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, tasks), daemon=True).start()

    import_lean_beam()
    from treepress.transforms.step import FINISHED

    sending = threading.Lock()

    def send(message: Answer | Counter[str]) -> None:
        with sending:
            pickle.dump(message, answers)
            answers.flush()

    def report() -> None:
        while True:
            time.sleep(_REPORT_SECONDS)
            send(FINISHED.copy())

    threading.Thread(target=report, daemon=True).start()
    while True:
        send(_perform(tasks.get()))


def _listen(stream: BinaryIO, tasks: "queue.SimpleQueue[bytes]") -> None:
    try:
        while True:
            tasks.put(pickle.load(stream))
    finally:
        os._exit(0)


def _perform(task: bytes) -> Answer:
    try:
        function, arguments = pickle.loads(task)
        return Answer(function(*arguments))
    except Exception as error:
        return Answer(None, explain(error), traceback.format_exc())
