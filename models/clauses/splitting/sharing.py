"""The subject and auxiliaries that a second verb shares with the first."""

from treepress.models.english.lexicon.links import (
    DISTRIBUTIVE,
    INDEFINITE,
)
from treepress.models.english.lexicon.tags import HELPERS
from treepress.models.english.lexicon.verbs import INTRANSITIVE, NAMING
from treepress.models.english.noun_phrases import (
    LONGEST_REPEATED,
    mention,
    without_asides,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Part, Run


def shared_subject(s: Reading, subject: int) -> list[Part] | None:
    """If two things hold of all, most or some of a set then each does, so it is said again."""
    words = without_asides(s, subject)
    partitive = s.forms[subject] in INDEFINITE | {"one"} and s.forms[subject + 1] == "of"
    if (partitive or s.forms[words[0]] in DISTRIBUTIVE) and len(words) <= LONGEST_REPEATED:
        return [Run(words, "nsubj")] if s.is_whole(words[0], words[-1]) else None
    return mention(s, subject)


def shared_helpers(s: Reading, top: int, second: int) -> list[int] | None:
    """The auxiliaries of the first verb that the second leans on. None if none of them fits."""
    helpers, own = s.children(top, HELPERS), s.first_verb(second)
    passive = s.child(top, "auxpass") is not None
    if s.is_finite(second):
        # The tagger takes some participles for past tenses.
        regular = s.forms[second].endswith("ed")
        return helpers if passive and regular and may_be_passive(s, second) else []
    if s.tags[own] == "VB":
        return helpers[:1] if helpers and s.tags[helpers[0]] == "MD" else None
    if s.tags[own] not in ("VBN", "VBG"):
        return None
    has_object = s.child(second, "dobj") is not None and s.lemmas[second] not in NAMING
    stated = passive or s.child(top, "cop") is not None
    perfect = s.tags[own] == "VBN" and (own != second or has_object or not stated)
    wanted = "have" if perfect else "be"
    last = max((helper for helper in helpers if s.lemmas[helper] == wanted), default=None)
    return None if last is None else [helper for helper in helpers if helper <= last]


def may_be_passive(s: Reading, verb: int) -> bool:
    """In "was built in 1820 and restored in 1990", only the want of an object shows the voice."""
    bare = s.first_verb(verb) == verb and s.tags[verb] in ("VBD", "VBN")
    complete = s.child(verb, "dobj", "xcomp", "ccomp", "acomp") is not None
    return bare and not complete and s.lemmas[verb] not in INTRANSITIVE
