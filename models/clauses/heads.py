"""Which noun phrase a modifier belongs to.

In "the mayor of Leeds, who ..." two phrases end where the modifier begins. The parser's choice
between them is little better than chance, so agreement in number and sort decides. Where that
leaves more than one, the head is a guess and is marked as one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from treepress.models.clauses.nouns import AMOUNTS, TIMES, is_plural, sorts_of, word_set
from treepress.models.clauses.parse_rules import relative_word
from treepress.models.clauses.records import Extent
from treepress.models.clauses.set_off import QUOTES
from treepress.models.clauses.tokens import FINITE, NAMES, NOUNS, Tokens

_INSIDE_PHRASE = NOUNS | word_set("DT PDT PRP$ POS JJ JJR JJS CD $ FW HYPH")
_NOT_PREPOSITIONS = word_set("that if whether because while although though unless whereas")
_NAME_ENDINGS = word_set("inc ltd llc llp l.p plc corp co jr sr")
_BEFORE_VERB = TIMES | {"on", "both", "all"}
# Firms do these things, and their deals and shares do not.
_TRADING = word_set("""
    make own operate run employ say sell manufacture provide specialize specialise publish produce
    base headquarter represent oversee monitor manage supply develop announce
""")
# "The town of Ely" and Ely are one thing.
_NAMED_BY_OF = word_set("city town village state province island port district county suburb")


@dataclass(frozen=True)
class Head:
    """A noun phrase up to its modifier. `linked` phrases run on through a verb or a comma."""

    extent: Extent
    noun: int
    plural: bool
    sorts: frozenset[str]
    linked: bool = False


@dataclass(frozen=True)
class Modifier:
    """A detected modifier. `rivals` are the other phrases that it may belong to.

    `reach` is the first token of the longest phrase that ends at it, whether that fits or not.
    """

    extent: Extent
    kind: str
    restrictive: bool
    probability: float
    head: Head
    rivals: tuple[Head, ...]
    fits: bool
    reach: int


def attach(
    tokens: Tokens, extent: Extent, kind: str, probability: float, earlier: Sequence[Modifier]
) -> Modifier:
    """The modifier with its head. `earlier` are the modifiers that open before it."""
    end = tokens.word_before(extent.first)
    restrictive = not tokens.set_off(extent.first)
    candidates = _candidates(tokens, end, earlier)
    fitting = [head for head in candidates if _fits(tokens, head, extent, kind)]
    best = _preferred(tokens, fitting or candidates, extent, kind, restrictive)
    # The name finder takes many a surname for a place, so "who" may mean that name after all.
    low = candidates[0]
    if tokens.word(extent.first) == "who" and "person" not in best[0].sorts and low not in best:
        best.append(low)
    reach = min(head.extent.first for head in candidates)
    return Modifier(
        extent, kind, restrictive, probability, best[0], tuple(best[1:]), bool(fitting), reach
    )


def is_name(tokens: Tokens, head: Head) -> bool:
    """Whether the phrase is a proper name."""
    return tokens.tags[head.noun] in NAMES or tokens.parse.entities[head.noun] != "O"


def first_noun(tokens: Tokens, extent: Extent) -> int | None:
    """The noun that heads a noun phrase: the last of its first run of nouns."""
    noun = None
    for token in extent.tokens:
        tag = tokens.tags[token]
        if tag in NOUNS or (tag == "JJS" and noun is None):
            noun = token
        elif tag == "POS":
            noun = None
        elif noun is not None and not (tag in ("JJ", "CD") and tokens.tag(token + 1) in NOUNS):
            break
    return noun


def agreeing_verb(tokens: Tokens, token: int) -> bool | None:
    """Whether the verb at `token`, past any adverbs, is plural; None if it does not show."""
    while tokens.tag(token) == "RB":
        token += 1
    if tokens.tag(token) == "VBZ" or tokens.word(token) == "was":
        return False
    return True if tokens.tag(token) == "VBP" or tokens.word(token) == "were" else None


def is_place_in_place(tokens: Tokens, comma: int) -> bool:
    """Whether a comma only joins the parts of an address, date or name: Austin, Texas."""
    if tokens.word(comma) != "," or not 0 < comma < tokens.size - 1:
        return False
    if tokens.word(comma + 1).rstrip(".") in _NAME_ENDINGS:
        return True
    entities, end = tokens.parse.entities, comma + 1
    while tokens.tag(end + 1) in NAMES:
        end += 1
    if sorts_of(tokens, comma - 1) == {"time"} and tokens.tags[comma - 1] != "NN":
        return sorts_of(tokens, comma + 1) == {"time"} and tokens.tags[comma + 1] != "NN"
    if not (tokens.tags[comma - 1] in NAMES and tokens.tags[comma + 1] in NAMES):
        return False
    if tokens.tag(end + 1) in NOUNS | {"POS", "JJ"}:
        return False
    return entities[end] == "LOCATION" or (
        entities[comma - 1] == "LOCATION" and entities[end] != "PERSON"
    )


def _candidates(tokens: Tokens, end: int, earlier: Sequence[Modifier]) -> list[Head]:
    """Phrases that end at `end`, innermost first."""
    found = _chain(tokens, end)
    for other in reversed(earlier):
        if other.extent.last == end and not other.restrictive:
            # "Smith, the mayor, who ...": both modifiers are Smith's.
            found = [head for head in found if head.extent.first > other.extent.first]
            found += [other.head, *other.rivals]
        elif other.restrictive and other.extent.first <= end <= other.extent.last:
            longer = Extent(other.head.extent.first, end)
            found.append(replace(other.head, extent=longer, linked=True))
    return found or [_head(tokens, Extent(end, end), end)]


def _chain(tokens: Tokens, end: int) -> list[Head]:
    """Walks left over noun phrases that prepositions or "and" join."""
    found: list[Head] = []
    last, link = end, ""
    while True:
        first = _phrase_start(tokens, last)
        head = _head(tokens, Extent(first, end), last)
        if found and link == "and":
            found.append(replace(head, plural=True, sorts=head.sorts | found[-1].sorts))
        elif (
            found and link == "of" and (tokens.lemma(last) in AMOUNTS or tokens.tags[last] == "CD")
        ):
            part = tokens.word(found[-1].extent.first) in ("the", "these", "those")
            whole = replace(found[-1], extent=head.extent, linked=part)
            found[len(found) - (not part) :] = [whole]
        elif found and link == "of" and _is_one_name(tokens, head, found[-1]):
            found[-1] = head
        else:
            found.append(head)
        if (comma := first - 1) > 0 and is_place_in_place(tokens, comma):
            found.pop()
            last = comma - 1
            continue
        link, last = tokens.word(first - 1), first - 2
        joins = tokens.tag(first - 1) in ("IN", "TO", "CC") and link not in _NOT_PREPOSITIONS
        if not joins or last < 0 or not _ends_phrase(tokens, last, link):
            return found


def _ends_phrase(tokens: Tokens, token: int, link: str) -> bool:
    if link in ("and", "but", "or"):
        joint = tokens.joining(token, token + 2)[0]
        return tokens.tags[token] in NOUNS and joint.label == "NP"
    return tokens.tags[token] in NOUNS | {"CD"} or (link == "of" and tokens.word(token) in AMOUNTS)


def _phrase_start(tokens: Tokens, last: int) -> int:
    """Where the simple noun phrase that ends at `last` begins, with its titles and possessors."""
    node = tokens.parents[tokens.leaves[last]]
    if node.label in ("QP", "NML", "NX", "ADJP") and tokens.parents[node].label == "NP":
        node = tokens.parents[node]
    first = last
    if node.label == "NP":
        first = node.start
        for child in node.children:
            if (
                child.end <= last
                and child.label in (",", "CC", ":")
                and _lists(tokens, child.start)
            ):
                first = child.end
    # The parser cuts long titles in two: [former Leeds striker] [Alan Smith].
    while first > 0 and tokens.tags[first] not in ("DT", "PRP$", "PRP", "PDT"):
        before = first - 1
        if tokens.tags[before] not in _INSIDE_PHRASE or sorts_of(tokens, before) == {"time"}:
            break
        first = _phrase_start(tokens, before)
    if tokens.word(first) == "the" and {tokens.tag(first - 1), tokens.tags[last]} == {"NNP"}:
        epithet = last == first + 1 and tokens.parse.entities[first - 1] == "PERSON"
        first = _phrase_start(tokens, first - 1) if epithet else first
    return min(tokens.word_after(first - 1), last)


def _lists(tokens: Tokens, mark: int) -> bool:
    """Whether a comma or "and" stands between two phrases, and not inside one."""
    return tokens.tag(mark - 1) in NOUNS | {"CD"} and tokens.word(mark) != "&"


def _head(tokens: Tokens, extent: Extent, noun: int) -> Head:
    if tokens.tags[noun] == "CD" and noun > extent.first and tokens.tags[noun - 1] in NAMES:
        noun -= 1
    return Head(extent, noun, is_plural(tokens, noun), frozenset(sorts_of(tokens, noun)))


def _is_one_name(tokens: Tokens, outer: Head, inner: Head) -> bool:
    if not is_name(tokens, inner):
        return False
    if tokens.word(outer.noun) in _NAMED_BY_OF:
        return True
    return is_name(tokens, outer) and "person" not in outer.sorts


def _fits(tokens: Tokens, head: Head, extent: Extent, kind: str) -> bool:
    sorts, name = head.sorts, is_name(tokens, head)
    if tokens.tags[head.noun] not in NOUNS | {"CD"} or (sorts == {"time"} and name):
        return False
    if kind == "relative":
        pronoun = relative_word(tokens, extent)
        word = "" if pronoun is None else tokens.word(pronoun)
        if pronoun == extent.first and word in ("who", "which", "that"):
            plural = agreeing_verb(tokens, pronoun + 1)
            loose = "group" in sorts or (name and not sorts)
            if plural is not None and plural != head.plural and not (loose and plural):
                return False
        if word in ("which", "where"):
            return sorts not in ({"person"}, {"time"})
        return sorts != {"time"} and not (word in ("who", "whom") and sorts == {"place"} and name)
    if kind == "nominal":
        if (noun := first_noun(tokens, extent)) is None:
            return False
        plural = is_plural(tokens, noun) and tokens.word(extent.first) != "one"
        joined = tokens.word(noun + 1) == "and" and head.plural
        # The Andes are a range, and Zane Benefits is a firm.
        collective = (
            name and "person" not in sorts and "CC" not in tokens.tags[head.noun : extent.first]
        )
        if plural != head.plural and not joined and not (collective and not plural):
            return False
        return _may_be_the_same(sorts, frozenset(sorts_of(tokens, noun)), name)
    if is_age(tokens, extent):
        return "person" in sorts or not sorts or (sorts == {"thing"} and not name)
    return sorts != {"time"}


def _may_be_the_same(head: frozenset[str], other: frozenset[str], name: bool) -> bool:
    if not head or not other or head & other:
        return True
    # The tables lack many nouns, and the name finder mixes up firms and places.
    return "time" not in head | other and (
        (name and other == {"thing"})
        or "person" not in head | other
        or (head == {"thing"} and other == {"person"})
    )


def is_age(tokens: Tokens, extent: Extent) -> bool:
    """Whether a modifier is "58", "now 58", "aged 58", "58 years old" or "24 and 31"."""
    words = [w for w in tokens.lower[extent.first : extent.last + 1] if w not in QUOTES]
    core = [w for w in words if w not in ("now", "then", "aged", "years", "old", "both", "and")]
    ages = all(w.isdecimal() and len(w) < 4 and 0 < int(w) < 120 for w in core)
    return ages and len(core) == 1 + words.count("and")


def _preferred(
    tokens: Tokens, heads: list[Head], extent: Extent, kind: str, restrictive: bool
) -> list[Head]:
    """The heads that remain likely, best first."""
    pronoun = relative_word(tokens, extent)
    word = "" if pronoun is None else tokens.word(pronoun)
    wanted: set[str] = set()
    if word in ("who", "whom") or is_age(tokens, extent):
        wanted = {"person"}
    elif word == "where":
        if tokens.word(heads[0].extent.first - 1) in ("at", "in", "to") and is_name(
            tokens, heads[0]
        ):
            return heads[:1]
        wanted = {"place"}
    elif kind == "prepositional" and tokens.word(extent.first) in ("of", "from"):
        wanted = {"person"}
    elif kind == "nominal" and (noun := first_noun(tokens, extent)) is not None:
        wanted = sorts_of(tokens, noun) - {"thing"}
    if any(head.sorts & wanted for head in heads):
        unknown = [heads[0]] if not heads[0].sorts else []
        heads = unknown + [head for head in heads if head.sorts & wanted]
    if len(heads) > 1 and is_name(tokens, low := heads[0]) and not restrictive:
        if wanted == {"person"} and tokens.word(low.extent.first - 1) not in ("of", "and", "for"):
            return [low]
        opening = extent.tokens[1:4] if word == "which" else ()
        if "group" in low.sorts and any(tokens.lemma(token) in _TRADING for token in opening):
            heads = [head for head in heads if head.sorts & {"group", "place"}]
    if restrictive and len(heads) > 1:
        # A name or a date needs no narrowing, and "a school that" nearly always gets it.
        heads = [h for h in heads if not is_name(tokens, h) and h.sorts != {"time"}] or heads
        article = heads[0].extent.first
        if tokens.word(article) in ("a", "an") and tokens.word(article - 1) not in (
            "of",
            "and",
            "or",
        ):
            return heads[:1]
    if not restrictive and len(heads) > 1:
        # "The cost of living, which": a bare noun is too slight to take an aside.
        heads = [head for head in heads if not _is_bare(tokens, head)] or heads
    if word == "where" and "place" in heads[0].sorts:
        return heads[:1]
    parsed = tokens.parse.heads[tokens.top(extent)]
    return sorted(heads, key=lambda head: head.noun != parsed and not restrictive)


def _is_bare(tokens: Tokens, head: Head) -> bool:
    bare = head.extent.first == head.noun and tokens.tags[head.noun] == "NN"
    return bare and tokens.word(head.noun - 1) in ("of", "in", "at")


def next_verb(tokens: Tokens, modifier: Modifier, others: Sequence[Modifier]) -> int | None:
    """The finite verb whose subject ends with this modifier, if there is one."""
    token = tokens.word_after(modifier.extent.last)
    for other in others:
        if other.extent.first == token:
            token = tokens.word_after(other.extent.last)
    return verb_at(tokens, token)


def verb_at(tokens: Tokens, token: int) -> int | None:
    """The finite verb at a token, or just after an adverb or a day there."""
    for skipped in range(token, min(token + 4, tokens.size)):
        tag = tokens.tags[skipped]
        if tag in FINITE:
            return skipped
        if tag == "VBN" and tokens.parse.heads[skipped] < 0:
            return skipped
        if tag != "RB" and tokens.word(skipped) not in _BEFORE_VERB:
            return None
    return None
