"""Trains the judge of splits on `labels/splits.jsonl`, and cross-validates it.

python benchmarks/rebuild_splits.py DATA
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
from split_labels import labelled

from treepress.models.clauses.finding.ranker_training import Counts
from treepress.models.clauses.judging.features import features_of
from treepress.models.clauses.judging.judge import WEIGHTS
from treepress.models.clauses.simplifier import MOST_RISK
from treepress.models.minimizing import minimize

# The strength of the prior, chosen by cross-validation.
PENALTY = 16.0
MIN_COUNT = 3
FOLDS = 5
BIASES = ("clause:bias", "modifier:bias")


def fit(rows, faulty):
    counts = Counter(name for row in rows for name in row)
    names = sorted(name for name, count in counts.items() if count >= MIN_COUNT)
    matrix, penalties = Counts(rows, names), np.where(np.isin(names, BIASES), 0.1, PENALTY)

    def loss(weights):
        scores = matrix.by_row(weights)
        value = np.logaddexp(0, scores).sum() - scores @ faulty + penalties @ weights**2 / 2
        return value, matrix.by_name(1 / (1 + np.exp(-scores)) - faulty) + penalties * weights

    return dict(zip(names, minimize(loss, len(names)).round(3).tolist(), strict=True))


def cross_validate(rows, faulty, folds):
    scores = np.zeros(len(rows))
    for fold in range(FOLDS):
        taught = np.flatnonzero(folds != fold)
        weights = fit([rows[at] for at in taught], faulty[taught])
        for at in np.flatnonzero(folds == fold):
            scores[at] = sum(weights.get(name, 0) for name in rows[at])
    print(f"AUC {(scores[faulty > 0, None] > scores[faulty == 0]).mean():.3f}")
    for most in (MOST_RISK - 0.05, MOST_RISK, MOST_RISK + 0.05, 1):
        made = 1 / (1 + np.exp(-scores)) <= most
        print(f"risk up to {most:.2f}: {made.mean():.0%} made, {faulty[made].mean():.1%} faulty")


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    examples = [
        (features_of(candidate), label, sentence % FOLDS)
        for sentence, found in enumerate(labelled(arguments.parse_args().data))
        for candidate, label in found
    ]
    rows, labels, folds = zip(*examples, strict=True)
    faulty = np.array(labels, dtype=float)
    print(f"{len(rows)} labelled splits, {faulty.sum():.0f} of them faulty")
    weights = {name: weight for name, weight in fit(rows, faulty).items() if weight}
    Path(str(WEIGHTS)).write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")
    cross_validate(rows, faulty, np.array(folds))


if __name__ == "__main__":
    main()
