"""Which clauses a sentence asserts, and which it only reports, denies or makes conditional."""

from collections.abc import Iterator
from functools import lru_cache

from treepress.models.english.lexicon.meaning import (
    CONDITION_PHRASES,
    CONDITIONS,
    HEDGES,
    NEGATIONS,
    NEUTRAL_REPORTS,
    NEUTRAL_SOURCES,
    QUANTIFIERS,
    SPEECH_VERBS,
)
from treepress.models.english.lexicon.tags import HELPERS
from treepress.models.english.reading import Reading


# Several rules ask about one sentence in turn.
@lru_cache(maxsize=1)
def main_clauses(s: Reading) -> tuple[int, ...]:
    """The clauses below the root that have the form of a whole sentence.

    They are what a verb reports ("He said [the road is shut]") and the later of joined clauses.
    """
    found = [s.root]
    for head in found:
        for word in s.children(head, ("ccomp", "conj", "parataxis")):
            opener = s.first[word]
            asks = s.tags[opener][0] == "W" or s.is_question()
            marked = s.relations[opener] == "mark" and s.forms[opener] != "that"
            inside = s.relations[word] != "ccomp" and opener < head
            if s.is_sentence(word) and not (asks or marked or inside or is_speaker_tag(s, word)):
                found.append(word)
    return tuple(found[1:])


def is_speaker_tag(s: Reading, word: int) -> bool:
    """Whether `word` is the verb of a clause like ", she said," that hangs on what was said."""
    speaks = s.lemmas[word] in SPEECH_VERBS and s.child(word, "ccomp", "xcomp") is None
    return speaks and s.relations[word] == "parataxis"


def reporting_verbs(s: Reading, word: int) -> Iterator[int]:
    """The verbs, innermost first, on whose word the sentence gives the part that holds `word`."""
    while True:
        yield from (tag for tag in s.dependents[word] if is_speaker_tag(s, tag))
        if (head := s.heads[word]) < 0:
            return
        if s.relations[word] == "ccomp":
            yield head
        word = head


def is_neutral_report(s: Reading, verb: int) -> bool:
    """Whether a verb plainly reports, as "said" does and "denied" or "may have said" do not."""
    subject = s.subject(verb)
    doubted = NEGATIONS | HEDGES | QUANTIFIERS
    around = [*s.dependents[verb], *([] if subject is None else s.dependents[subject])]
    return (
        s.lemmas[verb] in NEUTRAL_REPORTS
        and subject is not None
        and not any(s.forms[word].endswith("ly") for word in s.children(verb, ("advmod",)))
        and not any(s.tags[word] == "MD" or s.forms[word] in doubted for word in around)
    )


def is_neutral_source(s: Reading, noun: int) -> bool:
    """Whether a speaker is an institution or speaks for one, with nothing to colour it.

    "Police" is, and "critics", "Ann Lee" and "an unverified report" are not.
    """
    roles = [noun, *s.children(noun, ("title", "appos", "nn"))]
    named = s.entities[noun] == "ORGANIZATION"
    coloured = any(
        not s.is_name(word) and s.lemmas[word] not in NEUTRAL_SOURCES
        for word in s.children(noun, ("amod", "nn"))
    )
    return not coloured and (named or any(s.lemmas[role] in NEUTRAL_SOURCES for role in roles))


def negations(s: Reading) -> list[tuple[int, int]]:
    """Each negative word, with the head of the clause or phrase that it negates."""
    return [
        (word, word if s.forms[word] == "without" else s.governor(word))
        for word in s.spelt(NEGATIONS)
        if s.heads[word] >= 0 and s.forms[word + 1 : word + 2] != ["only"]
    ]


def conditions(s: Reading) -> list[int]:
    """The heads of "if it rains", "should it rain", "except on Sundays" and their like."""
    found = [
        clause
        for clause in s.having("advcl")
        if s.relations[s.first[clause]] in HELPERS and s.is_sentence(clause)
    ]
    for word in s.spelt(CONDITIONS):
        relation = s.relations[word]
        if relation in ("mark", "advmod", "mwe", "prep", "advcl", "vmod"):
            top = s.heads[word] if relation in ("mark", "advmod", "mwe") else word
            if top >= 0 and s.heads[top] >= 0:
                found.append(top)
    for phrase in CONDITION_PHRASES:
        for start in s.spelt({phrase[0]}):
            if s.forms[start : start + len(phrase)] == phrase:
                top = min(range(start, start + len(phrase)), key=s.depth.__getitem__)
                top = s.heads[top] if s.relations[top] == "mark" else top
                found += [top] if s.heads[top] >= 0 else []
    return found


def is_imperative(s: Reading, verb: int) -> bool:
    """Whether a main verb is a command."""
    helper = s.child(verb, "aux", "cop")
    first = verb if helper is None else helper
    return s.subject(verb) is None and (s.tags[first] == "VB" or s.forms[first] == "do")
