"""Clauses and verb phrases that are joined as equals."""

from treepress.models.clauses.splitting.pronouns import acts_on_itself, has_pronoun
from treepress.models.clauses.splitting.split import Split, Statement, is_in_a_title, is_unframed
from treepress.models.english.lexicon.links import (
    ADDING,
    CONCEDING,
    DISTRIBUTIVE,
    INDEFINITE,
    OPPOSING,
    SIMULTANEOUS,
)
from treepress.models.english.lexicon.meaning import HEDGES, SPEECH_VERBS
from treepress.models.english.lexicon.nouns import OFFICES
from treepress.models.english.lexicon.tags import HELPERS
from treepress.models.english.lexicon.verbs import INTRANSITIVE, MAKING, NAMING
from treepress.models.english.noun_phrases import (
    LONGEST_REPEATED,
    is_plural,
    is_proper,
    is_quantified,
    mention,
    sorts_of,
    verb_number,
    without_asides,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Draft, Part, Run
from treepress.models.english.scope import is_claimed, is_negated, is_plain, speaks
from treepress.models.english.tense import finite_clause, is_past

_LONG_DASHES = ("—", "--")
# So many tokens from its verb, a clause that says who spoke is over.
_LONGEST_TAG_END = 3


def split_at_stop(statement: Statement) -> Split | None:
    """The north gate is shut; visitors use the south gate."""
    s, top = statement.s, statement.top
    for second in sorted(s.having("parataxis", "conj", "appos")):
        start = _with_conjunction(s, second)
        mark = s.mark_before(start)
        # One dash may part two clauses. A second closes an aside.
        dashed = mark in _LONG_DASHES and s.tokens.count(mark) == 1 and not statement.frame
        if start < top or not (dashed or mark in (";", ":")) or not _stands_alone(s, second):
            continue
        # After "said A; B", B may be the writer's own.
        if statement.is_reported:
            return None
        # What follows "said:" is what was said.
        announced = mark != ";" and (s.lemmas[top] in SPEECH_VERBS or s.is_quoted(second))
        if announced or _reports(s, top, start) or s.forms[start] in ("or", "nor"):
            return None
        ends = s.last[second] == statement.words[-1] or s.closer(second) == ";"
        if ends and finite_clause(s, s.heads[second]) == top:
            return _split(statement, second, start, [])
    return None


def split_conjuncts(statement: Statement) -> Split | None:
    """The mayor opened the bridge and thanked the builders."""
    s, top = statement.s, statement.top
    joined = [word for word in s.dependents[top] if word > top and _is_joined(s, word)]
    if not joined or not is_unframed(statement) or " not only " in s.parse.text:
        return None
    for place, second in enumerate(joined):
        # "Writes and sings songs, and lives in Rome" parts only at its second joint.
        if split := _split_at(statement, second, joined[:place], joined[place + 1 :]):
            return split
        if s.relations[_with_conjunction(s, second)] != "cc":
            break
    return None


def split_predicates(statement: Statement) -> Split | None:
    """Ely is a small city and the seat of a bishop."""
    s, top = statement.s, statement.top
    conjuncts, subject = s.children(top, ("conj",)), s.child(top, "nsubj")
    if len(conjuncts) != 1 or subject is None or s.child(top, "cop") is None:
        return None
    second, start = conjuncts[0], _with_conjunction(s, conjuncts[0])
    # A title needs no article: "a member of the council and mayor of Ely".
    titled = s.forms[second] in OFFICES and s.following(top) < start
    nouns = s.tags[top] == "NN" and s.child(top, "det", "poss") is not None
    counted = s.forms[start + 1 : start + 3] == ["one", "of"] and second == start + 1
    nouns &= counted or (s.tags[second] == "NN" and (titled or s.child(second, "det") is not None))
    # What follows the second noun could be about both, unless it is the second's own.
    alone = s.forms[start] == "and" and s.last[second] == statement.words[-1] > second
    named = mention(s, subject) if nouns and alone and verb_number(s, top) is False else None
    if named is None or not is_plain(s, top) or not is_unframed(statement) or s.is_clause(second):
        return None
    if not is_proper(s, subject) and s.tags[subject] != "PRP":
        return None
    return _split(statement, second, start, [*named, *map(_copied, s.children(top, HELPERS))])


def split_bracketed(statement: Statement) -> Split | None:
    """The mill closed in May (it had run for a century)."""
    s, top = statement.s, statement.top
    for clause in s.children(top, ("parataxis",)):
        first = s.first[clause]
        closes = s.is_bracketed(clause) and s.last[clause] == statement.words[-1]
        if closes and _stands_alone(s, clause) and is_unframed(statement):
            main = statement.upto(first)
            sound = not _reports(s, top, first) and s.is_whole(s.words[0], s.previous(first))
            return statement.split(main, Draft(clause, [Run(s.phrase(clause))])) if sound else None
    return None


def _split_at(
    statement: Statement, second: int, earlier: list[int], later: list[int]
) -> Split | None:
    s, top = statement.s, statement.top
    start, subject = _with_conjunction(s, second), s.subject(top)
    links = [word for word in s.children(top, ("cc",)) if word >= start]
    if any(s.forms[link] not in ADDING | OPPOSING or s.dependents[link] for link in links):
        return None
    others = [word for word in s.children(top, ("conj",)) if word > second and word not in later]
    if others or subject is None or _may_join_lower(s, top, second, start):
        return None
    # "Is humble, warm and filled with humour" is one list.
    listed = [word for word in s.children(top, ("conj",)) if word < second and word not in earlier]
    if listed and not any(word < start for word in s.children(top, ("cc",))):
        return None
    # After "said A, and B", B may be the writer's own.
    if statement.is_reported and s.mark_before(start):
        return None
    if s.subject(second) is None:
        linked = bool(links) or s.forms[start] in ("so", "then")
        if not linked or any(map(s.is_sentence, earlier)):
            return None
        # In "receives and stores bile" the second verb's object is the first's too.
        if not earlier or s.mark_before(start):
            return _two_predicates(statement, second, start)
        return None
    # A third conjunct with no subject could share either, and "no one" binds a later "he".
    if not _stands_alone(s, second) or not all(map(s.is_sentence, later)):
        return None
    if is_quantified(s, subject) and has_pronoun(s, s.phrase(second)) and is_negated(s, top):
        return None
    # "One man was hurt and his car damaged" leaves out its second "was".
    if s.child(top, "auxpass") and not s.mark_before(start) and _may_be_passive(s, second):
        return None
    return _split(statement, second, start, []) if links or _is_spliced(s, top, second) else None


def _is_spliced(s: Reading, top: int, second: int) -> bool:
    """Whether a comma, and no other, is all that joins two sentences."""
    start = s.first[second]
    tag = s.lemmas[second] in SPEECH_VERBS and s.child(second, "auxpass") is None
    if s.mark_before(start) != "," or tag or speaks(s, top) or ":" in s.tokens:
        return False
    # In "A, as B, C" the middle may go with either, and ", an aide made clear," is an aside.
    middle = [word for word in s.children(top, ("advcl",)) if top < word < start]
    commas = [word for word in s.phrase(second)[1:] if s.mark_before(word) == ","]
    opens = commas and commas[0] <= second + _LONGEST_TAG_END and commas[0] > start + 1
    return not opens and not any(map(s.is_set_off, middle))


def _shared_subject(s: Reading, subject: int) -> list[Part] | None:
    """If two things hold of all, most or some of a set then each does, so it is said again."""
    words = without_asides(s, subject)
    partitive = s.forms[subject] in INDEFINITE | {"one"} and s.forms[subject + 1] == "of"
    if (partitive or s.forms[words[0]] in DISTRIBUTIVE) and len(words) <= LONGEST_REPEATED:
        return [Run(words, "nsubj")] if s.is_whole(words[0], words[-1]) else None
    return mention(s, subject)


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


def _with_conjunction(s: Reading, conjunct: int) -> int:
    before = s.previous(s.first[conjunct])
    return before if s.relations[before] == "cc" else s.first[conjunct]


def _stands_alone(s: Reading, clause: int) -> bool:
    marked = any(s.forms[word] != "so" for word in s.children(clause, ("mark",)))
    opening = s.phrase(s.dependents[clause][0]) if s.dependents[clause] else []
    asks = any(s.tags[word][0] == "W" and s.governor(word) == clause for word in opening)
    # In "and, echoing Lee, has said" the participle is no subject.
    parted = any(s.closer(word) == "," for word in s.children(clause, ("csubj",)))
    return s.is_sentence(clause) and not (marked or asks or parted)


def _reports(s: Reading, top: int, start: int, tensed: bool = False) -> bool:
    """Whether the first clause ends inside a claim, which may run on.

    An infinitive cannot run on into what is surely `tensed`: "is said to have fled and was tried".
    """
    word = s.previous(start)
    while word != top and word >= 0:
        # A gerund cannot run on into a finite verb.
        ended = s.relations[word] == "pcomp" or (tensed and s.relations[word] == "xcomp")
        if is_claimed(s, word) and not ended:
            return True
        word = s.heads[word]
    return False


def _may_join_lower(s: Reading, top: int, second: int, start: int) -> bool:
    """Whether the conjunct could as well belong to a clause that ends the first."""
    tensed = s.forms[s.first_verb(second)] in ("is", "are", "was", "were", "has")
    if _reports(s, top, start, tensed):
        alike = s.mark_before(start) or is_past(s, second) == is_past(s, top)
        told = s.lemmas[second] in SPEECH_VERBS and s.child(second, "auxpass") is None
        return not (told and alike)
    word = s.previous(start)
    closed = s.mark_before(start) or s.mark_after(word)
    while word >= 0 and word != top and not closed:
        alike = s.is_clause(word) and s.tags[s.first_verb(word)] == s.tags[s.first_verb(second)]
        # The two are alike too in having a subject of their own, or in lacking one.
        subject = s.subject(word)
        borrows = subject is None or s.tags[subject][0] == "W"
        if alike and borrows == (s.subject(second) is None):
            return True
        word = s.heads[word]
    return False


def _two_predicates(statement: Statement, second: int, start: int) -> Split | None:
    s, top = statement.s, statement.top
    subject = s.subject(top)
    if subject is None or subject > top or _shares_its_end(s, top, second, start):
        return None
    # The "it" of "it is hard to say" stands for nothing.
    if s.forms[subject] == "it" and s.child(top, "cop") is not None and s.child(top, "xcomp"):
        return None
    # "A member must be 25 and must live here" is about no one member.
    general = s.forms[s.first[subject]] in INDEFINITE and s.tags[s.first_verb(top)] == "MD"
    if general and s.forms[s.first_verb(top)] != "will":
        return None
    # After ", she added," a verb may go back to the subject of what she said.
    if any(word < top for word in s.children(top, ("ccomp",))) and not speaks(s, second):
        return None
    helpers, named = _shared_helpers(s, top, second), _shared_subject(s, subject)
    numbers = {verb_number(s, top), verb_number(s, second)}
    if s.tags[s.first_verb(second)] == "VBP" and sorts_of(s, subject) == {"person"}:
        numbers.add(s.tags[subject] == "PRP" or is_plural(s, subject))
    if helpers is None or named is None or numbers >= {True, False}:
        return None
    if acts_on_itself(s, subject, second) or _may_be_a_noun(s, top, second):
        return None
    if is_quantified(s, subject) and is_negated(s, top):
        return None
    # "Has not followed them and banned it" and "allegedly took it and fled": both verbs are meant.
    bare = s.first_verb(second) == second and s.forms[start] not in OPPOSING
    bare &= s.first_verb(top) == top or s.tags[second] != "VBZ"
    hedged = any(s.forms[word] in HEDGES for word in s.dependents[top] if word < top)
    if (helpers or bare) and (hedged or is_negated(s, top)):
        return None
    return _split(statement, second, start, [*named, *map(_copied, helpers)])


def _may_be_a_noun(s: Reading, top: int, second: int) -> bool:
    """In "proposed a line to Ely, and cables across the bay" the change of tense betrays a noun."""
    # So does the participle in "is a dog in the Oz books, and works derived from them".
    if s.tags[second] == "VBZ" and s.tags[s.following(second)] == "VBN":
        return s.lemmas[second] not in ("be", "have", "get", "become", "remain")
    bare = s.first[second] == second and s.child(second, "dobj", "xcomp", "ccomp") is None
    active = s.tags[top] == "VBD" and s.lemmas[second] not in INTRANSITIVE | {"be"}
    return s.tags[second] in ("VBZ", "VBP") and bare and active


def _shares_its_end(s: Reading, top: int, second: int, start: int) -> bool:
    """As in "wrote and directed the film", where the first verb is not complete."""
    end = s.previous(start)
    # So it is in "was written, arranged and recorded by Reed", where the second is not.
    waits = s.last[second] == second < s.last[top] and s.lemmas[second] not in INTRANSITIVE
    if waits and s.tags[second][0] == "V":
        return True
    if end == top and not s.mark_before(start):
        # A passive lacks no object, and a second verb with its own tense shares no agent.
        if s.child(top, "auxpass") and s.is_finite(second) and s.first_verb(second) < second:
            return False
        complete = s.tags[top][0] != "V" or s.lemmas[top] in INTRANSITIVE
        return not complete or s.tags[s.following(start)] == s.tags[top]
    return s.tags[end] in ("IN", "TO") or (
        s.tags[end] == "RP" and s.previous(end) == top and not s.mark_before(start)
    )


def _may_be_passive(s: Reading, verb: int) -> bool:
    """In "was built in 1820 and restored in 1990", only the want of an object shows the voice."""
    bare = s.first_verb(verb) == verb and s.tags[verb] in ("VBD", "VBN")
    complete = s.child(verb, "dobj", "xcomp", "ccomp", "acomp") is not None
    return bare and not complete and s.lemmas[verb] not in INTRANSITIVE


def _shared_helpers(s: Reading, top: int, second: int) -> list[int] | None:
    """The auxiliaries of the first verb that the second leans on. None if that is unclear."""
    helpers = s.children(top, HELPERS)
    own = s.first_verb(second)
    has_object = s.child(second, "dobj") is not None and s.lemmas[second] not in NAMING
    passive = s.child(top, "auxpass") is not None
    if s.is_finite(second):
        if not passive or not _may_be_passive(s, second):
            return []
        # The tagger takes some participles for past tenses, but "published by" is no active.
        agent = any(s.forms[word] == "by" for word in s.dependents[second])
        surely = s.forms[second].endswith("ed") and (agent or s.lemmas[second] in MAKING)
        return helpers if surely else None
    if s.tags[own] == "VB":
        return helpers[:1] if helpers and s.tags[helpers[0]] == "MD" else None
    if s.tags[own] not in ("VBN", "VBG"):
        return None
    perfect = s.tags[own] == "VBN" and (own != second or has_object or not passive)
    if s.tags[own] == "VBN" and s.lemmas[own] in INTRANSITIVE and passive and not perfect:
        return None
    if s.child(top, "cop") is not None and own == second and not has_object:
        # In "is a game made in Japan and released in 1980" it is two participles that are joined.
        if s.child(top, "vmod") is not None:
            return None
        perfect = False
    if perfect and _may_be_passive(s, second):
        return None
    wanted = "have" if perfect else "be"
    last = max((helper for helper in helpers if s.lemmas[helper] == wanted), default=None)
    if last is None or (s.tags[own] == "VBG" and s.tags[top] != "VBG"):
        return None
    return [helper for helper in helpers if helper <= last]


def _split(statement: Statement, second: int, start: int, shared: list[Part]) -> Split | None:
    """`shared` is the subject and auxiliaries that the second conjunct lacks."""
    s = statement.s
    before, rest = statement.before(start), statement.since(start)
    if not before or not s.is_whole(before[0], before[-1]) or not s.is_whole(start, rest[-1]):
        return None
    # A joint between two dashes is within an aside.
    if all(
        any(s.mark_before(word) in _LONG_DASHES for word in part[1:]) for part in (before, rest)
    ):
        return None
    if s.tags[before[-1]] in ("CC", "DT") or s.tags[s.following(start)] == "CC":
        return None
    if s.forms[start] in SIMULTANEOUS | CONCEDING or is_in_a_title(s, second):
        return None
    if s.is_quoted(start) and s.relations[start] == "cc":
        return None
    link = None
    if s.relations[start] == "cc":
        link, rest = None if s.forms[start] in ADDING else Run([start], "cc"), rest[1:]
    # "And in 1990 moved": a phrase that opens the conjunct goes before its subject.
    verb = s.first_verb(second)
    opening = [word for word in rest if word < verb] if shared and s.is_clause(second) else []
    if all(s.tags[word][0] == "R" for word in opening) and not s.mark_before(verb):
        opening = [word for word in opening[:1] if s.forms[word] in ("so", "then", "thus")]
    if opening and s.mark_before(s.following(opening[-1])) == "," and len(opening) > 1:
        shared = [COMMA, *shared]
    parts = [Run(opening), *shared, Run(rest[len(opening) :])]
    return statement.split(Draft(statement.top, [Run(before)]), Draft(second, parts), link)
