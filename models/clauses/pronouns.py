"""Whether a pronoun would still find what it stands for, once a sentence is split."""

from treepress.models.english.lexicon.reference import NEUTER, PERSONAL, PLURAL
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.noun_phrases import is_plural, sorts_of
from treepress.models.english.reading import Reading


def has_pronoun(s: Reading, words: list[int]) -> bool:
    return any(_is_pronoun(s, word) for word in words)


def looks_ahead(s: Reading, words: list[int], subject: int) -> bool:
    """Whether a pronoun in `words` may stand for a later subject, having no noun before it."""
    nouns = [word for word in words if s.relations[word] in SUBJECTS and s.tags[word] in NOUNS]
    if nouns and s.is_name(nouns[0]):
        words = words[: words.index(nouns[0])]
    return s.tags[subject] != "PRP" and has_pronoun(s, words)


def strands_a_pronoun(s: Reading, modifier: int) -> bool:
    """In "Lee, a lawyer for Reed's wife, said she would appeal", "she" needs the modifier."""
    noun, first, last = s.heads[modifier], s.first[modifier], s.last[modifier]
    inside = [word for word in _nouns(s, first, last) if not _renames(s, word, modifier)]
    for pronoun in s.between(last + 1, len(s.tokens)):
        if not _is_pronoun(s, pronoun) or s.is_quoted(pronoun):
            continue
        if not any(_may_stand_for(s, pronoun, word) for word in inside):
            continue
        others = [*_nouns(s, 0, first - 1), *_nouns(s, last + 1, pronoun - 1)]
        if s.forms[pronoun] in PERSONAL and s.relations[noun] in SUBJECTS:
            # The subject is the likelier of two people, unless the other is more than an owner.
            rivals = [word for word in inside if s.relations[word] != "poss"]
            if s.tags[pronoun] == "PRP" and any(_may_stand_for(s, pronoun, w) for w in rivals):
                return True
        elif not any(_may_stand_for(s, pronoun, word) for word in others):
            return True
    return False


def acts_on_itself(s: Reading, subject: int, verb: int) -> bool:
    """Whether the object of `verb` could only be `subject`, which is then not its subject.

    So it is in "says he cheated and suspended him", and "The Angels hired Lee, reuniting them".
    """
    target = s.child(verb, "dobj")
    if target is None:
        return False
    if s.tags[subject] == "PRP":
        return (s.forms[subject], s.forms[target]) in (("he", "him"), ("she", "her"))
    others = [word for word in _nouns(s, 0, verb) if word != subject]
    alone = not any(_may_stand_for(s, target, word) for word in others)
    return s.forms[target] == "them" and is_plural(s, subject) and alone


def _is_pronoun(s: Reading, word: int) -> bool:
    form = s.forms[word]
    return s.tags[word] != "NNP" and (form in PERSONAL or form in PLURAL or form in NEUTER)


def _nouns(s: Reading, first: int, last: int) -> list[int]:
    found = [word for word in s.between(first, last) if s.tags[word] in NOUNS]
    return [word for word in found if s.relations[word] not in ("nn", "title", "tmod")]


def _renames(s: Reading, word: int, modifier: int) -> bool:
    """Whether `word` is the head of an appositive or predicate, and so no one new."""
    return word == modifier or (s.heads[word] == modifier and s.relations[word] == "conj")


def _may_stand_for(s: Reading, pronoun: int, noun: int) -> bool:
    form, sorts, plural = s.forms[pronoun], sorts_of(s, noun), is_plural(s, noun)
    if form in PLURAL:
        return plural or "group" in sorts
    if form in PERSONAL:
        return "person" in sorts and not plural
    return not plural and sorts not in ({"person"}, {"time"})
