"""Which post-modifiers of nouns may leave their sentence."""

from collections.abc import Iterator

from treepress.models.clauses.heads import (
    described_subject,
    has_rival,
    may_mean_the_event,
    noun_of,
)
from treepress.models.clauses.splitting.adverbials import after_that, dates_another_time, this_was
from treepress.models.clauses.splitting.participles import THESE, THIS
from treepress.models.clauses.splitting.pronouns import looks_ahead, strands_a_pronoun
from treepress.models.clauses.splitting.relatives import has_second_pronoun
from treepress.models.clauses.splitting.restating import restate
from treepress.models.clauses.splitting.restrictive import split_restrictive
from treepress.models.clauses.splitting.split import (
    Bond,
    Split,
    Statement,
    has_loose_tail,
    is_in_a_title,
    is_unframed,
    outside_pairs,
)
from treepress.models.english.lexicon.links import EVENT_PREPOSITIONS
from treepress.models.english.lexicon.meaning import DOUBTS, NEUTRAL_REPORTS
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.lexicon.verbs import INTENSIONAL
from treepress.models.english.noun_phrases import (
    is_age,
    is_identified,
    is_plural,
    is_proper,
    is_quantified,
    mention,
    sorts_of,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Added, Draft, Part, Run
from treepress.models.english.scope import (
    has_unreal_part,
    is_claimed,
    is_conditional,
    is_negated,
    is_plain,
    sources_of,
    speaks,
)
from treepress.models.english.set_off import DASHES
from treepress.models.english.tense import is_past

_THERE = Added("there", "RB", "advmod")
_RELATIONS = ("rcmod", "appos", "vmod", "prep", "amod")


def post_modifiers(s: Reading) -> list[int]:
    """Their heads, in the order in which to take them out: the last and outermost first."""
    found = [
        word
        for word in s.having(*_RELATIONS)
        if s.heads[word] < s.first[word] and s.tags[s.heads[word]] in NOUNS
        if s.relations[word] in ("rcmod", "vmod") or s.is_set_off(word)
    ]
    return sorted(found, key=lambda word: (-s.last[word], s.first[word]))


def split_modifier(s: Reading, modifier: int) -> Split | None:
    """The bridge, which opened in 1932, carries eight lanes."""
    first, subject = s.first[modifier], described_subject(s, modifier)
    if _leans_elsewhere(s, modifier):
        return None
    if subject is None and not s.is_set_off(modifier) and not _lacks_its_comma(s, modifier):
        sound = noun_of(s, modifier) == s.heads[modifier] and _is_asserted(s, modifier)
        return split_restrictive(s, modifier) if sound and _is_closed(s, modifier) else None
    if not _is_closed(s, modifier) or (noun := noun_of(s, modifier)) is None:
        return None
    if not _is_asserted(s, modifier) or (subject is None and may_mean_the_event(s, modifier)):
        return None
    if (subject is None and has_rival(s, modifier, noun)) or strands_a_pronoun(s, modifier):
        return None
    # In "Lee, head of Arcor, a large firm," what stays would seem to describe Lee.
    later = [word for word in s.children(s.heads[modifier], ("appos",)) if word > modifier]
    if later and s.is_name(s.last[modifier]):
        return None
    # An appositive that stays is no good subject: it is another name for its own head.
    if s.relations[noun] == "appos" and not is_proper(s, noun):
        return None
    if subject is not None and noun == s.heads[modifier]:
        noun = subject
    own = restate(s, modifier, noun, lambda role, head: mention(s, noun, role, first, head))
    return own and Split(Draft(s.root, _without(s, modifier)), own, Bond.ASIDE)


def _leans_elsewhere(s: Reading, modifier: int) -> bool:
    """Whether it has a pronoun that stands for the subject, and would be read otherwise."""
    noun, words, subject = s.heads[modifier], s.phrase(modifier), s.subject(s.root)
    if subject is not None and modifier < subject and looks_ahead(s, s.phrase(noun), subject):
        return True
    reflexive = any(s.forms[word] in ("himself", "herself") for word in words)
    return reflexive and "person" not in sorts_of(s, noun)


def _without(s: Reading, modifier: int) -> list[Part]:
    first, last, noun = s.first[modifier], s.last[modifier], s.heads[modifier]
    before, after = s.between(0, first - 1), s.between(last + 1, len(s.tokens))
    # No comma is left between a subject and its verb, unless it closes another aside.
    others = any(s.mark_before(word) == "," for word in outside_pairs(s, s.first[noun], first))
    if s.relations[noun] in SUBJECTS and s.last[noun] == last and noun < s.heads[noun]:
        upto_verb = s.between(last + 1, s.first_verb(s.heads[noun]))
        if not others and not any(s.mark_before(word) for word in upto_verb[1:]):
            return [Run(before), Run(after)]
    # "Named Lee, the mayor, to lead it" needs no comma before its infinitive.
    if after and s.tags[after[0]] == "TO" and s.closer(modifier) == "," and not others:
        return [Run(before), Run(after)]
    # Its closing comma may also end an opening phrase: "When he met Lee, the mayor, he left".
    if after and s.closer(modifier) == "," and s.tags[after[0]] in NOUNS | {"DT", "PRP", "PRP$"}:
        return [Run(before), COMMA, Run(after)]
    return [Run(before + after)]


def split_comment(statement: Statement) -> Split | None:
    """He missed the train, which annoyed his boss.

    "This" and "there" leave open just what the source left open, so they also serve where the noun
    is in doubt.
    """
    s, top, end = statement.s, statement.top, statement.words[-1]
    ending = [word for word in s.having("rcmod") if s.last[word] == end]
    clause = max((word for word in ending if s.mark_before(s.first[word]) == ","), default=None)
    if clause is None or not s.is_sentence(clause) or not _ends_a_fact(statement, clause):
        return None
    first = s.first[clause]
    main = statement.upto(first)
    if s.forms[first] in EVENT_PREPOSITIONS and s.forms[first + 1] == "which":
        rest = Run(statement.since(first + 2))
        if s.forms[first] != "during" or not _has_its_noun(s, clause):
            comment = Draft(clause, [*after_that(first), rest])
            return statement.split(main, comment, bond=Bond.POINTS_BACK)
    dates = not dates_another_time(s, first)
    if s.forms[first] == "when" and dates and is_past(s, top) and is_past(s, clause):
        return statement.split(main, this_was(s, top, clause), bond=Bond.POINTS_BACK)
    if s.forms[first] == "where":
        opening: list[Part] = [_THERE, COMMA]
    elif s.forms[first] == "which" and s.subject(clause) == first and _suits_this(s, top, clause):
        number = verb_number(s, clause)
        plural = is_plural(s, s.heads[clause], first) if number is None else number
        opening = [THESE if plural and not may_mean_the_event(s, clause) else THIS]
    else:
        return None
    if has_second_pronoun(s, clause):
        return None
    if _has_its_noun(s, clause) or has_loose_tail(s, clause) or _ends_in_a_clause(s, clause):
        return None
    comment = Draft(clause, [*opening, Run(statement.since(first + 1))])
    return statement.split(main, comment, bond=Bond.POINTS_BACK)


def _suits_this(s: Reading, top: int, clause: int) -> bool:
    """ "This" can mean an event or a plain thing. It is no way to speak of Iowa, or of a firm."""
    first = s.first[clause]
    noun = s.previous(first)
    if s.mark_after(first) or speaks(s, top):
        return False
    if s.is_time(noun) or (sorts_of(s, noun) == {"thing"} and not s.is_name(noun)):
        return True
    deed = s.lemmas[clause] == "make" and s.child(clause, "xcomp", "ccomp") is None
    told = is_past(s, clause) or s.lemmas[clause] in ("be", "mean", "make")
    return may_mean_the_event(s, clause) and told and not deed


def _has_its_noun(s: Reading, clause: int) -> bool:
    return s.tags[s.heads[clause]] in NOUNS and split_modifier(s, clause) is not None


def _ends_a_fact(statement: Statement, clause: int) -> bool:
    """Whether the clause ends a main clause that has it in no scope."""
    s, top = statement.s, statement.top
    if statement.is_reported:
        return False
    if not is_plain(s, top) or not is_unframed(statement) or has_unreal_part(s, top, clause):
        return False
    return s.is_whole(s.first[clause], s.last[clause]) and not is_quantified(s, s.heads[clause])


def _ancestors(s: Reading, word: int) -> Iterator[int]:
    while word >= 0:
        yield word
        word = s.heads[word]


def _is_asserted(s: Reading, modifier: int) -> bool:
    """Whether the writer vouches for the modifier, whatever the truth of the rest."""
    noun = s.heads[modifier]
    path = list(_ancestors(s, noun))
    if s.is_quoted(noun) and s.is_quoted(s.first[modifier]):
        return False
    if is_conditional(s) or is_quantified(s, noun):
        return False
    # A reporter adds ages, names and home towns in his own voice.
    label = is_age(s, modifier) or s.relations[modifier] == "prep" or is_proper(s, modifier)
    claims = [s.governor(word) for word in path if is_claimed(s, word)]
    claims += [word for word in sources_of(s) if word not in path and not _holds(s, modifier, word)]
    if claims and not (label and all(_is_neutral(s, word) for word in claims)):
        return False
    doubted = any(s.forms[each] in DOUBTS for word in path for each in s.dependents[word])
    if doubted and not label:
        return False
    if is_identified(s, noun):
        return True
    # "As a young woman, who ..." is no one besides the subject.
    if s.relations[noun] == "pobj" and s.forms[s.heads[noun]] in ("as", "like"):
        return False
    # "He wants a boat, which he would sail": there may be no such boat.
    if any(is_quantified(s, word) for word in path if s.tags[word] in NOUNS):
        return False
    clauses = [word for word in path if s.is_clause(word)]
    happened = s.tags[s.first_verb(modifier)] == "VBD"
    return not any(
        is_negated(s, clause)
        or (not happened and s.tags[s.first_verb(clause)] in ("MD", "TO"))
        or (not happened and s.lemmas[clause] in INTENSIONAL and clause < noun)
        or ((subject := s.subject(clause)) is not None and is_quantified(s, subject))
        for clause in clauses
    )


def _holds(s: Reading, phrase: int, word: int) -> bool:
    """Whether `word` lies within a phrase, and not at its end, where it may not belong."""
    return s.first[phrase] <= word and s.last[word] < s.last[phrase]


def _is_neutral(s: Reading, source: int) -> bool:
    return s.relations[source] == "prep" or s.lemmas[source] in NEUTRAL_REPORTS


def _lacks_its_comma(s: Reading, modifier: int) -> bool:
    """A name needs no narrowing down, so "went to Rome where ..." holds an aside."""
    noun, opener = s.heads[modifier], s.forms[s.first[modifier]]
    subject = s.subject(s.governor(noun))
    # "It is in Zurich where it matters" picks Zurich out.
    cleft = subject is not None and s.forms[subject] == "it" and s.lemmas[s.governor(noun)] == "be"
    named = s.tags[noun] == "NNP" and (s.entities[noun] != "O" or s.child(noun, "det") is None)
    # In "parts of Ohio where ..." it is the parts that are narrowed down.
    named &= is_identified(s, noun) and s.forms[s.heads[noun]] != "of"
    return named and not cleft and opener in ("who", "which", "where")


def _ends_in_a_clause(s: Reading, modifier: int) -> bool:
    """In "stopped Lee, who was crying, so that ..." the last comma may close the modifier."""
    tails = [s.first[word] for word in s.children(modifier, ("advcl",)) if word > modifier]
    # So it may in "was written by Lee, who also sang it, and was released in May".
    joined = s.children(modifier, ("conj",))
    if len(joined) == 1 and s.subject(joined[0]) is None and s.heads[modifier] != s.root:
        tails += s.children(modifier, ("cc",))
    return any(s.mark_before(word) == "," for word in tails)


def _breaks(s: Reading, word: int) -> bool:
    return s.mark_before(word) == ";" or s.mark_before(word) in DASHES - {"-", "–"}


def _is_closed(s: Reading, modifier: int) -> bool:
    """Whether the marks around a modifier bear out the parser on where it ends."""
    opener, closer = s.mark_before(s.first[modifier]), s.closer(modifier)
    first, last = s.first[modifier], s.last[modifier]
    outside = outside_pairs(s, first, last + 1)
    if not s.is_whole(first, last) or any(_breaks(s, word) for word in outside):
        return False
    if is_in_a_title(s, modifier):
        return False
    if opener == "(":
        return closer == ")"
    # An aside that stays behind may be about this one's last noun.
    following = s.following(last)
    if following > last and s.tags[following][0] == "W" and not is_age(s, modifier):
        return False
    # In "a film made in Rome and shown in Paris" the second participle cannot stay alone.
    joined = [word for word in s.children(s.heads[modifier], ("conj",)) if word > last]
    if joined and s.tags[s.first_verb(joined[0])] in ("VBN", "VBG"):
        return False
    if closer == "." and has_loose_tail(s, modifier) and s.heads[modifier] != s.root:
        return False
    if closer == "." and opener == "," and _ends_in_a_clause(s, modifier):
        return False
    # After an aside, the comma before "that" closes the aside and sets nothing off.
    earlier = s.between(s.heads[modifier] + 1, first - 1)
    if opener and s.forms[first] == "that" and any(s.mark_before(w) == "," for w in earlier):
        return False
    if not opener:
        subject = s.relations[s.heads[modifier]] in SUBJECTS
        return closer in (".", ",") or (not closer and (subject or s.relations[following] == "cc"))
    return closer in (opener, ".")
