"""Vetoes on splits whose halves would assert more than their source."""

from collections.abc import Iterator

from treepress.models.clauses.judging.vetoes import (
    ADVERBIAL,
    ALL,
    CLAUSAL,
    CLOSING,
    JOINED,
    MODIFIERS,
    RESTRICTIVE,
    Vetoes,
)
from treepress.models.clauses.splitting.split import Split
from treepress.models.english.lexicon.links import (
    ADDING,
    INDEFINITE,
    OPPOSING,
    SELECTING,
    SEQUENCING,
)
from treepress.models.english.lexicon.meaning import (
    DOUBTS,
    HEDGES,
    NEUTRAL_REPORTS,
    QUANTIFIERS,
    SPEECH_VERBS,
)
from treepress.models.english.lexicon.nouns import MASS, SHELL_NOUNS
from treepress.models.english.lexicon.tags import HELPERS, NOUNS, SUBJECTS
from treepress.models.english.lexicon.verbs import (
    ATTAINING,
    INTENSIONAL,
    STATES,
    STATIVE,
)
from treepress.models.english.noun_phrases import (
    is_age,
    is_amount,
    is_identified,
    is_plural,
    is_proper,
    is_quantified,
    sorts_of,
)
from treepress.models.english.reading import Reading
from treepress.models.english.scope import (
    has_unreal_part,
    is_claimed,
    is_conditional,
    is_negated,
    is_plain,
    is_unhedged,
    sources_of,
    speaks,
)
from treepress.models.english.tense import is_past

VETOES = Vetoes()


@VETOES.against(ALL)
def _quotation(s: Reading, split: Split) -> bool:
    """Quoted words stay as they were said, and brackets stay in pairs."""
    # A quoted name may be an appositive, or open a clause.
    quoted = s.is_quoted(split.part if split.kind == "stop" else split.joint)
    quoted &= split.kind != "appos" or s.is_quoted(split.host)
    return quoted or not s.is_whole(split.joint, s.last[split.part])


@VETOES.against(CLAUSAL | MODIFIERS)
def _condition(s: Reading, split: Split) -> bool:
    """In "If it rains, the road closes and buses stop", neither half holds alone."""
    return is_conditional(s)


@VETOES.against(JOINED | CLOSING | {"opening"})
def _frame(s: Reading, split: Split) -> bool:
    """ "Only", "perhaps" or the "when" of a general rule has both halves in its scope."""
    top = split.statement.top
    for word in set(s.dependents[top]).intersection(split.statement.before(top)):
        limits = s.forms[word] == "only" and s.relations[word] != "amod"
        hedges = s.forms[word] in HEDGES and word < (s.subject(top) or 0)
        timed = any(s.forms[each] in SEQUENCING | {"once"} for each in s.dependents[word])
        rule = timed and s.relations[word] == "advcl" and not is_past(s, top)
        if limits or hedges or rule or s.relations[word] in ("preconj", "mark"):
            return True
    return split.kind in JOINED and " not only " in s.parse.text


@VETOES.against(JOINED | {"stop"})
def _choice(s: Reading, split: Split) -> bool:
    """ "Or" and "rather than" do not assert both of their sides."""
    links = [word for word in s.children(s.heads[split.part], ("cc",)) if word >= split.joint]
    return any(s.forms[link] not in ADDING | OPPOSING or s.dependents[link] for link in links)


@VETOES.against(JOINED | CLOSING | {"stop", "contrast"})
def _unknown_speaker(s: Reading, split: Split) -> bool:
    """After "said A, and B", B may be the writer's own."""
    closing = split.kind in CLOSING | {"contrast"} and split.part > split.statement.top
    return split.statement.is_reported and (closing or bool(s.mark_before(split.joint)))


@VETOES.against(JOINED | {"stop"})
def _claim_runs_on(s: Reading, split: Split) -> bool:
    """In "is said to have set the fire and fled", and after "said:", the rest may be claimed."""
    top, part = split.statement.top, split.part
    if s.mark_before(split.joint) not in ("", ",", ";", "(") and s.lemmas[top] in SPEECH_VERBS:
        return True
    # Neither a gerund nor an infinitive can run on into a verb that surely has a tense.
    tensed = s.forms[s.first_verb(part)] in ("is", "are", "was", "were", "has")
    ended = ("pcomp", "xcomp") if tensed and split.kind != "stop" else ("pcomp",)
    path = [word for word in _ancestors(s, s.previous(split.joint)) if s.depth[word] > s.depth[top]]
    claims = [word for word in path if is_claimed(s, word) and s.relations[word] not in ended]
    # A mark and a new subject surely end a claim that is not the main clause's own.
    closed = s.mark_before(split.joint) and s.subject(part) is not None
    claimed = any(s.heads[word] == top or not closed for word in claims)
    told = s.lemmas[part] in SPEECH_VERBS and s.child(part, "auxpass") is None
    return claimed and not (told and split.kind != "stop" and is_past(s, part) == is_past(s, top))


