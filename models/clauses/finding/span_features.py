"""Every span that could be a modifier, and what the ranker sees of it."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.parse_rules import kind_of, parsed_modifiers, relative_word
from treepress.models.clauses.frozen import (
    DASHES,
    FINITE,
    NAMES,
    NOUNS,
    QUOTES,
    RELATIVE_WORDS,
    VERBS,
)
from treepress.models.clauses.records import Extent

MAX_TOKENS = 60
_BEFORE = NOUNS | {"PRP", "CD", "DT", "WP", "JJ", "JJS", "FW", "VBG"}
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}


class Opening(NamedTuple):
    """A token that may open a modifier, and the features of each place where it may end.

    Those are most of the work, so they are made only when they are read.
    """

    first: int
    features: list[str]
    endings: Iterator[tuple[int, list[str]]]


def openings(chart: Chart) -> Iterator[Opening]:
    """The candidates of a sentence, from left to right."""
    parsed = dict(parsed_modifiers(chart))
    phrases: dict[int, list[int]] = {}
    for first, last in sorted(chart.constituents):
        phrases.setdefault(first, []).append(last)
    for first in range(1, chart.size):
        if chart.is_word[first] and (first in parsed or _may_open(chart, first, phrases[first])):
            style = _style(chart, first)
            yield Opening(
                first,
                _opening_features(chart, Extent(first, phrases[first][-1]), style, first in parsed),
                _endings(chart, first, style, phrases[first][-1], parsed.get(first)),
            )


def _may_open(chart: Chart, first: int, phrase_ends: list[int]) -> bool:
    before, tag = chart.word_before(first), chart.tags[first]
    if before < 0 or tag in ("CC", "POS"):
        return False
    if chart.word(first) in RELATIVE_WORDS or relative_word(chart, Extent(first, chart.size)):
        return True
    if chart.tags[before] not in _BEFORE:
        return False
    if chart.set_off(first) or tag in ("VBN", "VBG", "VBD", "PRP", "WRB"):
        return True
    if tag == "RB":
        return chart.tag(first + 1) in ("VBN", "VBG", "VBD")
    return chart.constituents[Extent(first, phrase_ends[-1])].label in ("S", "SBAR")


def _mark(chart: Chart, token: int) -> str:
    """The punctuation mark at a token, or else the start of its tag."""
    word = chart.word(token)
    if word in DASHES or word in QUOTES:
        return "-" if word in DASHES else '"'
    return word if word and not chart.is_word[token] else chart.tag(token)[:3]


def _style(chart: Chart, first: int) -> str:
    """The mark before an opening, and the rough class of its first word."""
    mark = _mark(chart, first - 1) if chart.set_off(first) else "_"
    if (pronoun := relative_word(chart, Extent(first, chart.size))) is not None:
        return mark + ("that" if chart.word(pronoun) == "that" else "wh")
    tag = chart.tag(first + (chart.tags[first] == "RB"))
    if tag in ("VBN", "VBG", "VBD", "CD", "PRP"):
        return mark + tag
    return mark + ("IN" if tag in ("IN", "TO") else "N")


def _opening_features(chart: Chart, phrase: Extent, style: str, parsed: bool) -> list[str]:
    parse, tags, first = chart.parse, chart.tags, phrase.first
    before, top = chart.word_before(first), chart.top(phrase)
    node, left, right = chart.joining(before, first)
    head = parse.heads[top]
    siblings = [child.label for child in node.children]
    place = node.children.index(right)
    shape = f"{node.label}>{left.label}+{right.label}"
    finite_before = any(tag in FINITE for tag in tags[:first])
    finite_after = min(2, sum(tag in FINITE for tag in tags[first + 1 :]))
    stop = next((t for t in range(first, chart.size) if _mark(chart, t) in ",;:.()-"), chart.size)
    segment = tags[first:stop]
    opener = next(t for t in range(before, -1, -1) if t == 0 or _is_left_edge(chart, t))
    styled = [
        "",
        f"parsed={parsed}",
        f"shape={shape}",
        f"relation={parse.relations[top]}|{chart.tag(head)[:2]}|{head < first}",
        f"before={tags[before]}",
        f"role={parse.relations[before]}",
        f"tags={tags[first]}|{chart.tag(first + 1)}",
        f"word={chart.word(first)}",
        f"finite={finite_before}|{finite_after}",
        f"listed={'CC' in siblings[place:]}|{'CC' in segment}|{chart.tag(stop + 1) == 'CC'}",
        f"entities={parse.entities[before]}|{parse.entities[first]}",
        f"names={tags[before] in NAMES}|{tags[top] in NAMES}|{tags[first] == 'DT'}",
        f"segment={_size(stop - first)}|{any(tag in FINITE for tag in segment)}",
        f"stop={_mark(chart, stop)}|{_mark(chart, stop + 1)}",
        f"opener={_mark(chart, opener - 1)}|{tags[opener]}",
        f"kind={kind_of(chart, phrase)}|{parsed}",
    ]
    return [
        *(f"{style} {name}" for name in styled),
        *styled,
        f"{style[1:]} noun={chart.lemmas[before]}",
        f"noun={chart.lemmas[before]}",
        f"words={chart.word(first)}|{chart.word(first + 1)}",
        f"word+parsed={chart.word(first)}|{parsed}",
        f"word+tags={chart.word(first)}|{tags[first]}|{chart.tag(first + 1)[:2]}",
        f"above={shape}|{chart.parents[node].label}",
        f"{style[1:]} verb={_last_verb(chart, before)}",
    ]


def _is_left_edge(chart: Chart, token: int) -> bool:
    return chart.tags[token - 1] not in NOUNS | {"JJ", "DT", "CD", "PRP$", "POS"}


def _last_verb(chart: Chart, token: int) -> str:
    verbs = (t for t in range(token, max(-1, token - 6), -1) if chart.tags[t] in VERBS)
    return next((chart.lemmas[t] for t in verbs), "")


def _endings(
    chart: Chart, first: int, style: str, phrase_end: int, parsed_end: int | None
) -> Iterator[tuple[int, list[str]]]:
    tags, heads = chart.tags, chart.parse.heads
    final = chart.word_before(chart.size)
    needs_verb = not any(tag in FINITE for tag in tags[:first])
    last_finite = max((t for t, tag in enumerate(tags) if tag in FINITE), default=-1)
    finite = commas = stops = depth = quotes = 0
    for last in range(first, min(final + 1, max(first + MAX_TOKENS, phrase_end + 1))):
        mark = _mark(chart, last)
        finite += tags[last] in FINITE
        commas += mark == "," and depth == 0
        stops += mark in (";", ":", "-", ".") and depth == 0
        quotes += mark == '"'
        depth += _BRACKETS.get(mark, 0)
        if depth < 0:
            return
        if not chart.is_word[last]:
            continue
        extent, after = Extent(first, last), chart.word_after(last)
        following = _mark(chart, chart.past_quotes(last, 1)) if last < final else "END"
        at_mark = after > last + 1 or last == final
        node = chart.constituents.get(extent)
        if not (at_mark or node or last == parsed_end or tags[after] in FINITE | {"CC"}):
            if tags[after] not in ("IN", "TO", "RB", "VBN", "WRB", "VB", "VBG"):
                continue
            if tags[last] in ("IN", "DT") or style[0] != "_":
                continue
        joint = "END"
        if last < final:
            above, left, right = chart.joining(last, after)
            joint = f"{above.label}>{right.label}|{left.start < first}|{above.start < first}"
        exits = sum(chart.is_word[t] and not first <= heads[t] <= last for t in extent.tokens)
        side = "none" if parsed_end is None else (last > parsed_end) - (last < parsed_end)
        shared = [
            f"parsed_end={side}",
            f"phrase={node.label if node else ''}|{(last > phrase_end) - (last < phrase_end)}",
            f"exits={min(exits, 3)}",
            f"following={following}",
            f"size={_size(last - first + 1)}",
            f"finite={min(finite, 3)}",
            f"commas={min(commas, 3)}|{following in (',', 'END')}",
            f"stops={min(stops, 2)}",
            f"verb_left={needs_verb}|{last < last_finite}|{chart.tag(after) in FINITE}",
        ]
        yield (
            last,
            [
                *shared,
                *(f"{style} {name}" for name in shared),
                *(f"{style[0]} {name}" for name in shared),
                f"joint={joint}",
                f"joint+={joint}|{following}",
                f"open={min(depth, 1)}|{quotes % 2}|{following == ')'}",
                f"side+following={side}|{following}",
                f"next_tag={following}|{chart.tag(after)}",
                f"next_word={at_mark}|{chart.word(after)}",
                f"last_tag={tags[last]}|{at_mark}",
                f"around={tags[last][:2]}|{following}|{chart.tag(after)[:2]}",
            ],
        )


def _size(count: int) -> int:
    return bisect((2, 3, 4, 6, 9, 14, 22), count)
