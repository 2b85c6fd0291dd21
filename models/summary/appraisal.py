"""Whether a sentence is worth a line, and whether it could be the first."""

import math

from treepress.models.summary.evidence import Evidence
from treepress.models.summary.learnt import Learnt
from treepress.models.summary.passages import CAPITAL, NUMBER, Passage
from treepress.models.summary.prose import Standing
from treepress.models.summary.records import Appraisal

_LEAST_WEIGHT = 0.02


def describe(
    passage: Passage, evidence: Evidence, worth: float, lateness: float
) -> dict[str, float]:
    """`worth` is the weight of its concepts, where one of the topic's heaviest has 1. `lateness`
    runs from 0, for a document of the topic's first days, to 1."""
    size = max(1, len(passage.stems))
    features = evidence.of_sentence(passage)
    del features["standing"], features["opens"], features["of_itself"]
    return features | {
        "weight": math.log(_LEAST_WEIGHT + worth / size),
        "first": passage.place == 0,
        "late": lateness,
        "late_lead": lateness / (1 + passage.place),
        "capitals": sum([bool(mark & CAPITAL) for mark in passage.marks]) / size,
        "number": any(mark & NUMBER for mark in passage.marks),
        "leaning": passage.standing is Standing.LEANING,
    }


def appraise(features: dict[str, float], learnt: Learnt) -> Appraisal:
    models = learnt.trivial, learnt.important, learnt.opening
    return Appraisal(*(round(model.chance(features), 4) for model in models))
