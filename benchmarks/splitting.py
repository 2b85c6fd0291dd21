"""Sentence splitting on Wiki-BM (Zhang et al. 2020), and what it costs beside parsing.

    python benchmarks/splitting.py DATA [--parser corenlp] [--sample N] [--seed S]

DATA holds splitting/wiki-bm.tsv. `--sample` also prints so many random rewrites, to be read.
"""

import argparse
import csv
import random
import time
from itertools import pairwise
from pathlib import Path

from sacrebleu import BLEU

from treepress.models.clauses.detector import find_clauses
from treepress.models.clauses.records import SPLITS
from treepress.models.clauses.simplifier import simplify
from treepress.transforms.parser.handle import open_parser

ROUNDS = 3


def read_references(path):
    references = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            references.setdefault(row["complex"].strip(), []).append(row["simple"].strip())
    return references


def print_scores(name, outputs, references):
    most = max(map(len, references))
    streams = list(zip(*(row + [None] * (most - len(row)) for row in references), strict=True))
    bleu = BLEU().corpus_score([" ".join(texts) for texts in outputs], streams).score
    share = sum(len(texts) > 1 for texts in outputs) / len(outputs)
    lengths = [len(text.split()) for texts in outputs for text in texts]
    print(f"| {name} | {share:.1%} | {sum(lengths) / len(lengths):.1f} | {bleu:.1f} |")


def print_cost(parser, sources):
    """Each round parses afresh, so that nothing which a parse caches is reused."""
    rounds = []
    for _ in range(ROUNDS):
        times = [time.process_time()]
        parses = parser.parse_all(sources)
        times.append(time.process_time())
        for step in (find_clauses, simplify):
            for parse in parses:
                step(parse)
            times.append(time.process_time())
        rounds.append([end - start for start, end in pairwise(times)])
    parsing, finding, rewriting = (
        1000 * min(each) / len(sources) for each in zip(*rounds, strict=True)
    )
    print(f"\nCPU ms a sentence: parse {parsing:.2f}, find {finding:.2f}, rewrite {rewriting:.2f}")
    print(f"All three cost {(parsing + finding + rewriting) / parsing:.2f} times the parsing")


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--parser", choices=("builtin", "corenlp"), default="builtin")
    arguments.add_argument("--sample", type=int, default=0)
    arguments.add_argument("--seed", type=int, default=0)
    given = arguments.parse_args()
    by_source = read_references(given.data / "splitting" / "wiki-bm.tsv")
    sources, references = list(by_source), list(by_source.values())
    with open_parser(name=given.parser) as parser:
        parses = [parser.parse(source) for source in sources]
        outputs = {split: [simplify(p, split=split).texts for p in parses] for split in SPLITS}
        print(f"{len(sources)} sentences\n\n| System | Split | Words a sentence | BLEU |")
        print("|---" * 4 + "|")
        print_scores("Input left alone", [(source,) for source in sources], references)
        for split in reversed(SPLITS):
            print_scores(f"`--split {split}`", outputs[split], references)
        # CoreNLP's time is spent in another process.
        if given.parser == "builtin":
            print_cost(parser, sources)
    rewrites = [pair for pair in zip(sources, outputs["all"], strict=True) if len(pair[1]) > 1]
    sample = random.Random(given.seed).sample(rewrites, min(given.sample, len(rewrites)))
    for number, (source, texts) in enumerate(sample, 1):
        print(f"\n{number}. {source}\n   -> {' '.join(texts)}")


if __name__ == "__main__":
    main()
