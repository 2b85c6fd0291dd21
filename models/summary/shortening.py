"""The compressions of a sentence that its summary may choose among, and what each gives up."""

import math
import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treepress.models.compression.choices import LIMITED, Caution, can_be_cut
from treepress.models.compression.compressor import Compressor, load_compressor
from treepress.models.compression.settings import Compression
from treepress.models.cuts.risks import gaps_of
from treepress.models.english.lexicon.times import MONTHS
from treepress.models.english.reading import Reading
from treepress.models.english.rendering import Surface
from treepress.models.records import count_words
from treepress.models.summary.losses import losses
from treepress.models.summary.people import People
from treepress.models.summary.records import Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.ties import A_WEEK, unwanted_words
from treepress.models.text.terms import terms

# In words of a salient sentence: for each point of the compressor's score given up, and for each
# unit of hazard. The ILP would otherwise take any scrap that holds a concept.
REGRET_CHARGE = 0.04
RISK_CHARGE = 10.0
LOSS_CHARGE = 0.6
MOST_RISK = 0.15
MIN_WORDS, ENOUGH_WORDS, KEPT_SHARE = 6, 11, 0.6
# What a word of the budget may be worth, in a salient one's: the least, and how many times more at
# each further try. Some tries give the same version.
LEAST_PRICE, PRICE_STEP = 0.6, 1.25
_SPARE_PRICES, _MOST_PRICES = 2, 16
# What a concept is still worth when said again. At nil, lines lose the very words that say what
# they are about, once another line has them.
REPEAT_SHARE = 0.2
# Among lines of different weeks, "March" or "2005" says much.
_DATE_WORTH = 1.5
_ROLE_WORTH = 20.0
_YEAR = re.compile(r"(?:19|20)\d\d")
# These outweigh any model, so that only a veto or too high a risk stands against them.
_UNWANTED, _WANTED = -20.0, 200.0

Wish = NDArray[np.float64]


class Version(NamedTuple):
    """A compression, and its charge in words of a salient sentence."""

    compression: Compression
    charge: float

    @property
    def tokens(self) -> tuple[int, ...]:
        return self.compression.tokens


def load_summary_compressor(settings: SummarySettings) -> Compressor | None:
    return None if settings.compressor == "none" else load_compressor(settings.compression())


def versions_of(
    pick: Pick, s: Reading, asked: dict[int, float], settings: SummarySettings
) -> list[Version]:
    """The sentence less what ties it to its document, then at most `n_best` shorter versions.

    `asked` says what each word is worth to a query.
    """
    text, kept = Surface(s).render(s.words)
    whole = Version(Compression(text, 0, kept, tuple(s.words)), 0)
    compressor = load_summary_compressor(settings)
    if compressor is None or pick.verbatim or not can_be_cut(s):
        return [whole]
    stems = [terms(word) for word in s.tokens]
    if settings.plain:
        found = compressor.compress(s.parse, [*map(math.log1p, _worths(pick, s, stems, asked))])
        return [whole, *(Version(each, 0.0) for each in found)]
    unwanted = unwanted_words(s, pick.days_apart)
    # A query says for itself which words matter.
    lost = losses(s, unwanted, pick.days_apart > 1, bool(pick.part)) * (not asked)
    fullest, *others = _wishes(pick, s, stems, unwanted, asked, max(settings.n_best, 5))
    wishes = [wish / REGRET_CHARGE for wish in (fullest, *(each - lost for each in others))]
    caution = Caution(RISK_CHARGE / REGRET_CHARGE, MOST_RISK)
    *shorter, uncut = compressor.compress_for(s.parse, caution, wishes[1:])
    fullest_cuts = compressor.compress_for(s.parse, caution, wishes[:1])
    full = (
        fullest_cuts[0]
        if unwanted and len(fullest_cuts) > 1 and s.root in fullest_cuts[0].tokens
        else uncut
    )
    shorter = [each for each in shorter if not each.shortened]
    budget = settings.words - count_words(pick.speaker[0] if pick.speaker else "")
    if count_words(full.text) > budget > 0:
        limited = load_compressor(replace(compressor.settings, max_words=budget, n_best=1))
        shorter += limited.compress(
            s.parse, [each * LIMITED.price / RISK_CHARGE for each in _worths(pick, s, stems, asked)]
        )
    anchors = {word for word in full.tokens if any(stem in pick.familiar for stem in stems[word])}
    # A short line made of a long sentence has most often lost its point.
    pressed = asked or count_words(full.text) > budget // 2
    fewest = MIN_WORDS if pressed else max(MIN_WORDS, min(ENOUGH_WORDS, KEPT_SHARE * len(s.words)))
    pool: dict[tuple[int, ...], Compression] = {}
    for each in sorted(shorter, key=lambda each: count_words(each.text) > budget):
        # A version that drops all that tied its sentence to the topic says too little.
        adrift = bool(anchors) and anchors.isdisjoint(each.tokens) and not asked
        undated = pick.days_apart >= A_WEEK and _loses_year(s, each.tokens)
        scrap = len(each.tokens) < fewest
        if not (scrap or adrift or undated or each.tokens == full.tokens):
            pool.setdefault(each.tokens, each)
    best = sorted([*pool.values()][: settings.n_best], key=lambda each: -each.score)

    def charge(each: Compression) -> float:
        regret, hazard = max(0, uncut.score - each.score), -math.log1p(-min(each.risk, 0.99))
        loss = math.fsum(lost[gap] for gap in gaps_of(s, each.tokens))
        return REGRET_CHARGE * regret + RISK_CHARGE * hazard + LOSS_CHARGE * loss

    return [Version(each, charge(each)) for each in (full, *best)]


