"""The clauses and cuts of a sentence that its summary may choose among."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from treepress.models.compression.choices import LIMITED, Caution, can_be_cut
from treepress.models.compression.compressor import Compressor, load_compressor
from treepress.models.compression.settings import Compression
from treepress.models.english.lexicon.times import DAY_PARTS, DAYS
from treepress.models.english.names import short_names
from treepress.models.english.reading import Reading
from treepress.models.english.rendering import Surface
from treepress.models.records import count_words
from treepress.models.summary.content.shortlist import SAID_AGAIN
from treepress.models.summary.lines.people import People
from treepress.models.summary.lines.times import loses_year
from treepress.models.summary.prices import load_prices
from treepress.models.summary.records import Floats, Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.text.terms import WORD

# No measure of content sees a broken line, so these are set by reading: the charge for a unit of
# the judge's hazard, the worth of a point of the compressor's score, and the most risk.
RISK_CHARGE, SCORE_WORTH, MOST_RISK = 20.0, 0.1, 0.1
# What a word of the budget may be worth, as a multiple of one in the first draft.
_WORD_PRICES = 0.8, 1.0, 1.3, 1.7, 2.3
# It outweighs any model, so that only a veto or too high a risk stands against it.
_DECISIVE = 20.0
_POINT_CHARGE, _DETAIL_CHARGE = 8.0, 0.8


def load_summary_compressor(settings: SummarySettings) -> Compressor | None:
    return None if settings.compressor == "none" else load_compressor(settings.compression())


def owners_of(pick: Pick, s: Reading) -> list[int]:
    """For each of the pick's stems, the token that it is part of."""
    starts = [found.start() for found in WORD.finditer(pick.text)][: len(pick.gist.stems)]
    return [bisect_right(s.parse.starts, start) - 1 for start in starts]


def whole(s: Reading) -> Compression:
    text, kept = Surface(s).render(s.words)
    return Compression(text, 0, kept, tuple(s.words))


def versions_of(
    pick: Pick, s: Reading, unwanted: set[int], asked: dict[int, float], settings: SummarySettings
) -> list[tuple[Compression, float]]:
    """The sentence less its `unwanted` words, and then its clauses and cuts, each with its charge.

    `asked` says what each word is worth to a query.
    """
    compressor = load_summary_compressor(settings)
    if compressor is None or pick.setting.verbatim or not can_be_cut(s):
        return [(whole(s), 0)]
    names = short_names(s, pick.setting.names)
    spare = {word for name in names for word in with_titles(s, name.words) - {*name.short}}
    spared, named = (
        np.array([0, *[-_DECISIVE * (word in some) for word in s.words], 0])
        for some in (unwanted, unwanted | spare)
    )
    # First the fullest versions, for a line that brings in its people and for one that follows it.
    gains = [
        np.tile(np.where(each, each, _DECISIVE**2), (len(each), 1))
        for each in (spared, named)[: 1 + bool(spare)]
    ]
    fresh, later, lengths = _gains(pick, s, asked)
    price = 1.0 if asked else pick.setting.word_price
    # Where its concepts are news, so are its people, and the line must say who they are.
    people = People(s, pick.surnames)
    roles = {role for word in s.words for role in people.roles(word)}
    first = fresh + spared + np.array([0, *[_DECISIVE * (word in roles) for word in s.words], 0])
    for step, multiple in enumerate(_WORD_PRICES):
        gains.append((later + named if step % 2 else first) - multiple * price * lengths)

    def search(gains: list[Floats], most_risk: float) -> list[Compression]:
        caution, scaled = (
            Caution(RISK_CHARGE / SCORE_WORTH, most_risk),
            np.divide(gains, SCORE_WORTH),
        )
        return compressor.compress_for(s.parse, caution, [*scaled], pick.setting.names)

    def fullest(found: list[Compression]) -> Compression:
        keeping = (each for each in found if unwanted.issuperset({*s.words} - {*each.tokens}))
        return min(keeping, key=lambda each: len(each.tokens))

    # An answer that does not fit is lost altogether, so it is worth more risk.
    most_risk = MOST_RISK * (1.5 if asked else 1)
    *cuts, uncut = found = search(gains, most_risk)
    if not unwanted.isdisjoint((full := fullest(found)).tokens):
        # To lose what it must, a line may run more risk.
        full = fullest(search(gains[:1], 2 * MOST_RISK))
    # The judge underrates a line that leaves out the main clause.
    cuts = [e for e in cuts if e.risk <= most_risk / (1 if s.root in e.tokens else 2)]
    budget = settings.words - count_words(pick.speaker[0] if pick.speaker else "")
    if count_words(uncut.text) > budget > 0:
        limited = load_compressor(replace(compressor.settings, max_words=budget, n_best=1))
        boosts = np.zeros(len(s.tokens))
        boosts[s.words] = np.diagonal(fresh + spared, 1)[:-1] * LIMITED.price / RISK_CHARGE
        # Its rules would let "police said" go, and its scores are on another scale.
        forced = (each for each in limited.compress(s.parse, [*boosts]) if s.root in each.tokens)
        cuts += [replace(each, score=uncut.score) for each in forced]
    cuts = [each for each in cuts if not loses_year(s, each.tokens)]
    points = [*_points(s, pick.in_long and not asked)]
    points = [(word, part) for word, part in points if part in full.tokens]

    def charged(each: Compression) -> tuple[Compression, float]:
        hazard = -math.log1p(-min(each.risk, 0.99))
        charge = SCORE_WORTH * max(0, full.score - each.score) + RISK_CHARGE * hazard
        lost = sum(word in each.tokens and part not in each.tokens for word, part in points)
        if not asked:
            charge += _DETAIL_CHARGE * _details_lost(s, {*full.tokens} - spare, {*each.tokens})
        # The shorter a topic, the more each word is worth, and the dearer a fault must be.
        return replace(each, over_limit=False), (charge + _POINT_CHARGE * lost) * max(1, price)

    return [charged(each) for each in (full, *(cut for cut in cuts if cut.tokens != full.tokens))]


