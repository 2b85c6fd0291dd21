"""Turns a post-modifier into a sentence about its noun. None means that there is no way to."""

from treepress.models.clauses.splitting.appositions import as_predicate
from treepress.models.clauses.splitting.finite import in_simple_tense, is_participle
from treepress.models.clauses.splitting.relatives import Naming, restate_relative
from treepress.models.english.lexicon.links import PLACING
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.lexicon.verbs import (
    STATIVE,
)
from treepress.models.english.noun_phrases import (
    is_age,
    is_plural,
    is_proper,
    sorts_of,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Draft, Part, Run
from treepress.models.english.tense import be_for, finite_clause, is_past

_IN = Added("in", "IN", "prep")


def restate(s: Reading, modifier: int, noun: int, name: Naming) -> Draft | None:
    """`name` gives the words for `noun` in the new sentence."""
    relation = s.relations[modifier]
    if relation == "rcmod":
        return restate_relative(s, modifier, noun, name)
    clause = finite_clause(s, s.heads[modifier])
    plural = verb_number(s, clause) if s.subject(clause) == noun else None
    if plural is None or any(word > modifier for word in s.children(noun, ("conj",))):
        plural = is_plural(s, noun, s.first[modifier])
    # "Is a firm making tyres" tells what it does, but "is a man running for mayor" what goes on.
    defines = s.child(s.heads[modifier], "cop") is not None
    defines &= "person" not in sorts_of(s, s.heads[modifier]) | sorts_of(s, noun)
    lasting = s.lemmas[modifier] in STATIVE or defines
    if is_age(s, modifier):
        predicate: list[Part] | None = [Run(s.phrase(modifier))]
    elif relation == "vmod" and s.tags[modifier] == "VBG" and lasting:
        subject, verbs = name("nsubj", -1), in_simple_tense(s, modifier, is_past(s, clause), plural)
        sound = is_participle(s, modifier)
        return Draft(modifier, [*subject, *verbs]) if subject and verbs and sound else None
    else:
        adjective = relation == "appos" and s.tags[modifier] == "JJ"
        predicate = _PREDICATES["amod" if adjective else relation](s, modifier, noun)
    subject = name("nsubj", -1)
    if subject is None or predicate is None:
        return None
    top = s.child(modifier, "pobj") if relation == "prep" else modifier
    verb = be_for(s, modifier, noun, clause, plural)
    return None if top is None else Draft(top, [*subject, verb, *predicate])


def _verbal(s: Reading, verb: int, noun: int) -> list[Part] | None:
    # "(died 1066)" is no passive, and "played since 1903" would need a perfect.
    if s.lemmas[verb] == "die" or "since" in s.forms[verb : s.last[verb]]:
        return None
    if not is_participle(s, verb) or s.first_verb(verb) != verb:
        return None
    # Only a doer reads well with a progressive: "The guard was standing near the gate".
    if s.tags[verb] == "VBG" and s.relations[noun] not in SUBJECTS:
        return None
    year = s.following(verb)
    if s.forms[verb] == "born" and s.tags[year] == "CD" and len(s.forms[year]) == 4:
        return [Run(s.between(s.first[verb], verb)), _IN, Run(s.between(year, s.last[verb]))]
    return [Run(s.phrase(verb))]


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
    # A town is often taken for a surname.
    surname = s.entities[place] == "PERSON" and len(words) == 2
    if not is_proper(s, place) or not (surname or sorts_of(s, place) <= {"place"}):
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


_PREDICATES = {"vmod": _verbal, "appos": as_predicate, "prep": _prepositional, "amod": _adjectival}
