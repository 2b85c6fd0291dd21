"""When a modifier must stay where it is, because its sentence would mean something else without."""

from collections.abc import Sequence

from treepress.models.clauses.drafts import enclosed
from treepress.models.clauses.heads import Modifier, is_place_in_place, next_verb
from treepress.models.clauses.nouns import sorts_of, word_set
from treepress.models.clauses.records import Extent
from treepress.models.clauses.reference import is_definite
from treepress.models.clauses.set_off import DASHES
from treepress.models.clauses.tokens import FINITE, NAMES, NOUNS, VERBS, Tokens

MIN_PROBABILITY = 0.45
QUANTIFIERS = word_set("no every each any few neither none nobody everyone anyone everybody")
NEGATIONS = word_set("not n't never without hardly nor")
# These often have a comma of their own before them.
LOOSE_LINKS = word_set("with while although though because despite since like whereas")
_CONDITIONS = word_set("if unless whether suppose supposing assuming provided providing whenever")
_UNREAL = word_set("""
    want need seek hope wish look search plan imagine deny claim allege doubt pretend propose call
    require demand would could might should must may
""")
_CONTESTED = word_set("allege claim deny doubt dispute suspect pretend")
SAYING = word_set(
    "say tell report announce add confirm reveal hear warn write note show claim state"
)


def is_statement(tokens: Tokens) -> bool:
    """Whether the sentence is no question, and its brackets and quotations all close."""
    if any("?" in word for word in tokens.lower):
        return False
    if any(pair.opening < 0 or pair.closing >= tokens.size for pair in tokens.pairs):
        return False
    return tokens.parse.tree.children[0].label in ("S", "SINV", "NP", "FRAG")


def can_leave(tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]) -> bool:
    """Whether the modifier's ends are sure, and the rest stands as a sentence without it."""
    return (
        modifier.probability >= MIN_PROBABILITY
        and _is_clear_of_quotations(tokens, modifier)
        and _leaves_a_verb(tokens, modifiers)
        and not _is_under_operator(tokens, modifier, modifiers)
        and _ends_surely(tokens, modifier, modifiers)
        and not _follows_a_list(tokens, modifier, modifiers)
        and not _is_in_a_list(tokens, modifier, modifiers)
    )


def outside(modifier: Modifier, modifiers: Sequence[Modifier], size: int) -> list[int]:
    """The tokens of the clauses around a modifier: all but it, and the asides beside it."""
    apart = [
        other.extent
        for other in modifiers
        if other is modifier or not (other.restrictive or other.extent.holds(modifier.extent))
    ]
    return [t for t in range(size) if not any(first <= t <= last for first, last in apart)]


def _is_clear_of_quotations(tokens: Tokens, modifier: Modifier) -> bool:
    """A quotation or bracket goes whole with the modifier or its head, or is not touched."""
    body, head = enclosed(tokens, modifier.extent), enclosed(tokens, modifier.head.extent)
    for opening, closing, quotation, _ in tokens.pairs:
        if closing < head[0] or opening > body[-1]:
            continue
        within = any(opening in part and closing in part for part in (body, head))
        around = opening == body[0] - 1 and closing == body[-1] + 1 and not quotation
        between = head[-1] < opening and closing < body[0]
        if not (within or around or between):
            return False
    return True


def _leaves_a_verb(tokens: Tokens, modifiers: Sequence[Modifier]) -> bool:
    return any(
        (tag in FINITE or (tag == "VBN" and tokens.parse.heads[token] < 0))
        and not any(token in other.extent.tokens for other in modifiers)
        for token, tag in enumerate(tokens.tags)
    )


def _is_under_operator(tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]) -> bool:
    around = outside(modifier, modifiers, tokens.size)
    before = [token for token in around if token < modifier.extent.first]
    if any(tokens.word(token) in _CONDITIONS and tokens.tags[token] != "VBD" for token in around):
        return True
    if tokens.word(0) in ("should", "had", "were") or "as long as" in " ".join(tokens.lower):
        return True
    if any(tokens.word(t) in QUANTIFIERS and tokens.word(t - 1) != "a" for t in before):
        return True
    if modifier.kind in ("relative", "verbal") and _is_in_a_claim(tokens, modifier):
        return True
    if is_definite(tokens, modifier.head):
        return False
    # "He wants a boat, which he would sail": there may be no such boat.
    return any(
        tokens.word(t) in NEGATIONS or (tokens.lemma(t) in _UNREAL and tokens.tags[t] in VERBS)
        for t in before
    )


