"""Every clause detector on GUM, beside Table 4 of Dornescu et al. 2014.

    python benchmarks/clauses.py DATA [--split dev] [--parser corenlp]

DATA holds treebanks/gum.{train,dev,test}.conllu.gz. Models are trained here on gum.train; the last
row is the shipped detector.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from treepress.models.clauses.detector import as_clauses, find_clauses
from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.parse_rules import parsed_modifiers
from treepress.models.clauses.paper.baselines import dapr, rc1
from treepress.models.clauses.training import train_detector
from treepress.models.evaluation.clauses import ClauseScores
from treepress.transforms.corpora.clauses import parse_corpora
from treepress.transforms.parser.handle import open_parser

RULES = [
    ("RC1", rc1, "21.92"),
    ("DAPR", dapr, "12.38"),
    ("Rules on the parse", parsed_modifiers, ""),
]
TRAINED = [
    ("CRF A: words, lemmas, tags", "crf-a", "45.29"),
    ("CRF B: + RC1", "crf-b", "46.68"),
    ("CRF C: + DAPR", "crf-c", "46.97"),
    ("CRF D: + signs", "crf-d", "46.83"),
    ("CRF E, ours: + the parse", "crf-e", ""),
    ("Span ranker, ours", "spans", ""),
]


def by_rule(rule, parse):
    chart = Chart(parse)
    return as_clauses(chart, rule(chart))


def print_row(name, detect, paper, corpus):
    scores = ClauseScores()
    for parse, labels in corpus:
        if parse is None:
            scores.add_unparsed(labels)
        else:
            scores.add(parse, labels, detect(parse))
    shares = " | ".join(f"{share or 0:.1f}" for share in scores.percentages().values())
    print(f"| {name} | {scores.predicted} | {scores.correct} | {shares} | {paper} |", flush=True)
    return scores


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--parser", choices=("builtin", "corenlp"), default="builtin")
    given = arguments.parse_args()
    note = partial(print, file=sys.stderr)
    with open_parser(name=given.parser) as parser:
        train, test = (
            parse_corpora([str(given.data / f"treebanks/gum.{split}.conllu.gz")], parser, note)
            for split in ("train", given.split)
        )
    train = [(parse, labels) for parse, labels in train if parse is not None]
    print(
        "| System | Predicted | Correct | Accuracy | P | R | F1 | Kind | Restrictive | Paper's F1 |"
    )
    print("|---" * 10 + "|")
    for name, rule, paper in RULES:
        print_row(name, partial(by_rule, rule), paper, test)
    for name, method, paper in TRAINED:
        model = train_detector(train, method).to_bytes()
        print_row(name, partial(find_clauses, model=model), paper, test)
    scores = print_row("Shipped: ranker on GUM and EWT", find_clauses, "", test)
    print(f"\n{scores.gold} gold spans in {scores.sentences} sentences")


if __name__ == "__main__":
    main()
