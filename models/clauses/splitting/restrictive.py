"""When a restrictive modifier can become a sentence of its own.

"The farmer who found the coins left" is about one farmer, whom a first sentence can introduce.
"A farmer who finds coins must report them" is about none, and "the first farmer who" about a set.
"""

from treepress.models.clauses.splitting.pronouns import has_pronoun
from treepress.models.clauses.splitting.restating import restate
from treepress.models.clauses.splitting.split import Bond, Split
from treepress.models.english.lexicon.links import INDEFINITE, SELECTING
from treepress.models.english.lexicon.meaning import NEUTRAL_REPORTS, QUANTIFIERS, SPEECH_VERBS
from treepress.models.english.lexicon.nouns import AMOUNTS, MASS, SHELL_NOUNS
from treepress.models.english.lexicon.reference import POINTING
from treepress.models.english.lexicon.tags import HELPERS, SUBJECTS
from treepress.models.english.lexicon.verbs import INTENSIONAL, NAMING, SMALL_CLAUSE, STATIVE
from treepress.models.english.noun_phrases import (
    introduced,
    is_amount,
    is_plural,
    is_proper,
    pointed_at,
    sorts_of,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Draft, Part, Run
from treepress.models.english.scope import is_plain


def split_restrictive(s: Reading, modifier: int) -> Split | None:
    """The farmer who found the coins received a reward."""
    noun, last = s.heads[modifier], s.last[modifier]
    words = s.between(s.first[noun], s.first[modifier] - 1)
    if not _is_particular(s, modifier, words) or not _is_plain_modifier(s, modifier):
        return None
    new = s.forms[words[0]] in INDEFINITE or s.relations[words[0]] == "num"
    new |= s.tags[noun] == "NN" and s.child(noun, "det") is None
    if new and noun > s.root:
        own = restate(s, modifier, noun, lambda role, head: pointed_at(s, noun, words, role, head))
        rest = [word for word in s.words if not words[-1] < word <= last]
        return own and Split(Draft(s.root, [Run(rest)]), own, Bond.ASIDE)
    # The modifier comes first, so nothing in it may lean on the main clause, nor that on the last.
    before = [word for word in s.words if word < words[0]]
    leans = s.tags[s.words[0]] in ("CC", "RB") or s.forms[s.words[0]] in POINTING
    leans |= s.lemmas[modifier] in NAMING
    if leans or words[-1] != noun or (noun > s.root and has_pronoun(s, s.phrase(modifier))):
        return None
    if not _can_be_introduced(s, modifier):
        return None
    known = pointed_at(s, noun, words, s.relations[noun], s.heads[noun])
    own = restate(s, modifier, noun, lambda role, head: introduced(s, noun, words, role, head))
    if known is None or own is None or s.forms[s.first[modifier]] == "where":
        return None
    comma: list[Part] = [COMMA] * (s.mark_before(words[0]) == ",")
    after = Run([word for word in s.words if word > last])
    return Split(own, Draft(s.root, [Run(before), *comma, *known, after]))


def _can_be_introduced(s: Reading, modifier: int) -> bool:
    """Whether it can open a text as news of one thing, which "the speed at which" cannot."""
    noun = s.heads[modifier]
    if s.heads[noun] != s.root and s.forms[s.heads[noun]] != "by":
        return False
    if s.relations[modifier] == "vmod":
        return s.lemmas[modifier] not in STATIVE or s.tags[modifier] != "VBG"
    one = "person" in sorts_of(s, noun) and not is_plural(s, noun)
    return s.tags[s.first[modifier]] != "IN" and (
        one or _is_event(s, modifier) or _is_event(s, s.root)
    )


def _is_particular(s: Reading, modifier: int, words: list[int]) -> bool:
    """Whether the noun, whose words these are, stands for something that is said to exist."""
    noun, root = s.heads[modifier], s.root
    if is_proper(s, noun) or s.lemmas[noun] in SHELL_NOUNS or is_amount(s, noun):
        return False
    if s.last[noun] != s.last[modifier] or not s.is_whole(words[0], noun):
        return False
    if any(s.mark_before(word) == "," for word in words if word > noun):
        return False
    # "That company" must not be able to mean an earlier one.
    if s.lemmas[noun] in s.lemmas[: words[0]]:
        return False
    if any(_selects(s, word) for word in words) or s.child(noun, "poss") is not None:
        return False
    article = s.forms[words[0]]
    # "The principal treaties that ..." ranks them, which "some principal treaties" would not.
    if article == "the" and any(s.tags[word][0] not in "CN" for word in words[1:-1]):
        return False
    bare = s.child(noun, "det", "num") is None and article not in INDEFINITE
    if article in ("this", "that", "these") or not is_plain(s, root):
        return False
    if s.child(root, "mark") is not None:
        return False
    if bare and not is_plural(s, noun) and s.forms[noun] not in MASS:
        return False
    if s.relations[noun] in SUBJECTS:
        if s.child(root, "expl") is not None:
            return s.heads[noun] == root and not bare
        return s.heads[noun] == root and noun < root and (article == "the" or _is_event(s, root))
    if not _is_real_object(s, noun):
        return False
    if s.relations[modifier] == "vmod" and (
        s.lemmas[root] in SMALL_CLAUSE or bare or (article == "the" and s.tags[modifier] == "VBG")
    ):
        return False
    # In "is a line in a system at which ..." the predicate is as likely to be meant.
    if s.tags[s.first[modifier]] == "IN" and s.child(root, "cop") is not None:
        return False
    # Deep in a phrase, only what is new to the reader is surely one particular thing.
    if (s.depth[noun] > 2 or s.is_set_off(s.heads[noun])) and article not in INDEFINITE:
        return False
    ends = s.last[modifier] == s.words[-1]
    return ends and (_is_event(s, root) or article in INDEFINITE or s.tags[words[0]] == "CD")


def _is_real_object(s: Reading, noun: int) -> bool:
    """Whether a noun completes the main verb, directly or through prepositions, and so exists."""
    word = noun
    while word != s.root:
        head, relation = s.heads[word], s.relations[word]
        if relation not in ("pobj", "prep", "dobj") or s.forms[word] in (
            "as",
            "like",
            "than",
            "for",
        ):
            return False
        if s.lemmas[head] in SHELL_NOUNS | AMOUNTS and s.tags[head][0] != "V":
            return False
        word = head
    doubted = s.lemmas[word] in INTENSIONAL | (SPEECH_VERBS - NEUTRAL_REPORTS)
    return word < noun and not doubted


def _is_plain_modifier(s: Reading, modifier: int) -> bool:
    """Whether the modifier says what is so of its noun, and has no aside that could end it."""
    words = s.phrase(modifier)
    if s.tags[s.first_verb(modifier)] in ("MD", "TO") and s.forms[s.first_verb(modifier)] != "will":
        return False
    ends = s.closer(modifier)
    marked = ends != "." and (bool(ends) or any(s.mark_before(word) for word in words))
    return not marked and not any(s.forms[word] in ("ever", "any") for word in words)


def _selects(s: Reading, word: int) -> bool:
    form = s.forms[word]
    picks = form in SELECTING or (form in QUANTIFIERS and form not in INDEFINITE)
    return picks or s.tags[word] in ("JJS", "RBS", "JJR", "CC", "$")


def _is_event(s: Reading, clause: int) -> bool:
    """Whether a verb is past, perfect or progressive, and so states no general rule."""
    perfect = any(s.lemmas[word] == "have" for word in s.children(clause, HELPERS))
    return s.tags[s.first_verb(clause)] == "VBD" or perfect or s.tags[clause] == "VBG"