@VETOES.against(ADVERBIAL | {"opening", "splice", "verbs", "closing"})
def _beside_a_claim(s: Reading, split: Split) -> bool:
    """In "He left, she said, because it rained", the part may belong to what is said."""
    top, said = split.statement.top, s.child(split.statement.top, "ccomp")
    if split.kind == "splice":
        return speaks(s, top) or speaks(s, split.part)
    if said is None or split.kind in ("verbs", "closing"):
        return said is not None and said < top and not speaks(s, split.part)
    return not split.part < top < said


@VETOES.against(CLOSING)
def _unreal(s: Reading, split: Split) -> bool:
    """In "plans to close the plant, cutting 300 jobs", no job has been cut."""
    told = split.kind == "closing" and s.lemmas[split.part] in SPEECH_VERBS
    return has_unreal_part(s, split.statement.top, split.part) and not told


@VETOES.against(CLOSING | {"opening", "predicates", "cause", "time", "meanwhile"})
def _negation_or_hedge(s: Reading, split: Split) -> bool:
    """ "Did not close because ..." and "may close, cutting ..." assert less than their parts."""
    top, first = split.statement.top, s.first[split.part]
    if s.forms[first] in ("not", "only", "just") or s.forms[s.previous(first)] == "not":
        return True
    if split.part < top and split.kind == "cause":
        return False
    if split.kind == "meanwhile":
        return is_negated(s, top) or s.tags[s.first_verb(top)] == "MD"
    # A comma puts a participle beyond the reach of a "not": "did not sail, fearing a storm".
    beyond = split.kind in ("closing", "result") and is_past(s, top)
    return not (is_unhedged(s, top) if beyond else is_plain(s, top))


@VETOES.against({"verbs", "clauses"})
def _shared_negation(s: Reading, split: Split) -> bool:
    """In "has not come and gone" and "allegedly took it and fled", both verbs are meant."""
    top, part, subject = split.host, split.part, s.subject(split.host)
    if subject is not None and is_quantified(s, subject) and is_negated(s, top):
        return True
    hedged = any(s.forms[word] in HEDGES for word in s.dependents[top] if word < top)
    bare = s.first_verb(part) == part and s.forms[split.joint] not in OPPOSING
    leans = not s.is_finite(part) or (bare and (s.first_verb(top) == top or s.tags[part] != "VBZ"))
    return split.kind == "verbs" and leans and (hedged or is_negated(s, top))


@VETOES.against(MODIFIERS)
def _inside_a_claim(s: Reading, split: Split) -> bool:
    """ "Prosecutors argue that Lee, who took the money, fled" does not say that he took it."""
    modifier, path = split.part, list(_ancestors(s, s.heads[split.part]))
    claims = [s.governor(word) for word in path if is_claimed(s, word)]
    claims += [
        word
        for word in sources_of(s)
        if word not in path and not (s.first[modifier] <= word and s.last[word] < s.last[modifier])
    ]
    # Under a neutral verb, a reporter adds ages, names and home towns in his own voice.
    if is_age(s, modifier) or split.kind == "prep" or is_proper(s, modifier):
        return any(s.relations[w] != "prep" and s.lemmas[w] not in NEUTRAL_REPORTS for w in claims)
    return bool(claims) or any(s.forms[w] in DOUBTS for word in path for w in s.dependents[word])


