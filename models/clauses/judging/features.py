"""What the judge reads of a split. A change here needs the judge to be trained again."""

from collections.abc import Iterator
from typing import NamedTuple

from treepress.models.clauses.heads import agrees, nouns_before
from treepress.models.clauses.judging.vetoes import MODIFIERS
from treepress.models.clauses.splitting.sharing import may_be_passive
from treepress.models.clauses.splitting.split import Split, outside_pairs
from treepress.models.english.lexicon import verbs
from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.tags import FINITE, SUBJECTS
from treepress.models.english.noun_phrases import is_plural, is_proper, sorts_of, verb_number
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Traced
from treepress.models.english.tense import is_undated

_VERB_CLASSES = {
    "speech": SPEECH_VERBS,
    "intransitive": verbs.INTRANSITIVE,
    "result": verbs.RESULTS,
    "attribute": verbs.ATTRIBUTES,
    "intensional": verbs.INTENSIONAL,
    "identifying": verbs.IDENTIFYING,
    "making": verbs.MAKING,
    "stative": verbs.STATIVE,
    "state": verbs.STATES,
}


class Candidate(NamedTuple):
    """A split that no veto forbids, and its two sentences.

    `found` is the detector's probability for a modifier, 0 if it finds none there, and 1 otherwise.
    """

    split: Split
    first: Traced
    second: Traced
    found: float


def features_of(candidate: Candidate) -> list[str]:
    """Each comes twice: with the family of the split, and with its kind."""
    split, s = candidate.split, candidate.split.statement.s
    family = "modifier" if split.kind in MODIFIERS else "clause"
    names = {"bias", *_of_the_joint(s, split), *_of_the_part(s, split), *_of_the_parse(s)}
    names.update(_of_the_noun(s, split) if family == "modifier" else _of_the_clause(s, split))
    names.update(f"found<{below}" for below in (0.6, 0.8, 0.9, 0.97) if candidate.found < below)
    for place, half in (("first", candidate.first), ("second", candidate.second)):
        names.update(f"{place} {name}" for name in _of_a_result(half))
    return sorted(f"{scope}{name}" for name in names for scope in (f"{family}:", f"{split.kind}:"))


def _over(name: str, value: int, *steps: int) -> Iterator[str]:
    return (f"{name}>{step}" for step in steps if value > step)


def _sort(s: Reading, noun: int) -> str:
    return "/".join(sorted(sorts_of(s, noun))) + "*" * is_proper(s, noun)


def _verb(s: Reading, clause: int) -> str:
    """Its tense and voice."""
    helpers = {s.relations[word] for word in s.children(clause, ("aux", "auxpass", "cop"))}
    return "+".join([s.tags[s.first_verb(clause)], *sorted(helpers)])


def _classes(s: Reading, word: int) -> list[str]:
    forms = {s.lemmas[word], s.forms[word]}
    return [name for name, table in _VERB_CLASSES.items() if not forms.isdisjoint(table)]


def _of_the_joint(s: Reading, split: Split) -> Iterator[str]:
    """The marks at both ends of the part, and what else it could have hung on."""
    joint, part, before = split.joint, split.part, s.previous(split.joint)
    after = s.following(s.last[part])
    yield f"marks {s.mark_before(joint)} {s.closer(part)}"
    yield f"opens {s.tags[joint] if s.tags[joint][0] in 'NJV' else s.forms[joint]}"
    yield f"before {s.tags[before]}"
    yield f"before {s.relations[before]}" if before != split.host else "beside its host"
    if after > s.last[part]:
        yield f"then {s.tags[after][:2]} {s.relations[s.heads[part]] in SUBJECTS}"
    word, steps = before, 0
    while word >= 0 and word != s.heads[part] and part > s.heads[part]:
        if s.is_clause(word):
            yield f"passes {s.relations[word]} {_verb(s, word)[:3] == _verb(s, part)[:3]}"
        elif s.relations[word] in ("appos", "conj"):
            yield f"passes {s.relations[word]}"
        word, steps = s.heads[word], steps + 1
    yield from _over("steps", steps, 0, 2, 4)