def _points(s: Reading, in_long: bool) -> Iterator[tuple[int, int]]:
    """Words, each with one whose loss is sound and yet misses its point: what follows its colon,
    or a time that says that its event is not the day's own.

    The judge learnt from news. In a long document any phrase may be part of a term or a condition,
    and any clause may be another's view, so there every cut but that of brackets misses a point.
    """
    for word in s.words if in_long else ():
        if word != s.root and s.mark_before(s.phrase(word)[0]) != "(":
            yield from ((s.heads[word], word), (word, s.heads[word]))
    for word in s.words[1:]:
        if s.mark_before(word) == ":":
            yield s.previous(word), word
    for word in s.children(s.root, ("tmod",)):
        if s.forms[word] not in DAYS | DAY_PARTS:
            yield s.root, word


def _details_lost(s: Reading, offered: set[int], kept: set[int]) -> int:
    """The nouns and verbs cut from what says which or what, as in "an inquiry [into the fire]".

    Other lines may have those words, but this one is vague without them.
    """
    tops = (w for w in s.having("prep", "vmod", "rcmod") if w not in kept and s.heads[w] in kept)
    lost = (word for top in tops if not s.is_set_off(top) for word in s.phrase(top))
    return sum(word in offered and s.tags[word][0] in "NV" for word in lost)


def with_titles(s: Reading, name: Sequence[int]) -> set[int]:
    return set(name).union(*(s.phrase(e) for word in name for e in s.children(word, ("title",))))


def _gains(pick: Pick, s: Reading, asked: dict[int, float]) -> tuple[Floats, Floats, Floats]:
    """What each two neighbours gain, alone and after other lines, and the length of each word."""
    places = {word: place for place, word in enumerate(s.words, 1)}
    stems: list[list[str]] = [[] for _ in range(len(s.words) + 2)]
    own = np.array([0, *[asked.get(word, 0.0) for word in s.words], 0])
    for owner, stem, facts in zip(
        owners_of(pick, s), pick.gist.stems, pick.gist.facts, strict=False
    ):
        if owner in places:
            stems[places[owner]].append(stem)
            own[places[owner]] += facts * load_prices().traits.facts
    # "Clinton's" is two tokens and one word of the budget.
    starts, ends = s.parse.starts, s.parse.ends
    spaced = [" " in s.parse.text[ends[left] : starts[right]] for left, right in pairwise(s.words)]
    lengths = np.array([0, 1, *spaced, 0])
    fresh = _concept_gains(pick.weights, stems)
    said = {name: SAID_AGAIN * max(0, pick.weights[name]) for name in sorted(pick.expected)}
    return fresh + own, fresh + own - _concept_gains(said, stems), lengths


def _concept_gains(weights: dict[str, float], stems: list[list[str]]) -> Floats:
    gains = np.zeros((len(stems), len(stems)))
    opening: defaultdict[str, list[int]] = defaultdict(list)
    closing: defaultdict[str, list[int]] = defaultdict(list)
    for position, some in enumerate(stems):
        if some:
            opening[some[0]].append(position)
            closing[some[-1]].append(position)
            names = (*some, *map(" ".join, pairwise(some)))
            gains[:, position] += math.fsum([weights.get(name, 0.0) for name in names])
    for name, weight in weights.items():
        first, _, second = name.partition(" ")
        for gap in product(closing[first], opening[second]):
            gains[gap] += weight
    return gains
