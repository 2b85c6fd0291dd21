"""How `treepress compress` grows with its input, and how near it comes to the bare parser.

    python benchmarks/scale.py [--documents 1000 10000] [--sentences 1] [--parser builtin]

Each job is the real command, with default workers. The bare parser is sent the same sentences,
already split, and is taken to fill every core with nothing lost. A JVM speeds up as it runs, so
both are timed over the same stretch: the sentences that the larger input adds.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from treepress.runners.cores import usable_cores
from treepress.transforms.parser.batches import parse_each
from treepress.transforms.parser.choice import BUILTIN, PARSERS, URL_VARIABLE
from treepress.transforms.parser.handle import parser_for_job

EXAMPLES = Path(__file__).parent.parent / "examples" / "news"
TOPIC_SIZE = 10


@dataclass
class Cost:
    """What a command and all the processes that it started used."""

    seconds: float = 0.0
    cpu: dict[int, float] = field(default_factory=dict)
    peak_bytes: Counter[str] = field(default_factory=Counter)

    def sample(self, job: psutil.Process) -> None:
        now: Counter[str] = Counter()
        for process in [job, *job.children(recursive=True)]:
            with suppress(psutil.Error), process.oneshot():
                self.cpu[process.pid] = sum(process.cpu_times()[:2])
                role = "JVM" if process.name() == "java" else "workers"
                role, size = "driver" if process == job else role, process.memory_info().rss
                now[role] += size
                now["all"] += size
                if role == "workers":
                    now["one worker"] = max(now["one worker"], size)
        self.peak_bytes |= now


def make_sentences(count: int) -> list[str]:
    """The examples' sentences, each with an ending of its own so that no parse serves twice."""
    prose = " ".join(" ".join(f.read_text().split()) for f in sorted(EXAMPLES.rglob("*.txt")))
    stock = re.findall(r"(?<=\. )([A-Z][^.\"“”]{60,200}[a-z]{3})\.(?= [A-Z])", prose)
    chosen = random.Random(0).choices(stock, k=count)
    return [f"{text}, according to report {number}." for number, text in enumerate(chosen)]


def write_feed(file: Path, sentences: list[str], per_document: int) -> None:
    with file.open("w") as feed:
        for number, start in enumerate(range(0, len(sentences), per_document)):
            text = " ".join(sentences[start : start + per_document])
            row = {"id": str(number), "topic": str(number // TOPIC_SIZE), "text": text}
            print(json.dumps(row), file=feed)


def compress(feed: Path, out: Path, parser: str) -> Cost:
    cost, started = Cost(), time.perf_counter()
    command = [sys.executable, "-m", "treepress", "compress", feed, "-o", out, "--update", "-q"]
    job = subprocess.Popen([*command, "--parser", parser])
    while job.poll() is None:
        with suppress(psutil.Error):
            cost.sample(psutil.Process(job.pid))
        with suppress(subprocess.TimeoutExpired):
            job.wait(0.2)
    if job.returncode:
        sys.exit("the job failed")
    cost.seconds = time.perf_counter() - started
    return cost


def bare_parser(sentences: list[str], few: int, name: str) -> float:
    """Seconds of CPU for each sentence after the first `few`."""
    with parser_for_job(name=name) as handle:
        list(parse_each(handle, sentences[:few]))
        handle.take_cpu_seconds()
        started = time.process_time()
        count = sum(1 for _ in parse_each(handle, sentences[few:]))
        return (time.process_time() - started + handle.take_cpu_seconds()) / count


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    flags.add_argument("--documents", type=int, nargs=2, default=[1000, 10000])
    flags.add_argument("--sentences", type=int, default=1, help="in each document")
    flags.add_argument("--parser", choices=PARSERS, default=BUILTIN)
    given = flags.parse_args()
    os.environ.pop(URL_VARIABLE, None)

    sample = make_sentences(given.documents[1] * given.sentences)
    bare_cpu = bare_parser(sample, given.documents[0] * given.sentences, given.parser)
    bare = bare_cpu / usable_cores()
    words = sum(len(text.split()) for text in sample) / len(sample)
    print(f"{usable_cores()} cores, {words:.0f} words a sentence")
    print(f"bare parser: {1 / bare:.0f} sentences a second, {bare_cpu * 1000:.1f} ms of CPU each")

    runs = []
    for documents in given.documents:
        with tempfile.TemporaryDirectory() as folder:
            feed, out = Path(folder, "feed.jsonl"), Path(folder, "out")
            write_feed(feed, make_sentences(documents * given.sentences), given.sentences)
            cost = compress(feed, out, given.parser)
            manifest = json.loads((out / "_manifest.json").read_text())
            stored = sum(file.stat().st_size for file in out.rglob("*.parquet"))
            again = compress(feed, out, given.parser)
        parsed = manifest["counts"]["parsed"]
        runs.append((parsed, cost.seconds, sum(cost.cpu.values())))
        memory = ", ".join(f"{role} {size / 1e9:.2f}" for role, size in cost.peak_bytes.items())
        print(f"\n{documents:,} documents, {parsed:,} sentences: {cost.seconds:.1f} s")
        print(
            f"  throughput with start-up: {bare * parsed / cost.seconds:.0%} of the bare parser's"
        )
        print(f"  peak memory in GB: {memory}")
        print(f"  CPU seconds: {runs[-1][2]:.0f} in all, by stage {manifest['cpu_seconds']}")
        print(f"  output: {stored / parsed:.0f} bytes a sentence")
        print(f"  --update with nothing changed: {again.seconds:.1f} s", flush=True)

    (few, few_seconds, _), (many, many_seconds, _) = runs
    more, seconds, cpu = (large - small for small, large in zip(*runs, strict=True))
    print(f"\n{many / few:.0f} times the input took {many_seconds / few_seconds:.1f} times as long")
    print(f"start-up: {few_seconds - few * seconds / more:.0f} s")
    print(
        f"after start-up: {more / seconds:.0f} sentences a second, {bare * more / seconds:.0%} of "
        f"the bare parser's; {cpu / more * 1000:.1f} ms of CPU each, "
        f"{bare_cpu * more / cpu:.0%} by CPU time"
    )


if __name__ == "__main__":
    main()
