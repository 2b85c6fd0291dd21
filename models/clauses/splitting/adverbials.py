"""Clauses of contrast, cause and time. The link between the two sentences is kept."""

from collections.abc import Iterator

from treepress.models.clauses.pronouns import has_pronoun, looks_ahead
from treepress.models.clauses.splitting.split import Split, Statement
from treepress.models.english.lexicon.links import (
    CIRCUMSTANCES,
    CONCEDING,
    SEQUENCING,
    SIMULTANEOUS,
)
from treepress.models.english.lexicon.verbs import STATIVE
from treepress.models.english.noun_phrases import is_plural, mention
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Added, Draft, Part, Run
from treepress.models.english.scope import is_negated
from treepress.models.english.tense import be, is_past

_BUT, _SO = Added("but", "CC", "cc"), Added("so", "RB", "advmod")
THIS_LINK = Added("this", "DT", "mark")
_BECAUSE = Added("because", "IN", "mark")
_MEANWHILE = Added("meanwhile", "RB", "advmod")
# "He left. This was after dark" is no gain: a clause or phrase needs so many words to leave.
_SHORTEST_TIME_CLAUSE, _SHORTEST_CIRCUMSTANCE = 5, 6


def split_opening_clause(statement: Statement) -> Iterator[Split]:
    """Although the harvest was poor, prices fell."""
    s, top = statement.s, statement.top
    clause = next((word for word in s.children(top, ("advcl",)) if word < top), None)
    if clause is None or s.first[clause] != statement.words[0]:
        return
    link, subject = _link(statement, clause), s.subject(top)
    if link is None or subject is None or s.closer(clause) != ",":
        return
    own, rest = s.between(link + 1, s.last[clause]), statement.after(clause)
    form, main = s.forms[link], Draft(top, [Run(rest)])
    past = is_past(s, top) and is_past(s, clause)
    if form in SEQUENCING and (form != "after" or looks_ahead(s, own, subject)):
        # The main clause comes first, so it must not lean on the other.
        if past and not has_pronoun(s, rest):
            yield statement.pointing_back("time", clause, this_was(s, top, clause))
    elif (first := _named_first(s, clause, own, subject)) is None:
        return
    elif form in CONCEDING or (form in SIMULTANEOUS and _is_state(s, clause)):
        yield statement.split("contrast", clause, first, main, _BUT)
    elif s.first[clause] == link and (form == "because" or _gives_a_reason(s, clause, link)):
        yield statement.split("cause", clause, first, main, _SO)
    elif s.first[clause] == link and form == "after" and past:
        yield statement.split("time", clause, first, Draft(top, [*after_that(link), Run(rest)]))


def split_closing_clause(statement: Statement) -> Iterator[Split]:
    """The school closed because the boiler failed."""
    s, top, clause = statement.s, statement.top, statement.closing()
    if clause is None or s.relations[clause] != "advcl":
        return
    if (link := _link(statement, clause)) is None:
        return
    main, set_off = statement.upto(s.first[clause]), s.is_set_off(clause)
    form, own = s.forms[link], Draft(clause, [Run(statement.since(link + 1))])
    long = set_off or len(s.phrase(clause)) >= _SHORTEST_TIME_CLAUSE
    if form in CONCEDING:
        yield statement.split("contrast", clause, main, own, _BUT)
    elif form in SIMULTANEOUS and set_off:
        meanwhile = Draft(clause, [_MEANWHILE, COMMA, *own.parts])
        yield statement.split("meanwhile", clause, main, meanwhile)
    elif set_off and _gives_a_reason(s, clause, link):
        parts = [THIS_LINK, be(is_past(s, top), False, "mark"), _BECAUSE, *own.parts]
        yield statement.pointing_back("cause", clause, Draft(clause, parts))
    elif form == "because" or s.forms[link : link + 2] == ["so", "that"]:
        yield statement.pointing_back("cause", clause, this_was(s, top, clause))
    elif form in SEQUENCING and long and is_past(s, top) and is_past(s, clause):
        yield statement.pointing_back("time", clause, this_was(s, top, clause))


def split_circumstance(statement: Statement) -> Iterator[Split]:
    """The match was put off because of a storm in the north."""
    s, top, part = statement.s, statement.top, statement.closing()
    if part is None or s.tags[top][0] != "V" or not is_past(s, top) or s.is_bracketed(part):
        return
    opening = " ".join(s.forms[s.first[part] : s.first[part] + 4]) + " "
    long = len(s.phrase(part)) >= _SHORTEST_CIRCUMSTANCE
    long &= s.child(part, "pcomp") is None and s.subject(part) is None
    if long and opening.startswith(CIRCUMSTANCES) and s.first[part] > top + 1:
        yield statement.pointing_back("circumstance", part, this_was(s, top, part))


def _gives_a_reason(s: Reading, clause: int, link: int) -> bool:
    """Set off, "since" or "as" before a state means "because", and not a time or a manner."""
    state = s.child(clause, "cop") or s.lemmas[clause] in STATIVE or is_negated(s, clause)
    return bool(state) and s.forms[link] in ("since", "as") and s.first[clause] == link


def after_that(after: int) -> list[Part]:
    return [Run([after], "prep"), Added("that", "DT", "pobj", after), COMMA]


def _named_first(s: Reading, clause: int, words: list[int], subject: int) -> Draft | None:
    """An opening clause as a sentence. In "Though he was ill, Lee came" it is Lee who was ill."""
    if not looks_ahead(s, words, subject):
        return Draft(clause, [Run(words)])
    same = s.subject(clause) == words[0] and s.forms[words[0]] in ("he", "she")
    named = mention(s, subject) if same and s.entities[subject] == "PERSON" else None
    if named is None or is_plural(s, subject):
        return None
    return Draft(clause, [*named, Run(words[1:])])


def _link(statement: Statement, clause: int) -> int | None:
    """The conjunction of an adverbial clause, if both clauses could stand without it."""
    s = statement.s
    link = s.child(clause, "mark")
    if link is None and s.forms[s.first[clause]] == "when":
        link = s.first[clause]
    if link is None or not (s.is_sentence(clause) and s.is_sentence(statement.top)):
        return None
    # A conjunction that is replaced takes "even" with it, but no other word.
    replaced = s.forms[link] in CONCEDING | SIMULTANEOUS
    before = {s.forms[word] for word in s.between(s.first[clause], link - 1)}
    return None if s.is_bracketed(clause) or (replaced and before - {"even"}) else link


def this_was(s: Reading, top: int, clause: int) -> Draft:
    """The added words count as part of the conjunction, which keeps the clause in one piece."""
    return Draft(clause, [THIS_LINK, be(is_past(s, top), False, "mark"), Run(s.phrase(clause))])


def _is_state(s: Reading, clause: int) -> bool:
    """After "while", a clause in the present concedes, and one in the past may give a time."""
    return not is_past(s, clause) and s.tags[clause] != "VBG"
