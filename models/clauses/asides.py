"""Asides whose place in the sentence leaves no doubt, whatever the parser made of them.

Between a subject and its verb, a pair of commas can hold little else. News text is full of these
("Ann Lee, 58, of Ely, said"), and the treebanks have too few for a model to learn them all.
"""

from treepress.models.clauses.heads import is_age, is_place_in_place
from treepress.models.clauses.nouns import sorts_of
from treepress.models.clauses.parse_rules import kind_of
from treepress.models.clauses.records import Extent
from treepress.models.clauses.set_off import DASHES
from treepress.models.clauses.tokens import FINITE, NAMES, NOUNS, Tokens

_CLOSERS = {",": ",", "(": ")"} | {dash: dash for dash in DASHES}
_OPENS_SUBJECT = NOUNS | {"DT", "PRP$", "JJ", "CD"}
_PLACING = ("of", "from", "in", "near")


def plain_asides(tokens: Tokens) -> list[Extent]:
    """Ages, and the asides that follow a sentence's opening noun phrase."""
    return sorted({*_ages(tokens), *_after_subject(tokens)})


def _ages(tokens: Tokens) -> list[Extent]:
    return [
        extent
        for token in range(2, tokens.size)
        if tokens.word(token - 1) == "," and tokens.word(token + 1) in (",", ".", "")
        if is_age(tokens, extent := Extent(token, token))
        if "person" in sorts_of(tokens, token - 2)
    ]


def _after_subject(tokens: Tokens) -> list[Extent]:
    mark = next((t for t, word in enumerate(tokens.lower) if word in _CLOSERS), 0)
    while is_place_in_place(tokens, mark):
        mark = _next_mark(tokens, mark, ",")
    if tokens.tag(0) not in _OPENS_SUBJECT or tokens.tag(mark - 1) not in NOUNS:
        return []
    if any(tag in FINITE for tag in tokens.tags[:mark]) or sorts_of(tokens, mark - 1) == {"time"}:
        return []
    found: list[Extent] = []
    while mark < tokens.size and len(found) < 3:
        end = _next_mark(tokens, mark, _CLOSERS[tokens.word(mark)])
        extent = tokens.trimmed(mark, end - 1)
        if end >= tokens.size or extent is None or not _is_aside(tokens, extent):
            return []
        found.append(extent)
        after = tokens.word_after(end)
        verb = after + (tokens.tag(after) == "RB")
        if tokens.tag(verb) in FINITE or (
            tokens.tag(verb) == "VBN" and tokens.parse.heads[verb] < 0
        ):
            return found
        # Only an age or a place is surely over at its comma; the rest may hold a list.
        if tokens.word(end) != "," or not (
            is_age(tokens, extent)
            or tokens.word(extent.first) in _PLACING
            or tokens.word(after) in ("who", "whose")
        ):
            return []
        mark = end
    return []


def _next_mark(tokens: Tokens, mark: int, closer: str) -> int:
    later = range(mark + 1, tokens.size)
    closers = (t for t in later if tokens.word(t) == closer and not is_place_in_place(tokens, t))
    return next(closers, tokens.size)


def _is_aside(tokens: Tokens, extent: Extent) -> bool:
    first, kind = extent.first, kind_of(tokens, extent)
    if kind == "relative":
        return tokens.word(first) != "when"
    # The tagger takes many a participle for a past tense.
    if any(tokens.tags[t] in FINITE for t in extent.tokens[1:]) and not any(
        tokens.word(t) in ("who", "that", "which") for t in extent.tokens
    ):
        return False
    if kind == "prepositional":
        return tokens.word(first) in _PLACING and tokens.tags[extent.last] in NAMES
    if kind == "verbal":
        return first < extent.last and tokens.word(first) not in ("including", "according", "to")
    if kind == "adjectival":
        return is_age(tokens, extent) or (first < extent.last and tokens.tags[first] != "RB")
    return tokens.tags[first] in _OPENS_SUBJECT and tokens.tags[extent.last] in NOUNS | {"CD"}
