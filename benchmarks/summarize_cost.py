"""The CPU time of the whole MultiLing job, beside another installation's. It needs Linux.

    python benchmarks/summarize_cost.py DATA OTHER_PYTHON [--runs 3]

Every process counts: the driver, its workers and any JVM.
"""

import argparse
import ctypes
import os
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from statistics import median

PR_SET_CHILD_SUBREAPER = 36


def cpu_seconds(python, documents):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--words", "250", "-o", f"{folder}/out", "--quiet"]
        subprocess.run([python, "-m", "treepress", "summarize", documents, *flags], check=True)
    with suppress(ChildProcessError):
        while os.wait():
            pass
    return spent() - before


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data")
    arguments.add_argument("other")
    arguments.add_argument("--runs", type=int, default=3)
    given = arguments.parse_args()
    # A JVM outlives its parent, and is only counted if it then becomes this process's child.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    documents = f"{given.data}/multiling2011/docs"
    runs = [
        [cpu_seconds(python, documents) for python in (sys.executable, given.other)]
        for _ in range(given.runs)
    ]
    ours, other = map(median, zip(*runs, strict=True))
    print(f"{ours:.1f} CPU seconds against {other:.1f}: {ours / other:.2f} of the other's")


if __name__ == "__main__":
    main()
