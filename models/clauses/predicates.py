"""Modifiers of a noun that itself only describes something.

In "Ely is a town that has a cathedral" it is Ely that has one, so the new sentence names Ely.
"""

from treepress.models.clauses.heads import Modifier, is_name
from treepress.models.clauses.nouns import word_set
from treepress.models.clauses.parse_rules import relative_word
from treepress.models.clauses.records import Extent
from treepress.models.clauses.restriction import EMPTY_NOUNS
from treepress.models.clauses.tokens import NAMES, NOUNS, Tokens

_PLACING = word_set("located situated based headquartered")
_IN_SUBJECT = NOUNS | {"JJ", "CD", "IN", "DT", "POS"}


def describes(tokens: Tokens, modifier: Modifier, start: int) -> bool:
    """Whether the modifier belongs to the phrase "a ..." that opens at token `start`."""
    if tokens.word(start) not in ("a", "an") or not modifier.fits:
        return False
    heads = [modifier.head, *modifier.rivals]
    whole = next((head for head in heads if head.extent.first == start), None)
    if whole is None or whole.linked or tokens.lemma(whole.noun) in EMPTY_NOUNS:
        return False
    if tokens.words(modifier.extent) & {"any", "ever", "where"}:
        return False
    if modifier.kind not in ("relative", "verbal") or (
        modifier.kind == "relative" and relative_word(tokens, modifier.extent) is None
    ):
        return False
    # "A town in Kent, located on the coast": the town is what is being placed.
    placing = tokens.word(modifier.extent.first) in _PLACING
    return all(head is whole or (placing and is_name(tokens, head)) for head in heads)


def described_subject(tokens: Tokens, modifier: Modifier) -> Extent | None:
    """The sentence's subject, if the modifier belongs to what follows its "is" or "was"."""
    verb = modifier.reach - 1
    if verb < 1 or tokens.word(verb) not in ("is", "was"):
        return None
    if not describes(tokens, modifier, modifier.reach):
        return None
    # "It was a neighbour who called" is no description of "it".
    if tokens.lower[:verb] in (["he"], ["she"]):
        return Extent(0, 0)
    tags = tokens.tags[:verb]
    named = tags[-1] in NAMES and tokens.word(0) not in ("a", "an", "one")
    plain = all(tag in _IN_SUBJECT for tag in tags) and tags[0] != "IN"
    simple = "IN" not in tags or all(tag in NAMES | {"IN", "DT"} for tag in tags)
    return Extent(0, verb - 1) if plain and simple and named else None
