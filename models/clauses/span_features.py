"""Every span that could be a modifier, and what the ranker sees of it."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from treepress.models.clauses.parse_rules import kind_of, parsed_modifiers, relative_word
from treepress.models.clauses.records import Extent
from treepress.models.clauses.set_off import DASHES, QUOTES
from treepress.models.clauses.tokens import FINITE, NAMES, NOUNS, RELATIVE_WORDS, VERBS, Tokens

MAX_TOKENS = 60
_BEFORE = NOUNS | {"PRP", "CD", "DT", "WP", "JJ", "JJS", "FW", "VBG"}
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}


class Opening(NamedTuple):
    """A token that may open a modifier, and the features of each place where it may end."""

    first: int
    features: list[str]
    endings: dict[int, list[str]]


def openings(tokens: Tokens) -> Iterator[Opening]:
    """The candidates of a sentence, from left to right."""
    parsed = dict(parsed_modifiers(tokens))
    phrases: dict[int, list[int]] = {}
    for first, last in sorted(tokens.constituents):
        phrases.setdefault(first, []).append(last)
    for first in range(1, tokens.size):
        if tokens.is_word[first] and (first in parsed or _may_open(tokens, first, phrases[first])):
            style = _style(tokens, first)
            yield Opening(
                first,
                _opening_features(
                    tokens, Extent(first, phrases[first][-1]), style, first in parsed
                ),
                dict(_endings(tokens, first, style, phrases[first][-1], parsed.get(first))),
            )


def _may_open(tokens: Tokens, first: int, phrase_ends: list[int]) -> bool:
    before, tag = tokens.word_before(first), tokens.tags[first]
    if before < 0 or tag in ("CC", "POS"):
        return False
    if tokens.word(first) in RELATIVE_WORDS or relative_word(tokens, Extent(first, tokens.size)):
        return True
    if tokens.tags[before] not in _BEFORE:
        return False
    if tokens.set_off(first) or tag in ("VBN", "VBG", "VBD", "PRP", "WRB"):
        return True
    if tag == "RB":
        return tokens.tag(first + 1) in ("VBN", "VBG", "VBD")
    return tokens.constituents[Extent(first, phrase_ends[-1])].label in ("S", "SBAR")


def _mark(tokens: Tokens, token: int) -> str:
    """The punctuation mark at a token, or else the start of its tag."""
    word = tokens.word(token)
    if word in DASHES or word in QUOTES:
        return "-" if word in DASHES else '"'
    return word if word and not tokens.is_word[token] else tokens.tag(token)[:3]


def _style(tokens: Tokens, first: int) -> str:
    """The mark before an opening, and the rough class of its first word."""
    mark = _mark(tokens, first - 1) if tokens.set_off(first) else "_"
    if (pronoun := relative_word(tokens, Extent(first, tokens.size))) is not None:
        return mark + ("that" if tokens.word(pronoun) == "that" else "wh")
    tag = tokens.tag(first + (tokens.tags[first] == "RB"))
    if tag in ("VBN", "VBG", "VBD", "CD", "PRP"):
        return mark + tag
    return mark + ("IN" if tag in ("IN", "TO") else "N")


def _opening_features(tokens: Tokens, phrase: Extent, style: str, parsed: bool) -> list[str]:
    parse, tags, first = tokens.parse, tokens.tags, phrase.first
    before, top = tokens.word_before(first), tokens.top(phrase)
    node, left, right = tokens.joining(before, first)
    head = parse.heads[top]
    siblings = [child.label for child in node.children]
    place = node.children.index(right)
    shape = f"{node.label}>{left.label}+{right.label}"
    finite_before = any(tag in FINITE for tag in tags[:first])
    finite_after = min(2, sum(tag in FINITE for tag in tags[first + 1 :]))
    stop = next(
        (t for t in range(first, tokens.size) if _mark(tokens, t) in ",;:.()-"), tokens.size
    )
    segment = tags[first:stop]
    opener = next(t for t in range(before, -1, -1) if t == 0 or _is_left_edge(tokens, t))
    styled = [
        "",
        f"parsed={parsed}",
        f"shape={shape}",
        f"relation={parse.relations[top]}|{tokens.tag(head)[:2]}|{head < first}",
        f"before={tags[before]}",
        f"role={parse.relations[before]}",
        f"tags={tags[first]}|{tokens.tag(first + 1)}",
        f"word={tokens.word(first)}",
        f"finite={finite_before}|{finite_after}",
        f"listed={'CC' in siblings[place:]}|{'CC' in segment}|{tokens.tag(stop + 1) == 'CC'}",
        f"entities={parse.entities[before]}|{parse.entities[first]}",
        f"names={tags[before] in NAMES}|{tags[top] in NAMES}|{tags[first] == 'DT'}",
        f"segment={_size(stop - first)}|{any(tag in FINITE for tag in segment)}",
        f"stop={_mark(tokens, stop)}|{_mark(tokens, stop + 1)}",
        f"opener={_mark(tokens, opener - 1)}|{tags[opener]}",
        f"kind={kind_of(tokens, phrase)}|{parsed}",
    ]
    return [
        *(f"{style} {name}" for name in styled),
        *styled,
        f"{style[1:]} noun={tokens.lemma(before)}",
        f"noun={tokens.lemma(before)}",
        f"words={tokens.word(first)}|{tokens.word(first + 1)}",
        f"word+parsed={tokens.word(first)}|{parsed}",
        f"word+tags={tokens.word(first)}|{tags[first]}|{tokens.tag(first + 1)[:2]}",
        f"above={shape}|{tokens.parents[node].label}",
        f"{style[1:]} verb={_last_verb(tokens, before)}",
    ]


def _is_left_edge(tokens: Tokens, token: int) -> bool:
    return tokens.tags[token - 1] not in NOUNS | {"JJ", "DT", "CD", "PRP$", "POS"}


def _last_verb(tokens: Tokens, token: int) -> str:
    verbs = (t for t in range(token, max(-1, token - 6), -1) if tokens.tags[t] in VERBS)
    return next((tokens.lemma(t) for t in verbs), "")


def _endings(
    tokens: Tokens, first: int, style: str, phrase_end: int, parsed_end: int | None
) -> Iterator[tuple[int, list[str]]]:
    tags, heads = tokens.tags, tokens.parse.heads
    final = tokens.word_before(tokens.size)
    needs_verb = not any(tag in FINITE for tag in tags[:first])
    last_finite = max((t for t, tag in enumerate(tags) if tag in FINITE), default=-1)
    finite = commas = stops = depth = quotes = 0
    for last in range(first, min(final + 1, max(first + MAX_TOKENS, phrase_end + 1))):
        mark = _mark(tokens, last)
        finite += tags[last] in FINITE
        commas += mark == "," and depth == 0
        stops += mark in (";", ":", "-", ".") and depth == 0
        quotes += mark == '"'
        depth += _BRACKETS.get(mark, 0)
        if depth < 0:
            return
        if not tokens.is_word[last]:
            continue
        extent, after = Extent(first, last), tokens.word_after(last)
        following = _mark(tokens, tokens.mark_after(last)) if last < final else "END"
        at_mark = after > last + 1 or last == final
        node = tokens.constituents.get(extent)
        if not (at_mark or node or last == parsed_end or tags[after] in FINITE | {"CC"}):
            if tags[after] not in ("IN", "TO", "RB", "VBN", "WRB", "VB", "VBG"):
                continue
            if tags[last] in ("IN", "DT") or style[0] != "_":
                continue
        joint = "END"
        if last < final:
            above, left, right = tokens.joining(last, after)
            joint = f"{above.label}>{right.label}|{left.start < first}|{above.start < first}"
        exits = sum(tokens.is_word[t] and not first <= heads[t] <= last for t in extent.tokens)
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
            f"verb_left={needs_verb}|{last < last_finite}|{tokens.tag(after) in FINITE}",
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
                f"next_tag={following}|{tokens.tag(after)}",
                f"next_word={at_mark}|{tokens.word(after)}",
                f"last_tag={tags[last]}|{at_mark}",
                f"around={tags[last][:2]}|{following}|{tokens.tag(after)[:2]}",
            ],
        )


def _size(count: int) -> int:
    return bisect((2, 3, 4, 6, 9, 14, 22), count)
