"""What a topic is about: the weight of each stemmed bigram (Gillick et al. 2009), and of words."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from treepress.models.summary.terms import STOP_TERMS, bigrams, content, terms
from treepress.models.summary.voters import Voter

MIN_VOTES = 3
POWER = 1.5
ENOUGH_VOTERS = 4
WORD_SHARE = 0.05

# Stories agree on when they were filed, which says nothing to whoever reads a summary later.
DAY_TERMS = frozenset(
    terms("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow")
)
# Reporters attribute far more often than people who summarize them.
_SAYING = frozenset(terms("said says told"))


@dataclass(frozen=True)
class Concepts:
    """`shares` holds the share of voters that use each stem and bigram."""

    weights: dict[str, float]
    shares: dict[str, float]

    def within(self, stems: Sequence[str]) -> dict[str, float]:
        """The concepts that `stems` hold, or could hold once some are deleted."""
        pairs = [f"{a} {b}" for i, a in enumerate(stems) for b in stems[i + 1 : i + 60]]
        return {name: self.weights[name] for name in (*stems, *pairs) if name in self.weights}


def covered(stems: Sequence[str], weights: dict[str, float]) -> dict[str, float]:
    """The concepts of `weights` that stand in `stems` as they are."""
    return {name: weights[name] for name in (*stems, *bigrams(stems)) if name in weights}


def weigh_plainly(voters: Sequence[Voter]) -> Concepts:
    """The paper's weights: how many documents hold a bigram that is not all function words."""
    counts, _ = _tally(voters, lambda place: 1.0)
    needed = min(MIN_VOTES, (len(voters) + 1) // 2)
    weights = {
        name: float(count)
        for name, count in counts.items()
        if count >= needed and " " in name and content(name.split())
    }
    return Concepts(weights, _shares(counts, len(voters)))


def weigh(voters: Sequence[Voter], titles: Sequence[str]) -> Concepts:
    """Weights that favour what many voters say, and say early.

    Single words count for a little, so that the budget is still spent well once the shared
    bigrams are used up. With too few voters to agree on bigrams, words count for most.
    """
    counts, votes = _tally(voters, lambda place: 1 + 2 / math.sqrt(1 + place))
    needed = MIN_VOTES if len(voters) >= 2 * MIN_VOTES else 2
    weights = {
        name: votes[name] ** POWER * (1 if " " in name else WORD_SHARE)
        for name, count in counts.items()
        if count >= needed and name not in STOP_TERMS
    }
    if len(voters) < ENOUGH_VOTERS:
        for name, weight in _weigh_repeats(voters, titles).items():
            weights[name] = weights.get(name, 0.0) + weight
    kept = {
        name: weight if _SAYING.isdisjoint(name.split()) else weight / 2
        for name, weight in weights.items()
        if DAY_TERMS.isdisjoint(name.split())
    }
    return Concepts(kept, _shares(counts, len(voters)))


def _tally(
    voters: Sequence[Voter], vote: Callable[[int], float]
) -> tuple[Counter[str], dict[str, float]]:
    """For each stem and bigram: how many voters use it, and their votes at its first place."""
    counts: Counter[str] = Counter()
    votes: dict[str, float] = defaultdict(float)
    for voter in voters:
        first: dict[str, float] = {}
        for place, stems in reversed(voter):
            first.update(dict.fromkeys((*stems, *bigrams(stems)), vote(place)))
        counts.update(first.keys())
        for name, value in first.items():
            votes[name] += value
    return counts, votes


def _shares(counts: Counter[str], voters: int) -> dict[str, float]:
    """A sentence's own document is no evidence for it, so the first vote does not count."""
    return {name: (count - 1) / (voters - 1) for name, count in counts.items() if count > 1}


def _weigh_repeats(voters: Sequence[Voter], titles: Sequence[str]) -> dict[str, float]:
    """Let sentences vote for their words, the early ones most. A title votes like a first one."""
    votes: dict[str, float] = defaultdict(float)
    passages = [(0, tuple(terms(title))) for title in sorted(set(titles))]
    for place, stems in (*passages, *(passage for voter in voters for passage in voter)):
        for name in content(stems):
            votes[name] += 3 / math.sqrt(1 + place)
    return votes
