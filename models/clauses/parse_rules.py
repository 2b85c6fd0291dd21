"""Modifiers read straight off the parser's dependencies, and the kind of any modifier."""

from treepress.models.clauses.records import Extent
from treepress.models.clauses.tokens import FINITE, NOUNS, RELATIVE_WORDS, Tokens

_HEADS = NOUNS | {"PRP", "CD", "DT", "WP", "$"}
_RELATIONS = frozenset({"rcmod", "appos", "vmod", "prep", "amod", "num"})


def parsed_modifiers(tokens: Tokens) -> list[Extent]:
    """The subtrees that follow a noun and stand in a modifying relation to it."""
    parse = tokens.parse
    found = set()
    for token, head in enumerate(parse.heads):
        relation, extent = parse.relations[token], tokens.subtrees[token]
        if relation not in _RELATIONS or not 0 <= head < extent.first or not tokens.is_word[token]:
            continue
        if tokens.tags[head] not in _HEADS:
            continue
        opens_with_verb = extent.first == token or tokens.tags[extent.first] == "RB"
        if (
            relation == "rcmod"
            or tokens.set_off(extent.first)
            or (relation == "vmod" and opens_with_verb)
        ):
            found.add(extent)
    return sorted(found)


def kind_of(tokens: Tokens, extent: Extent) -> str:
    """The kind of a modifier, which its first words nearly always give away."""
    first, last = extent
    if relative_word(tokens, extent) is not None:
        return "relative"
    while first < last and tokens.tags[first] in ("RB", "RBR", "RBS"):
        first += 1
    tag, top = tokens.tags[first], tokens.top(extent)
    set_off = tokens.set_off(extent.first)
    if tokens.word(first) == "aged":
        return "verbal"
    if tag in ("VBN", "VBG", "VBD") and not (set_off and _opens_noun_phrase(tokens, first, top)):
        return "verbal"
    if not set_off:
        finite = any(tokens.tags[t] in FINITE for t in range(first + 1, last + 1))
        return "relative" if finite else "verbal"
    if tag in ("IN", "TO") and tokens.tag(first + 1) != "CD":
        return "verbal" if tokens.tag(first + 1) == "VB" else "prepositional"
    if tag in ("IN", "TO") and top == first:
        return "prepositional"
    if tokens.word(last) in ("old", "tall") or (tokens.tags[top][:2] == "JJ" and tag != "DT"):
        return "adjectival"
    numbers = all(other in ("CD", "CC") for other in tokens.tags[first : last + 1])
    return "adjectival" if numbers else "nominal"


def relative_word(tokens: Tokens, extent: Extent) -> int | None:
    """The pronoun that opens a relative clause: "who", "in which", "most of whom"."""
    first, last = extent
    if tokens.word(first) in RELATIVE_WORDS and first < last:
        demonstrative = tokens.tags[first] == "DT" and tokens.set_off(first)
        return None if demonstrative else first
    for token in range(first + 1, min(last, first + 6)):
        if not tokens.is_word[token] or tokens.tags[token] in FINITE:
            break
        if tokens.word(token) in ("which", "whom", "whose"):
            fronted = token - first <= 2 or tokens.word(token - 1) == "of"
            return token if fronted and tokens.tags[token - 1] in ("IN", "TO", "VBG") else None
    return None


def _opens_noun_phrase(tokens: Tokens, participle: int, top: int) -> bool:
    """As in "managing director"."""
    return top > participle and tokens.parse.relations[participle] in ("amod", "nn")
