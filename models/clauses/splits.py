"""Decides, for one modifier, whether and how it leaves its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from treepress.models.clauses.drafts import Piece
from treepress.models.clauses.heads import Modifier, first_noun, is_name, next_verb
from treepress.models.clauses.nouns import sorts_of, word_set
from treepress.models.clauses.predicates import described_subject, describes
from treepress.models.clauses.reference import introduced, mention, pointed_at
from treepress.models.clauses.restating import restate
from treepress.models.clauses.restriction import is_about_something_particular
from treepress.models.clauses.scope import SAYING, can_leave, outside
from treepress.models.clauses.tense import STATES, form_of_be
from treepress.models.clauses.tokens import FINITE, NAMES, VERBS, Tokens

# After these, "which" is as likely to mean the whole event: "He missed the train, which upset her."
_CONSEQUENCES = word_set("""
    mean make cause lead result allow enable suggest indicate imply show prove explain prompt force
    help give leave bring put raise reduce increase create spark trigger anger annoy surprise upset
    please shock worry delight disappoint embarrass amuse frustrate irritate infuriate alarm scare
    frighten confuse affect prevent delay slow require happen occur seem cost take save earn let
    draw add boost hurt harm damage improve lower push send keep set turn end mark represent reflect
    come follow account amount violate encourage attract contribute impress ruin sadden stun bother
""")
_DESCRIBING = STATES | word_set("""
    built founded established born written published released designed made directed produced opened
    created formed constructed painted composed developed recorded discovered launched completed
""")
_PRONOUNS = word_set("he she it they him her them his its their")


@dataclass(frozen=True)
class Split:
    """A modifier's own sentence. If that comes first, `new_head` replaces the head it leaves."""

    modifier: Modifier
    sentence: list[Piece]
    comes_first: bool = False
    new_head: list[Piece] | None = None


def plan_split(
    tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier], made: Sequence[Split]
) -> Split | None:
    """None leaves the modifier in place. `made` are the splits of earlier modifiers."""
    if not modifier.fits or not can_leave(tokens, modifier, modifiers):
        return None
    head = modifier.head
    own_verb = next_verb(tokens, modifier, modifiers)
    verb = own_verb if own_verb is not None else _governing_verb(tokens, modifier, modifiers)
    subject = own_verb is not None and head.extent.first == modifier.reach
    be = form_of_be(tokens, modifier, verb, subject)
    if modifier.restrictive and modifier.kind == "verbal" and _holds_a_relative(tokens, modifier):
        return None
    if phrase := _described(tokens, modifier, made):
        if modifier.restrictive or _is_about_the_noun(tokens, modifier):
            return _split(tokens, modifier, phrase, be)
        return None
    if any(
        head.noun in other.extent.tokens and not other.extent.holds(modifier.extent)
        for other in modifiers
    ):
        return None
    if head.linked or modifier.rivals or not _is_whole(tokens, modifier, subject):
        return None
    if not modifier.restrictive or _lacks_its_comma(tokens, modifier):
        if own_verb is None and not _is_about_the_noun(tokens, modifier):
            return None
        return _split(tokens, modifier, mention(tokens, head), be)
    if verb is None or not _is_main_verb(tokens, verb, modifier, modifiers, made):
        return None
    if not is_about_something_particular(tokens, modifier, modifiers, verb, own_verb is not None):
        return None
    return _restrictive_split(tokens, modifier, be, subject)


def _is_whole(tokens: Tokens, modifier: Modifier, subject: bool) -> bool:
    """Whether the head is all of one noun phrase and no more."""
    head, before = modifier.head, modifier.reach - 1
    first, last = head.extent
    if tokens.word(before) in ("of", ")") or tokens.tags[max(before - 1, 0) : before + 1] == (
        "JJ",
        ",",
    ):
        return False
    # "Science and Engineering, Inc."
    joined = tokens.tag(first - 1) == "CC" and {tokens.tag(first - 2), tokens.tags[first]} <= NAMES
    if joined and "person" not in head.sorts:
        return False
    if subject or head.noun == last:
        return True
    # In "smuggled to Israel by sea" and "joined the school in 1872" the last phrase is the verb's.
    link = tokens.word(head.noun + 1)
    placed = link in ("in", "near", "at", "from") and tokens.tags[last] in NAMES
    return sorts_of(tokens, last) != {"time"} and (
        placed or link in ("of", ",") or last == head.noun + 1
    )