@VETOES.against(MODIFIERS | {"comment", "examples"})
def _no_such_thing(s: Reading, split: Split) -> bool:
    """In "wants a boat, which he would sail" and "no boat that ...", there may be no boat."""
    noun = s.heads[split.part]
    # Nor does "a type of lamp" name any lamp.
    sort = s.forms[s.heads[noun]] == "of" and s.forms[s.heads[noun] - 1] in ("type", "kind", "sort")
    if is_quantified(s, noun) or (sort and split.kind in MODIFIERS and split.host == noun):
        return True
    if split.kind not in MODIFIERS or (is_identified(s, noun) and split.kind not in RESTRICTIVE):
        return False
    happened = s.tags[s.first_verb(split.part)] == "VBD"
    return any(
        (s.tags[word] in NOUNS and is_quantified(s, word))
        or (s.is_clause(word) and is_negated(s, word))
        or (not happened and s.is_clause(word) and s.tags[s.first_verb(word)] in ("MD", "TO"))
        or (not happened and s.is_clause(word) and s.lemmas[word] in INTENSIONAL and word < noun)
        or ((subject := s.subject(word)) is not None and is_quantified(s, subject))
        for word in _ancestors(s, noun)
    )


@VETOES.against(RESTRICTIVE)
def _picks_from_a_set(s: Reading, split: Split) -> bool:
    """ "The first farmer who ..." and "the way that ..." mean nothing without their modifier."""
    noun = split.host
    words = s.between(s.first[noun], s.first[split.part] - 1)
    ranked = s.forms[words[0]] == "the" and any(s.tags[w][0] not in "CN" for w in words[1:-1])
    picks = any(
        s.forms[word] in (SELECTING | QUANTIFIERS | {"this", "that", "these"}) - INDEFINITE
        or s.tags[word] in ("JJS", "RBS", "JJR", "CC", "$")
        for word in words
    )
    return ranked or picks or s.lemmas[noun] in SHELL_NOUNS or is_amount(s, noun)


@VETOES.against(RESTRICTIVE)
def _general_rule(s: Reading, split: Split) -> bool:
    """ "Students who cheat are expelled" is about no particular students."""
    noun, verb = split.host, s.first_verb(split.part)
    if not is_plain(s, s.root) or (s.tags[verb] in ("MD", "TO") and s.forms[verb] != "will"):
        return True
    if s.child(noun, "det", "num") is None and not is_plural(s, noun) and s.forms[noun] not in MASS:
        return True
    perfect = any(s.lemmas[word] == "have" for word in s.children(s.root, HELPERS))
    happens = is_past(s, s.root) or perfect or s.tags[s.root] == "VBG"
    marked = s.forms[s.first[noun]] in ({"the"} if s.relations[noun] in SUBJECTS else INDEFINITE)
    return not (happens or marked or s.tags[s.first[noun]] == "CD")


@VETOES.against({"opening"})
def _opening_condition(s: Reading, split: Split) -> bool:
    """ "Used daily, the cream heals" states a condition, and "Known as the Rock, ..." a fact."""
    verb, words = split.part, s.phrase(split.part)[1:]
    dated = s.forms[verb] == "born" or any(s.is_time(word) or s.is_name(word) for word in words)
    lasting = s.forms[verb] in STATES or s.lemmas[verb] in STATIVE or s.tags[verb] in NOUNS
    return not (is_past(s, split.host) or lasting or (dated and s.tags[verb] == "VBN"))


@VETOES.against({"closing", "result", "vmod", "appos", "comment"})
def _unknown_time(s: Reading, split: Split) -> bool:
    """ "Is the fastest, taking six hours" and "is named after Lee, the mayor" give no tense."""
    noun, part, top = split.host, split.part, s.governor(split.part)
    if split.kind == "comment":
        dated = any(s.words[0] < word < part for word in s.spelt({"since", "except"}))
        return dated and s.forms[split.joint] == "when"
    state = s.tags[s.first_verb(top)] in ("VBZ", "VBP") and s.lemmas[s.first_verb(top)] != "have"
    if split.kind == "appos":
        holder = (
            s.relations[noun] == "pobj" and "person" in sorts_of(s, noun) and is_proper(s, noun)
        )
        return state and holder and s.child(top, "auxpass") is not None
    state &= s.child(top, "cop", "auxpass") is not None or s.lemmas[top] in ("hold", "remain")
    person = "person" in sorts_of(s, s.subject(top) or 0) | sorts_of(s, top)
    closes = s.tags[part] == "VBG" and s.is_set_off(part) and part > top
    return state and closes and (person or s.lemmas[part] in ATTAINING)


def _ancestors(s: Reading, word: int) -> Iterator[int]:
    while word >= 0:
        yield word
        word = s.heads[word]
