"""The tokens that go when modifiers leave a sentence: theirs, and the marks that set them off."""

from collections.abc import Sequence

from treepress.models.clauses.drafts import enclosed
from treepress.models.clauses.heads import Modifier, next_verb
from treepress.models.clauses.scope import LOOSE_LINKS
from treepress.models.clauses.set_off import DASHES, SEPARATORS
from treepress.models.clauses.tokens import FINITE, Tokens


def cut(tokens: Tokens, leaving: Sequence[Modifier], modifiers: Sequence[Modifier]) -> set[int]:
    """`modifiers` are all the sentence's, and `leaving` those that go."""
    gone: set[int] = set()
    staying = [m for m in modifiers if m not in leaving and not m.restrictive]
    # A phrase such as "in 2010" after the closing comma nearly always resumes the sentence.
    staying = [
        m for m in staying if m.kind != "prepositional" or tokens.word(m.extent.first) == "of"
    ]
    for modifier in leaving:
        first, last = modifier.extent
        gone.update(enclosed(tokens, modifier.extent))
        if modifier.restrictive:
            # A writer may end a long subject with a comma, which a short one cannot keep.
            if tokens.word(last + 1) == "," and tokens.tag(last + 2) in FINITE:
                gone.add(last + 1)
            continue
        opening = [
            t for t in range(tokens.word_before(first) + 1, first) if tokens.word(t) in SEPARATORS
        ]
        gone.update(opening)
        closing = range(last + 1, tokens.word_after(last))
        if tokens.word(opening[-1]) in ("(", "[", "{"):
            gone.update([t for t in closing if tokens.word(t) in (")", "]", "}")][:1])
        elif not _is_shared(tokens, modifier, modifiers, staying):
            mates = DASHES if tokens.word(opening[-1]) in DASHES else {","}
            gone.update(t for t in closing if tokens.word(t) in mates)
    return gone


def _is_shared(
    tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier], staying: Sequence[Modifier]
) -> bool:
    """Whether the closing comma has other work to do: "When he met Lee, the mayor, he left"."""
    first, last = modifier.extent
    after = tokens.word_after(last)
    if tokens.is_end(after) or tokens.word(after) == "that":
        return False
    for other in staying:
        if tokens.word(other.extent.first - 1) in ("(", "["):
            continue
        beside = other.head == modifier.head or other.extent.first == after
        if beside or (other.extent.last == last and other.extent.first < first):
            return other.extent.first == after or other.extent.first < first
    if "," in tokens.words(modifier.head.extent):
        return True
    if any(other.extent.first == after for other in modifiers):
        return False
    if next_verb(tokens, modifier, modifiers) is not None:
        # "The firm, according to Lee, its owner, is": an aside that was not detected.
        before = [t for t in range(modifier.reach) if tokens.word(t) == ","]
        subject = tokens.joining(last, after)[1]
        return bool(before) and subject.label != "NP" and subject.start == before[-1] + 1
    joint, left, _ = tokens.joining(last, after)
    if joint.label in ("S", "SINV") and left.label != "NP":
        return True
    if tokens.tags[after] == "CC":
        return tokens.tag(after + 1) not in FINITE
    return tokens.tags[after] not in ("IN", "TO", "RB") or tokens.word(after) in LOOSE_LINKS
