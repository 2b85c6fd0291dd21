"""Whether two sentences say the same, in whatever words."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from treepress.models.summary.learnt import Logistic
from treepress.models.summary.records import SAME_NEWS_DAYS, Gist, Pick
from treepress.models.syntax.parse import Parse
from treepress.models.text.terms import bigrams, content, terms

# A repeat is a fault and a line forgone is not, so a small chance is enough.
MOST_CHANCE = 0.2


def gist_of(pick: Pick, parse: Parse) -> Gist:
    stems = terms(pick.text)
    pairs = frozenset(pair for pair in bigrams(stems) if content(pair.split()))
    return Gist(pick.doc_id, pick.date, pick.place, pick.rarity, pairs, _claims(parse))


def describe(first: Gist, second: Gist) -> dict[str, float] | None:
    """The features of a pair, or None if it shares no content word."""
    if not (shared := first.rarity.keys() & second.rarity.keys()):
        return None
    weight = math.fsum([first.rarity[each] for each in shared])
    less, more = sorted(math.fsum(each.rarity.values()) for each in (first, second))
    apart = (first.date - second.date).days if first.date and second.date else 0
    rivals = first.doc_id != second.doc_id and abs(apart) <= SAME_NEWS_DAYS
    return {
        "of_shorter": weight / less,
        "of_longer": weight / more,
        "words": math.log(len(shared)),
        "pairs": len(first.pairs & second.pairs) / max(1, min(len(first.pairs), len(second.pairs))),
        "claim": not first.claims.isdisjoint(second.claims),
        "one_document": first.doc_id == second.doc_id,
        "rivals": rivals,
        "leads": rivals / math.sqrt(1 + max(first.place, second.place)),
    }


def groups_of_repeats(gists: Sequence[Gist], model: Logistic) -> Iterator[list[int]]:
    """Groups in which any two repeat each other. Every such pair is in one at least."""
    rivals: list[set[int]] = [set() for _ in gists]
    for (i, first), (j, second) in combinations(enumerate(gists), 2):
        if (features := describe(first, second)) and model.chance(features) > MOST_CHANCE:
            rivals[i].add(j)
            rivals[j].add(i)
    left = [each.copy() for each in rivals]
    for i, others in enumerate(left):
        while others:
            group = [i, min(others)]
            while common := set.intersection(*(rivals[each] for each in group)):
                group.append(min(common))
            for each in group:
                left[each].difference_update(group)
            yield sorted(group)


def _claims(parse: Parse) -> frozenset[str]:
    """The verb of the main clause, or of the one that it reports, with its subject or object."""
    verb = parse.heads.index(-1)
    while reported := [t for t in parse.dependents[verb] if parse.relations[t] == "ccomp"]:
        verb = reported[0]
    return frozenset(
        f"{parse.lemmas[token]} {parse.lemmas[verb]}".lower()
        for token in parse.dependents[verb]
        if parse.relations[token] in ("nsubj", "nsubjpass", "dobj")
    )
