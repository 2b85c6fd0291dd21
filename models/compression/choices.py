"""What a rule set lets a sentence lose, and what the judge makes each loss cost."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treepress.models.compression.expanded import Ints
from treepress.models.compression.objective import UNIT
from treepress.models.compression.rules import constraints_for
from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.judge import load_judge
from treepress.models.cuts.lattice import build_lattice
from treepress.models.cuts.risks import Gap, as_risk, hazards_of
from treepress.models.english.reading import Reading, read_sentence
from treepress.models.syntax.parse import Parse


class Caution(NamedTuple):
    """`price` is the score that a unit of hazard costs. No cut above `most_risk` is offered."""

    price: float
    most_risk: float

    def charges(self, hazards: NDArray[np.float64]) -> NDArray[np.float64]:
        """What each cut costs. One that is too risky cannot be paid for."""
        return np.where(hazards > -math.log1p(-self.most_risk), math.inf, self.price * hazards)


# Set on labelled sentences that the judge was not trained on; docs/results.md has the curve.
CAREFUL = Caution(price=70, most_risk=0.1)
"""For a style that people use to tidy a text."""
BOLD = Caution(price=10, most_risk=0.4)
"""For headlines, in which people give up much that a reader of the whole would miss."""
LENIENT = Caution(price=2, most_risk=0.4)
"""For a user's own model and the rule baseline, whose habits the first price would drown."""
LIMITED = Caution(price=300, most_risk=0.4)
"""For a sentence that must lose more than its style would cut. Risk outweighs the model."""
TOWARDS_LIMIT = -UNIT
"""What each word costs, beside the style's own bonus, where the limit is out of reach."""


def caution_for(style: str) -> Caution:
    """`style` is the name that the model has for it."""
    return {"written": CAREFUL, "spoken": CAREFUL, "headline": BOLD}.get(style, LENIENT)


class Choices(NamedTuple):
    """`hazards` has every gap that the rules allow, and is None if they do not ask the judge."""

    reading: Reading
    constraints: Constraints
    hazards: Mapping[Gap, float] | None

    def under(self, caution: Caution) -> tuple[Constraints, Ints | None]:
        """The rules with the riskiest cuts barred, and the score of each other cut."""
        if self.hazards is None:
            return self.constraints, None
        size, most = len(self.reading.words) + 2, -math.log1p(-caution.most_risk)
        scores = np.zeros((size, size), np.int64)
        for gap, hazard in self.hazards.items():
            scores[gap] = -round(caution.price * hazard * UNIT)
        barred = frozenset(gap for gap, hazard in self.hazards.items() if hazard > most)
        return replace(self.constraints, barred=barred), scores

    def requiring(self, rules: Constraints) -> "Choices":
        return self._replace(constraints=self.constraints + rules)

    def risk(self, positions: Sequence[int]) -> float:
        """The probability that one of a compression's cuts, at least, is at fault."""
        arcs = pairwise([0, *positions, len(self.reading.words) + 1])
        return as_risk(math.fsum((self.hazards or {}).get(arc, 0) for arc in arcs))


def can_be_cut(reading: Reading) -> bool:
    return bool(reading.words) and not reading.parse.failed


def find_choices(parses: Sequence[Parse], rules: str) -> list[Choices]:
    """A sentence with no tree, or no word, has no rules and must be left whole."""
    readings = [read_sentence(parse) for parse in parses]
    constraints = [constraints_for(s, rules) if can_be_cut(s) else Constraints() for s in readings]
    if rules != "default":
        return [Choices(*each, None) for each in zip(readings, constraints, strict=True)]
    allowed = []
    for reading, each in zip(readings, constraints, strict=True):
        lattice = build_lattice(len(reading.words) if can_be_cut(reading) else 0, each)
        allowed.append((reading, lattice.gaps()))
    return list(map(Choices, readings, constraints, hazards_of(load_judge(), allowed)))
