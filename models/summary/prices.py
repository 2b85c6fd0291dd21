"""What each thing is worth to a summary, where a word of a good one is worth about 1.

`benchmarks/fit_prices.py` fits them, and writes `weights/prices.json`.
"""

import json
import math
from functools import cache
from typing import NamedTuple

from treepress.models.summary.weights import read_weights


class Votes(NamedTuple):
    """What the accounts make of a concept, each by its best use of it.

    A stem has the `best` and the `mean` of its parts in the facts. A bigram has its chance of
    being `cited` and its `share` of the other accounts, or is `known` to the reader already.
    """

    best: float = 0.0
    mean: float = 0.0
    cited: float = 0.0
    share: float = 0.0
    known: float = 0.0


class Traits(NamedTuple):
    """A line's own part in the `facts`, its chances of being `stale` and `trivial`, and its cost
    to the reader as a `line`. The best line's chance of giving the `outcome` counts once."""

    facts: float = 0.0
    stale: float = 0.0
    trivial: float = 0.0
    line: float = 0.0
    outcome: float = 0.0


class Prices(NamedTuple):
    votes: Votes
    traits: Traits


def priced(amounts: Votes | Traits, prices: Votes | Traits) -> float:
    return math.fsum([amount * price for amount, price in zip(amounts, prices, strict=True)])


@cache
def load_prices() -> Prices:
    stored = json.loads(read_weights("prices.json"))
    return Prices(Votes(**stored["votes"]), Traits(**stored["traits"]))