def _is_in_a_claim(tokens: Tokens, modifier: Modifier) -> bool:
    """In "Police allege that Lee, who took the money, fled", the taking may be alleged too."""
    parse = tokens.parse
    # The parser often misreads a closing ", prosecutors allege".
    last = tokens.word_before(tokens.size)
    if tokens.lemma(last) in ("allege", "claim") and "," in tokens.lower[max(last - 4, 0) : last]:
        return True
    return any(
        relation == "ccomp"
        and tokens.lemma(parse.heads[clause]) in _CONTESTED
        and modifier.head.noun in parse.subtree(clause)
        for clause, relation in enumerate(parse.relations)
    )


def _ends_surely(tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]) -> bool:
    """Whether what follows the modifier cannot be more of it, nor its tail part of the rest."""
    first, last = modifier.extent
    after = tokens.word_after(last)
    marks = set(tokens.lower[last + 1 : after])
    if tokens.words(modifier.extent) & {";", ":"} or tokens.tags[last] in ("CC", "DT", "PRP$"):
        return False
    opener = set(tokens.lower[tokens.word_before(first) + 1 : first])
    if opener & {"(", "["}:
        return bool(marks & {")", "]"})
    if not modifier.restrictive and not tokens.is_end(after):
        closers = DASHES if opener & DASHES else {","}
        if not marks & {*closers, ";"}:
            return False
    # The next aside may be about this one's last noun, and cannot be left behind.
    for other in modifiers:
        heads = (other.head, *other.rivals)
        if other.extent.first == after and any(head.noun >= first for head in heads):
            return False
    if (verb := next_verb(tokens, modifier, modifiers)) is not None:
        return _awaits_its_verb(tokens, modifier, modifiers) and not _has_rival_verb(
            tokens, modifier, modifiers, verb
        )
    if _has_loose_tail(tokens, modifier, modifiers):
        return False
    if tokens.is_end(after) or ";" in marks or opener & DASHES:
        return True
    if any(other.extent.first == after and not other.restrictive for other in modifiers):
        return not modifier.restrictive and modifier.kind != "relative"
    if is_attribution(tokens, Extent(after, tokens.size - 1)):
        return not modifier.restrictive
    joint, left, _ = tokens.joining(last, after)
    if joint.label == "S" and left.label in ("PP", "SBAR") and marks:
        return True
    verbless = not any(tokens.tags[t] in VERBS for t in modifier.extent.tokens)
    if modifier.restrictive:
        return False
    if tokens.tags[after] == "CC" and not any(tag in FINITE for tag in tokens.tags[:first]):
        return False
    if joint.label == "S" and tokens.word(after) in ("but", "and") and left.label == "S":
        return verbless or tokens.word(after) == "but"
    # A writer puts no comma before a plain preposition unless it closes an aside.
    resumes = tokens.tags[after] in ("IN", "TO") and tokens.word(after) not in LOOSE_LINKS
    resumes &= tokens.word(after) not in ("as", "after", "before")
    return verbless or (resumes and joint.start < first)


def _awaits_its_verb(tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]) -> bool:
    """Whether the phrase can be a subject, and not an object before a list of verbs."""
    before = tokens.word_before(modifier.reach)
    if before < 0 or before < modifier.reach - 1:
        return True
    if tokens.tags[before] in VERBS:
        return tokens.lemma(before) in SAYING | {"believe", "think", "allege", "insist"}
    rest = outside(modifier, modifiers, modifier.reach)
    return (
        tokens.tags[before] in ("IN", "CC", "WRB", "RB")
        or not any(tokens.tags[token] in FINITE for token in rest)
        or tokens.tags[before] in NOUNS
    )


def _has_rival_verb(
    tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier], verb: int
) -> bool:
    """As in "Kelly, who danced, sang and acted, died", where "sang" is not the main verb."""
    if not any(tokens.tags[token] in FINITE for token in modifier.extent.tokens):
        return False
    if tokens.tags[modifier.extent.last] in VERBS and tokens.tag(verb + 1) in ("CC", ","):
        return True
    closing = {other.extent.last + 1 for other in modifiers}
    return any(
        tokens.word(comma) == ","
        and comma not in closing
        and tokens.tags[comma + 1] in FINITE
        and tokens.lemma(comma + 1) not in SAYING
        for comma in range(verb, tokens.size - 1)
    )


