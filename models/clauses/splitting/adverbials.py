"""Clauses of contrast, cause and time. The link between the two sentences is kept."""

from treepress.models.clauses.splitting.pronouns import has_pronoun, looks_ahead
from treepress.models.clauses.splitting.split import Bond, Split, Statement
from treepress.models.english.lexicon.links import CONCEDING, OPPOSING, SEQUENCING, SIMULTANEOUS
from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.times import DURATIONS
from treepress.models.english.lexicon.verbs import INTENSIONAL, STATIVE
from treepress.models.english.noun_phrases import is_plural, is_quantified, mention
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Added, Draft, Part, Run
from treepress.models.english.scope import is_conditional, is_negated, is_plain
from treepress.models.english.tense import be, is_past

_BUT, _SO = Added("but", "CC", "cc"), Added("so", "RB", "advmod")
THIS_LINK = Added("this", "DT", "mark")
_BECAUSE = Added("because", "IN", "mark")
_MEANWHILE = Added("meanwhile", "RB", "advmod")
# "He left. This was after dark" is no gain: a clause of time needs this many words to leave.
_SHORTEST_TIME_CLAUSE = 5


def split_opening_clause(statement: Statement) -> Split | None:
    """Although the harvest was poor, prices fell."""
    s, top = statement.s, statement.top
    clause = next((word for word in s.children(top, ("advcl",)) if word < top), None)
    if clause is None or s.first[clause] != statement.words[0]:
        return None
    link, subject = _link(statement, clause), s.subject(top)
    if link is None or subject is None or s.closer(clause) != ",":
        return None
    own, rest = s.between(link + 1, s.last[clause]), statement.since(s.last[clause] + 1)
    form, main = s.forms[link], Draft(top, [Run(rest)])
    if form in SEQUENCING and (form != "after" or looks_ahead(s, own, subject)):
        # The main clause comes first, so it must not lean on the other.
        if has_pronoun(s, rest) or not is_event(s, top) or not is_past(s, clause):
            return None
        return statement.split(main, this_was(s, top, clause), bond=Bond.POINTS_BACK)
    first = _named_first(s, clause, own, subject)
    if first is None or s.forms[rest[0]] in OPPOSING:
        return None
    if form in CONCEDING or (form in SIMULTANEOUS and _is_state(s, clause)):
        return statement.split(first, main, _BUT)
    reason = form in ("since", "as") and _gives_a_reason(s, clause, link)
    if reason or (form == "because" and s.first[clause] == link):
        return statement.split(first, main, _SO)
    if form == "after" and s.first[clause] == link and is_event(s, top) and is_past(s, clause):
        return statement.split(first, Draft(top, [*after_that(link), Run(rest)]))
    return None


def split_closing_clause(statement: Statement) -> Split | None:
    """The school closed because the boiler failed."""
    s, top = statement.s, statement.top
    clause = statement.closing()
    if clause is None or s.relations[clause] != "advcl":
        return None
    if (link := _link(statement, clause)) is None:
        return None
    main = statement.upto(s.first[clause])
    form, own = s.forms[link], Draft(clause, [Run(statement.since(link + 1))])
    if form in CONCEDING:
        # After "said A, although B", B may be the writer's own.
        unsound = s.forms[statement.words[0]] in OPPOSING or statement.is_reported
        return None if unsound else statement.split(main, own, _BUT)
    if form in SIMULTANEOUS and s.is_set_off(clause) and s.first[clause] == link:
        meanwhile = Draft(clause, [_MEANWHILE, COMMA, *own.parts])
        scoped = is_negated(s, top) or s.tags[s.first_verb(top)] == "MD"
        return None if scoped else statement.split(main, meanwhile)
    # In "on the day when he left" the clause says which day.
    names_a_time = s.forms[s.previous(link)] in DURATIONS | {"time"} and not s.is_set_off(clause)
    long = len(s.phrase(clause)) >= _SHORTEST_TIME_CLAUSE and not names_a_time
    timed = form in SEQUENCING and long and is_event(s, top) and is_past(s, clause)
    timed |= form == "when" and s.is_set_off(clause) and is_plain(s, top) and is_past(s, top)
    reason = form in ("since", "as") and s.mark_before(link) == ","
    if reason and _gives_a_reason(s, clause, link) and is_plain(s, top):
        parts = [THIS_LINK, be(is_past(s, top), False, "mark"), _BECAUSE, *own.parts]
        return statement.split(main, Draft(clause, parts), bond=Bond.POINTS_BACK)
    caused = form == "because" and s.child(top, "xcomp") is None and is_plain(s, top)
    # A "but" inside the clause more likely resumes the main one.
    resumes = any(s.forms[word] in OPPOSING for word in s.children(clause, ("cc",)))
    timed &= not dates_another_time(s, link)
    if (timed or caused) and not resumes:
        return statement.split(main, this_was(s, top, clause), bond=Bond.POINTS_BACK)
    return None


