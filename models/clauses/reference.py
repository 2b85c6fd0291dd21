"""How a new sentence introduces a noun phrase, and how the next refers back to it."""

from treepress.models.clauses.drafts import Piece, enclosed
from treepress.models.clauses.heads import Head, is_name
from treepress.models.clauses.nouns import AMOUNTS, MASS, word_set
from treepress.models.clauses.records import Extent
from treepress.models.clauses.tokens import Tokens

_DEFINITE = word_set("the this that these those my your his her its our their both")
_VAGUE = AMOUNTS | word_set("""
    a an another about almost approximately around at least nearly more than over under up to of
    roughly estimated further fewer less only just as other various numerous multiple certain
""")


def is_definite(tokens: Tokens, head: Head) -> bool:
    """Whether the same words, said again, pick out the same thing."""
    first = head.extent.first
    if tokens.word(first) in _DEFINITE:
        return True
    if tokens.word(first) in ("a", "an", "another") or tokens.tags[first] == "CD":
        numbered = tokens.tags[first] == "CD" and tokens.tags[head.noun] == "NNP"
        return numbered or tokens.parse.entities[head.noun] == "PERSON"
    if "POS" in tokens.tags[first : head.noun]:
        return True
    return is_name(tokens, head)


def mention(tokens: Tokens, head: Head) -> list[Piece] | None:
    """The phrase as a later sentence names it: "a cyclist" becomes "that cyclist"."""
    pieces: list[Piece] = [*enclosed(tokens, head.extent)]
    first = head.extent.first
    if is_definite(tokens, head):
        # "Ann Lee" is enough after "former Leeds mayor Ann Lee".
        if (name := _bare_name(tokens, head)) > first:
            return [*range(name, head.noun + 1)]
        return pieces
    if tokens.tags[head.noun] == "CD" or "POS" in tokens.tags[first : head.noun]:
        return None
    if any(tokens.tags[t] == "CC" for t in range(head.noun, head.extent.last)):
        return None
    bare = tokens.word(first) not in _VAGUE and tokens.tags[first] != "CD"
    if bare:
        # A person needs an article. Without one, the phrase's start was not found.
        return pieces if head.plural or not head.sorts & {"person", "group"} else None
    return pointed_at(tokens, head)


def pointed_at(tokens: Tokens, head: Head) -> list[Piece] | None:
    """The phrase with "that" or "those" in place of its article or amount."""
    first = head.extent.first
    if tokens.tags[first] == "CD" and head.plural and "of" not in tokens.words(head.extent):
        return ["those", *range(first, head.noun + 1)]
    while first < head.noun and _is_amount(tokens, first, head):
        first += 1
    if tokens.tags[first] in ("DT", "PRP$", "IN", "CC"):
        return None
    # "A factory in Leeds" is "that factory" from then on, but "a cup of tea" no mere cup.
    whole = tokens.word(head.noun + 1) == "of" or is_name(tokens, head)
    rest = enclosed(tokens, Extent(first, head.extent.last if whole else head.noun))
    return ["those" if head.plural else "that", *rest]


def introduced(tokens: Tokens, head: Head) -> list[Piece]:
    """The phrase as a first mention: "the farmer" becomes "a farmer"."""
    first, last = head.extent
    if tokens.word(first) in ("the", "those"):
        first += 1
    elif tokens.word(first) in _VAGUE or tokens.lemma(first) in AMOUNTS:
        return [*head.extent.tokens]
    rest = range(first, last + 1)
    if tokens.tags[first] == "CD" and (head.plural or tokens.word(first) == "one"):
        return [*rest]
    return ["some" if head.plural or tokens.word(head.noun) in MASS else "a", *rest]


def possessive(tokens: Tokens, head: Head, phrase: list[Piece]) -> list[Piece] | None:
    """As in "The museum's". A long phrase takes no possessive well."""
    if phrase[-1] != head.noun and not (is_name(tokens, head) and phrase[-1] == head.extent.last):
        return None
    if "," in tokens.words(head.extent):
        return None
    plural = tokens.tags[head.extent.last] in ("NNS", "NNPS")
    return [*phrase, "'" if plural and tokens.word(head.extent.last).endswith("s") else "'s"]


def _is_amount(tokens: Tokens, token: int, head: Head) -> bool:
    word = tokens.word(token)
    counted = tokens.tags[token] == "CD" and (head.plural or word == "one")
    if counted and tokens.tag(token - 1) == "$":
        return False
    if word in ("total", "score", "series", "number", "couple") and tokens.word(token + 1) != "of":
        return False
    return counted or word == "the" or word in _VAGUE or tokens.lemma(token) in AMOUNTS


def _bare_name(tokens: Tokens, head: Head) -> int:
    """Where a person's name of two words or more begins, after any description."""
    entities, first = tokens.parse.entities, head.noun
    if head.plural or entities[first] != "PERSON":
        return head.extent.first
    while first > head.extent.first and entities[first - 1] == "PERSON":
        first -= 1
    whole = tokens.tag(first - 1) == "NN" or head.noun > first
    return first if whole else head.extent.first
