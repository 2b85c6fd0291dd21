"""Wall time of `treepress compress` with each scorer, from start to end, parsing included.

python benchmarks/neural_speed.py DATA [SENTENCES]
"""

import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from treepress.transforms.readers.files import read_rows


def main(data: str, count: str = "5000") -> None:
    rows = read_rows(str(Path(data, "compression", "google.train.jsonl")), ["text"])
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "sentences.txt")
        lines = [row["text"] for _, row in islice(rows, int(count))]
        source.write_text("\n".join(lines), encoding="utf-8")
        for scorer in ("linear", "neural"):
            command = [sys.executable, "-m", "treepress", "compress", source, "--sentence-per-line"]
            start = time.perf_counter()
            subprocess.run(
                [*command, "--quiet", "--scorer", scorer, "-o", Path(folder, scorer)], check=True
            )
            seconds[scorer] = time.perf_counter() - start
            print(f"{scorer}: {seconds[scorer]:.1f} s for {len(lines):,} sentences")
    print(f"neural takes {seconds['neural'] / seconds['linear']:.2f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
