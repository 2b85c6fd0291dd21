"""Signs of syntactic complexity (Evans and Orăsan 2013), labelled from the parse.

A sign is a conjunction, "that", a wh-word, a comma, colon or semicolon, or such a mark with such
a word. Its label says what it does: `SS` starts and `ES` ends a subordinate constituent, and `C`
coordinates. The rest names the constituent: `EV` a finite clause, and `MN`, `MA`, `MP`, `MV` and
`MAdv` a noun, adjective, prepositional, non-finite verb and adverb phrase.
"""

from typing import NamedTuple

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.frozen import CONJUNCTIONS, FINITE, SUBORDINATORS
from treepress.models.syntax.tree import Node

_MARKS = frozenset(",;:")
_PHRASES = {"NP": "MN", "ADJP": "MA", "PP": "MP", "VP": "MV", "ADVP": "MAdv", "SBAR": "EV"}
_TAGS = {"NN": "MN", "JJ": "MA", "CD": "MA", "VB": "MV", "RB": "MAdv"}


class Sign(NamedTuple):
    """One or two tokens, and their label."""

    first: int
    last: int
    label: str


def find_signs(chart: Chart) -> list[Sign]:
    """The sentence's signs from left to right."""
    signs: list[Sign] = []
    for first, word in enumerate(chart.forms):
        if signs and signs[-1].last >= first:
            continue
        if word in _MARKS:
            compound = chart.word(first + 1) in CONJUNCTIONS | SUBORDINATORS
            last = first + compound
        elif word in CONJUNCTIONS or word in SUBORDINATORS:
            last = first
        else:
            continue
        signs.append(Sign(first, last, _label(chart, first, last)))
    return signs


def _label(chart: Chart, first: int, last: int) -> str:
    before, after = chart.word_before(first), chart.word_after(last)
    if chart.word(last) in SUBORDINATORS:
        return "SPECIAL" if chart.tags[last] == "DT" else "SSEV"
    if before < 0 or after >= chart.size:
        return "SPECIAL"
    node, left, right = chart.joining(before, after)
    later = node.children[node.children.index(left) :]
    if chart.word(last) in CONJUNCTIONS or any(child.label == "CC" for child in later):
        return "C" + _constituent(chart, right)
    # The innermost phrase that a mark or a subordinator opened and that ends here.
    closed = chart.leaves[before]
    while closed is not node:
        opened = chart.word(closed.start - 1) in _MARKS or closed.label == "SBAR"
        if opened and closed.children and chart.parents[closed] is not node:
            return "ES" + _constituent(chart, closed)
        closed = chart.parents[closed]
    if node.label == "S" and left.label != "NP":
        return "ES" + _constituent(chart, left)
    return "SS" + _constituent(chart, right)


def _constituent(chart: Chart, node: Node) -> str:
    if node.label.startswith("S") and node.label != "SYM":
        finite = any(tag in FINITE for tag in chart.tags[node.start : node.end])
        return "EV" if finite else "MV"
    if node.end - node.start == 1 and chart.tags[node.start] == "CD":
        return "MA"
    return _PHRASES.get(node.label) or _TAGS.get(node.label[:2], "MN")
