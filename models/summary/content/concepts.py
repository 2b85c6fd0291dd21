"""The concepts of the ILP (Gillick et al. 2009): stems and bigrams, weighed by the model."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from treepress.models.summary.prices import Votes
from treepress.models.summary.records import Worth
from treepress.models.text.terms import STOP_TERMS, bigrams, content


def count_votes(
    accounts: Sequence[Iterable[tuple[Sequence[str], Worth]]], known: Container[str]
) -> dict[str, Votes]:
    """Each account has the stems and the worth of its sentences. A bigram has a space in it."""
    parts: defaultdict[str, list[float]] = defaultdict(list)
    for account in accounts:
        own: dict[str, float] = {}
        for stems, worth in account:
            names, chances = (*stems, *bigrams(stems)), (*worth.facts, *worth.cited)
            for name, vote in zip(names, chances, strict=False):
                own[name] = max(vote, own.get(name, 0))
        for name in own.keys() - STOP_TERMS:
            parts[name].append(own[name])
    votes, size = {}, len(accounts)
    for name, cast in parts.items():
        if " " not in name:
            votes[name] = Votes(best=max(cast), mean=sum(cast) / size)
        elif name in known:
            votes[name] = Votes(known=bool(content(name.split())))
        else:
            votes[name] = Votes(cited=max(cast), share=(len(cast) - 1) / size)
    return votes


def within(stems: Sequence[str], weights: dict[str, float]) -> dict[str, float]:
    """The concepts that `stems` hold, or could hold once some are deleted."""
    pairs = (f"{first} {second}" for at, first in enumerate(stems) for second in stems[at + 1 :])
    return {name: weights[name] for name in (*stems, *pairs) if name in weights}


def covered(stems: Sequence[str], weights: dict[str, float]) -> dict[str, float]:
    """The concepts of `weights` that stand in `stems` as they are."""
    return {name: weights[name] for name in (*stems, *bigrams(stems)) if name in weights}
