"""Takes a post-modifier of a noun out of its sentence."""

from collections.abc import Iterator

from treepress.models.clauses.heads import (
    described_subject,
    noun_of,
)
from treepress.models.clauses.splitting.restating import restate
from treepress.models.clauses.splitting.restrictive import split_restrictive
from treepress.models.clauses.splitting.split import (
    Bond,
    Split,
    Statement,
    outside_pairs,
)
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.noun_phrases import (
    is_identified,
    mention,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Draft, Part, Run

_RELATIONS = ("rcmod", "appos", "vmod", "prep", "amod")


def post_modifiers(s: Reading) -> list[int]:
    """Their heads, in the order in which to take them out: the last and outermost first."""
    found = [
        word
        for word in s.having(*_RELATIONS)
        if s.heads[word] < s.first[word] and s.tags[s.heads[word]] in NOUNS
        if s.relations[word] in ("rcmod", "vmod") or s.is_set_off(word)
    ]
    return sorted(found, key=lambda word: (-s.last[word], s.first[word]))


def split_modifier(s: Reading, modifier: int) -> Iterator[Split]:
    """The bridge, which opened in 1932, carries eight lanes."""
    whole, head = Statement(s, s.root, s.words, []), s.heads[modifier]
    first, subject = s.first[modifier], described_subject(s, modifier)
    if subject is None and not s.is_set_off(modifier) and not _lacks_its_comma(s, modifier):
        yield from split_restrictive(whole, modifier)
        return
    if (noun := noun_of(s, modifier)) in (None, head):
        noun = head if subject is None else subject
    assert noun is not None
    if own := restate(s, modifier, noun, lambda role, on: mention(s, noun, role, first, on)):
        rest = Draft(s.root, _without(s, modifier))
        yield Split(s.relations[modifier], whole, modifier, noun, rest, own, Bond.ASIDE)


def _without(s: Reading, modifier: int) -> list[Part]:
    first, last, noun = s.first[modifier], s.last[modifier], s.heads[modifier]
    before, after = s.between(0, first - 1), s.between(last + 1, len(s.tokens))
    # No comma is left between a subject and its verb, unless it closes another aside.
    others = any(s.mark_before(word) == "," for word in outside_pairs(s, s.first[noun], first))
    if s.relations[noun] in SUBJECTS and s.last[noun] == last and noun < s.heads[noun]:
        upto_verb = s.between(last + 1, s.first_verb(s.heads[noun]))
        if not others and not any(s.mark_before(word) for word in upto_verb[1:]):
            return [Run(before), Run(after)]
    # "Named Lee, the mayor, to lead it" needs no comma before its infinitive.
    if after and s.tags[after[0]] == "TO" and s.closer(modifier) == "," and not others:
        return [Run(before), Run(after)]
    # Its closing comma may also end an opening phrase: "When he met Lee, the mayor, he left".
    if after and s.closer(modifier) == "," and s.tags[after[0]] in NOUNS | {"DT", "PRP", "PRP$"}:
        return [Run(before), COMMA, Run(after)]
    return [Run(before + after)]


def _lacks_its_comma(s: Reading, modifier: int) -> bool:
    """A name needs no narrowing down, so "went to Rome where ..." holds an aside."""
    noun, opener = s.heads[modifier], s.forms[s.first[modifier]]
    subject = s.subject(s.governor(noun))
    # "It is in Zurich where it matters" picks Zurich out.
    cleft = subject is not None and s.forms[subject] == "it" and s.lemmas[s.governor(noun)] == "be"
    named = s.tags[noun] == "NNP" and (s.entities[noun] != "O" or s.child(noun, "det") is None)
    # In "parts of Ohio where ..." it is the parts that are narrowed down.
    named &= is_identified(s, noun) and s.forms[s.heads[noun]] != "of"
    return named and not cleft and opener in ("who", "which", "where")