def _split(tokens: Tokens, modifier: Modifier, phrase: list[Piece] | None, be: str) -> Split | None:
    sentence = phrase and restate(tokens, modifier, phrase, be)
    return Split(modifier, sentence) if sentence else None


def _described(tokens: Tokens, modifier: Modifier, made: Sequence[Split]) -> list[Piece] | None:
    """What the head describes, as "a town" does Ely in "Ely is a town" and "Ely, a town,"."""
    if subject := described_subject(tokens, modifier):
        return [*subject.tokens]
    for outer in (split.modifier for split in made):
        named = outer.kind == "nominal" and is_name(tokens, outer.head) and not outer.head.plural
        if named and outer.extent.holds(modifier.extent):
            start = outer.extent.first
            whole = modifier.head.extent.first == start and not modifier.rivals
            within = describes(tokens, modifier, start) or (whole and not modifier.restrictive)
            return mention(tokens, outer.head) if within else None
    return None


def _holds_a_relative(tokens: Tokens, modifier: Modifier) -> bool:
    """As in "a firm based in Leeds that makes jam", where both modifiers are the firm's."""
    return any(tokens.tags[token] in ("WDT", "WP") for token in modifier.extent.tokens)


def _is_cleft(tokens: Tokens, start: int) -> bool:
    return any(tokens.word(t) == "it" and tokens.lemma(t + 1) == "be" for t in range(start))


def _lacks_its_comma(tokens: Tokens, modifier: Modifier) -> bool:
    """A name needs no narrowing down, so "went to Rome where ..." holds an aside."""
    head = modifier.head
    if tokens.tags[head.extent.first] not in NAMES and tokens.word(head.extent.first) != "the":
        return False
    if tokens.word(head.extent.first) == "the" and tokens.word(modifier.extent.first) != "where":
        return False
    # "It is in Zurich where it matters" picks Zurich out.
    if tokens.word(head.extent.first - 1) == "of" or _is_cleft(tokens, head.extent.first):
        return False
    entity = tokens.parse.entities[head.noun]
    pronouns = ("who",) if entity == "PERSON" else ("where", "which")
    return entity != "O" and not head.plural and tokens.word(modifier.extent.first) in pronouns


def _restrictive_split(tokens: Tokens, modifier: Modifier, be: str, subject: bool) -> Split | None:
    head = modifier.head
    new, known = introduced(tokens, head), pointed_at(tokens, head)
    if known is None:
        return None
    already_new = new == [*head.extent.tokens]
    # A pronoun must not come before the name that it stands for.
    refers_back = not subject and tokens.words(modifier.extent) & _PRONOUNS
    if tokens.word(modifier.extent.first) == "where" and (subject or not already_new):
        return None
    if (already_new and not subject) or refers_back:
        sentence = restate(tokens, modifier, known, be)
        return Split(modifier, sentence, False, new) if sentence else None
    sentence = restate(tokens, modifier, new, be)
    return Split(modifier, sentence, True, known) if sentence else None


def _governing_verb(
    tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]
) -> int | None:
    """The nearest finite verb before the head, or else the first after it."""
    verbs = [t for t in outside(modifier, modifiers, tokens.size) if tokens.tags[t] in FINITE]
    earlier = [verb for verb in verbs if verb < modifier.extent.first]
    return earlier[-1] if earlier else next(iter(verbs), None)


