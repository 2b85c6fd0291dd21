"""Gives a participle a tense."""

from treepress.models.english.inflection import finite_form
from treepress.models.english.lexicon.tags import HELPERS
from treepress.models.english.lexicon.verbs import (
    PREPOSITIONAL,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Part, Run
from treepress.models.english.tense import be, be_for, is_past

# The tags of what may stand before a participle. The "best" of "best known" gets either of two.
_ADVERBS = ("RB", "RBR", "RBS", "JJS")


def is_participle(s: Reading, verb: int) -> bool:
    """Whether a phrase opens with its verb, lacks a subject, and serves as no preposition."""
    first = s.first_verb(verb)
    opening, pair = s.between(s.first[verb], first - 1), " ".join(s.forms[first : first + 2])
    # A regular past tense and its participle are spelt alike.
    regular = s.forms[first].endswith("ed") and s.tags[s.following(first)] in ("IN", "TO")
    return (
        (s.tags[first] in ("VBG", "VBN") or regular)
        and (s.forms[first] not in PREPOSITIONAL or pair in ("followed by", "taken from"))
        and s.subject(verb) is None
        and s.last[verb] > first
        and all(s.tags[word] in _ADVERBS and s.forms[word] != "not" for word in opening)
    )


def as_finite(s: Reading, verb: int, main: int, plural: bool, start: int = 0) -> list[Part] | None:
    """The phrase of a participle, from the word `start` on, as a predicate beside `main`."""
    # "Played since 1903" would need a perfect.
    if any(s.forms[word] == "since" for word in s.dependents[verb]):
        return None
    if s.tags[s.first_verb(verb)] != "VBG":
        if s.lemmas[verb] == "follow":
            return [be(is_past(s, main), plural, "auxpass"), Run(s.phrase(verb))]
        words = s.between(max(start, s.first[verb]), s.last[verb])
        return [be_for(s, verb, s.subject(main) or 0, main, plural), Run(words)]
    # Beside "is buying" or after "having", no simple tense is right.
    if not is_past(s, main) and (s.tags[main] == "VBG" or s.forms[s.first_verb(verb)] == "having"):
        return None
    # "Has closed, leaving ..." tells of the past, though its first verb is in the present.
    perfect = any(s.lemmas[word] == "have" for word in s.children(main, HELPERS))
    return in_simple_tense(s, verb, is_past(s, main) or perfect, plural, start)


def in_simple_tense(
    s: Reading, verb: int, past: bool, plural: bool, start: int = 0
) -> list[Part] | None:
    """The phrase of an -ing form, from the word `start` on, in a simple tense."""
    conjuncts = s.children(verb, ("conj",))
    if any(s.tags[s.first_verb(each)] != "VBG" for each in conjuncts):
        return None
    # "Not counting" would need a "did".
    if any(s.forms[s.first_verb(each) - 1] == "not" for each in [verb, *conjuncts]):
        return None
    parts: list[Part] = []
    start = max(start, s.first[verb])
    for clause in [verb, *conjuncts]:
        word = s.first_verb(clause)
        if (form := finite_form(s.forms[word], s.lemmas[word], past, plural)) is None:
            return None
        if clause != verb and s.mark_before(word):
            return None
        tag = "VBD" if past else "VBP" if plural else "VBZ"
        parts.append(Run(s.between(start, word - 1)))
        parts.append(Added(form, tag, s.relations[word], s.heads[word], word))
        start = word + 1
    # A mark straight after the verb would be lost between the two parts.
    if any(isinstance(part, Added) and s.mark_after(part.token) in (",", ":") for part in parts):
        return None
    return [*parts, Run(s.between(start, s.last[verb]))]
