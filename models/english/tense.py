"""The form of "be" that a phrase gains when it becomes a sentence."""

from treepress.models.english.inflection import form_of_be
from treepress.models.english.lexicon.links import FREQUENCIES, PAST_ADVERBS, PRESENT_ADVERBS
from treepress.models.english.lexicon.verbs import ENDINGS, HABITS, MAKING, STATES
from treepress.models.english.noun_phrases import is_proper, sorts_of
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added
from treepress.models.english.scope import speaks


def is_past(s: Reading, clause: int) -> bool:
    return s.tags[s.first_verb(clause)] == "VBD"


def finite_clause(s: Reading, word: int) -> int:
    """The nearest clause with a tense that holds `word`, or the root."""
    while s.heads[word] >= 0 and not (s.is_clause(word) and s.is_finite(word)):
        word = s.heads[word]
    return word


def be(past: bool, plural: bool, relation: str = "cop") -> Added:
    return Added(form_of_be(past, plural), "VBD" if past else "VBP" if plural else "VBZ", relation)


def be_for(s: Reading, phrase: int, noun: int, clause: int, plural: bool) -> Added:
    """It takes the tense of `clause`, unless the phrase that it goes before dates itself."""
    relation = {"VBN": "auxpass", "VBD": "auxpass", "VBG": "aux"}.get(s.tags[phrase], "cop")
    past = _was_so(s, phrase, clause) and not is_undated(s, phrase, noun, clause)
    return be(past, plural, relation)


def is_undated(s: Reading, participle: int, noun: int, clause: int) -> bool:
    """In "The signal generated in the node travels", nothing puts "generated" in the past."""
    if s.tags[participle] not in ("VBN", "VBD") or not _was_so(s, participle, clause):
        return False
    first = s.first_verb(clause)
    if is_past(s, clause) or (s.lemmas[first] == "have" and first != clause):
        return False
    words = s.phrase(participle)
    if any(s.is_time(word) or s.forms[word][-1].isdecimal() for word in words):
        return False
    if any(s.forms[word] in PAST_ADVERBS | {"born", "built", "founded"} for word in words):
        return False
    # What a named person did, or what made a named thing, is over.
    agents = [s.heads[word] for word in words if s.entities[word] == "PERSON"]
    by_someone = any(s.forms[word] == "by" for word in agents)
    named = is_proper(s, noun) or any(
        s.is_name(word) and s.heads[s.heads[word]] == participle for word in words
    )
    return not by_someone and not (named and s.lemmas[participle] in MAKING)


def _is_usual(s: Reading, participle: int) -> bool:
    """As in "held annually", "built of stone" and "set in Rome", which tell how a thing is."""
    after = s.forms[s.following(participle)]
    if after == "of" or (s.forms[participle] == "set" and after in ("in", "to")):
        return s.lemmas[participle] not in ENDINGS | {"convict", "acquit", "clear", "strip"}
    return any(s.forms[s.first[word]] in FREQUENCIES for word in s.dependents[participle])


def _is_year(s: Reading, word: int) -> bool:
    return s.tags[word] == "CD" and len(s.forms[word]) == 4 and s.forms[word].isdecimal()


def _tells_history(s: Reading, noun: int, clause: int) -> bool:
    # In "the last season of Lomax, a drama, aired in 2017" the date is only the season's.
    if s.forms[s.heads[noun]] == "of" and s.governor(noun) > noun:
        return False
    years = [word for word in s.having("pobj", "num") if _is_year(s, word)]
    dated = any(s.relations[word] == "pobj" or s.is_time(s.heads[word]) for word in years)
    return dated or s.lemmas[clause] in ENDINGS


def _was_so(s: Reading, phrase: int, clause: int) -> bool:
    adverbs = {s.forms[word] for word in s.children(phrase, ("advmod",))}
    if adverbs & PRESENT_ADVERBS or adverbs & PAST_ADVERBS:
        return not adverbs & PRESENT_ADVERBS
    below = s.dependents[phrase]
    if (
        s.tags[phrase] in ("VBN", "VBD")
        and s.forms[phrase] not in STATES
        and not _is_usual(s, phrase)
    ):
        dated = any(s.is_time(word) or s.forms[word] == "by" for word in below)
        if dated or s.forms[phrase] not in HABITS:
            return True
    noun = s.heads[phrase]
    person = "person" in sorts_of(s, noun)
    # "The death of Tom Reed, a teacher" and "Reed, a teacher, has died".
    above = s.heads[s.heads[noun]] if s.relations[noun] == "pobj" else noun
    if person and {s.lemmas[above], s.lemmas[clause]} & ENDINGS:
        return True
    if any(s.is_finite(word) and not is_past(s, word) for word in s.children(phrase, ("rcmod",))):
        return False
    # "Acme, a maker of tyres, said": the past tense dates the remark, and Acme makes them still.
    if speaks(s, clause) and not person and noun != clause:
        return False
    # So it is with any named body, place or work, unless the sentence tells of an earlier time.
    named = is_proper(s, noun) or s.entities[phrase] == "LOCATION"
    lasting = s.relations[phrase] == "appos" and named and noun != clause
    lasting &= s.child(noun, "num") is None
    if lasting and not person and "person" not in sorts_of(s, phrase):
        return is_past(s, clause) and _tells_history(s, noun, clause)
    return is_past(s, clause)