def _is_main_verb(
    tokens: Tokens,
    verb: int,
    modifier: Modifier,
    modifiers: Sequence[Modifier],
    made: Sequence[Split],
) -> bool:
    """Whether no other clause, such as "police said", has the verb's clause in its scope."""
    around = [m for m in modifiers if m is not modifier and m.extent.holds(modifier.extent)]
    if around and not any(split.modifier is around[-1] for split in made):
        return False
    first, last = around[-1].extent if around else (0, tokens.size - 1)
    inner = [m.extent for m in modifiers if m not in around]
    rest = [t for t in range(first, last + 1) if not any(t in extent.tokens for extent in inner)]
    if {tokens.word(t) for t in rest} & {"according", "allegedly", "reportedly"}:
        return False
    others = [t for t in rest if t != verb and tokens.tags[t] in FINITE]
    if verb not in rest or any(_is_reporting(tokens, t) for t in others):
        return False
    top = _lexical_verb(tokens, verb)
    if tokens.parse.relations[top] == "advcl" and tokens.subtrees[top].first < modifier.reach:
        return False
    # "She left school and joined a band that ...".
    joined = tokens.word(verb - 1 - (tokens.tag(verb - 1) == "RB")) == "and"
    earlier = [token for token in others if token < verb]
    return not earlier or (joined and len(earlier) == 1 and tokens.tags[earlier[0]] == "VBD")


def _lexical_verb(tokens: Tokens, verb: int) -> int:
    parse = tokens.parse
    return parse.heads[verb] if parse.relations[verb] in ("aux", "auxpass", "cop") else verb


def _is_reporting(tokens: Tokens, verb: int) -> bool:
    parse, top = tokens.parse, _lexical_verb(tokens, verb)
    takes_clause = tokens.dependent(top, "ccomp") is not None
    return takes_clause or tokens.lemma(top) in SAYING or parse.relations[top] == "parataxis"


def _is_about_the_noun(tokens: Tokens, modifier: Modifier) -> bool:
    """After the verb, an aside may be about the subject or the whole event instead."""
    first, last = modifier.extent
    head = modifier.head
    if modifier.kind == "verbal":
        participle = tokens.word(first + (tokens.tags[first] == "RB"))
        if "place" in head.sorts and is_name(tokens, head):
            return participle in ("located", "situated", "known", "founded", "called", "built")
        return participle in _DESCRIBING
    if modifier.kind == "prepositional":
        return "person" in head.sorts
    if modifier.kind == "adjectival":
        return tokens.tags[first] == "CD" or tokens.tags[last] == "CD"
    if modifier.kind == "nominal":
        noun = first_noun(tokens, modifier.extent)
        # "She married Lee, a doctor in 1905" lacks its closing comma.
        dated = tokens.word(last - 1) in ("in", "on", "by", "this", "last")
        if noun is None or (dated and sorts_of(tokens, last) == {"time"}):
            return False
        sorts = sorts_of(tokens, noun)
        if (sorts & head.sorts) - {"thing"}:
            return True
        if tokens.tags[noun] in NAMES:
            return not is_name(tokens, head)
        return is_name(tokens, head) and ("place" not in head.sorts or "group" in sorts)
    verbs = [t for t in modifier.extent.tokens if tokens.tags[t] in VERBS]
    if tokens.word(first) != "which" or not verbs:
        return True
    main = verbs[0]
    while (after := main + 1 + (tokens.tag(main + 1) == "RB")) in verbs:
        main = after
    plural = head.plural and tokens.word(verbs[0]) in ("are", "were", "have")
    passive = (
        main > verbs[0]
        and tokens.tags[main] == "VBN"
        and any(tokens.lemma(verb) == "be" for verb in verbs if verb < main)
    )
    if plural or passive:
        return True
    if tokens.lemma(main) == "be":
        if tokens.word(main + 1) in ("why", "how", "when", "what", "because", "where"):
            return False
        placed = tokens.tag(main + 1) in ("IN", "CD") or tokens.word(main + 1) == "home"
        described = tokens.word(main + 1 + (tokens.tag(main + 1) == "RB")) in (
            "a",
            "an",
            "the",
            "one",
        )
        return placed or (is_name(tokens, head) and described)
    if (
        tokens.tags[verbs[0]] == "MD"
        and not is_name(tokens, head)
        and tokens.word(verbs[0]) != "will"
    ):
        return False
    if verbs[0] - first > 1 and tokens.tags[first + 1] != "RB":
        return tokens.lemma(main) not in word_set("say deny regret find call describe consider")
    priced = tokens.lemma(main) == "cost" and tokens.tag(main + 1) in ("$", "CD")
    return priced or tokens.lemma(main) not in _CONSEQUENCES
