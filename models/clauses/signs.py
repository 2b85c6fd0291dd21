"""Signs of syntactic complexity (Evans and Orăsan 2013), labelled from the parse.

A sign is a conjunction, "that", a wh-word, a comma, colon or semicolon, or such a mark with such
a word. Its label says what it does: `SS` starts and `ES` ends a subordinate constituent, and `C`
coordinates. The rest names the constituent: `EV` a finite clause, and `MN`, `MA`, `MP`, `MV` and
`MAdv` a noun, adjective, prepositional, non-finite verb and adverb phrase.
"""

from typing import NamedTuple

from treepress.models.clauses.tokens import FINITE, Tokens
from treepress.models.syntax.tree import Node

_MARKS = frozenset(",;:")
_CONJUNCTIONS = frozenset({"and", "but", "or"})
_SUBORDINATORS = frozenset({"that", "what", "when", "where", "which", "while", "who"})
_PHRASES = {"NP": "MN", "ADJP": "MA", "PP": "MP", "VP": "MV", "ADVP": "MAdv", "SBAR": "EV"}
_TAGS = {"NN": "MN", "JJ": "MA", "CD": "MA", "VB": "MV", "RB": "MAdv"}


class Sign(NamedTuple):
    """One or two tokens, and their label."""

    first: int
    last: int
    label: str


def find_signs(tokens: Tokens) -> list[Sign]:
    """The sentence's signs from left to right."""
    signs: list[Sign] = []
    for first, word in enumerate(tokens.lower):
        if signs and signs[-1].last >= first:
            continue
        if word in _MARKS:
            compound = tokens.word(first + 1) in _CONJUNCTIONS | _SUBORDINATORS
            last = first + compound
        elif word in _CONJUNCTIONS or word in _SUBORDINATORS:
            last = first
        else:
            continue
        signs.append(Sign(first, last, _label(tokens, first, last)))
    return signs


def _label(tokens: Tokens, first: int, last: int) -> str:
    before, after = tokens.word_before(first), tokens.word_after(last)
    if tokens.word(last) in _SUBORDINATORS:
        return "SPECIAL" if tokens.tags[last] == "DT" else "SSEV"
    if before < 0 or after >= tokens.size:
        return "SPECIAL"
    node, left, right = tokens.joining(before, after)
    later = node.children[node.children.index(left) :]
    if tokens.word(last) in _CONJUNCTIONS or any(child.label == "CC" for child in later):
        return "C" + _constituent(tokens, right)
    # The innermost phrase that a mark or a subordinator opened and that ends here.
    closed = tokens.leaves[before]
    while closed is not node:
        opened = tokens.word(closed.start - 1) in _MARKS or closed.label == "SBAR"
        if opened and closed.children and tokens.parents[closed] is not node:
            return "ES" + _constituent(tokens, closed)
        closed = tokens.parents[closed]
    if node.label == "S" and left.label != "NP":
        return "ES" + _constituent(tokens, left)
    return "SS" + _constituent(tokens, right)


def _constituent(tokens: Tokens, node: Node) -> str:
    if node.label.startswith("S") and node.label != "SYM":
        finite = any(tag in FINITE for tag in tokens.tags[node.start : node.end])
        return "EV" if finite else "MV"
    if node.end - node.start == 1 and tokens.tags[node.start] == "CD":
        return "MA"
    return _PHRASES.get(node.label) or _TAGS.get(node.label[:2], "MN")
