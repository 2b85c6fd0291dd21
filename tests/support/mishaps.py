"""Runs jobs that meet an I/O error or a kill, each in a fork of one process that has loaded all."""

import errno
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

_EVENTS = {"open", "os.listdir", "os.scandir", "os.rename", "os.remove", "os.mkdir", "os.rmdir"}


class Mishap(NamedTuple):
    """An "error" or a "kill", at call `number` on a path that holds `where`.

    With `committing`, calls count from the commit's rename.
    """

    kind: str
    where: str
    number: int
    committing: bool = False


@contextmanager
def warm_jobs(*warm_up):
    """Gives a function from a command and any `Mishap` to the exit status and stderr."""
    command = [sys.executable, __file__, *map(str, warm_up)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as warm:

        def run(arguments, mishap=None):
            print(json.dumps([os.getcwd(), arguments, mishap]), file=warm.stdin, flush=True)  # noqa: PTH109
            return json.loads(warm.stdout.readline())

        yield run


def _arm(mishap):
    calls, counting = 0, not mishap.committing

    def call(path):
        nonlocal calls
        if counting and mishap.where in f"/{path}" and (calls := calls + 1) == mishap.number:
            if mishap.kind == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.EIO, os.strerror(errno.EIO), str(path))

    def audit(event, arguments):
        nonlocal counting
        if event in _EVENTS:
            call(arguments[0])
            counting |= event == "os.rename" and str(arguments[1]).endswith("commit.json")

    def stat(path, *, original=os.stat, **options):
        call(path)
        return original(path, **options)

    sys.addaudithook(audit)
    os.stat = stat


def _run(arguments):
    from click.testing import CliRunner

    from treepress.runners.cli import main

    result = CliRunner().invoke(main, arguments)
    return result.exit_code, result.stderr


def _run_in_fork(folder, arguments, mishap):
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.chdir(folder)
            if mishap:
                _arm(Mishap(*mishap))
            status, said = _run(arguments)
            os.write(writer, said.encode())
            os._exit(status)
        finally:
            os._exit(99)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        said = pipe.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), said


if __name__ == "__main__":
    import feedparser  # noqa: F401
    import trafilatura  # noqa: F401

    assert (ended := _run(sys.argv[1:]))[0] == 0, ended
    for line in sys.stdin:
        print(json.dumps(_run_in_fork(*json.loads(line))), flush=True)
