"""The form of "be" that a verbless modifier gains."""

import re

from treepress.models.clauses.heads import Modifier, agreeing_verb
from treepress.models.clauses.nouns import word_set
from treepress.models.clauses.tokens import Tokens

# These participles tell how a thing is. Others tell what once happened to it.
STATES = word_set("""
    aged based located situated known called named titled entitled nicknamed dubbed owned operated
    run managed led headed chaired used worth valued priced expected scheduled set slated due
    considered regarded believed thought said accused suspected wanted composed comprised covered
    surrounded filled armed equipped dressed married related linked connected attached involved
    affected aimed intended headquartered listed ranked spoken powered backed supported required
    needed housed stored parked stationed employed lined shaped estimated
""")
_HABITS = word_set("sold held grown found served shown played produced made offered taught kept")
_DATED = re.compile(r"(1[0-9]|20)[0-9]{2}s?|ago|last|yesterday|earlier|formerly|once|then|\w+day")
_LEFT = word_set("originally previously initially first recently")
_ENDED = word_set("die dead killed murdered death drowned passed late")


def form_of_be(tokens: Tokens, modifier: Modifier, verb: int | None, own_verb: bool) -> str:
    """Agrees with the head, and takes its tense from `verb`, the verb of the head's clause.

    `own_verb` says that the head is that verb's subject, so the verb shows its number too.
    """
    plural = agreeing_verb(tokens, verb) if own_verb and verb is not None else None
    if plural is None:
        plural = modifier.head.plural
    past = _is_past(tokens, modifier, verb)
    return ("were" if plural else "was") if past else ("are" if plural else "is")


def _is_past(tokens: Tokens, modifier: Modifier, verb: int | None) -> bool:
    first, last = modifier.extent
    opener = tokens.word(first)
    if opener in ("now", "currently") or tokens.word(first + 1) == "now":
        return False
    if opener in ("then", "once", "formerly") or opener in _LEFT:
        return True
    words = tokens.words(modifier.extent)
    if modifier.kind == "verbal":
        participle = first + (tokens.tags[first] == "RB" and first < last)
        word = tokens.word(participle)
        lasting = word in STATES or (word == "made" and tokens.word(participle + 1) in ("of", "up"))
        if tokens.tags[participle] != "VBG" and not lasting:
            if word not in _HABITS or any(_DATED.fullmatch(other) for other in words):
                return True
        if word in ("expected", "scheduled", "slated", "set") and words & {"next", "tomorrow"}:
            return False
    elif modifier.kind == "nominal" and "until" in words:
        return True
    if verb is None:
        return False
    if "person" in modifier.head.sorts and any(
        tokens.lemma(t) in _ENDED or tokens.word(t) in _ENDED
        for t in range(verb, min(verb + 4, tokens.size))
    ):
        return True
    return tokens.tags[verb] in ("VBD", "VBN")
