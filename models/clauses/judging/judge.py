"""Whether a split is vetoed, and else the chance that it is faulty, by a logistic model."""

import json
import math
from functools import cache
from importlib.resources import files

from treepress.models.clauses.judging import meaning, structure
from treepress.models.clauses.judging.features import Candidate, features_of
from treepress.models.clauses.splitting.split import Split

# `benchmarks/rebuild_splits.py` writes these.
WEIGHTS = files("treepress.models.clauses").joinpath("weights", "judge.json")


def veto_of(split: Split) -> str | None:
    """The name of a veto that forbids it, whatever its risk."""
    return meaning.VETOES.first(split) or structure.VETOES.first(split)


def risk_of(candidate: Candidate) -> float:
    """Rounded, so that the last digits of a processor's arithmetic decide nothing."""
    weights = _weights()
    score = sum([weights.get(name, 0.0) for name in features_of(candidate)])
    return round(1 / (1 + math.exp(-score)), 4)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_bytes()))
