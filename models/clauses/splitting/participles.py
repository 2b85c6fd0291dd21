"""Participles before or after the main clause, which become sentences."""

from collections.abc import Iterator

from treepress.models.clauses.splitting.adverbials import THIS_LINK, after_that
from treepress.models.clauses.splitting.comments import THIS
from treepress.models.clauses.splitting.finite import as_finite, in_simple_tense, is_participle
from treepress.models.clauses.splitting.split import (
    Split,
    Statement,
)
from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.verbs import (
    ATTRIBUTES,
    RESULTS,
)
from treepress.models.english.noun_phrases import (
    is_plural,
    mention,
    sorts_of,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Draft, Part, Run
from treepress.models.english.tense import be, finite_clause, is_past


def split_opening_participle(statement: Statement) -> Iterator[Split]:
    """Born in Leeds, Harker trained as a surveyor."""
    s, top = statement.s, statement.top
    subject, named, plural = _subject(statement)
    phrase = next((word for word in s.dependents[top] if word in statement.words), top)
    if not named or phrase >= subject or s.closer(phrase) != ",":
        return
    after = s.forms[phrase] == "after" and s.first[phrase] == phrase and is_past(s, top)
    verb = s.child(phrase, "pcomp") if after else phrase
    if verb is None or s.relations[verb] not in ("vmod", "pcomp") or not is_participle(s, verb):
        return
    if predicate := as_finite(s, verb, top, plural):
        link = after_that(phrase) if after else []
        main = Draft(top, [*link, Run(statement.after(phrase))])
        yield statement.split("opening", verb, Draft(verb, [*named, *predicate]), main)


def split_opening_description(statement: Statement) -> Iterator[Split]:
    """A native of Leeds, Harker trained as a surveyor."""
    s, top = statement.s, statement.top
    subject, opener = s.subject(top), statement.words[0]
    noun = s.heads[opener]
    if subject is None or s.forms[opener] not in ("a", "an") or s.heads[noun] != top:
        return
    # With no comma after it, a name in apposition is the subject itself.
    if noun == subject and (name := s.child(noun, "appos")) is not None and not s.closer(name):
        subject = name
    words, named = statement.before(s.first[subject]), mention(s, subject)
    parted = noun < subject < top and s.mark_before(s.first[subject]) == ","
    if named and parted and sorts_of(s, noun) & sorts_of(s, subject):
        own = Draft(noun, [*named, be(is_past(s, top), False), Run(words)])
        main = [Run(s.phrase(subject), "nsubj"), Run(statement.after(subject))]
        yield statement.split("opening", noun, own, Draft(top, main))


def split_closing_participle(statement: Statement) -> Iterator[Split]:
    """The storm hit the coast, flooding forty homes."""
    s, top = statement.s, statement.top
    subject, named, plural = _subject(statement)
    for verb in s.having("vmod"):
        closes = s.last[verb] == statement.words[-1] and s.mark_before(s.first[verb]) == ","
        if subject < 0 or verb < top or not closes or not is_participle(s, verb):
            continue
        if statement.closing() is None or finite_clause(s, s.heads[verb]) != top:
            continue
        if s.forms[verb : verb + 2] == ["followed", "by"] or _is_result(s, verb, top, subject):
            if predicate := as_finite(s, verb, top, plural=False):
                yield statement.pointing_back("result", verb, Draft(verb, [THIS, *predicate]))
        elif named and s.heads[verb] == top and (predicate := as_finite(s, verb, top, plural)):
            own = Draft(verb, [*named, *predicate])
            yield statement.split("closing", verb, statement.upto(s.first[verb]), own)


def split_gerund(statement: Statement) -> Iterator[Split]:
    """Lee played for Leeds before joining York."""
    s, link = statement.s, statement.closing()
    if link is None or s.forms[link] not in ("before", "after") or not is_past(s, statement.top):
        return
    verb, (_, named, plural) = s.child(link, "pcomp"), _subject(statement)
    if verb is None or not named or not is_participle(s, verb) or s.last[verb] != s.last[link]:
        return
    # "This was after that woman fell" reads worse than the gerund itself.
    if isinstance(named[0], Added):
        named, predicate = [], list[Part]([Run(s.phrase(verb))])
    else:
        predicate = in_simple_tense(s, verb, True, plural) or []
    was, mark = be(True, False, "mark"), Run(s.between(s.first[link], link), "mark")
    if predicate:
        own = Draft(verb, [THIS_LINK, was, mark, *named, *predicate])
        yield statement.pointing_back("gerund", link, own)


def split_absolute(statement: Statement) -> Iterator[Split]:
    """The talks ended in May, with both sides claiming victory."""
    s, link = statement.s, statement.closing()
    if link is None or s.mark_before(s.first[link]) != "," or s.forms[s.first[link]] != "with":
        return
    verb = s.child(link, "pcomp") if s.relations[link] == "prep" else link
    if verb is None or (doer := s.subject(verb)) is None or s.last[verb] != s.last[link]:
        return
    if s.tags[s.first_verb(verb)] not in ("VBG", "VBN") or doer > verb:
        return
    start = s.following(s.last[doer])
    if predicate := as_finite(s, verb, statement.top, is_plural(s, doer), start):
        own = Draft(verb, [Run(s.phrase(doer)), *predicate])
        yield statement.split("absolute", link, statement.upto(s.first[link]), own)


def _subject(statement: Statement) -> tuple[int, list[Part] | None, bool]:
    """The subject that a participle shares, or -1; its words; and whether it is plural."""
    s, top = statement.s, statement.top
    subject = s.child(top, "nsubj", "nsubjpass")
    if subject is None or subject > top or (s.forms[subject] == "i" and not is_past(s, top)):
        return -1, None, False
    number = verb_number(s, top)
    return subject, mention(s, subject), is_plural(s, subject) if number is None else number


def _is_result(s: Reading, verb: int, main: int, subject: int) -> bool:
    """Whether it is the whole event, and not its subject, that does what the participle says."""
    if s.tags[verb] != "VBG" or s.first_verb(verb) != verb:
        return False
    thing, sorts = s.child(verb, "dobj"), sorts_of(s, subject)
    # "Making his debut" is something that he does.
    owned = thing is not None and s.tags[s.first[thing]] == "PRP$"
    if owned and s.child(verb, "xcomp") is None and s.heads[verb] == main:
        return False
    # People suggest things and make catches. An event makes something so.
    deed = s.lemmas[verb] == "make" and s.child(verb, "xcomp", "ccomp") is None
    if (deed or s.lemmas[verb] in SPEECH_VERBS) and "person" in sorts:
        return False
    if s.lemmas[verb] in RESULTS and s.child(verb, "prt") is None:
        return True
    happens = s.tags[main][0] == "V" and s.child(main, "auxpass") is None
    acts = thing is not None and s.lemmas[verb] not in ATTRIBUTES | SPEECH_VERBS
    return sorts == {"thing"} and s.tags[subject] == "NN" and happens and acts
