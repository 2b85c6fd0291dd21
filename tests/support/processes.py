"""Starting, watching and ending the processes of a test."""

import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil


def wait_for(condition, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def descendants(pid, *words):
    """The processes below `pid` whose command lines hold all of `words`."""
    found = []
    for process in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error):
            command = " ".join(process.cmdline())
            if all(word in command for word in words):
                found.append(process)
    return found


def parser_jvms(pid):
    found = descendants(pid, "StanfordCoreNLPServer")
    with suppress(psutil.Error):
        return [process for process in found if process.name() == "java"]
    return []


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, **options):
    """A process that is killed, with all that it started, when the block ends."""
    with subprocess.Popen([str(part) for part in command], **options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.Error):
                for child in descendants(process.pid) if process.poll() is None else ():
                    with suppress(psutil.Error):
                        child.kill()
            process.kill()
