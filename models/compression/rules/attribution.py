"""Guards on cutting a statement loose from who made it, or from the clause before it."""

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import lexicon
from treepress.models.compression.rules.reading import SUBJECTS, Reading

_HARMLESS = (*SUBJECTS, "aux", "tmod", "prep", "advmod", "dobj", "iobj", "ccomp", "cc", "dep")


def contested_attribution(s: Reading, c: Constraints) -> None:
    """ "Police said" can go from a plain fact. "The rebels claimed" and "he denied" cannot."""
    for word in s.standalone:
        head = s.heads[word]
        if s.relations[word] == "ccomp" and not _is_plain_report(s, head, s.phrase(word)):
            c.needs(word, head)
    for word in s.having("parataxis"):
        head = s.heads[word]
        if word in s.standalone and s.lemmas[word] not in lexicon.NEUTRAL_REPORTS:
            # What follows a colon completes what came before it.
            free = s.outline.mark_before(s.first[word]) == ";"
        else:
            free = _is_plain_report(s, word, _without(s, s.phrase(head), word))
        if not free:
            c.tie(head, word)
    for word in s.having("prep", "advcl"):
        opener = s.first[word]
        if s.lower[opener] == "according":
            source = next((w for w in s.phrase(word) if s.relations[w] == "pobj"), word)
            statement = _without(s, s.words, word)
            if not (_is_neutral_source(s, source) and _is_plain_fact(s, statement)):
                c.needs(s.heads[word], word)
                c.needs(s.governor(word), word)


def later_clauses_stand_alone(s: Reading, c: Constraints) -> None:
    """ "..., and she left" needs the clause that says who, or that may be reporting it."""
    for word in s.standalone:
        head = s.heads[word]
        if s.relations[word] == "ccomp":
            continue
        reported = any(s.relations[other] in ("ccomp", "advcl") for other in s.phrase(head))
        if reported or head != s.root or _refers_back(s, s.phrase(word)):
            c.needs(word, head)


def _without(s: Reading, words: list[int], phrase: int) -> list[int]:
    return [word for word in words if not s.first[phrase] <= word <= s.last[phrase]]


def _is_plain_report(s: Reading, verb: int, statement: list[int]) -> bool:
    source = s.child(verb, "nsubj")
    if source is None or s.lemmas[verb] not in lexicon.NEUTRAL_REPORTS:
        return False
    for word in s.dependents[verb]:
        modal = s.tags[word] == "MD" or s.lower[word] in lexicon.HEDGES
        if modal or s.relations[word] not in _HARMLESS:
            return False
    return _is_neutral_source(s, source) and _is_plain_fact(s, statement)


def _is_neutral_source(s: Reading, source: int) -> bool:
    doubtful = lexicon.NEGATIONS | lexicon.QUANTIFIERS | lexicon.CONTESTED
    if any(
        s.lemmas[word] in doubtful or s.lower[word].startswith("un")
        for word in s.dependents[source]
    ):
        return False
    return s.lemmas[source] in lexicon.NEUTRAL_SOURCES


def _is_plain_fact(s: Reading, statement: list[int]) -> bool:
    first, last = statement[0], statement[-1]
    if any(p.quotation and p.opening < last and p.closing > first for p in s.outline.pairs):
        return False
    if any(s.lemmas[w] in lexicon.CONTESTED or s.lower[w] in lexicon.NEGATIONS for w in statement):
        return False
    return not _refers_back(s, statement)


def _refers_back(s: Reading, clause: list[int]) -> bool:
    """Whether a clause has a pronoun that its own subject cannot account for."""
    subjects = [word for word in clause if s.relations[word].startswith("nsubj")]
    return any(
        s.lower[word] in lexicon.PRONOUNS
        and (not subjects or word <= subjects[0] or s.tags[word] != "PRP$")
        for word in clause
        if s.tokens[word] != "US"
    ) or any(s.lower[s.first[word]] in ("this", "that", "these", "those") for word in subjects[:1])
