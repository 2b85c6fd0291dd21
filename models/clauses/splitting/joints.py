"""Clauses and predicates that are joined as equals."""

from collections.abc import Iterator

from treepress.models.clauses.splitting.sharing import shared_helpers, shared_subject
from treepress.models.clauses.splitting.split import Split, Statement, with_conjunction
from treepress.models.english.lexicon.links import (
    ADDING,
)
from treepress.models.english.lexicon.nouns import OFFICES
from treepress.models.english.lexicon.tags import HELPERS
from treepress.models.english.noun_phrases import (
    mention,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Draft, Part, Run

_LONG_DASHES = ("—", "--")


def split_at_stop(statement: Statement) -> Iterator[Split]:
    """The north gate is shut; visitors use the south gate."""
    s = statement.s
    for second in sorted(s.having("parataxis", "conj", "appos")):
        start = with_conjunction(s, second)
        mark = s.mark_before(start)
        # One dash may part two clauses. A second closes an aside.
        dashed = mark in _LONG_DASHES and s.tokens.count(mark) == 1 and not statement.frame
        if start > statement.top and (dashed or mark in (";", ":")) and _stands_alone(s, second):
            yield from _parted(statement, "stop", second, [])


def split_bracketed(statement: Statement) -> Iterator[Split]:
    """The mill closed in May (it had run for a century)."""
    s = statement.s
    for clause in s.children(statement.top, ("parataxis",)):
        closes = s.is_bracketed(clause) and s.last[clause] == statement.words[-1]
        if closes and _stands_alone(s, clause):
            own = Draft(clause, [Run(s.phrase(clause))])
            yield statement.split("stop", clause, statement.upto(s.first[clause]), own)


def split_conjuncts(statement: Statement) -> Iterator[Split]:
    """The mayor opened the bridge and thanked the builders."""
    s, top, subject = statement.s, statement.top, statement.s.subject(statement.top)
    joined = [word for word in s.dependents[top] if word > top and _is_joined(s, word)]
    for place, second in enumerate(joined):
        start = with_conjunction(s, second)
        linked = s.forms[start] in ("so", "then")
        linked |= any(word >= start for word in s.children(top, ("cc",)))
        if _stands_alone(s, second):
            yield from _parted(statement, "clauses" if linked else "splice", second, [])
        elif linked and s.subject(second) is None and subject is not None and subject < top:
            helpers, named = shared_helpers(s, top, second), shared_subject(s, subject)
            if named and helpers is not None and not any(map(s.is_sentence, joined[:place])):
                yield from _parted(statement, "verbs", second, [*named, *map(_copied, helpers)])
        # "Writes and sings songs, and lives in Rome" may part at its second joint. A list may not.
        if s.relations[start] != "cc":
            break


def split_predicates(statement: Statement) -> Iterator[Split]:
    """Ely is a small city and the seat of a bishop."""
    s, top = statement.s, statement.top
    conjuncts, subject = s.children(top, ("conj",)), s.child(top, "nsubj")
    if len(conjuncts) != 1 or subject is None or s.child(top, "cop") is None:
        return
    second = conjuncts[0]
    # A bare word is part of one description: "is a singer and actor".
    titled = s.forms[second] in OFFICES and s.following(top) < with_conjunction(s, second)
    own = titled or s.forms[second] == "one" or s.child(second, "det", "poss") is not None
    # "Her parents were Ann and Tom" holds of the two together.
    if own and verb_number(s, top) is False and not s.is_clause(second):
        helpers = map(_copied, s.children(top, HELPERS))
        if named := mention(s, subject):
            yield from _parted(statement, "predicates", second, [*named, *helpers])


def _copied(word: int) -> Run:
    return Run([word])


def _is_joined(s: Reading, word: int) -> bool:
    if s.relations[word] == "parataxis" and s.mark_before(s.first[word]) == ",":
        return s.is_sentence(word) and not s.is_quoted(word) and s.last[word] == s.words[-1]
    if s.relations[word] == "advcl":
        # Without its comma, or with a modal, "so" gives a purpose.
        result = s.mark_before(s.first[word]) == "," and s.tags[s.first_verb(word)] != "MD"
        return s.forms[s.first[word]] == "so" and result and s.forms[s.first[word] + 1] != "that"
    return s.relations[word] == "conj" and s.is_clause(word)


def _stands_alone(s: Reading, clause: int) -> bool:
    marked = any(s.forms[word] != "so" for word in s.children(clause, ("mark",)))
    opening = s.phrase(s.dependents[clause][0]) if s.dependents[clause] else []
    asks = any(s.tags[word][0] == "W" and s.governor(word) == clause for word in opening)
    # In "and, echoing Lee, has said" the participle is no subject.
    parted = any(s.closer(word) == "," for word in s.children(clause, ("csubj",)))
    return s.is_sentence(clause) and not (marked or asks or parted)


def _parted(statement: Statement, kind: str, second: int, shared: list[Part]) -> Iterator[Split]:
    """`shared` is the subject and auxiliaries that the second conjunct lacks."""
    s, start = statement.s, with_conjunction(statement.s, second)
    link, rest = None, statement.since(start)
    if second not in rest:
        return
    if s.relations[start] == "cc":
        link, rest = None if s.forms[start] in ADDING else Run([start], "cc"), rest[1:]
    # "And in 1990 moved": a phrase that opens the conjunct goes before its subject.
    verb = s.first_verb(second)
    opening = [word for word in rest if word < verb] if shared and s.is_clause(second) else []
    if all(s.tags[word][0] == "R" for word in opening) and not s.mark_before(verb):
        opening = [word for word in opening[:1] if s.forms[word] in ("so", "then", "thus")]
    if opening and s.mark_before(s.following(opening[-1])) == "," and len(opening) > 1:
        shared = [COMMA, *shared]
    own = Draft(second, [Run(opening), *shared, Run(rest[len(opening) :])])
    yield statement.split(kind, second, statement.upto(start), own, link)
