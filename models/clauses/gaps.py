"""Where the head belongs in a relative clause whose pronoun is not its subject."""

from treepress.models.clauses.nouns import sorts_of, word_set
from treepress.models.clauses.records import Extent
from treepress.models.clauses.tokens import FINITE, NOUNS, VERBS, Tokens
from treepress.models.syntax.tree import Node

_REPORTING = word_set("say believe think claim hope insist argue allege fear suspect feel expect")
# The head is the first of two objects: "which locals call the Rock".
_NAMING = word_set("call name consider dub nickname deem label term brand elect appoint")
_NO_OBJECT = word_set("be become come go die live arrive happen occur remain seem do stay appear")
_TO_VERB = word_set("want expect ask order force urge allow persuade tell help")


def find_gap(tokens: Tokens, clause: Extent) -> int | None:
    """The token that the head follows, in a clause that opens with its own subject."""
    inner = [t for t in clause.tokens if tokens.tags[t] in VERBS]
    if not inner or any(tokens.tags[t] == "CC" for t in range(inner[0], clause.last)):
        return None
    if not any(tokens.tags[t] in FINITE for t in inner):
        return None
    stranded = [t for t in clause.tokens if t > inner[0] and _is_stranded(tokens, t, clause)]
    if stranded:
        return stranded[0] if len(stranded) == 1 else None
    phrase = tokens.parents[tokens.leaves[inner[0]]]
    return _object_gap(tokens, phrase, clause) if phrase.label == "VP" else None


def _is_stranded(tokens: Tokens, token: int, clause: Extent) -> bool:
    if tokens.tags[token] not in ("IN", "TO") or tokens.word(token) in ("before", "since", "that"):
        return False
    if token == clause.last:
        return True
    parent = tokens.parents[tokens.leaves[token]]
    alone = parent.label == "PP" and len(parent.children) == 1
    doubled = tokens.word(token) in ("with", "for", "to", "about", "at", "on", "in") and (
        tokens.word(token + 1) in ("for", "in", "on", "at", "during", "since")
    )
    return tokens.tags[token - 1] in VERBS and (alone or doubled)


def _object_gap(tokens: Tokens, phrase: Node, clause: Extent) -> int | None:
    """Goes down through auxiliaries and infinitives to the verb that lacks its object."""
    verb = next((c.start for c in phrase.children if c.label in VERBS | {"TO"}), None)
    if verb is None:
        return None
    lemma = tokens.lemma(verb)
    after = [c for c in phrase.children if verb < c.start <= clause.last and c.label != "ADVP"]
    after = [child for child in after if child.label not in ("RB", "PRT")]
    following = after[0] if after else None
    if following and following.label == "VP":
        return _object_gap(tokens, following, clause)
    if lemma in _REPORTING and tokens.tag(verb + 1) in FINITE:
        return verb
    if following and following.label == "S" and following.children[0].label == "VP":
        # "which it plans to sell", but "which it built to store grain".
        if lemma in word_set("plan hope intend agree try decide refuse fail begin start promise"):
            return _object_gap(tokens, following.children[0], clause)
        if lemma in _TO_VERB or lemma in ("have", "need", "use", "go"):
            return None
    if lemma in _NO_OBJECT or lemma in _REPORTING or _is_passive(tokens, verb):
        return None
    if (
        following
        and following.label == "SBAR"
        and tokens.tags[following.start] not in ("IN", "WRB")
    ):
        return None
    if following and (following.label == "NP" or tokens.tags[following.start] in NOUNS | {"DT"}):
        if lemma in _NAMING:
            return verb
        if sorts_of(tokens, following.end - 1) != {"time"}:
            return None
    return verb + 1 if tokens.tag(verb + 1) == "RP" else verb


def _is_passive(tokens: Tokens, verb: int) -> bool:
    before = verb - 1 - (tokens.tag(verb - 1) == "RB")
    return tokens.tags[verb] in ("VBN", "VBD") and tokens.lemma(before) == "be"
