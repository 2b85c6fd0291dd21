"""Modifiers read straight off the parser's dependencies, and the kind of any modifier."""

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.frozen import FINITE, NOUNS, RELATIVE_WORDS
from treepress.models.clauses.records import Extent

_HEADS = NOUNS | {"PRP", "CD", "DT", "WP", "$"}
_RELATIONS = frozenset({"rcmod", "appos", "vmod", "prep", "amod", "num"})


def parsed_modifiers(chart: Chart) -> list[Extent]:
    """The subtrees that follow a noun and stand in a modifying relation to it."""
    parse = chart.parse
    found = set()
    for token, head in enumerate(parse.heads):
        relation, extent = parse.relations[token], Extent(chart.first[token], chart.last[token])
        if relation not in _RELATIONS or not 0 <= head < extent.first or not chart.is_word[token]:
            continue
        if chart.tags[head] not in _HEADS:
            continue
        opens_with_verb = extent.first == token or chart.tags[extent.first] == "RB"
        if (
            relation == "rcmod"
            or chart.set_off(extent.first)
            or (relation == "vmod" and opens_with_verb)
        ):
            found.add(extent)
    return sorted(found)


def kind_of(chart: Chart, extent: Extent) -> str:
    """The kind of a modifier, which its first words nearly always give away."""
    first, last = extent
    if relative_word(chart, extent) is not None:
        return "relative"
    while first < last and chart.tags[first] in ("RB", "RBR", "RBS"):
        first += 1
    tag, top = chart.tags[first], chart.top(extent)
    set_off = chart.set_off(extent.first)
    if chart.word(first) == "aged":
        return "verbal"
    if tag in ("VBN", "VBG", "VBD") and not (set_off and _opens_noun_phrase(chart, first, top)):
        return "verbal"
    if not set_off:
        finite = any(chart.tags[t] in FINITE for t in range(first + 1, last + 1))
        return "relative" if finite else "verbal"
    if tag in ("IN", "TO") and chart.tag(first + 1) != "CD":
        return "verbal" if chart.tag(first + 1) == "VB" else "prepositional"
    if tag in ("IN", "TO") and top == first:
        return "prepositional"
    if chart.word(last) in ("old", "tall") or (chart.tags[top][:2] == "JJ" and tag != "DT"):
        return "adjectival"
    numbers = all(other in ("CD", "CC") for other in chart.tags[first : last + 1])
    return "adjectival" if numbers else "nominal"


def relative_word(chart: Chart, extent: Extent) -> int | None:
    """The pronoun that opens a relative clause: "who", "in which", "most of whom"."""
    first, last = extent
    if chart.word(first) in RELATIVE_WORDS and first < last:
        demonstrative = chart.tags[first] == "DT" and chart.set_off(first)
        return None if demonstrative else first
    for token in range(first + 1, min(last, first + 6)):
        if not chart.is_word[token] or chart.tags[token] in FINITE:
            break
        if chart.word(token) in ("which", "whom", "whose"):
            fronted = token - first <= 2 or chart.word(token - 1) == "of"
            return token if fronted and chart.tags[token - 1] in ("IN", "TO", "VBG") else None
    return None


def _opens_noun_phrase(chart: Chart, participle: int, top: int) -> bool:
    """As in "managing director"."""
    return top > participle and chart.parse.relations[participle] in ("amod", "nn")