def _wishes(
    pick: Pick,
    s: Reading,
    stems: list[list[str]],
    unwanted: set[int],
    asked: dict[int, float],
    count: int,
) -> list[Wish]:
    """What each two neighbours gain: first for the fullest version, then at each price of a word.

    That price depends on the other lines, and so does which concepts are news.
    """
    ties = np.array([0, *[_UNWANTED * (word in unwanted) for word in s.words], 0])
    # "Clinton's" is two tokens and one word of the budget.
    starts, ends = s.parse.starts, s.parse.ends
    spaced = [" " in s.parse.text[ends[left] : starts[right]] for left, right in pairwise(s.words)]
    lengths = np.array([0, 1, *spaced, 0])
    dates = [_DATE_WORTH * (pick.days_apart >= A_WEEK and _is_date(s, w)) for w in s.words]
    own = ties + np.array([0, *dates, 0]) + np.array([0, *[asked.get(w, 0.0) for w in s.words], 0])
    fresh = _concept_gains(pick.weights, s, stems)
    said = {
        name: REPEAT_SHARE * pick.weights[name] for name in pick.expected if pick.weights[name] > 0
    }
    later = _concept_gains(pick.weights | said, s, stems) if said else fresh
    # Where its concepts are news, so are its people, and the line must say who they are.
    people = People(s, pick.surnames)
    roles = {role for word in s.words for role in people.roles(word)}
    fresh = fresh + np.array([0, *[_ROLE_WORTH * (word in roles) for word in s.words], 0])
    wishes = [np.broadcast_to(np.where(ties, ties, _WANTED), fresh.shape)]
    for step in range(min(count + _SPARE_PRICES, _MOST_PRICES)):
        price = LEAST_PRICE * PRICE_STEP**step
        gains = later if step % 2 else fresh
        wishes.append(gains + own - price * lengths)
    return wishes


def _concept_gains(weights: dict[str, float], s: Reading, stems: list[list[str]]) -> Wish:
    spelt = [[], *[stems[word] for word in s.words], []]
    gains = np.zeros((len(spelt), len(spelt)))
    opening: defaultdict[str, list[int]] = defaultdict(list)
    closing: defaultdict[str, list[int]] = defaultdict(list)
    for position, some in enumerate(spelt):
        if some:
            opening[some[0]].append(position)
            closing[some[-1]].append(position)
        for pair in pairwise(some):
            gains[:, position] += weights.get(" ".join(pair), 0.0)
    for name, weight in weights.items():
        first, second = name.split(" ")
        for gap in product(closing[first], opening[second]):
            gains[gap] += weight
    return gains


def _is_date(s: Reading, word: int) -> bool:
    return bool(_YEAR.fullmatch(s.forms[word])) or (s.forms[word] in MONTHS and s.is_time(word))


def _loses_year(s: Reading, tokens: tuple[int, ...]) -> bool:
    """Whether a verb stays without its year, so that an old event would read as a new one."""
    years = (word for word in s.words if _YEAR.fullmatch(s.forms[word]))
    return any(year not in tokens and s.governor(year) in tokens for year in years)


def _worths(pick: Pick, s: Reading, stems: list[list[str]], asked: dict[int, float]) -> list[float]:
    """The paper's document-frequency feature: a word gains by the concepts that it is part of."""
    owners = [(token, stem) for token in s.words for stem in stems[token]]
    worth = [asked.get(token, 0.0) for token in range(len(stems))]
    for (left, first), (right, second) in pairwise(owners):
        weight = max(0.0, pick.weights.get(f"{first} {second}", 0.0))
        worth[left] += weight / 2
        worth[right] += weight / 2
    return worth
