"""Turns a relative clause into a sentence, with its noun in the place of the pronoun."""

from collections.abc import Callable

from treepress.models.english.lexicon.links import PLACING, RELATIVE_PRONOUNS
from treepress.models.english.lexicon.meaning import BRIDGE_VERBS, SPEECH_VERBS
from treepress.models.english.lexicon.tags import SUBJECTS
from treepress.models.english.lexicon.verbs import INTENSIONAL, INTRANSITIVE, NAMING
from treepress.models.english.noun_phrases import is_plural, is_proper, sorts_of
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Added, Draft, Part, Run
from treepress.models.english.scope import is_negated
from treepress.models.english.tense import be

Naming = Callable[[str, int], list[Part] | None]
"""The words for a noun, given its relation and its head in the new sentence."""


def restate_relative(s: Reading, clause: int, noun: int, name: Naming) -> Draft | None:
    """None where the place of the noun is unclear."""
    if not s.is_sentence(clause) or has_second_pronoun(s, clause):
        return None
    opening = s.dependents[clause][0]
    fronted, rest = s.phrase(opening), s.between(s.last[opening] + 1, s.last[clause])
    pronoun = next((word for word in fronted if s.forms[word] in RELATIVE_PRONOUNS), None)
    if pronoun is None or s.relations[pronoun] == "det":
        bare = pronoun is None and s.tags[fronted[0]][0] != "W"
        return _with_gap_filled(s, clause, s.phrase(clause), name) if bare else None
    if not rest or s.mark_before(rest[0]) or s.forms[rest[0]][0] == "'":
        return None
    if s.forms[pronoun] == "where":
        return _place(s, clause, noun, name) if fronted == [pronoun] else None

    def phrase(relation: str, head: int) -> list[Part] | None:
        return _fronted(s, opening, pronoun, noun, name, relation, head)

    if s.relations[opening] in SUBJECTS and len(s.children(clause, SUBJECTS)) == 1:
        subject = phrase(s.relations[opening], -1)
        return Draft(clause, [*subject, Run(rest)]) if subject else None
    if s.relations[opening] != "prep":
        return _with_gap_filled(s, clause, rest, phrase)
    words = phrase("prep", -1)
    if words is None or fronted != [opening, pronoun]:
        return None
    # The phrase goes to the end of a simple clause, and stays in front of any other.
    simple = not any(
        s.mark_before(word) or s.tags[word][:2] in ("VB", "CC") for word in rest if word > clause
    )
    if rest[-1] == clause or (simple and s.forms[pronoun] == "whom"):
        return Draft(clause, [Run(rest), *words])
    setting = s.forms[opening] in PLACING | {"during", "under"}
    inverted = (subject_word := s.subject(clause)) is not None and subject_word > clause
    return Draft(clause, [*words, COMMA, Run(rest)]) if setting and not inverted else None


def has_second_pronoun(s: Reading, clause: int) -> bool:
    """As in "which is old and which leaks", or "and in which"."""
    return any(
        s.tags[after] in ("WDT", "WP", "WP$")
        for word in s.phrase(clause)
        if s.tags[word] == "CC"
        for after in s.between(word + 1, min(word + 2, s.last[clause]))
    )


def _fronted(
    s: Reading, top: int, pronoun: int, noun: int, name: Naming, relation: str, head: int
) -> list[Part] | None:
    """The phrase that holds the pronoun, such as "whose roof" or "most of whom", with the noun."""
    if top == pronoun:
        return name(relation, head)
    before, after = s.between(s.first[top], pronoun - 1), s.between(pronoun + 1, s.last[top])
    if s.forms[pronoun] != "whose":
        counts = s.relations[top] == "prep" or is_plural(s, noun, s.first[top])
        named = name("pobj", s.heads[pronoun])
        # "Many of whom" is "many of those voters", not "many of voters".
        if named and s.relations[top] != "prep" and isinstance(run := named[0], Run):
            bare = s.tags[run.words[0]] not in ("DT", "PRP$") and s.child(noun, "poss") is None
            named = [Added("those", "DT", "det", noun), *named] if bare else named
        return [Run(before, relation, head), *named] if named and counts and not after else None
    named = name("poss", s.heads[pronoun])
    # A phrase takes no possessive well: "the owner of the shop's car".
    if before or not named or not isinstance(run := named[-1], Run) or run.words[-1] != noun:
        return None
    if s.is_quoted(noun):
        return None
    ending = "'" if s.tags[noun] in ("NNS", "NNPS") and s.forms[noun].endswith("s") else "'s"
    return [*named, Added(ending, "POS", "possessive", noun), Run(after, relation, head)]


def _place(s: Reading, clause: int, noun: int, name: Naming) -> Draft | None:
    """Leeds is where he opened a shop."""
    sorts, named = sorts_of(s, noun), name("mark", -1)
    placed = "place" in sorts or (is_proper(s, noun) and "person" not in sorts)
    # In "Peru and Chile, where" both may be meant.
    if named is None or not placed or s.relations[noun] == "conj" or is_negated(s, clause):
        return None
    verb = be(False, is_plural(s, noun, s.first[clause]), "mark")
    return Draft(clause, [*named, verb, Run(s.phrase(clause))])


def _with_gap_filled(s: Reading, clause: int, words: list[int], name: Naming) -> Draft | None:
    """The council rejected [the report] on Monday."""
    if s.child(clause, "conj") is not None or s.subject(clause) not in words:
        return None
    stranded = [
        word
        for word in words
        if word > clause and s.tags[word] in ("IN", "TO") and not s.dependents[word]
        if s.relations[word] not in ("aux", "mark", "mwe", "quantmod", "prt", "advmod")
    ]
    gap = stranded[0] if len(stranded) == 1 else None if stranded else _object_gap(s, clause)
    if gap is None or (named := name("pobj" if stranded else "dobj", gap)) is None:
        return None
    if s.mark_after(gap) not in ("", ".") and gap != words[-1]:
        named = [*named, COMMA]
    place = words.index(gap) + 1
    return Draft(clause, [Run(words[:place]), *named, Run(words[place:])])


def _object_gap(s: Reading, verb: int) -> int | None:
    """Goes down through infinitives to the verb that lacks its object, or to its particle."""
    lemma = s.lemmas[verb]
    if s.tags[verb][0] != "V" or s.child(verb, "auxpass") is not None:
        return None
    if (said := s.child(verb, "ccomp")) is not None:
        # "Which police said was stolen."
        lacks_subject = s.subject(said) is None and s.first[said] == verb + 1
        return verb if lemma in BRIDGE_VERBS and lacks_subject else None
    if lemma in NAMING:
        return verb
    if any(word > verb for word in s.children(verb, ("dobj", "iobj", "acomp"))):
        return None
    if (infinitive := s.child(verb, "xcomp")) is not None:
        return _object_gap(s, infinitive) if lemma in INTENSIONAL - {"want", "expect"} else None
    if lemma in SPEECH_VERBS - {"write"} or lemma in INTRANSITIVE | {"be", "do", "have"}:
        return None
    particle = s.child(verb, "prt")
    return verb if particle is None else particle