def _of_the_part(s: Reading, split: Split) -> Iterator[str]:
    """Its own shape, and any mark inside it at which it may really end."""
    part = split.part
    yield f"part {_verb(s, part)} under {_verb(s, s.governor(part))[:3]}"
    yield f"part {s.tags[part]}"
    yield f"part {s.lemmas[part]}"
    yield from (f"part is {name}" for name in _classes(s, part))
    yield from (f"part has {s.relations[word]}" for word in s.dependents[part])
    yield from _over("part", len(s.phrase(part)), 3, 8, 14, 20)
    for word in outside_pairs(s, s.first[part], s.last[part] + 1):
        if (mark := s.mark_before(word)) in (",", ";", ":", "—", "--", "–"):
            yield f"inner {mark}"
            yield f"inner {s.tags[word][:3]}"
    for word in s.children(part, ("conj",)):
        yield f"joined to its like {s.tags[word][:3] == s.tags[part][:3]}"
    if any(s.tags[word] in ("PRP", "PRP$") for word in s.phrase(part)):
        yield "pronoun"


def _of_the_noun(s: Reading, split: Split) -> Iterator[str]:
    noun, part, head = split.host, split.part, s.heads[split.part]
    article = s.child(noun, "det", "poss", "num")
    yield f"noun {s.relations[noun]} {noun != head}"
    yield f"noun {_sort(s, noun)}"
    yield f"noun after {s.tags[article] if article is not None else ''} {s.tags[noun]}"
    other = _sort(s, part) if split.kind == "appos" else s.tags[split.joint]
    yield f"sorts {_sort(s, noun)} {other}"
    yield f"same number {is_plural(s, noun, split.joint) == is_plural(s, part)}"
    if s.relations[noun] == "pobj":
        yield f"noun under {s.forms[s.heads[noun]]}"
    for word in s.dependents[head]:
        if word > head and word != part:
            yield f"sibling {s.relations[word]} {word < part}"
    for rival in nouns_before(s, part):
        if rival != head and agrees(s, part, rival):
            yield f"rival {rival < head} {noun == head}"
            yield f"rival {rival < head} {_sort(s, rival)}"
    if s.is_time(s.previous(split.joint)):
        yield "after a time"
    if is_undated(s, part, noun, s.governor(noun)):
        yield "undated"


def _of_the_clause(s: Reading, split: Split) -> Iterator[str]:
    top, part = split.statement.top, split.part
    yield f"verbs {_verb(s, top)} {_verb(s, part)}"
    yield f"framed {bool(split.statement.frame)} {split.statement.is_reported}"
    yield f"hangs on the top {s.heads[part] == top} {part > top}"
    yield f"voices {s.child(top, 'auxpass') is not None} {may_be_passive(s, part)}"
    yield from (f"top is {name}" for name in _classes(s, top))
    for word in s.dependents[top]:
        if word != part:
            yield f"top has {s.relations[word]} {(word > top) + (word > part)}"
    if (subject := s.subject(top)) is not None:
        yield f"subject {_sort(s, subject)} {s.tags[part]}"
        yield f"subject opens {s.tags[s.first[subject]]}"


def _of_the_parse(s: Reading) -> Iterator[str]:
    """Signs that the parser was lost."""
    yield from _over("words", len(s.words), 12, 20, 30)
    yield from (f"has {relation}" for relation in ("dep", "parataxis") if s.having(relation))
    for word in s.words[1:]:
        if s.tags[word][0] in "VM" and s.tokens[word].istitle():
            yield "verb with a capital"
        if s.tags[word] in FINITE and s.relations[word] in ("vmod", "appos", "amod", "pobj"):
            yield "finite verb in a phrase"


def _of_a_result(s: Traced) -> Iterator[str]:
    added = [s.forms[word] for word in s.words if s.origins[word] < 0]
    yield f"adds {' '.join(added)}"
    yield f"ends {s.tags[s.words[-1]]}"
    yield from _over("words", len(s.words), 3, 5, 8)
    if (subject := s.subject(s.root)) is None:
        yield "lacks a subject"
    elif verb_number(s, s.root) == (not is_plural(s, subject)):
        yield "disagrees"
