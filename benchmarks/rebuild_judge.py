"""Rebuilds and measures the judge: python benchmarks/rebuild_judge.py DATA [--measure-only]"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from cut_labels import is_held_out, labelled
from sklearn.metrics import roc_auc_score

from treepress.models.compression.settings import ENCODER
from treepress.models.cuts.judge import SHIPPED, Judge
from treepress.models.cuts.training import Labelled, labelled_cuts, train_judge
from treepress.models.encoder.resuming import resumed
from treepress.models.encoder.stock import load_stock
from treepress.models.english.reading import read_sentence
from treepress.models.parser import files
from treepress.models.parser.builtin import load_parser

BANDS = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 1)


def load(data: Path, held_out: bool) -> list[tuple[str, Labelled]]:
    """Each sentence, parsed, after the name of its source."""
    rows = [row for row in labelled(data) if is_held_out(row[1]) == held_out]
    parses = load_parser().parse_all([text for _, text, _ in rows])
    return [(row[0], Labelled(parse, row[2])) for row, parse in zip(rows, parses, strict=True)]


def measure(judge: Judge, sentences: list[tuple[str, Labelled]]) -> None:
    """How well the risks rank the faulty deletions, and whether they mean what they say."""
    by_source = defaultdict(list)
    for source, (parse, deletions) in sentences:
        reading = read_sentence(parse)
        cuts = labelled_cuts(reading, deletions)
        (risks,) = judge.risks([(reading, [cut for cut, _ in cuts])])
        by_source[source] += zip(risks, [label != "fine" for _, label in cuts], strict=True)
    by_source["all"] = [row for rows in by_source.values() for row in rows]
    for source, rows in by_source.items():
        risks, faulty = np.array(rows).T
        print(f"{source:<16} {len(rows):>5} deletions, AUC {roc_auc_score(faulty, risks):.3f}")
    bands = np.digitize(risks, BANDS[1:-1])
    for band in np.unique(bands):
        inside = faulty[bands == band]
        print(
            f"Risk {BANDS[band]} to {BANDS[band + 1]}: {inside.mean():.1%} of {len(inside)} faulty"
        )


def main(data: str, *flags: str) -> None:
    if "--measure-only" not in flags:
        sentences = [sentence for _, sentence in load(Path(data), held_out=False)]
        # An encoder that has learnt to parse makes a better judge than the stock one does.
        start = resumed(load_stock(ENCODER), files.SHIPPED / files.PARSER)
        for content in train_judge(start, sentences):
            SHIPPED.write_bytes(content)
    measure(Judge(), load(Path(data), held_out=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
