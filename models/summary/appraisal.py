"""The features by which a sentence is worth a line, or could be the first."""

import math

from treepress.models.summary.evidence import Evidence
from treepress.models.summary.passages import AFTER_MARK, CAPITAL, NUMBER, Passage
from treepress.models.text.prose import Prose, Standing
from treepress.models.text.terms import STOP_TERMS

_LEAST_WEIGHT = 0.02
# A feature of a smaller scale is held closer to nil as it is learnt.
_SHARE_SCALE, _WORD_SCALE = 5, 0.3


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


def describe_in_long(prose: Prose, passage: Passage) -> dict[str, float]:
    """What else tells a long document's main points from its examples, details and signposts."""
    stems, marks = passage.stems, passage.marks
    letters = sum([len(each) == 1 and each not in STOP_TERMS for each in stems])
    counts = {
        "numbers": sum([bool(mark & NUMBER) for mark in marks]),
        "marks": sum([bool(mark & AFTER_MARK) for mark in marks]),
        "letters": letters,
    }
    return {
        **{name: _SHARE_SCALE * count / max(1, len(stems)) for name, count in counts.items()},
        "told": math.log1p(prose.told) / 2,
        "first_part": prose.part == 1,
        f"section:{prose.kind.name.lower()}": 1,
        f"opens:{prose.opens}": 1,
        **{f"word:{each}": _WORD_SCALE for each in stems},
        **{f"first:{each}": _WORD_SCALE for each in stems[:1]},
    }
