"""Participles before or after the main clause, which become finite verbs."""

from treepress.models.clauses.splitting.adverbials import THIS_LINK, after_that, is_event
from treepress.models.clauses.splitting.pronouns import acts_on_itself
from treepress.models.clauses.splitting.split import (
    Bond,
    Split,
    Statement,
    has_loose_tail,
    is_unframed,
)
from treepress.models.english.inflection import finite_form
from treepress.models.english.lexicon.links import PRESENT_ADVERBS
from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.reference import PERSONAL
from treepress.models.english.lexicon.tags import HELPERS, NOUNS
from treepress.models.english.lexicon.verbs import (
    ATTAINING,
    ATTRIBUTES,
    CONTAINING,
    PREPOSITIONAL,
    RESULTS,
    STATES,
    STATIVE,
)
from treepress.models.english.noun_phrases import (
    is_identified,
    is_plural,
    is_quantified,
    mention,
    sorts_of,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Draft, Part, Run
from treepress.models.english.scope import has_unreal_part, is_plain, is_unhedged
from treepress.models.english.tense import be, be_for, finite_clause, is_past, is_undated

ADVERBS = ("RB", "RBR", "RBS", "JJS")
"""The tags of what may stand before a participle. The "best" of "best known" gets either of two."""
THIS, THESE = Added("this", "DT", "nsubj"), Added("these", "DT", "nsubj")


def split_opening_participle(statement: Statement) -> Split | None:
    """Born in Leeds, Harker trained as a surveyor."""
    s, top = statement.s, statement.top
    subject = _subject(statement)
    phrase = next((word for word in s.dependents[top] if word in statement.words), top)
    if subject is None or phrase >= subject or s.closer(phrase) != ",":
        return None
    verb = s.child(phrase, "pcomp") if s.forms[phrase] == "after" else phrase
    if (
        verb is None
        or s.relations[verb] not in ("vmod", "pcomp")
        or s.first[phrase] < min(phrase, s.first[verb])
    ):
        return None
    named, words = mention(s, subject), s.phrase(verb)
    if named is None or not is_identified(s, subject) or not _is_participle(s, verb):
        return None
    # In "Founded in 1881, its campus is ..." it is the owner that was founded.
    if s.tags[s.first[subject]] == "PRP$":
        return None
    if (said := s.child(top, "ccomp")) is not None and said < top:
        return None
    # "Used daily, the cream heals" states a condition, and "Known as the Rock, ..." a fact.
    past = is_past(s, top)
    lasting = s.forms[verb] in STATES or s.lemmas[verb] in STATIVE
    dated = s.forms[verb] == "born" or any(s.is_time(word) or s.is_name(word) for word in words[1:])
    # "Taking tax into account, it costs more" has no subject, and "Doing so" no meaning alone.
    dated &= s.tags[s.first_verb(verb)] == "VBN"
    if s.lemmas[verb] == "do" or "account" in (s.forms[word] for word in words):
        return None
    # In "After testing him, the club signed Lee" the pronoun would come before its name.
    if any(s.forms[word] in ("him", "her", "them") for word in s.children(verb, ("dobj",))):
        return None
    if not (past or lasting or dated) or (verb != phrase and not past):
        return None
    predicate = _predicate(s, verb, top, _is_plural(s, top, subject))
    if predicate is None:
        return None
    link = [] if verb == phrase else after_that(phrase)
    main = Draft(top, [*link, Run(statement.since(s.last[phrase] + 1))])
    return statement.split(Draft(verb, [*named, *predicate]), main)


def split_opening_description(statement: Statement) -> Split | None:
    """A native of Leeds, Harker trained as a surveyor."""
    s, top = statement.s, statement.top
    subject, opener = _subject(statement), statement.words[0]
    noun = s.heads[opener]
    if subject is None or s.forms[opener] not in ("a", "an") or s.heads[noun] != top:
        return None
    # With no comma after it, a name in apposition is the subject itself.
    if noun == subject and (name := s.child(noun, "appos")) is not None and not s.closer(name):
        subject = name
    words, named = statement.before(s.first[subject]), mention(s, subject)
    if named is None or noun == subject or s.mark_before(s.first[subject]) != ",":
        return None
    if not sorts_of(s, noun) & sorts_of(s, subject) or not is_identified(s, subject):
        return None
    if s.is_time(noun) or words[-1] > s.last[noun] or not s.is_whole(opener, words[-1]):
        return None
    own = Draft(noun, [*named, be(is_past(s, top), False), Run(words)])
    main = [Run(s.phrase(subject), "nsubj"), Run(statement.since(s.last[subject] + 1))]
    return statement.split(own, Draft(top, main))


def split_closing_participle(statement: Statement) -> Split | None:
    """The storm hit the coast, flooding forty homes."""
    s, top = statement.s, statement.top
    # The comma puts it beyond the reach of a "not": "did not sail, fearing a storm".
    subject = _subject(statement, negated=is_past(s, top))
    verb = _closing_participle(statement)
    if subject is None or verb is None or statement.is_reported:
        return None
    if not _is_participle(s, verb) or has_loose_tail(s, verb):
        return None
    # It could belong to the clause just before it, which the sentence does not assert.
    if has_unreal_part(s, top, verb) and s.lemmas[verb] not in SPEECH_VERBS:
        return None
    if _is_out_of_step(s, verb, top, subject) or acts_on_itself(s, subject, verb):
        return None
    # In ", with a boy, Tom Reed, riding behind" it has a subject of its own.
    withs = [word for word in s.spelt({"with"}) if word < verb and s.mark_before(word) == ","]
    if withs and s.relations[s.previous(s.first[verb])] == "appos":
        return None
    main = statement.upto(s.first[verb])
    if s.forms[verb : verb + 2] == ["followed", "by"] or _is_result(s, verb, top, subject):
        predicate = _predicate(s, verb, top, plural=False)
        if predicate is None:
            return None
        return statement.split(main, Draft(verb, [THIS, *predicate]), bond=Bond.POINTS_BACK)
    passive, animate = s.child(top, "auxpass") is not None, "person" in sorts_of(s, subject)
    if s.tags[s.first_verb(verb)] == "VBN":
        if not passive and s.child(top, "cop") is None:
            return None
        # In "was ranked in the index, unveiled on Monday" it is the index that was unveiled.
        last = s.previous(s.first[verb])
        dated = s.is_time(last) and s.relations[last] != "num"
        dated |= s.is_time(s.heads[last])
        describes = dated if passive else s.tags[top] in NOUNS or s.forms[top] == "one"
        if s.forms[verb] not in STATES and not describes:
            return None
        if is_undated(s, verb, subject, top):
            return None
    elif passive and not animate and s.lemmas[verb] not in ATTRIBUTES - {"provide"}:
        return None
    # In "The club named Lee top scorer, passing her sister" it is Lee who passes her.
    people = any("person" in sorts_of(s, word) for word in s.children(top, ("dobj",)))
    if people and not animate and any(s.forms[word] in PERSONAL for word in s.phrase(verb)):
        return None
    # After "met rebels who resist the deal", it may be they who are "saying ...".
    before = s.previous(s.first[verb])
    if s.relations[finite_clause(s, before)] == "rcmod":
        return None
    # A film stars someone, and the actor who is the subject does not.
    if s.heads[verb] != top or (animate and s.lemmas[verb] in CONTAINING):
        return None
    named, predicate = mention(s, subject), _predicate(s, verb, top, _is_plural(s, top, subject))
    if named is None or predicate is None:
        return None
    return statement.split(main, Draft(verb, [*named, *predicate]))


def _is_out_of_step(s: Reading, verb: int, top: int, subject: int) -> bool:
    """Whether an -ing form beside a present state may tell of another time than that state.

    "Lee is the fastest, taking ten years" does not say that he takes them.
    """
    if s.tags[s.first_verb(verb)] != "VBG" or is_past(s, top):
        return False
    if s.first_verb(verb) != verb and s.lemmas[s.first_verb(verb)] == "have":
        return True
    state = s.child(top, "cop", "auxpass") is not None or s.lemmas[top] in ("hold", "remain")
    if not state or s.lemmas[s.first_verb(top)] == "have":
        return False
    if any(s.forms[word] in PRESENT_ADVERBS for word in s.dependents[verb]):
        return False
    return s.lemmas[verb] in ATTAINING or "person" in sorts_of(s, subject) | sorts_of(s, top)


def split_gerund(statement: Statement) -> Split | None:
    """Lee played for Leeds before joining York."""
    s, top = statement.s, statement.top
    subject, link = _subject(statement), statement.closing()
    if subject is None or link is None or s.forms[link] not in ("before", "after"):
        return None
    verb, named = s.child(link, "pcomp"), mention(s, subject)
    if statement.is_reported:
        return None
    # "Was a teacher before entering politics" is as complete as an event.
    earlier = s.forms[link] == "before" and s.tags[top] in NOUNS and is_past(s, top)
    if verb is None or named is None or not _is_participle(s, verb):
        return None
    if not (earlier or is_event(s, top)):
        return None
    # After a passive, the doer of the gerund may be the agent that is not named.
    agentless = s.child(top, "auxpass") is not None and s.first_verb(verb) == verb
    if agentless and "person" not in sorts_of(s, subject):
        return None
    predicate = finite_phrase(s, verb, True, _is_plural(s, top, subject))
    # "This was after that woman fell" reads worse than the gerund itself.
    if predicate and isinstance(named[0], Added):
        named, predicate = [], [Run(s.phrase(verb))]
    if predicate is None or s.last[verb] != s.last[link] or has_unreal_part(s, top, link):
        return None
    opening: list[Part] = [
        THIS_LINK,
        be(True, False, "mark"),
        Run(s.between(s.first[link], link), "mark"),
    ]
    main = statement.upto(s.first[link])
    return statement.split(main, Draft(verb, [*opening, *named, *predicate]), bond=Bond.POINTS_BACK)


def split_absolute(statement: Statement) -> Split | None:
    """The talks ended in May, with both sides claiming victory."""
    s, top = statement.s, statement.top
    link = statement.closing()
    if link is None or s.mark_before(s.first[link]) != "," or s.forms[s.first[link]] != "with":
        return None
    verb = s.child(link, "pcomp") if s.relations[link] == "prep" else link
    if verb is None or (doer := s.subject(verb)) is None or s.last[verb] != s.last[link]:
        return None
    if (
        _subject(statement) is None
        or has_unreal_part(s, top, link)
        or s.child(verb, "conj") is not None
    ):
        return None
    start = s.following(s.last[doer])
    if s.tags[s.first_verb(verb)] not in ("VBG", "VBN") or s.mark_before(start) or doer > verb:
        return None
    if s.tags[doer] not in NOUNS or not s.is_whole(s.first[doer], s.last[verb]):
        return None
    predicate = _predicate(s, verb, top, is_plural(s, doer), start)
    if predicate is None:
        return None
    main = statement.upto(s.first[link])
    return statement.split(main, Draft(verb, [Run(s.phrase(doer)), *predicate]))


def split_examples(statement: Statement) -> Split | None:
    """She won six prizes, including the Booker."""
    s, top = statement.s, statement.top
    for verb in s.spelt({"including"}):
        noun, items = s.heads[verb], s.child(verb, "pobj")
        if noun == top:
            noun = next(iter(s.children(top, ("dobj",))), s.previous(verb))
        ends = s.last[verb] == statement.words[-1] and s.mark_before(verb) == ","
        if items is None or not ends or s.tags[noun] != "NNS" or finite_clause(s, noun) != top:
            continue
        if noun < top or _subject(statement) is None or has_unreal_part(s, top, verb):
            return None
        # In "roles in films, including ..." and "anger from his base, including ..." it is unclear.
        near = noun == s.previous(verb) or s.relations[noun] == "dobj"
        if not near or (s.relations[noun] == "pobj" and s.tags[s.heads[s.heads[noun]]] == "NNS"):
            return None
        if is_quantified(s, noun) or has_loose_tail(s, verb) or not s.is_whole(verb, s.last[verb]):
            return None
        form, tag = ("included", "VBD") if is_past(s, top) else ("include", "VBP")
        parts: list[Part] = [
            THESE,
            Added(form, tag, "root", token=verb),
            Run(statement.since(verb + 1)),
        ]
        main = statement.upto(verb)
        return statement.split(main, Draft(verb, parts), bond=Bond.POINTS_BACK)
    return None


def _closing_participle(statement: Statement) -> int | None:
    """It hangs on the main verb, or wherever the parser puts one that tells of a result."""
    s, end = statement.s, statement.words[-1]
    for verb in s.having("vmod"):
        if s.last[verb] == end and s.mark_before(s.first[verb]) == ",":
            result = s.tags[verb] == "VBG" and s.lemmas[verb] in RESULTS
            if verb == statement.closing() or (result and _is_bare_tail(statement, verb)):
                return verb
    return None


def _is_bare_tail(statement: Statement, verb: int) -> bool:
    """Whether no finite clause lies between the main one and `verb`."""
    s = statement.s
    return finite_clause(s, verb) == statement.top and statement.closing() is not None


def finite_phrase(
    s: Reading, verb: int, past: bool, plural: bool, start: int = 0
) -> list[Part] | None:
    """The phrase of an -ing form, from the word `start` on, in a simple tense."""
    conjuncts = s.children(verb, ("conj",))
    if any(s.tags[s.first_verb(each)] != "VBG" for each in conjuncts):
        return None
    # "Not counting" would need a "did".
    if any(s.forms[s.first_verb(each) - 1] == "not" for each in [verb, *conjuncts]):
        return None
    # An -ing form that is joined to a noun further down is really joined to this one.
    stray = [w for w in s.phrase(verb) if s.tags[w] == "VBG" and s.tags[w - 1] == "CC"]
    if any(word not in conjuncts and s.tags[s.heads[word]] != "VBG" for word in stray):
        return None
    parts: list[Part] = []
    start = max(start, s.first[verb])
    for clause in [verb, *conjuncts]:
        word = s.first_verb(clause)
        if (form := finite_form(s.forms[word], s.lemmas[word], past, plural)) is None:
            return None
        if clause != verb and s.mark_before(word):
            return None
        tag = "VBD" if past else "VBP" if plural else "VBZ"
        parts.append(Run(s.between(start, word - 1)))
        parts.append(Added(form, tag, s.relations[word], s.heads[word], word))
        start = word + 1
    # A mark straight after the verb would be lost between the two parts.
    if any(isinstance(part, Added) and s.mark_after(part.token) in (",", ":") for part in parts):
        return None
    return [*parts, Run(s.between(start, s.last[verb]))]


def _subject(statement: Statement, negated: bool = False) -> int | None:
    """The subject that a participle shares, if the clause is one that it may leave."""
    s, top = statement.s, statement.top
    subject = s.child(top, "nsubj", "nsubjpass")
    if subject is None or subject > top or not s.is_finite(top):
        return None
    if not (is_unhedged(s, top) if negated else is_plain(s, top)):
        return None
    empty = s.forms[subject] == "it" and s.child(top, "xcomp", "ccomp") is not None
    return None if empty or not is_unframed(statement) else subject


def _is_participle(s: Reading, verb: int) -> bool:
    first = s.first_verb(verb)
    opening, pair = s.between(s.first[verb], first - 1), " ".join(s.forms[first : first + 2])
    return (
        s.tags[first] in ("VBG", "VBN")
        and (s.forms[first] not in PREPOSITIONAL or pair in ("followed by", "taken from"))
        and s.subject(verb) is None
        and s.last[verb] > first
        and all(s.tags[word] in ADVERBS and s.forms[word] != "not" for word in opening)
        and s.is_whole(s.first[verb], s.last[verb])
        and not s.is_quoted(verb)
        and all(s.forms[word] in ("and", "but") for word in s.children(verb, ("cc",)))
    )


def _is_plural(s: Reading, clause: int, subject: int) -> bool:
    number = verb_number(s, clause)
    return is_plural(s, subject) if number is None else number


def _predicate(s: Reading, verb: int, main: int, plural: bool, start: int = 0) -> list[Part] | None:
    # "Played since 1903" would need a perfect.
    if any(s.forms[word] == "since" for word in s.dependents[verb]):
        return None
    if s.tags[s.first_verb(verb)] == "VBN":
        if any(s.tags[s.first_verb(each)] != "VBN" for each in s.children(verb, ("conj",))):
            return None
        if s.lemmas[verb] == "follow":
            return [be(is_past(s, main), plural, "auxpass"), Run(s.phrase(verb))]
        return [
            be_for(s, verb, main, plural),
            Run(s.between(max(start, s.first[verb]), s.last[verb])),
        ]
    subject = s.subject(main)
    if subject is not None and s.forms[subject] == "i":
        return None
    # "Has closed, leaving ..." tells of the past, though its first verb is in the present.
    perfect = any(s.lemmas[word] == "have" for word in s.children(main, HELPERS))
    if s.tags[main] == "VBG" and not is_past(s, main):
        return None
    return finite_phrase(s, verb, is_past(s, main) or perfect, plural, start)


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
