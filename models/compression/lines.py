"""The wider rules' offers for a sentence, with the hazard of each arc."""

from collections.abc import Sequence

from treepress.models.compression.choices import Choices
from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.judge import load_judge
from treepress.models.cuts.lines import LineRules, Offer
from treepress.models.cuts.risks import Gap, hazards_of
from treepress.models.english.reading import Reading

# The others leave out the sentence's point, which is well only if another line has it.
_WITH_THE_POINT = ("main", "own act", "later verb", "reported main", "reported later verb")


def arc_hazards(s: Reading, offers: Sequence[Offer]) -> list[dict[Gap, float]]:
    """For each offer, the arcs that have a hazard. Those from the start bear the clause's own."""
    (known,) = hazards_of(load_judge(), [(s, {each for o in offers for each in o.losses()})])
    found = []
    for clause, lattice, judged in offers:
        hazards = {arc: sum([known[gap] for gap in gaps], 0.0) for arc, gaps in judged.items()}
        if clause:
            for first in set(lattice.rights[: lattice.offsets[1]]):
                hazards[0, first] = hazards.get((0, first), 0) + known[clause]
        found.append(hazards)
    return found


def wider_choices(s: Reading) -> list[Choices]:
    """Those of the wider rules' cuts that need no story around them."""
    rules = LineRules(s, in_story=False)
    offers = [o for o in rules.offers() if not o.clause or o.clause.kind in _WITH_THE_POINT]
    places = {word: place for place, word in enumerate(s.words, 1)}
    found = []
    for (clause, _, _), hazards in zip(offers, arc_hazards(s, offers), strict=True):
        outside = Constraints()
        for word in sorted(places.keys() - clause.words) if clause else ():
            outside.any_of([], given=[word])
        found.append(Choices(s, (rules.constraints(clause) + outside).renumbered(places), hazards))
    return found
