"""The risk of dropping all that lies between two kept words.

It depends on those two alone, so it is a term of the pair score, and both solvers stay exact.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from treepress.models.cuts.clauses import Clause
from treepress.models.cuts.features import Cut, cut_around
from treepress.models.cuts.judge import Judge
from treepress.models.english.reading import Reading

Gap = tuple[int, int]
"""Two positions with words between them. Words count from 1, after a start and before an end."""

Loss = Gap | Clause
"""What the judge is asked about: a gap, or all of the sentence but one clause."""

Asked = TypeVar("Asked", bound=Loss)

# The cuts that a search picks are those whose risk is most underrated, so each gets this much more.
_FOR_BEING_CHOSEN = 0.012
# No deletion is surely fatal, and a logarithm needs a bound.
_MOST_RISK = 1 - 1e-6
# Later digits would say nothing, and can differ between processors.
_RISK_DIGITS = 4


def hazards_of(
    judge: Judge, sentences: Sequence[tuple[Reading, Iterable[Asked]]]
) -> list[dict[Asked, float]]:
    """For each loss, minus the log of the probability that it is sound. A compression's add up.

    A gap is as risky as its phrases together, or as it is when judged whole if that is worse.
    "The talks took place [in Oslo] [on Monday]" can lose either phrase, and not both.
    """
    divided = [{loss: cuts_of(s, loss) for loss in losses} for s, losses in sentences]
    asked = [
        (s, [*{cut for cuts in losses.values() for cut in cuts}])
        for (s, _), losses in zip(sentences, divided, strict=True)
    ]
    found = []
    for losses, (_, cuts), risks in zip(divided, asked, judge.risks(asked), strict=True):
        each = dict(zip(cuts, _as_hazards(risks).tolist(), strict=True))
        found.append(
            {
                loss: max(each[whole], sum([each[part] for part in parts])) + _FOR_BEING_CHOSEN
                for loss, (whole, *parts) in losses.items()
            }
        )
    return found


def gaps_of(s: Reading, kept: Sequence[int]) -> set[Gap]:
    """The gaps of the compression that keeps these words."""
    positions = [0, *[bisect_right(s.words, word) for word in kept], len(s.words) + 1]
    return {(left, right) for left, right in pairwise(positions) if right > left + 1}


def as_risk(hazard: float) -> float:
    return round(1 - math.exp(-hazard), _RISK_DIGITS)


def cuts_of(s: Reading, gap: Loss) -> list[Cut]:
    """All the words of a gap, and then each phrase among them. A conjunction goes with the next."""
    if isinstance(gap, Clause):
        return [cut_around(s, gap)]
    whole = Cut(s.words[gap[0]], s.words[gap[1] - 2])
    cuts, first, word = [whole], whole.first, whole.first
    while True:
        while whole.first <= s.heads[word] <= whole.last:
            word = s.heads[word]
        if s.last[word] >= whole.last:
            return [*cuts, Cut(first, whole.last)]
        following = s.following(s.last[word])
        if s.relations[word] != "cc":
            cuts.append(Cut(first, s.last[word]))
            first = following
        word = following


def _as_hazards(risks: NDArray[np.float64]) -> NDArray[np.float64]:
    return -np.log1p(-np.minimum(risks, _MOST_RISK))
