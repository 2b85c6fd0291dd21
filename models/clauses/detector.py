"""Finds what follows and modifies a noun."""

from collections.abc import Mapping

from treepress.models.clauses.asides import plain_asides
from treepress.models.clauses.heads import Modifier, attach, is_place_in_place, verb_at
from treepress.models.clauses.nouns import sorts_of
from treepress.models.clauses.parse_rules import kind_of, relative_word
from treepress.models.clauses.ranker import rank_modifiers
from treepress.models.clauses.records import Clause, Extent
from treepress.models.clauses.scope import is_attribution
from treepress.models.clauses.stored import load_model, model_digest
from treepress.models.clauses.tokens import FINITE, NAMES, RELATIVE_WORDS, Tokens
from treepress.models.syntax.parse import Parse

# Raise this when a rule changes what is found or how it is rewritten.
_RULES_VERSION = 1


def detector_version(model: bytes | None = None) -> str:
    """What a manifest records about the detector. Refuses a model that cannot be read."""
    return f"{load_model(model).method}-{_RULES_VERSION}-{model_digest(model)}"


def find_clauses(parse: Parse, model: bytes | None = None) -> list[Clause]:
    """The sentence's noun post-modifiers, nested ones too, from left to right.

    `model` is the content of a file written by `treepress train clauses`.
    """
    if parse.failed:
        return []
    tokens = Tokens(parse)
    return as_clauses(tokens, find_modifiers(tokens, model))


def find_modifiers(tokens: Tokens, model: bytes | None = None) -> list[Modifier]:
    """`find_clauses` in tokens, with what the simplifier needs to judge each."""
    detector = load_model(model)
    if detector.method != "spans":
        from treepress.models.clauses.crf import tag_modifiers

        tagged = tag_modifiers(tokens, detector.method[-1].upper(), detector.weights)
        return with_heads(tokens, dict.fromkeys(tagged, 1.0))
    found = rank_modifiers(tokens, detector.weights)
    # A user's model follows the user's idea of a modifier, so no rule overrides it.
    if model is None:
        plain = plain_asides(tokens)
        verbs = {verb_at(tokens, tokens.word_after(aside.last)) for aside in plain}
        found = {
            extent: probability
            for extent, probability in found.items()
            if not any(extent.crosses(aside) or extent.first == aside.first for aside in plain)
            and extent.first not in verbs
            and not _is_lookalike(tokens, extent)
        } | dict.fromkeys(plain, 1.0)
        found = {e: found[e] for e in found if not _takes_the_verb(tokens, e, list(found))}
    return with_heads(tokens, found)


def with_heads(tokens: Tokens, found: Mapping[Extent, float]) -> list[Modifier]:
    """Gives each extent, which comes with its probability, a kind and a head."""
    modifiers: list[Modifier] = []
    for extent in sorted(found):
        if tokens.word_before(extent.first) >= 0:
            kind = kind_of(tokens, extent)
            modifiers.append(attach(tokens, extent, kind, found[extent], modifiers))
    return modifiers


def as_clauses(tokens: Tokens, modifiers: list[Modifier]) -> list[Clause]:
    """The same modifiers in characters."""
    parse = tokens.parse
    return [
        Clause(start, end, parse.text[start:end], m.kind, m.restrictive, parse.span(*m.head.extent))
        for m in modifiers
        for start, end in [parse.span(*m.extent)]
    ]


def _takes_the_verb(tokens: Tokens, extent: Extent, found: list[Extent]) -> bool:
    """Whether it holds the only verb of the clause around it: "whose roof [collapsed in May]"."""
    around = [other for other in found if other != extent and other.holds(extent)]
    if around and relative_word(tokens, clause := max(around)) is not None:
        verbs = [token for token in clause.tokens if tokens.tags[token] in FINITE]
        return bool(verbs) and all(token in extent.tokens for token in verbs)
    # A sentence may be a fragment, unless it has a past tense right after its subject.
    verbs = [token for token, tag in enumerate(tokens.tags) if tag in FINITE]
    return verbs == [extent.first] and not around and tokens.word(tokens.size - 1) == "."


def _is_list_item(tokens: Tokens, extent: Extent) -> bool:
    """As in "Maths, [physics and chemistry]", and "the mayor, [a priest], and two teachers"."""
    first, last = extent
    tags = tokens.tags[first : last + 1]
    if tokens.word(first - 1) != "," or tokens.tag(first - 2) not in ("NN", "NNS"):
        return False
    if not set(tags) <= {"NN", "NNS", "JJ", "DT", "CC"}:
        return False
    if "CC" in tags:
        return "DT" not in tags
    goes_on = tokens.word(last + 1) == "," and tokens.word(last + 2) in ("and", "or")
    return goes_on and not any(tag in FINITE for tag in tokens.tags[last:])


def _is_lookalike(tokens: Tokens, extent: Extent) -> bool:
    """What news text puts after a comma besides asides: a list, a place, a date, "police said"."""
    first = extent.first
    if not tokens.set_off(first):
        return False
    if tokens.word(first) in ("in", "at") and sorts_of(tokens, tokens.word_before(first)) == {
        "time"
    }:
        return relative_word(tokens, extent) is None
    # In "Monday, May 5" the date does stand in apposition to the day.
    if tokens.word(first - 2).endswith("day") and sorts_of(tokens, extent.last) == {"time"}:
        return False
    if tokens.tags[first] in NAMES and tokens.tag(first + 1) == "CD":
        return sorts_of(tokens, first) == {"time"}
    if is_place_in_place(tokens, first - 1):
        rest = (t for t in extent.tokens if tokens.tags[t] not in NAMES | {"CD", ","})
        return tokens.tag(next(rest, -1)) in ("", "WDT", "WRB", "WP")
    if _is_list_item(tokens, extent):
        return True
    tail = Extent(first, tokens.size - 1)
    finite = [
        token
        for token in tail.tokens
        if tokens.tags[token] in FINITE
        or (tokens.tags[token] == "VBN" and tokens.tag(token + 1) in ("NNP", "."))
    ]
    plain = not tokens.words(tail) & {",", *RELATIVE_WORDS}
    return len(finite) == 1 and plain and is_attribution(tokens, tail)
