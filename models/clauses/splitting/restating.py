"""Turns a post-modifier into a sentence about its noun. None means that no sound one results."""

from treepress.models.clauses.splitting.participles import finite_phrase
from treepress.models.clauses.splitting.relatives import Naming, restate_relative
from treepress.models.english.lexicon.links import PAST_ADVERBS, PLACING, PRESENT_ADVERBS
from treepress.models.english.lexicon.nouns import AMOUNTS, EVENT_NOUNS, KIN, MEMBERS, OFFICES
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.lexicon.times import DURATIONS
from treepress.models.english.lexicon.verbs import MAKING, NAMING, PREPOSITIONAL, STATES, STATIVE
from treepress.models.english.noun_phrases import (
    is_age,
    is_plural,
    is_proper,
    is_quantified,
    sorts_of,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Draft, Part, Run
from treepress.models.english.tense import be_for, finite_clause, is_past

_IN = Added("in", "IN", "prep")
_THE = Added("the", "DT", "det")


def restate(s: Reading, modifier: int, noun: int, name: Naming) -> Draft | None:
    """`name` gives the words for `noun` in the new sentence."""
    relation = s.relations[modifier]
    if relation == "rcmod":
        return restate_relative(s, modifier, noun, name)
    clause = finite_clause(s, s.heads[modifier])
    plural = verb_number(s, clause) if s.subject(clause) == noun else None
    if plural is None or any(word > modifier for word in s.children(noun, ("conj",))):
        plural = is_plural(s, noun, s.first[modifier])
    lasting = s.lemmas[modifier] in STATIVE or s.child(s.heads[modifier], "cop") is not None
    if is_age(s, modifier):
        predicate: list[Part] | None = [Run(s.phrase(modifier))]
    elif relation == "vmod" and s.tags[modifier] == "VBG" and lasting:
        subject, verbs = name("nsubj", -1), finite_phrase(s, modifier, is_past(s, clause), plural)
        sound = subject and verbs and _is_participle(s, modifier, noun)
        return Draft(modifier, [*subject, *verbs]) if subject and verbs and sound else None
    else:
        adjective = relation == "appos" and s.tags[modifier] == "JJ"
        predicate = _PREDICATES["amod" if adjective else relation](s, modifier, noun)
    subject = name("nsubj", -1)
    if subject is None or predicate is None:
        return None
    top = s.child(modifier, "pobj") if relation == "prep" else modifier
    verb = be_for(s, modifier, clause, plural)
    return None if top is None else Draft(top, [*subject, verb, *predicate])


def _is_participle(s: Reading, verb: int, noun: int) -> bool:
    opening = s.between(s.first[verb], verb - 1)
    if any(s.tags[word] != "RB" for word in opening) or s.forms[verb] in PREPOSITIONAL:
        return False
    if s.last[verb] == verb or s.subject(verb) is not None:
        return False
    if any(s.tags[each] != s.tags[verb] for each in s.children(verb, ("conj",))):
        return False
    # After the verb, a participle behind a comma may be about the subject or the whole event.
    loose = s.mark_before(s.first[verb]) == "," and s.relations[noun] not in SUBJECTS
    # In "was made by Acme, sold by Zed and ..." it is one more verb of the subject's.
    if loose and s.forms[s.heads[noun]] == "by" and s.forms[s.following(verb)] in ("by", "in"):
        return False
    if loose and "person" in sorts_of(s, noun):
        return s.lemmas[verb] in NAMING | {"know", "bear", "play", "voice", "portray"}
    return (
        not loose
        or s.forms[verb] in STATES
        or (s.tags[verb] != "VBG" and (is_proper(s, noun) or s.lemmas[verb] in MAKING))
    )


def _verbal(s: Reading, verb: int, noun: int) -> list[Part] | None:
    # A regular past tense and its participle are spelt alike.
    regular = s.forms[verb].endswith("ed") and s.tags[s.following(verb)] in ("IN", "TO")
    if not (s.tags[verb] in ("VBN", "VBG") or regular) or not _is_participle(s, verb, noun):
        return None
    # "(died 1066)" is no passive, and "played since 1903" would need a perfect.
    if s.lemmas[verb] == "die" or "since" in s.forms[verb : s.last[verb]]:
        return None
    # Only a doer reads well with a progressive: "The guard was standing near the gate".
    if s.tags[verb] == "VBG" and s.relations[noun] not in SUBJECTS:
        return None
    lasting = s.is_definite(noun) and sorts_of(s, noun).isdisjoint({"person", "group"})
    if s.tags[verb] == "VBG" and (lasting or s.child(s.heads[verb], "cop") is not None):
        return None
    year = s.following(verb)
    if s.forms[verb] == "born" and s.tags[year] == "CD" and len(s.forms[year]) == 4:
        return [Run(s.between(s.first[verb], verb)), _IN, Run(s.between(year, s.last[verb]))]
    return [Run(s.phrase(verb))]


def _nominal(s: Reading, other: int, noun: int) -> list[Part] | None:
    """Whether "<noun> is <other>" is English, and says what the comma said."""
    words, sorts, own = s.phrase(other), sorts_of(s, noun), sorts_of(s, other)
    opener = s.forms[words[0]]
    partitive = s.forms[other] == "one" or s.tags[other] == "JJS"
    if (
        (s.tags[other] not in NOUNS and not partitive)
        or s.is_time(other)
        or s.tags[words[0]][0] == "W"
    ):
        return None
    if s.lemmas[other] in EVENT_NOUNS | DURATIONS or s.lemmas[other] in AMOUNTS - {
        "one",
        "group",
        "range",
    }:
        return None
    if opener == "both":
        return [Run(words)] if is_plural(s, noun, words[0]) else None
    if (
        s.tags[words[0]] in ("RB", "IN", "CC", "FW")
        and opener not in PAST_ADVERBS | PRESENT_ADVERBS
    ):
        return None
    if is_quantified(s, other) or _is_listed(s, other, noun):
        return None
    # After "in Leeds," a phrase that is no place is more of the main clause.
    if sorts == {"place"} and s.relations[noun] == "pobj" and s.mark_before(s.heads[noun]) == ",":
        return None
    determined = s.child(other, "det", "poss") is not None or partitive
    # Brackets more often hold a citation, a translation or an abbreviation.
    if s.is_bracketed(other) and (
        s.tokens[words[0]] not in ("a", "an", "the") or not is_proper(s, noun)
    ):
        return None
    plural = is_plural(s, noun, words[0])
    if plural != is_plural(s, other) and not (is_proper(s, noun) and s.child(noun, "conj") is None):
        roles = not plural and "person" in own and s.tags[other] == "NN"
        if not roles:
            return None
    if sorts and own and ("person" in sorts) != ("person" in own) and "thing" not in sorts | own:
        return None
    if is_proper(s, other) and not determined:
        # Two names side by side are a list, an address or an affiliation.
        titled = s.entities[other] == "O" and "person" in own and "person" in sorts
        if titled:
            return [*_article(s, other), Run(words)] if s.forms[other] in MEMBERS else [Run(words)]
        return None if is_proper(s, noun) else [Run(words)]
    if determined or s.tags[other] == "NNS":
        return [Run(words)] if determined or s.child(other, "num") is None else None
    if "person" in own:
        return [*_article(s, other), Run(words)]
    if s.forms[s.following(other)] not in ("of", "to") or not is_proper(s, noun):
        return None
    return [Run(words)] if s.forms[other] in ("home", "part") else [_THE, Run(words)]


def _is_listed(s: Reading, other: int, noun: int) -> bool:
    """Whether an appositive may be one more item: "Lee, a nurse, and two doctors"."""
    conjunct = s.child(noun, "conj")
    if conjunct is not None and conjunct > other and not s.is_clause(conjunct):
        return s.child(conjunct, "appos") is None
    if s.relations[noun] == "conj" and is_proper(s, other) and is_proper(s, noun):
        return True
    # "Ann Lee, the founder and Tom Reed" names two people.
    return s.entities[noun] == "PERSON" and any(
        s.entities[word] == "PERSON" for word in s.children(other, ("conj",))
    )


def _article(s: Reading, noun: int) -> list[Part]:
    """An appositive may go without the article that a predicate needs: "Lee, noted actor,"."""
    if s.tags[s.first[noun]] == "RB" or s.forms[noun] in OFFICES:
        return []
    if s.forms[noun] in KIN:
        return [_THE]
    post = s.child(noun, "prep") is not None and s.forms[noun] not in MEMBERS
    return [] if post else [Added("a", "DT", "det")]


def _prepositional(s: Reading, preposition: int, noun: int) -> list[Part] | None:
    words, place = s.phrase(preposition), s.child(preposition, "pobj")
    if place is None or words[0] != preposition:
        return None
    form, rest, sorts = s.forms[preposition], Run(words[1:], "root"), sorts_of(s, noun)
    kept: list[Part] = [Run([preposition], "mark"), rest]
    # "Ely is a city in the Fens, near Cambridge."
    described = noun != s.heads[preposition] and "place" in sorts_of(s, s.heads[preposition])
    if described and form in PLACING and not s.is_time(place) and s.tags[s.last[place]] in NOUNS:
        return kept
    if form == "of" and s.forms[place] in ("address", "abode"):
        return kept
    if sorts_of(s, place) not in ({"place"}, set()) or not is_proper(s, place):
        return None
    if form == "of":
        return [Added("from", "IN", "mark"), rest] if "person" in sorts else None
    if form == "from":
        return kept if "person" in sorts else None
    return kept if form in PLACING and "place" in sorts and s.relations[noun] in SUBJECTS else None


def _adjectival(s: Reading, adjective: int, noun: int) -> list[Part] | None:
    if s.tags[adjective] != "JJ" or s.relations[noun] not in SUBJECTS:
        return None
    complete = s.last[adjective] > s.first[adjective] and s.forms[adjective] not in ("such", "due")
    return [Run(s.phrase(adjective))] if complete and not s.is_bracketed(adjective) else None


_PREDICATES = {"vmod": _verbal, "appos": _nominal, "prep": _prepositional, "amod": _adjectival}
