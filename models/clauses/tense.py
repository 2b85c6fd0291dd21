"""The form of "be" that a verbless modifier gains."""

import re

from treepress.models.clauses.heads import Modifier, agreeing_verb, first_noun
from treepress.models.clauses.nouns import is_plural, word_set
from treepress.models.clauses.tokens import NAMES, Tokens

# These participles tell how a thing is. Others tell what once happened to it.
STATES = word_set("""
    aged based located situated known called named titled entitled nicknamed dubbed owned operated
    run managed led headed chaired used worth valued priced expected scheduled set slated due
    considered regarded believed thought said accused suspected wanted composed comprised covered
    surrounded filled armed equipped dressed married related linked connected attached involved
    affected aimed intended headquartered listed ranked spoken powered backed supported required
    needed housed stored parked stationed employed lined shaped estimated referred designed
    dedicated devoted
""")
_HABITS = word_set("""
    sold held grown served shown played produced made offered taught kept written printed painted
    coated wrapped marked fitted stuffed imported exported mined woven caught cooked baked brewed
""")
_DATED = re.compile(r"(1[0-9]|20)[0-9]{2}s?|ago|last|yesterday|earlier|formerly|once|then|\w+day")
_LEFT = word_set("originally previously initially first recently")
_SAYING = word_set("say announce report confirm unveil")
_JUST_NOW = word_set("today yesterday recently")
_ENDED = word_set("""
    die dead killed murdered death drowned passed late killing murder
    close destroyed demolished collapse
""")


def form_of_be(tokens: Tokens, modifier: Modifier, verb: int | None, own_verb: bool) -> str:
    """Agrees with the head, and takes its tense from `verb`, the verb of the head's clause.

    `own_verb` says that the head is that verb's subject, so the verb shows its number too.
    """
    head = modifier.head
    plural = None
    if own_verb and verb is not None and tokens.tag(head.extent.first - 1) != "CC":
        plural = agreeing_verb(tokens, verb)
    if plural is None:
        plural = head.plural
        # "Irrational Games is a studio", but "the Andes are a range".
        if modifier.kind == "nominal" and tokens.tags[head.extent.first] in NAMES:
            noun = first_noun(tokens, modifier.extent)
            counted = tokens.word(modifier.extent.first) == "one"
            plural &= noun is not None and is_plural(tokens, noun) and not counted
    past = _is_past(tokens, modifier, verb)
    return ("were" if plural else "was") if past else ("are" if plural else "is")


def _tells_of_an_end(tokens: Tokens, start: int, length: int) -> bool:
    near = range(max(start, 0), min(start + length, tokens.size))
    return any(tokens.lemma(t) in _ENDED or tokens.word(t) in _ENDED for t in near)


def _is_past(tokens: Tokens, modifier: Modifier, verb: int | None) -> bool:
    first, last = modifier.extent
    opener, head = tokens.word(first), modifier.head
    # "The death of Tom Reed, a teacher"
    if "person" in head.sorts and _tells_of_an_end(tokens, head.extent.first - 2, 1):
        return True

    if opener in ("now", "currently") or tokens.word(first + 1) == "now":
        return False
    if opener in ("then", "once", "formerly") or opener in _LEFT:
        return True
    words = tokens.words(modifier.extent)
    if modifier.kind == "verbal":
        participle = first + (tokens.tags[first] == "RB" and first < last)
        word = tokens.word(participle)
        lasting = word in STATES or tokens.word(participle + 1) == "of" or words >= {"made", "up"}
        lasting &= word not in ("convicted", "acquitted", "cleared", "stripped", "robbed", "born")
        dated = "by" in words or any(_DATED.fullmatch(other) for other in words)
        if tokens.tags[participle] != "VBG" and not lasting and (dated or word not in _HABITS):
            return True
        if word in ("expected", "scheduled", "slated", "set") and words & {"next", "tomorrow"}:
            return False
    elif modifier.kind == "nominal" and not words & {"who", "that", "which", "since"}:
        year = tokens.word(last - 1) in ("in", "until") and _DATED.fullmatch(tokens.word(last))
        if year and "person" in modifier.head.sorts:
            return True
    if verb is None:
        return False
    # "Acme, a maker of tyres, said": the past tense dates the remark, and Acme makes them still.
    just_now = tokens.lemma(verb) in _SAYING or tokens.word(verb - 1) in _JUST_NOW
    if just_now and "person" not in modifier.head.sorts:
        return False
    if _tells_of_an_end(tokens, verb, 4):
        return "person" in head.sorts or tokens.tags[verb] == "VBD"
    # A place stays where it is, and "a candidate who has put" is a candidate still.
    stays = opener in ("located", "situated", "based") and tokens.tags[head.noun] in NAMES
    current = {"VBZ", "VBP"} & set(tokens.tags[first : last + 1])
    if (stays and tokens.lemma(verb) != "be") or current:
        return False
    if modifier.kind == "verbal" and tokens.tags[first] == "VBG" and tokens.lemma(verb) == "have":
        return True
    return tokens.tags[verb] in ("VBD", "VBN")
