"""Time and memory of `treepress summarize` on one topic as it grows, beside sumy's LexRank.

    python benchmarks/topic_size.py DATA [--sizes 1000 10000] [--patience 90]

Each document is 16 news sentences drawn from DATA/compression/google.train.jsonl, so none is a copy
of another. LexRank gets the same sentences ready split, and is stopped after `--patience` seconds.
"""

import argparse
import json
import multiprocessing
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from lexrank import lexrank

SENTENCES = 16
WORDS = 100


def resident_bytes(process):
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total


def run_job(documents):
    """Seconds on the clock, CPU seconds in the job's own stages, and the peak of all processes."""
    with tempfile.TemporaryDirectory() as folder:
        feed, out = Path(folder, "feed.jsonl"), Path(folder, "out")
        feed.write_text("".join(json.dumps({"text": "\n\n".join(d)}) + "\n" for d in documents))
        flags = ["-o", out, "--words", str(WORDS), "--parser", "builtin", "--quiet"]
        started, peak = time.perf_counter(), 0
        job = subprocess.Popen([sys.executable, "-m", "treepress", "summarize", feed, *flags])
        watched = psutil.Process(job.pid)
        while job.poll() is None:
            peak = max(peak, resident_bytes(watched))
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        if job.returncode:
            sys.exit(job.returncode)
        manifest = json.loads((out / "_manifest.json").read_text())
    return seconds, sum(manifest["cpu_seconds"].values()), peak


def time_lexrank(documents, patience):
    texts = [sentence for document in documents for sentence in document]
    process = multiprocessing.Process(target=lexrank, args=(texts, WORDS))
    started = time.perf_counter()
    process.start()
    process.join(patience)
    if process.is_alive():
        process.kill()
        process.join()
        return f"stopped at {patience}"
    return f"{time.perf_counter() - started:.1f}" if process.exitcode == 0 else "failed"


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000])
    arguments.add_argument("--patience", type=int, default=90)
    given = arguments.parse_args()
    with (given.data / "compression" / "google.train.jsonl").open(encoding="utf-8") as file:
        pool = [json.loads(line)["text"] for line in file]
    draw = random.Random(0)
    print("| Documents | Seconds | CPU seconds, less start-up | Peak GB | LexRank seconds |")
    print("|---|---|---|---|---|")
    runs = []
    for size in given.sizes:
        documents = [draw.sample(pool, SENTENCES) for _ in range(size)]
        runs.append(run_job(documents))
        seconds, cpu, peak = runs[-1]
        other = time_lexrank(documents, given.patience)
        print(f"| {size:,} | {seconds:.1f} | {cpu:.1f} | {peak / 1e9:.2f} | {other} |", flush=True)
    print(
        f"\n{given.sizes[-1]:,} documents take {runs[-1][0] / runs[0][0]:.1f} times the time of "
        f"{given.sizes[0]:,}, and {runs[-1][1] / runs[0][1]:.1f} times the CPU."
    )


if __name__ == "__main__":
    main()