def _lists_verbs(tokens: Tokens, modifier: Modifier) -> bool:
    """Whether an "and" in a relative clause may join the verbs of the clause around it."""
    if modifier.restrictive:
        return tokens.word(modifier.extent.first) == "where"
    before = range(modifier.reach)
    return any(tokens.word(t) == "," and tokens.tags[t + 1] in FINITE for t in before)


def _has_loose_tail(tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]) -> bool:
    """Whether a comma inside the modifier may really be its end: "..., police said"."""
    first, last = modifier.extent
    explained = {
        token
        for other in modifiers
        if other is not modifier and modifier.extent.holds(other.extent) and not other.restrictive
        if other.kind != "prepositional" or tokens.word(other.extent.first) == "of"
        for token in range(other.extent.first - 1, other.extent.last + 2)
    }
    for opening, closing, _, _ in tokens.pairs:
        if opening >= first:
            explained.update(range(opening, closing))
    for token in range(first, last):
        if token in explained or is_place_in_place(tokens, token):
            continue
        if tokens.word(token) in DASHES:
            return True
        if tokens.word(token) == "," and tokens.tags[token - 1] != "JJ":
            joint = tokens.joining(token - 1, token + 1)[0]
            listed = joint.label == "NP" and any(c.label == "CC" for c in joint.children)
            if not listed or modifier.kind == "nominal" or tokens.tags[token + 1] in ("IN", "TO"):
                return True
        # "She met Lee, a nurse and left": the parser has missed the end.
        resumes = tokens.tags[token] == "CC" and tokens.tag(token + 1) in FINITE | {"PRP"}
        if resumes and (modifier.kind != "relative" or _lists_verbs(tokens, modifier)):
            return True
    return False


def is_attribution(tokens: Tokens, tail: Extent) -> bool:
    """As in "police said on Monday" and "according to a report"."""
    verbs = [token for token in tail.tokens if tokens.tags[token] in VERBS]
    if tokens.word(tail.first) == "according":
        return True
    return (
        bool(verbs)
        and len(tail.tokens) < 12
        and tokens.tags[tail.first] != "CC"
        and (tokens.lemma(verbs[-1]) in SAYING and tokens.tags[verbs[-1]] != "VBG")
    )


def _follows_a_list(tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]) -> bool:
    """Whether the head is only the last part of a list, an address or an apposition."""
    comma = modifier.reach - 1 - (tokens.tag(modifier.reach - 1) == "CC")
    if tokens.word(comma) != "," or tokens.tag(comma - 1) not in NOUNS | {"CD"}:
        return False
    if any(other.extent.first == modifier.reach for other in modifiers):
        return False
    if next_verb(tokens, modifier, modifiers) is None:
        return True
    if comma < modifier.reach - 1:
        return tokens.joining(comma - 1, modifier.reach)[0].label != "S"
    # A subject may well follow "On Monday," but not "Acme Holdings,".
    opener = tokens.word_after(-1)
    clause = any(tag in VERBS for tag in tokens.tags[:comma])
    return tokens.tags[opener] in NAMES and not clause and sorts_of(tokens, comma - 1) != {"time"}


def _is_in_a_list(tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier]) -> bool:
    """Whether an appositive may be one more item: "Lee, a nurse, and two doctors"."""
    if modifier.kind != "nominal" or next_verb(tokens, modifier, modifiers) is not None:
        return False
    first, last = modifier.extent
    after = tokens.word_after(last)
    if tokens.word(after) in ("and", "or") and tokens.tag(after + 1) not in VERBS | {"RB"}:
        clause = any(tag in FINITE for tag in tokens.tags[after:])
        if not clause or tokens.joining(last, after)[0].label != "S":
            return True
    if tokens.tag(after) in NOUNS | {"DT", "JJ", "CD", "PRP$"}:
        joint, left, _ = tokens.joining(last, after)
        opens_clause = joint.label == "S" and left.label in ("PP", "SBAR")
        if not opens_clause and not is_attribution(tokens, Extent(after, tokens.size - 1)):
            return True

    joined = [t for t in range(first, last) if tokens.word(t) in ("and", "or")]
    return any(tokens.tags[t + 1] in ("DT", "PRP$", "CD", "NNP") for t in joined) or (
        bool(joined) and "IN" not in tokens.tags[first : joined[0]] and not _is_person(modifier)
    )


def _is_person(modifier: Modifier) -> bool:
    return "person" in modifier.head.sorts and not modifier.head.plural
