"""A sentence's candidate lines for a summary, with what the judge makes each arc cost."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treepress.models.cuts.judge import load_judge
from treepress.models.cuts.lines import LineRules, Offer, runs_of
from treepress.models.cuts.risks import hazards_of
from treepress.models.english.reading import Reading


class Judged(NamedTuple):
    """An offer, and the hazard of each arc. The arcs from the start bear the clause's own."""

    offer: Offer
    hazards: NDArray[np.float64]


def judged_offers(s: Reading, names: Container[str]) -> tuple[LineRules, list[Judged]]:
    rules = LineRules(s, names)
    offers = rules.offers()
    frames = [
        runs_of([p for p, w in enumerate(s.words, 1) if w not in o.clause.words])
        if o.clause and o.clause.kind == "main"
        else []
        for o in offers
    ]
    gaps = {gap for offer in offers for some in offer.judged.values() for gap in some}
    (known,) = hazards_of(load_judge(), [(s, gaps.union(*frames))])
    found = []
    for offer, frame in zip(offers, frames, strict=True):
        by_arc = {arc: sum([known[gap] for gap in some]) for arc, some in offer.judged.items()}
        arcs = zip(offer.lattice.lefts, offer.lattice.rights, strict=True)
        hazards = np.array([by_arc.get(arc, 0.0) for arc in arcs])
        if offer.clause:
            hazards[: offer.lattice.offsets[1]] += sum(known[gap] for gap in frame) or 0.05
        found.append(Judged(offer, hazards))
    return rules, found
