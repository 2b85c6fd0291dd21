"""Kills a job before each change that its commit makes to the output folder.

Usage: killed_job.py BEFORE COPIES ARGUMENT...  Each run gets a copy of the folder BEFORE as
COPIES/1, COPIES/2 and so on. The last run is the one that had no step left to be killed at.
"""

import itertools
import os
import shutil
import signal
import sys
from pathlib import Path

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import CompressionSettings
from treepress.models.parser.builtin import load_parser
from treepress.runners.cli import main
from treepress.runners.output import commit
from treepress.transforms.storage import Location


def die_at(step):
    steps = itertools.count(1)

    def fatal(change):
        def changed(*arguments):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return change(*arguments)

        return changed

    def armed(*arguments, original=commit.Transaction.commit, **named):
        for name in ("write", "move", "remove", "remove_tree"):
            setattr(Location, name, fatal(getattr(Location, name)))
        return original(*arguments, **named)

    commit.Transaction.commit = armed


def run_in_child(arguments, step):
    """Whether the job ended by itself. A fork spares each run the loading of Beam and models."""
    if (child := os.fork()) == 0:
        die_at(step)
        try:
            main(arguments, standalone_mode=False)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL), status
    return status == 0


if __name__ == "__main__":
    import treepress.pipelines.compress
    import treepress.runners.engines.local.runner
    import treepress.runners.job.run  # noqa: F401

    load_parser()
    load_compressor(CompressionSettings())
    before, copies, *arguments = sys.argv[1:]
    for step in itertools.count(1):
        out = shutil.copytree(before, Path(copies, str(step)))
        if run_in_child([*arguments, "-o", str(out)], step):
            break
