"""Sentence splitting on Wiki-BM (Zhang et al. 2020), beside leaving the input alone.

    python benchmarks/splitting.py DATA [--sample N] [--seed S]

DATA holds splitting/wiki-bm.tsv. `--sample` also prints so many random rewrites, to be read.
"""

import argparse
import csv
import random
from pathlib import Path

from sacrebleu import BLEU

from treepress.models.clauses.simplifier import simplify
from treepress.transforms.parser.handle import open_parser


def read_references(path):
    references = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            references.setdefault(row["complex"].strip(), []).append(row["simple"].strip())
    return references


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--sample", type=int, default=0)
    arguments.add_argument("--seed", type=int, default=0)
    given = arguments.parse_args()
    references = read_references(given.data / "splitting" / "wiki-bm.tsv")
    with open_parser(None) as parser:
        outputs = {source: simplify(parser.parse(source)).texts for source in references}
    split = [source for source, texts in outputs.items() if len(texts) > 1]

    def bleu(system, sources):
        most = max(len(references[source]) for source in sources)
        padded = [references[source] + [None] * most for source in sources]
        streams = [[row[place] for row in padded] for place in range(most)]
        return BLEU().corpus_score([" ".join(system[source]) for source in sources], streams).score

    print(f"{len(references)} sentences, of which {len(split)} are split\n")
    print("| System | Split | Words a sentence | BLEU | BLEU on those that treepress splits |")
    print("|---" * 5 + "|")
    unchanged = {source: (source,) for source in references}
    for name, system in (("Input left alone", unchanged), ("treepress simplify", outputs)):
        share = sum(len(texts) > 1 for texts in system.values()) / len(system)
        lengths = [len(text.split()) for texts in system.values() for text in texts]
        print(
            f"| {name} | {share:.1%} | {sum(lengths) / len(lengths):.1f} "
            f"| {bleu(system, list(references)):.1f} | {bleu(system, split):.1f} |"
        )
    sample = random.Random(given.seed).sample(split, min(given.sample, len(split)))
    for number, source in enumerate(sample, 1):
        print(f"\n{number}. {source}\n   -> {' '.join(outputs[source])}")


if __name__ == "__main__":
    main()
