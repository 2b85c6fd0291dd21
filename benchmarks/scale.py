"""How a job grows with its input, what a night costs, and how near it comes to the bare parser.

    python benchmarks/scale.py [--job compress] [--documents 1000 10000] [--topic-size 10]

Each job is the real command, on a JSONL file for each topic. A night edits one document in 1% of
the topics. For `compress`, the bare parser is sent the same sentences, already split. A JVM speeds
up as it runs, so both are timed over the same stretch: the sentences that the larger input adds.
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

from treepress.runners.engines.cores import usable_cores
from treepress.transforms.parser.batches import parse_each
from treepress.transforms.parser.choice import BUILTIN, PARSERS, URL_VARIABLE
from treepress.transforms.parser.handle import parser_for_job

EXAMPLES = Path(__file__).parent.parent / "examples" / "news"


@dataclass
class Cost:
    """What a command and all the processes that it started used."""

    seconds: float = 0.0
    cpu: dict[int, float] = field(default_factory=dict)
    peak_bytes: Counter[str] = field(default_factory=Counter)

    @property
    def cpu_seconds(self) -> float:
        return sum(self.cpu.values())

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, and {self.cpu_seconds:.1f} s of CPU"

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


def write_topics(folder: Path, sentences: list[str], per_document: int, topic_size: int) -> None:
    folder.mkdir()
    texts = [
        " ".join(sentences[n : n + per_document]) for n in range(0, len(sentences), per_document)
    ]
    for start in range(0, len(texts), topic_size):
        rows = [{"id": n, "text": text} for n, text in enumerate(texts[start : start + topic_size])]
        (folder / f"{start}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def edit_topics(folder: Path) -> int:
    """Changes one document in every hundredth topic, and gives the number of those topics."""
    files = sorted(folder.iterdir())[::100]
    for file in files:
        file.write_text(file.read_text().replace("according to report", "according to memo", 1))
    return len(files)


def update(feed: Path, out: Path, given: argparse.Namespace) -> Cost:
    cost, started = Cost(), time.perf_counter()
    command = [sys.executable, "-m", "treepress", given.job, feed, "-o", out, "--update", "-q"]
    workers = ["--workers", str(given.workers)] if given.workers else []
    job = subprocess.Popen([*command, "--parser", given.parser, *workers])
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


def measure(documents: int, given: argparse.Namespace) -> Cost:
    """Prints the figures for one size of input, and gives the cost of its first run."""
    with tempfile.TemporaryDirectory() as folder:
        feed, out = Path(folder, "feed"), Path(folder, "out")
        sentences = make_sentences(documents * given.sentences)
        write_topics(feed, sentences, given.sentences, given.topic_size)
        fresh = update(feed, out, given)
        manifest = json.loads((out / "_manifest.json").read_text())
        files = set(out.rglob("*.parquet"))
        stored = sum(file.stat().st_size for file in files)
        memory = ", ".join(f"{role} {size / 1e9:.2f}" for role, size in fresh.peak_bytes.items())
        print(f"\n{documents:,} documents, {manifest['counts']['parsed']:,} parses: {fresh}")
        print(f"  peak memory in GB: {memory}")
        print(f"  CPU seconds by stage: {manifest['cpu_seconds']}")
        print(f"  output: {stored / len(sentences):.0f} bytes a sentence", flush=True)
        quiet = update(feed, out, given)
        kept = len(files & set(out.rglob("*.parquet")))
        print(f"  a night with no change: {quiet}; {kept} of {len(files)} files kept")
        edited, topics = edit_topics(feed), len(list(feed.iterdir()))
        night = update(feed, out, given)
    print(
        f"  a night that changes {edited} of {topics:,} topics: {night}; of the fresh run's, "
        f"{night.seconds / fresh.seconds:.2f} and {night.cpu_seconds / fresh.cpu_seconds:.2f}",
        flush=True,
    )
    return fresh


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    flags.add_argument("--job", choices=["compress", "simplify", "summarize"], default="compress")
    flags.add_argument("--documents", type=int, nargs=2, default=[1000, 10000])
    flags.add_argument("--sentences", type=int, default=1, help="in each document")
    flags.add_argument("--topic-size", type=int, default=10, help="in documents")
    flags.add_argument("--workers", type=int)
    flags.add_argument("--parser", choices=PARSERS, default=BUILTIN)
    given = flags.parse_args()
    os.environ.pop(URL_VARIABLE, None)

    few, many = (documents * given.sentences for documents in given.documents)
    sample = make_sentences(many)
    words = sum(len(text.split()) for text in sample) / many
    print(f"{usable_cores()} cores, {words:.0f} words a sentence")
    small, large = (measure(documents, given) for documents in given.documents)
    print(
        f"\n{many / few:.0f} times the input took {large.seconds / small.seconds:.1f} times as "
        f"long, and {large.cpu_seconds / small.cpu_seconds:.1f} times the CPU"
    )
    cpu = (large.cpu_seconds - small.cpu_seconds) / (many - few)
    print(f"after start-up: {cpu * 1000:.1f} ms of CPU a sentence")
    if given.job == "compress":
        bare = bare_parser(sample, few, given.parser)
        print(f"bare parser: {bare * 1000:.1f} ms, {bare / cpu:.0%} of that")


if __name__ == "__main__":
    main()
