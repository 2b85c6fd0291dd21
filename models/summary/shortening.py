"""The compressions of a sentence that its summary may choose among, and what each gives up."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from treepress.models.compression.compressor import Compressor, load_compressor
from treepress.models.compression.settings import Compression
from treepress.models.english.lexicon.times import MONTHS
from treepress.models.english.reading import Reading
from treepress.models.english.rendering import Surface
from treepress.models.records import count_words
from treepress.models.summary.concepts import covered
from treepress.models.summary.records import Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.terms import DAY_TERMS, terms
from treepress.models.summary.ties import unwanted_words
from treepress.models.syntax.parse import Parse

# Each style, with what every word gains in each run of it: the more, the milder the cuts. The
# headline style cuts whole phrases, but left alone it keeps far less than a summary's line needs.
STYLES = {"written": (0.0, 1.5), "headline": (0.5,)}
TOPIC_PUSH = 1.0
QUERY_PUSH = 4.0
# In words of a salient sentence: for each point of score given up, for a line that is surely
# faulty, and for each word lost. The ILP would otherwise take any scrap that holds a concept.
REGRET_CHARGE = 0.15
RISK_CHARGE = 30.0
WORD_CHARGE = 0.05
MIN_WORDS = 6
# Among lines of different days, "Monday" says nothing, and "March" or "2005" says much.
_DAY_PUSH = -3.0
_DATE_PUSH = 6.0
_YEAR = re.compile(r"(?:19|20)\d\d")
# Pushes that outweigh any model, so that only a veto or too high a risk stands against them.
_UNWANTED, _WANTED = -20.0, 200.0
# The least and the most that a word of the budget is likely to be worth, in a salient one's.
_PRICES = (0.2, 1.1)


class Version(NamedTuple):
    """A compression, and its charge in words of a salient sentence."""

    compression: Compression
    charge: float

    @property
    def tokens(self) -> tuple[int, ...]:
        return self.compression.tokens


def load_compressors(settings: SummarySettings) -> dict[str, Compressor]:
    """The compressor of each style in use."""
    if settings.compressor == "none":
        return {}
    styles = ["written"] if settings.plain or settings.model else STYLES
    return {style: load_compressor(settings.compression(style)) for style in styles}


def fullest(pick: Pick, s: Reading, settings: SummarySettings) -> Version:
    """The sentence less the words that tie it to its document, as far as those can safely go."""
    as_written = settings.plain or settings.compressor == "none"
    if not as_written and (unwanted := unwanted_words(s, pick.spans_days)):
        boosts = [_UNWANTED if token in unwanted else _WANTED for token in range(len(s.tokens))]
        best = load_compressor(replace(settings.compression("written"), n_best=1))
        (found,) = best.compress(s.parse, boosts)
        return Version(replace(found, score=0), RISK_CHARGE * found.risk)
    text, kept = Surface(s).render(s.words)
    return Version(Compression(text, 0, kept, tuple(s.words)), 0)


def shorten(
    pick: Pick, s: Reading, words: tuple[int, ...], settings: SummarySettings
) -> list[Version]:
    """At most `n_best` versions of the sentence, best first, made of `words` alone."""
    if settings.compressor == "none":
        return []
    stems = [terms(word) for word in s.tokens]
    boosts = _boosts(pick, s, stems, words)
    if settings.plain:
        found = load_compressors(settings)["written"].compress(s.parse, boosts)
        return [Version(each, 0.0) for each in found]
    anchors = {token for token in words if any(stem in pick.familiar for stem in stems[token])}
    pool: dict[tuple[int, ...], Version] = {}
    for version in sorted(_versions(s.parse, words, boosts, settings), key=lambda v: v.charge):
        # A version that drops all that tied its sentence to the topic says too little.
        adrift = bool(anchors) and anchors.isdisjoint(version.tokens)
        undated = pick.spans_days and _loses_year(s, version.tokens)
        scrap = len(version.tokens) < MIN_WORDS
        if version.tokens == words or not (scrap or adrift or undated):
            pool.setdefault(version.tokens, version)

    def gain(version: Version) -> float:
        kept = [stem for token in version.tokens for stem in stems[token]]
        return math.fsum(covered(kept, pick.weights).values()) - version.charge

    # What a word of the budget is worth depends on the other sentences, so keep the version that
    # would be best at each of several prices.
    gains = {version: gain(version) for version in pool.values()}
    chosen = []
    low, high = _PRICES
    for step in range(min(settings.n_best, len(gains))):
        price = high - (high - low) * step / settings.n_best
        chosen.append(max(gains, key=lambda each: gains[each] - price * len(each.tokens)))
        del gains[chosen[-1]]
    return sorted(chosen, key=lambda version: -version.compression.score)


def _loses_year(s: Reading, tokens: tuple[int, ...]) -> bool:
    """Whether a verb stays without its year, so that an old event would read as a new one."""
    years = (word for word in s.words if _YEAR.fullmatch(s.forms[word]))
    return any(year not in tokens and s.governor(year) in tokens for year in years)


def _versions(
    parse: Parse, words: tuple[int, ...], boosts: list[float], settings: SummarySettings
) -> Iterator[Version]:
    for style, compressor in load_compressors(settings).items():
        if count_words(parse.text) > settings.words:
            compressor = load_compressor(replace(compressor.settings, max_words=settings.words))
        for push in STYLES[style]:
            found = compressor.compress(parse, [boost + push for boost in boosts])
            for each in found:
                regret, lost = found[0].score - each.score, len(set(words).difference(each.tokens))
                charge = REGRET_CHARGE * regret + RISK_CHARGE * each.risk + WORD_CHARGE * lost
                yield Version(replace(each, score=each.score - push * len(each.tokens)), charge)


def _boosts(pick: Pick, s: Reading, stems: list[list[str]], words: tuple[int, ...]) -> list[float]:
    """The paper's document-frequency feature: a word gains by the concepts that it is part of."""
    owners = [(token, stem) for token in words for stem in stems[token]]
    worth = dict.fromkeys(words, 0.0)
    for (left, first), (right, second) in pairwise(owners):
        weight = pick.weights.get(f"{first} {second}", 0.0)
        worth[left] += weight / 2
        worth[right] += weight / 2
    boosts = [_UNWANTED] * len(stems)
    for token in words:
        asked = max((pick.focus.get(stem, 0.0) for stem in stems[token]), default=0.0)
        boosts[token] = TOPIC_PUSH * math.log1p(worth[token]) + QUERY_PUSH * min(asked, 1.0)
        if pick.spans_days and not DAY_TERMS.isdisjoint(stems[token]):
            boosts[token] += _DAY_PUSH
        elif pick.spans_days and (
            _YEAR.fullmatch(s.forms[token]) or (s.forms[token] in MONTHS and s.is_time(token))
        ):
            boosts[token] += _DATE_PUSH
    return boosts
