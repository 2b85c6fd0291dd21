"""What puts a clause in doubt: a source, a negation, a modal, a quantifier or a condition."""

from treepress.models.english.assertion import conditions
from treepress.models.english.lexicon.meaning import HEDGES, NEGATIONS, SPEECH_VERBS
from treepress.models.english.lexicon.verbs import ACCUSING, INTENSIONAL
from treepress.models.english.noun_phrases import is_quantified
from treepress.models.english.reading import Reading


def sources_of(s: Reading) -> list[int]:
    """The heads of all such as ", police said" and "according to police"."""
    return [
        word
        for word in s.words
        if (s.lemmas[word] in SPEECH_VERBS or s.forms[s.first[word]] == "according")
        and _is_source(s, word)
    ]


def _is_source(s: Reading, word: int) -> bool:
    relation = s.relations[word]
    if relation == "prep":
        # Within a clause it may give a manner: "sorted them according to size and left".
        apart = s.first[word] == s.words[0] or s.is_set_off(word) or s.last[word] == s.words[-1]
        return apart and s.forms[s.first[word]] == "according"
    if s.lemmas[word] not in SPEECH_VERBS or relation in ("root", "conj"):
        return False
    # Whatever the parser hangs it on, a verb of speech with nothing said is such a tag.
    bare = s.child(word, "ccomp", "xcomp") is None and s.is_sentence(word)
    bare &= s.child(word, "auxpass", "dobj") is None or s.lemmas[word] == "tell"
    return bare and s.is_set_off(word) and s.tags[s.first[word]][0] != "W"


def is_claimed(s: Reading, word: int) -> bool:
    """Whether `word` heads what is said or alleged: "that he left", "is accused of leaving"."""
    if s.relations[word] not in ("xcomp", "pcomp") or not s.is_clause(word):
        return s.relations[word] == "ccomp"
    verb = s.lemmas[s.governor(word)]
    return verb in SPEECH_VERBS or verb in ACCUSING


def speaks(s: Reading, verb: int) -> bool:
    """Whether a verb may have a clause beside it as what it reports."""
    return s.lemmas[verb] in SPEECH_VERBS and s.child(verb, "auxpass", "dobj") is None


def is_plain(s: Reading, clause: int) -> bool:
    """Whether a clause says that something is so, with no negation, modal, hedge or quantifier."""
    return is_unhedged(s, clause) and not is_negated(s, clause)


def is_unhedged(s: Reading, clause: int) -> bool:
    """Whether a clause says that something is so or is not, with no modal, hedge or quantifier."""
    subject = s.subject(clause)
    if subject is None or is_quantified(s, subject):
        return False
    around = {s.forms[word] for word in s.dependents[clause] if s.relations[word] != "amod"}
    return s.tags[s.first_verb(clause)] != "MD" and not (around & HEDGES or "only" in around)


def is_negated(s: Reading, clause: int) -> bool:
    """Whether a clause has "not" or "never", or a phrase such as "no one"."""
    negations = [word for word in s.spelt(NEGATIONS) if s.tags[word] != "NNP"]
    return any(s.governor(word) == clause for word in negations)


def is_conditional(s: Reading) -> bool:
    """Whether anything in the sentence is a condition, such as "if", "as long as" or "had he"."""
    inverted = any(
        s.first_verb(clause) == s.first[clause] and s.subject(clause) is not None
        for clause in s.having("advcl")
    )
    limits = [word for word in conditions(s) if not _is_lookalike(s, word)]
    return bool(limits) or inverted or " long as " in s.parse.text


def _is_lookalike(s: Reading, word: int) -> bool:
    """In "stayed until 1990" and ", providing shelter" nothing is in doubt."""
    opener = s.forms[s.first[word]]
    # "Asked if it would" reports a question.
    if s.relations[word] in ("ccomp", "pcomp", "xcomp", "amod"):
        return True
    if opener in ("until", "till"):
        return s.is_time(word) or s.tags[s.first_verb(s.governor(word))] == "VBD"
    if opener in ("except", "excluding"):
        return s.relations[word] == "prep" and s.tags[s.heads[word]][0] != "V"
    return s.lemmas[word] == "provide" and s.child(word, "dobj", "prep") is not None


def has_unreal_part(s: Reading, top: int, word: int) -> bool:
    """Whether the words just before the phrase of `word` are only claimed, wanted or denied."""
    before = s.previous(s.first[word])
    while before != top and before >= 0:
        head, relation = s.heads[before], s.relations[before]
        if is_claimed(s, before) or (s.is_clause(before) and is_negated(s, before)):
            return True
        if relation == "xcomp" and s.is_clause(before):
            done = s.tags[s.first_verb(head)] == "VBD" and s.tags[head][0] == "V"
            if not done or s.lemmas[head] in INTENSIONAL:
                return True
        before = head
    return False
