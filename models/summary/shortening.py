"""The compressions of a sentence that its summary may choose among, and what each gives up."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from treepress.models.clauses.main_clause import main_clause
from treepress.models.compression.compressor import Compressor, load_compressor
from treepress.models.records import count_words
from treepress.models.summary.concepts import covered
from treepress.models.summary.records import Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.terms import DAY_TERMS, terms
from treepress.models.syntax.parse import Parse

# Each style, with what every word gains in each run of it: the more, the milder the cuts. The
# headline style cuts whole phrases, but left alone it keeps far less than a summary's line needs.
STYLES = {"written": (0.0, 1.5), "headline": (0.5,)}
TOPIC_PUSH = 1.0
QUERY_PUSH = 4.0
# In words of a salient sentence: for each point of score given up, each cut and each word lost.
REGRET_CHARGE = 0.3
CUT_CHARGE = 0.3
WORD_CHARGE = 0.05
MIN_WORDS = 6
# Among lines of different days, "Monday" says nothing, and "March" or "2005" says much.
_DAY_PUSH = -3.0
_DATE_PUSH = 6.0
_DATE = re.compile(
    r"(?:19|20)\d\d|(?:Jan|Feb|Aug|Sept|Oct|Nov|Dec)(?:\.|[a-z]*(?:uary|ust|ber))"
    r"|March|April|May|June|July"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_UNWANTED = -20.0
_PRICES = (0.2, 1.1)


class Version(NamedTuple):
    """The words kept, the compressor's score, and the charge in words of a salient sentence."""

    tokens: tuple[int, ...]
    score: float
    charge: float


def load_compressors(settings: SummarySettings) -> dict[str, Compressor]:
    """The compressor of each style in use."""
    if settings.compressor == "none":
        return {}
    styles = ["written"] if settings.plain or settings.model else STYLES
    return {style: load_compressor(settings.compression(style)) for style in styles}


def shorten(
    pick: Pick, parse: Parse, words: tuple[int, ...], settings: SummarySettings
) -> list[Version]:
    """At most `n_best` versions of the sentence, best first, made of `words` alone."""
    if settings.compressor == "none":
        return []
    stems = [terms(word) for word in parse.words]
    boosts = _boosts(pick, parse, stems, words)
    if settings.plain:
        found = load_compressors(settings)["written"].compress(parse, boosts)
        return [Version(each.tokens, each.score, 0.0) for each in found]
    anchors = {token for token in words if any(stem in pick.familiar for stem in stems[token])}
    pool: dict[tuple[int, ...], Version] = {}
    for version in sorted(_versions(parse, words, boosts, settings), key=lambda v: v.charge):
        # A version that drops all that tied its sentence to the topic says too little.
        adrift = bool(anchors) and anchors.isdisjoint(version.tokens)
        undated = pick.spans_days and _loses_year(parse, version.tokens)
        if version.tokens == words or (
            _is_sound(parse, version.tokens) and not adrift and not undated
        ):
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
    return sorted(chosen, key=lambda version: -version.score)


def _is_sound(parse: Parse, tokens: tuple[int, ...]) -> bool:
    """Whether a version is more than a scrap, and joins no preposition to words past a comma.

    The ILP seeks out the versions that a wrong parse lets through, since they are the shortest.
    """
    return len(tokens) >= MIN_WORDS and not any(
        parse.tags[left] in ("IN", "TO")
        and parse.relations[left] == "prep"
        and parse.words[right - 1] == ","
        and right > left + 2
        for left, right in pairwise(tokens)
    )


def _loses_year(parse: Parse, tokens: tuple[int, ...]) -> bool:
    """Whether a verb stays without its year, so that an old event would read as a new one."""
    for token, word in enumerate(parse.words):
        if _YEAR.fullmatch(word) and token not in tokens:
            head = token
            while head >= 0 and not parse.tags[head].startswith("VB"):
                head = parse.heads[head]
            if head in tokens:
                return True
    return False


def _versions(
    parse: Parse, words: tuple[int, ...], boosts: list[float], settings: SummarySettings
) -> Iterator[Version]:
    def version(tokens: tuple[int, ...], score: float, regret: float) -> Version:
        kept = set(tokens)
        cuts = sum(a and not b for a, b in pairwise([True, *(word in kept for word in words)]))
        lost = len(set(words) - kept)
        charge = REGRET_CHARGE * regret + CUT_CHARGE * cuts + WORD_CHARGE * lost
        return Version(tuple(word for word in words if word in kept), score, charge)

    for style, compressor in load_compressors(settings).items():
        if count_words(parse.text) > settings.words:
            compressor = load_compressor(replace(compressor.settings, max_words=settings.words))
        for push in STYLES[style]:
            found = compressor.compress(parse, [boost + push for boost in boosts])
            for each in found:
                score = each.score - push * len(each.tokens)
                yield version(each.tokens, score, found[0].score - each.score)
        if style == "written" and (main := main_clause(parse)):
            yield version(main, compressor.score(parse, main, boosts), 0.0)


def _boosts(
    pick: Pick, parse: Parse, stems: list[list[str]], words: tuple[int, ...]
) -> list[float]:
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
        elif pick.spans_days and _DATE.fullmatch(parse.words[token]):
            boosts[token] += _DATE_PUSH
    return boosts
