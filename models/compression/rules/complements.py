"""Guards for modifiers that their heads cannot do without."""

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import lexicon
from treepress.models.compression.rules.lexicon import words
from treepress.models.compression.rules.reading import SUBJECTS, Reading

_NEVER_ADJUNCTS = words("of between than per versus vs vs. v instead rather off out up down worth")
_GOALS = words("to into onto as toward towards upon like")
_CIRCUMSTANCES = words("after before during following despite amid because since due including")
_PLACES = words("in at near on outside by")
_OBJECTS = ("dobj", "acomp", "xcomp", "ccomp", "prep")
_CLAUSE_OPENERS = words("after before as while whilst when because although though since where")


def required_prepositions(s: Reading, c: Constraints) -> None:
    """ "Relies on coal", "accused him of fraud" and "put lives at risk" keep their phrases."""
    for word in s.having("prep"):
        if not _is_adjunct(s, word):
            c.needs(s.heads[word], word)


def is_selected(s: Reading, preposition: int) -> bool:
    """Whether the verb above asks for this preposition, wherever the parser hung it."""
    verb = s.governor(preposition)
    return verb < preposition and (s.lemmas[verb], s.lower[preposition]) in lexicon.SELECTED


def _is_adjunct(s: Reading, word: int) -> bool:
    head, preposition = s.heads[word], s.lower[word]
    inner = s.child(word, "pobj", "pcomp", "dep")
    if inner is None:
        return False
    if preposition in _NEVER_ADJUNCTS and s.lower[s.first[word]] != "because":
        return s.entities[head] == "PERSON" and s.entities[inner] == "LOCATION"
    if word < head:
        subject = s.child(head, *SUBJECTS)
        return subject is not None and subject < head
    if s.is_time(word) and preposition not in _GOALS and preposition != "from":
        return _can_lose_time(s, word)
    if is_selected(s, word):
        return False
    if s.is_set_off(word):
        return s.is_aside(word)
    if s.lower[s.first[word]] in _CIRCUMSTANCES or s.lower[s.first[word]] == "such":
        return _can_lose_time(s, word)
    # A bare noun makes an idiom: "at risk", "on trial", "under way".
    if preposition in _GOALS or (s.tags[inner] == "NN" and s.first[inner] == inner):
        return False
    if s.tags[head][0] == "N":
        return _noun_is_complete(s, head)
    return s.tags[head][0] == "V" and _verb_is_complete(s, head, word)


def _can_lose_time(s: Reading, word: int) -> bool:
    head = s.heads[word]
    if s.tags[head][0] != "V":
        return (
            s.tags[head] != "CD" and not s.is_time(head) and s.lemmas[head] not in ("due", "high")
        )
    if word < head or s.lemmas[head] in lexicon.COMPLETE_VERBS:
        return True
    if s.lemmas[head] in lexicon.TIMED_VERBS:
        thing = s.child(head, "dobj")
        return thing is not None and s.lower[thing] not in ("place", "effect")
    # Something else must be left after the verb, unless it needs nothing.
    return (
        any(
            other != word and s.relations[other] in _OBJECTS and not s.is_time(other)
            for other in s.dependents[head]
        )
        or s.lemmas[head] in lexicon.NEUTRAL_REPORTS
    )


def _noun_is_complete(s: Reading, noun: int) -> bool:
    if s.lemmas[noun] in lexicon.EMPTY_NOUNS or s.child(noun, "cop") is not None:
        return False
    verb = s.heads[noun]
    return s.relations[noun] != "dobj" or s.lemmas[verb] not in lexicon.LIGHT_VERBS


def _verb_is_complete(s: Reading, verb: int, word: int) -> bool:
    earlier = [
        other
        for other in s.dependents[verb]
        if verb < other < word and s.relations[other] in _OBJECTS and not s.is_time(other)
    ]
    if not earlier:
        return (
            s.lemmas[verb] in lexicon.COMPLETE_VERBS
            and s.lower[word] in _PLACES
            or (s.lemmas[verb] in lexicon.NEUTRAL_REPORTS and s.child(verb, "ccomp") is not None)
        )
    if s.relations[earlier[-1]] == "dobj":
        return _noun_is_complete(s, earlier[-1])
    return True


def required_times(s: Reading, c: Constraints) -> None:
    """ "Lasted three days" and "begins Monday" keep their times, as does what is no time at all."""
    for word in s.having("tmod"):
        if not s.is_time(word) or not _can_lose_time(s, word):
            c.needs(s.heads[word], word)


