"""The two rule-based baselines of Dornescu et al. 2014, section 3."""

import re

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.frozen import DASHES, NOUNS, VERBS
from treepress.models.clauses.paper.signs import find_signs
from treepress.models.clauses.records import Extent

_CLOSERS = {",": {",", ";", "."}, "(": {")"}, "[": {"]"}} | {d: {d, "."} for d in DASHES}


def rc1(chart: Chart) -> list[Extent]:
    """What follows a noun between two punctuation marks and holds no verb."""
    found: list[Extent] = []
    for mark, word in enumerate(chart.forms):
        if word not in _CLOSERS or chart.tag(mark - 1) not in NOUNS:
            continue
        if found and mark <= found[-1].last + 1:
            continue
        end = mark + 1
        while end < chart.size and chart.forms[end] not in _CLOSERS[word]:
            end += 1
        verbless = not any(tag in VERBS for tag in chart.tags[mark:end])
        if verbless and chart.tag(mark + 1) != "CC" and (extent := chart.trimmed(mark, end - 1)):
            found.append(extent)
    return found


# A sentence is matched as a string with one `<TAG>` or `<SIGN>` for each word or sign. The group
# is the modifier, and the patterns are tried in this order. They follow the paper's Table 3.
_NOUN = r"<NN\w*>"
_NAME = r"<NNPS?>"
_ANY = r"(?:<[^>]*>)+?"
_END = r"(?=<ES\w+>|<END>)"
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        # Khattab, 25, ...
        rf"{_NAME}<SSMA>((?:<RB>|<CD>)*<CD>)(?=<ES\w+>|<SSM\w>|<END>)",
        # Warner, of Nottingham, ...
        rf"{_NAME}<SSMP>(?:<``>)?(<IN>{_ANY}){_END}",
        # Easteal, prosecuting, ...
        rf"{_NAME}<SSMV>(<VB[GN]>(?:{_ANY})?){_END}",
        # a car, a VW Golf, ...
        rf"(?:<DT>|<PRP\$>|{_NAME})(?:{_NOUN}|<JJ\w?>|<VBN>|<IN>)*(?<=[NPS]>)<SSMN>({_ANY}){_END}",
        # the factory, which employed 800 people, ...
        rf"{_NOUN}(<SSEV>{_ANY})(?=<ES\w+>)",
        # by a passer-by who gave police a description.
        rf"<IN>(?:<DT>)*(?:{_NOUN}|<JJ>)*{_NOUN}(<SSEV><VB[DZP]>(?:{_ANY})?)(?=<END>)",
        # He attended meetings with police, sitting across from Searle.
        rf"<PRP>(?:<RB>)*<VBD>{_ANY}{_NOUN}<SSMV>((?:<RB>)*<VBG>{_ANY})(?=<END>)",
    )
]


def dapr(chart: Chart) -> list[Extent]:
    """Patterns over tags and labelled signs. Each match is deleted, and the rest tried again."""
    signs = {sign.first: sign for sign in find_signs(chart)}
    items: list[tuple[str, int, int]] = []
    token, end = 0, chart.word_before(chart.size)
    while token <= end:
        last = signs[token].last if token in signs else token
        items.append((signs[token].label if token in signs else chart.tags[token], token, last))
        token = last + 1
    items.append(("END", end + 1, end + 1))
    found: list[Extent] = []
    while True:
        line = "".join(f"<{label}>" for label, _, _ in items)
        match = next(filter(None, (pattern.search(line) for pattern in _PATTERNS)), None)
        if match is None:
            return sorted(found)
        start, stop = line.count("<", 0, match.start(1)), line.count("<", 0, match.end(1))
        if extent := chart.trimmed(items[start][1], items[stop - 1][2]):
            found.append(extent)
        start -= items[start][0] != "SSEV"
        stop += items[stop][0].startswith("ES")
        del items[start:stop]
