"""Vetoes on splits where the part may end elsewhere, or be about something else."""

from treepress.models.clauses.heads import described_subject, may_mean_the_event, noun_of
from treepress.models.clauses.judging.vetoes import (
    ALL,
    MODIFIERS,
    Vetoes,
)
from treepress.models.clauses.pronouns import (
    acts_on_itself,
    has_pronoun,
    looks_ahead,
    strands_a_pronoun,
)
from treepress.models.clauses.splitting.split import Split, outside_pairs, with_conjunction
from treepress.models.english.lexicon.reference import PERSONAL
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.lexicon.times import DURATIONS
from treepress.models.english.lexicon.verbs import (
    ATTRIBUTES,
    IDENTIFYING,
    RESULTS,
)
from treepress.models.english.noun_phrases import (
    is_age,
    is_identified,
    is_plural,
    is_proper,
    sorts_of,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.tense import finite_clause

VETOES = Vetoes()


@VETOES.against({"verbs"})
def _shared_object(s: Reading, split: Split) -> bool:
    """In "wrote and directed the film", the first verb is not complete."""
    end, top = s.previous(split.joint), split.host
    end = top if s.tags[end] == "RP" and s.previous(end) == top else end
    bare = end == top and s.tags[top][0] == "V" and s.first_verb(split.part) == split.part
    alike = s.tags[top] == s.tags[split.part] or s.child(top, "auxpass") is not None
    return s.tags[end] in ("IN", "TO") or (bare and alike)


@VETOES.against({"verbs", "closing"})
def _other_subject(s: Reading, split: Split) -> bool:
    """A change of number or tense, or a pronoun, shows that the subject is not the part's."""
    top, part, subject = split.host, split.part, s.subject(split.host)
    if subject is None or {verb_number(s, top), verb_number(s, part)} >= {True, False}:
        return True
    # "Proposed a road, and bridges across the river": no verb at all.
    if s.tags[top] == "VBD" and s.tags[part] in ("VBZ", "VBP") and s.first[part] == part:
        return s.child(part, "dobj", "xcomp", "ccomp") is None and s.lemmas[part] != "be"
    # "The club named Lee top scorer, passing her sister".
    people = any("person" in sorts_of(s, word) for word in s.children(top, ("dobj",)))
    theirs = people and any(s.forms[word] in PERSONAL for word in s.phrase(part))
    theirs &= split.kind == "closing" and "person" not in sorts_of(s, subject)
    return theirs or acts_on_itself(s, subject, part)


@VETOES.against(MODIFIERS | {"opening"})
def _stranded_pronoun(s: Reading, split: Split) -> bool:
    """A pronoun may neither lose its noun nor come before it."""
    words, subject = s.phrase(split.part), s.subject(s.root)
    if split.kind == "opening":
        # In "Founded in 1881, its campus is ..." it is the owner that was founded.
        owned = s.tags[s.first[s.subject(split.host) or 0]] == "PRP$"
        return owned or any(s.tags[word] == "PRP" for word in s.children(split.part, ("dobj",)))
    if split.kind == "introduced":
        return split.host > s.root and has_pronoun(s, words)
    early = subject is not None and split.part < subject
    ahead = early and looks_ahead(s, s.phrase(s.heads[split.part]), subject or 0)
    return ahead or (split.kind != "new" and strands_a_pronoun(s, split.part))


@VETOES.against({"rcmod", "vmod"})
def _about_the_event(s: Reading, split: Split) -> bool:
    """In "missed the train, which annoyed his boss", it was not the train that did."""
    if split.kind == "vmod":
        closes = s.mark_before(split.joint) == "," and s.closer(split.part) == "."
        return closes and s.tags[split.part] == "VBG" and s.lemmas[split.part] in RESULTS
    return described_subject(s, split.part) is None and may_mean_the_event(s, split.part)


@VETOES.against({"appos"})
def _disagreement(s: Reading, split: Split) -> bool:
    """In "one of his lawyers, Lee,", the lawyers are not Lee. The Andes may be a range, though."""
    noun, other = split.host, split.part
    if s.forms[s.heads[noun]] == "of" and s.tags[s.heads[s.heads[noun]]] == "CD":
        return True
    named = is_proper(s, noun) and s.child(noun, "conj") is None
    return is_plural(s, noun, s.first[other]) and not (named or is_plural(s, other))


@VETOES.against({"comment"})
def _this_for_a_name(s: Reading, split: Split) -> bool:
    """ "This" can mean an event or a plain thing. It is no way to speak of Iowa, or of a firm."""
    named = s.is_name(last := s.previous(split.joint)) and not s.is_time(last)
    return named and s.forms[split.joint] == "which" and not may_mean_the_event(s, split.part)


@VETOES.against(MODIFIERS | {"examples"})
def _two_nouns(s: Reading, split: Split) -> bool:
    """In "the son of the mayor, who was drunk", agreement does not tell which is meant."""
    if split.kind == "examples":
        return s.relations[split.host] == "pobj" and s.tags[s.heads[s.heads[split.host]]] == "NNS"
    return noun_of(s, split.part) is None


@VETOES.against({"appos"})
def _date_of_the_verb(s: Reading, split: Split) -> bool:
    """In "joined the school in 1902, a college", the date is no part of the noun's phrase."""
    dated = any(map(s.is_time, s.between(split.host + 1, split.joint - 1)))
    return dated and s.relations[split.host] not in SUBJECTS


@VETOES.against({"closing"})
def _unnamed_agent(s: Reading, split: Split) -> bool:
    """In "The files are copied, providing ...", it is not the files that provide."""
    thing = "person" not in sorts_of(s, s.subject(split.host) or 0)
    acts = s.tags[split.part] == "VBG" and s.lemmas[split.part] not in ATTRIBUTES - {"provide"}
    return thing and acts and s.child(split.host, "auxpass") is not None


@VETOES.against({"rcmod", "vmod"})
def _place_at_the_end(s: Reading, split: Split) -> bool:
    """In "grow in Africa, led by ...", a place ends the clause, and what follows is no place's."""
    noun, part = split.host, split.part
    if s.entities[noun] != "LOCATION" or s.relations[noun] != "pobj" or s.is_bracketed(part):
        return False
    if split.kind == "vmod":
        return s.lemmas[part] not in IDENTIFYING | {"locate", "situate", "found"}
    placed = "place" in sorts_of(s, part) or s.forms[part] in ("part", "home")
    return s.tags[part] in NOUNS and s.forms[split.joint] == "which" and not placed


@VETOES.against(MODIFIERS | {"comment"})
def _main_clause_resumes(s: Reading, split: Split) -> bool:
    """In "was written by Lee, who sang it, and was released", the second comma may close it."""
    joined = s.children(split.part, ("conj",))
    alone = len(joined) == 1 and s.is_finite(joined[0]) and s.subject(joined[0]) is None
    ends = s.closer(split.part) == "." and s.is_set_off(split.part)
    return alone and ends and s.mark_before(with_conjunction(s, joined[0])) == ","


@VETOES.against({"verbs"})
def _list(s: Reading, split: Split) -> bool:
    """ "Is short, warm and filled with jokes" is one list, with one "and"."""
    earlier = [word for word in s.children(split.host, ("conj", "cc")) if word < split.joint]
    return bool(earlier) and not any(s.relations[w] == "cc" or s.is_clause(w) for w in earlier)


@VETOES.against(MODIFIERS)
def _unclosed(s: Reading, split: Split) -> bool:
    """The marks around a modifier must bear out the parser on where it ends."""
    first, last, noun = split.joint, s.last[split.part], s.heads[split.part]
    opener, closer = s.mark_before(first), s.closer(split.part)
    inner = {s.mark_before(word) for word in outside_pairs(s, first, last + 1)}
    # After an aside, the comma before "that" closes the aside and sets nothing off.
    if inner & {";", "—", "--"} or (opener == "," and s.forms[first] == "that"):
        return True
    if s.tags[s.following(last)][0] == "W" and opener != "(" and not is_age(s, split.part):
        return s.following(last) > last
    if opener:
        return closer not in (")" if opener == "(" else opener, ".")
    return not closer and s.relations[noun] not in SUBJECTS and s.tags[s.following(last)] != "CC"


@VETOES.against(ALL)
def _title(s: Reading, split: Split) -> bool:
    """A verb with a capital, in a sentence of small letters, is part of "Now We Are Six"."""
    verb = s.first_verb(split.part)
    capital = s.tags[verb][0] in "VM" and s.tokens[verb].istitle() and verb > s.words[0]
    return capital and not s.tokens[s.first_verb(s.root)].istitle()


@VETOES.against({"vmod", "new", "closing", "opening", "gerund"})
def _unlike_participles(s: Reading, split: Split) -> bool:
    """ "Released in May and peaking at ten" can follow no one auxiliary."""
    verb = s.child(split.part, "pcomp") or split.part
    tags = {s.tags[word] == "VBG" for word in [verb, *s.children(verb, ("conj",))]}
    return len(tags) > 1 and s.relations[verb] != "rcmod"


@VETOES.against({"appos"})
def _listed(s: Reading, split: Split) -> bool:
    """In "Lee, a nurse, and two doctors", the nurse may be one more item."""
    later = [word for word in s.children(split.host, ("conj",)) if word > split.part]
    bare = any(not s.is_clause(word) and s.child(word, "appos") is None for word in later)
    people = [split.host, *s.children(split.part, ("conj",))]
    return bare or (len(people) > 1 and all(s.entities[word] == "PERSON" for word in people))


@VETOES.against({"appos"})
def _one_of_a_series(s: Reading, split: Split) -> bool:
    """In "was the eighth World Cup, the championship of ...", it is about them all."""
    noun = split.host
    return is_proper(s, noun) and None not in (s.child(noun, "cop"), s.child(noun, "amod"))


@VETOES.against({"time", "circumstance", "gerund"})
def _measured_time(s: Reading, split: Split) -> bool:
    """In "days after" and "on the day when", the noun is not complete without the clause."""
    before = s.forms[s.previous(split.joint)]
    return before.removesuffix("s") in DURATIONS | {"time"} and not s.is_set_off(split.part)


@VETOES.against({"closing", "result"})
def _nearer_subject(s: Reading, split: Split) -> bool:
    """After ", with a boy," or "rebels who resist", a participle may be about them."""
    before = s.previous(split.joint)
    withs = [word for word in s.spelt({"with"}) if word < before and s.mark_before(word) == ","]
    nearer = split.kind == "closing" and s.relations[finite_clause(s, before)] == "rcmod"
    return nearer or (bool(withs) and split.kind == "closing")


@VETOES.against({"verbs", "clauses"})
def _lower_clause(s: Reading, split: Split) -> bool:
    """In "left after Lee came and Reed sang", the conjunct may as well join "came"."""
    part, end = split.part, s.previous(split.joint)
    low = s.governor(end) if not s.is_clause(end) else end
    alike = low != split.host and s.tags[s.first_verb(low)] == s.tags[s.first_verb(part)]
    borrows = (subject := s.subject(low)) is None or s.tags[subject][0] == "W"
    return alike and borrows == (split.kind == "verbs") and not s.mark_before(split.joint)


@VETOES.against(MODIFIERS)
def _role(s: Reading, split: Split) -> bool:
    """ "As a young woman who ..." and "like a parent who ..." are no one besides the subject."""
    noun = s.heads[split.part]
    return s.forms[s.heads[noun]] in ("as", "like") and not is_identified(s, noun)