def required_adverbs(s: Reading, c: Constraints) -> None:
    """Only an adverb of manner, time or emphasis goes: not "back", "ago", "too" or "abroad"."""
    for word in s.having("advmod"):
        head, adverb = s.heads[word], s.lower[word]
        if s.tags[head][0] in "JR" and s.child(head, "cop") is None:
            free = adverb in lexicon.INTENSIFIERS
        elif not s.is_clause(head):
            free = False
        elif adverb in lexicon.LIGHT_ADVERBS:
            free = word < head or s.lemmas[head] not in lexicon.TIMED_VERBS
        elif adverb.endswith("ly"):
            free = word < head or s.lemmas[head] not in lexicon.MANNER_VERBS
        else:
            free = adverb in ("so", "yet", "well") and word == s.words[0] and head == s.root
        if not free or s.dependents[word]:
            c.needs(head, word)


def required_clauses(s: Reading, c: Constraints) -> None:
    """An adverbial clause goes only if it gives a time, cause or concession to a whole clause."""
    for word in s.having("advcl"):
        head, opener = s.heads[word], s.first[word]
        # "As" and "where" also open complements: "as high as", "stays where it is".
        plain = s.lower[opener] in _CLAUSE_OPENERS and s.lower[opener + 1] not in ("if", "though")
        if s.is_set_off(word) or word < head:
            free = plain or s.tags[opener] in ("VBG", "TO")
        else:
            free = plain and s.lower[opener] != "where" and _can_lose_time(s, word)
        if not free or not s.is_clause(head):
            c.needs(head, word)
    for word in s.having("vmod"):
        head = s.heads[word]
        if s.tags[head][0] == "V" and word > head and not s.is_aside(word):
            c.needs(head, word)


def restrictive_modifiers(s: Reading, c: Constraints) -> None:
    """ "Passengers who refused" are not "passengers". A modifier that is set off can go whole."""
    for word in s.having("rcmod", "appos", "vmod"):
        head = s.heads[word]
        if s.relations[word] == "vmod" and (s.tags[head][0] == "V" or word < head):
            continue
        names_it = s.relations[word] == "appos" and s.lemmas[head] in lexicon.EMPTY_NOUNS
        if names_it or s.lower[s.first[word]] == "that" or not s.is_aside(word):
            c.needs(head, word)
        elif _may_be_listed(s, word):
            c.needs(head, word)


def _may_be_listed(s: Reading, word: int) -> bool:
    """Whether an apposition could as well be the middle of "apples, pears, and plums"."""
    if s.relations[word] != "appos" or s.outline.mark_before(s.first[word]) != ",":
        return False
    if s.entities[word] != s.entities[s.heads[word]] and s.child(word, "cc") is None:
        return False
    following = s.between(s.last[word] + 1, s.last[word] + 3)
    return s.child(word, "cc") is not None or any(s.tags[w] == "CC" for w in following[:1])


def nothing_is_reattached(s: Reading, c: Constraints) -> None:
    """ "Arrested after a fight in Leeds" must not become "arrested in Leeds".

    The parser cannot be trusted on what a trailing phrase belongs to, so it needs the word before
    it. Only a time, an adverb or an aside can be cut from between.
    """
    for word in s.having("prep", "tmod", "advmod", "advcl", "vmod", "rcmod", "appos", "dep", "cc"):
        head, start = s.heads[word], s.first[word]
        if start < head or (s.relations[word] == "cc" and s.is_clause(head)):
            continue
        if s.relations[word] == "prep" and s.lower[word] != "to" and is_selected(s, word):
            continue
        before = s.previous(start)
        needed, phrase = before, before
        while phrase > head and s.last[phrase] == before:
            if _is_transparent(s, phrase, word):
                needed = s.previous(s.first[phrase])
            phrase = s.heads[phrase]
        c.needs(word, needed)


def _is_transparent(s: Reading, phrase: int, following: int) -> bool:
    relation = s.relations[phrase]
    if relation in ("appos", "dep", "num") and s.is_aside(phrase):
        return s.relations[following] != "rcmod" or s.tags[phrase] == "CD"
    if relation in ("prep", "tmod") and s.is_time(phrase):
        nominal = s.relations[following] in ("rcmod", "appos", "cc", "dep")
        return not nominal and not s.is_time(following) and s.lower[following] not in ("of", "to")
    return relation == "advmod"