def dates_another_time(s: Reading, link: int) -> bool:
    """In "their first talks since May, when ..." the clause dates May, and not the talks."""
    return any(s.words[0] < word < link for word in s.spelt({"since", "except"}))


def _gives_a_reason(s: Reading, clause: int, link: int) -> bool:
    """Set off, "since" or "as" before a state means "because", and not a time or a manner."""
    state = s.child(clause, "cop") or s.lemmas[clause] in STATIVE or is_negated(s, clause)
    perfect = s.lemmas[s.first_verb(s.heads[clause])] == "have"
    upright = s.first[clause] == link and (s.subject(clause) or 0) < s.first_verb(clause)
    told = s.lemmas[clause] in SPEECH_VERBS or s.tags[s.last[clause]][0] == "V"
    return bool(state) and upright and not perfect and not told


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
    s, top = statement.s, statement.top
    link = s.child(clause, "mark")
    if link is None and s.forms[s.first[clause]] == "when":
        link = s.first[clause]
    subject = s.subject(top)
    if link is None or subject is None or not (s.is_sentence(clause) and s.is_finite(top)):
        return None
    marked = any(word in statement.words for word in s.children(top, ("mark",)))
    # Beside a complement, the clause may be part of what is said.
    said = s.child(top, "ccomp")
    if marked or (said is not None and not clause < top < said):
        return None
    if is_quantified(s, subject) and s.forms[link] not in CONCEDING | SIMULTANEOUS:
        return None
    # "Not because", "only when" and "because A or because B" assert less than their parts.
    if any(s.forms[word] in ("not", "only", "just") for word in s.between(s.first[clause], link)):
        return None
    dropped = s.forms[link] in CONCEDING | SIMULTANEOUS
    if dropped and any(s.forms[word] != "even" for word in s.between(s.first[clause], link - 1)):
        return None
    if any(s.child(word, "mark") is not None for word in s.children(clause, ("conj",))):
        return None
    whole = s.is_whole(s.first[clause], s.last[clause]) and s.is_whole(link + 1, s.last[clause])
    return link if whole and not s.is_bracketed(clause) and not is_conditional(s) else None


def this_was(s: Reading, top: int, clause: int) -> Draft:
    """The added words count as part of the conjunction, which keeps the clause in one piece."""
    return Draft(clause, [THIS_LINK, be(is_past(s, top), False, "mark"), Run(s.phrase(clause))])


def _is_state(s: Reading, clause: int) -> bool:
    """After "while", a clause in the present concedes, and one in the past may give a time."""
    return not is_past(s, clause) and s.tags[clause] != "VBG"


def is_event(s: Reading, clause: int) -> bool:
    """Whether a clause tells of one thing that happened, and is complete without its time."""
    lemma = s.lemmas[clause]
    if s.tags[clause] not in ("VBD", "VBN") or lemma in INTENSIONAL or lemma in STATIVE:
        return False
    said = s.child(clause, "dobj", "prep", "tmod", "xcomp") is not None
    said &= not any(s.is_clause(word) for word in s.children(clause, ("xcomp",)))
    return said and is_past(s, clause) and is_plain(s, clause)
