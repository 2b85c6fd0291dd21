"""The built-in parser beside CoreNLP: python benchmarks/parser_speed.py DATA [SENTENCES]

It needs Java, and `treepress setup`.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from treepress.models.parser.sentences import find_sentences
from treepress.transforms.parser.batches import parse_each
from treepress.transforms.parser.handle import parser_for_job

ONE = "The ferry, which was built in 1987, returned to service after a refit, officials said."
PARSERS = ("builtin", "corenlp")
_WARM_UP, _TIMED = 300, 1000


def cpu_seconds() -> float:
    """This process's, and its JVM's."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def parsing(name: str, texts: list[str]) -> float:
    """CPU milliseconds a sentence, once the parser is loaded and warm."""
    with parser_for_job(name=name) as handle:
        list(parse_each(handle, texts[-_WARM_UP:], True))
        start = cpu_seconds()
        list(parse_each(handle, texts[:_TIMED], True))
        return 1000 * (cpu_seconds() - start) / len(texts[:_TIMED])


def job(name: str, *arguments: str) -> tuple[float, float]:
    """A compress job's seconds, and the peak megabytes of its largest process."""
    command = [sys.executable, "-m", "treepress", "compress", "--parser", name, "-q", *arguments]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak, *(each.memory_info().rss for each in (process, *process.children(True)))
            )
        with suppress(psutil.TimeoutExpired):
            process.wait(0.2)
    if process.wait():
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, peak / 1e6


def row(name: str, ours: float, theirs: float) -> None:
    print(f"| {name} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f} |", flush=True)


def main(data: str, sentences: str = "5000") -> None:
    lines = (Path(data) / "compression" / "google.train.jsonl").read_text("utf-8").split("\n")
    texts = [json.loads(line)["text"] for line in lines[: int(sentences)]]
    print("| | builtin | corenlp | Ratio |")
    row("Parsing, CPU ms a sentence", *(parsing(name, texts) for name in PARSERS))
    start = time.process_time()
    find_sentences(" ".join(texts))
    each = 1000 * (time.process_time() - start) / len(texts)
    print(f"| Splitting, CPU ms a sentence | {each:.2f} |")
    with tempfile.TemporaryDirectory() as folder:
        (one := Path(folder, "one.txt")).write_text(ONE)
        row("One sentence, seconds", *(job(name, str(one))[0] for name in PARSERS))
        (many := Path(folder, "many.jsonl")).write_text(
            "".join(json.dumps({"text": text}) + "\n" for text in texts)
        )
        ours, theirs = (job(name, str(many), "-o", f"{folder}/{name}") for name in PARSERS)
    row(f"{len(texts):,} sentences, seconds", ours[0], theirs[0])
    row("Largest process, MB", ours[1], theirs[1])


if __name__ == "__main__":
    main(*sys.argv[1:])
