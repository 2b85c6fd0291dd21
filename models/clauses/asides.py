"""Asides whose place in the sentence leaves no doubt, whatever the parser made of them.

Between a subject and its verb, a pair of commas can hold little else. News text is full of these
("Ann Lee, 58, of Ely, said"), and the treebanks have too few for a model to learn them all.
"""

from treepress.models.clauses.heads import is_age, is_place_in_place, verb_at
from treepress.models.clauses.nouns import sorts_of
from treepress.models.clauses.parse_rules import kind_of
from treepress.models.clauses.records import Extent
from treepress.models.clauses.set_off import DASHES
from treepress.models.clauses.tokens import FINITE, NAMES, NOUNS, Tokens

_CLOSERS = {",": ",", "(": ")"} | {dash: dash for dash in DASHES}
_OPENS_SUBJECT = NOUNS | {"DT", "PRP$", "JJ", "CD"}
_JOINS_CLAUSES = ("CC", "WP", "WDT", "WRB")
_PLACING = ("of", "from", "in", "near")


def plain_asides(tokens: Tokens) -> list[Extent]:
    """Ages, and the modifiers between a sentence's opening noun phrase and its verb."""
    return sorted(
        {*_ages(tokens), *_roles(tokens), *_after_subject(tokens), *_before_only_verb(tokens)}
    )


def _before_only_verb(tokens: Tokens) -> list[Extent]:
    """As in "The woman who saw it called us": the second of two verbs is the main one."""
    tags = tokens.tags
    first = next((t for t, tag in enumerate(tags) if tag not in _OPENS_SUBJECT), 0)
    if tokens.tag(first - 1) not in NOUNS or tokens.word(tokens.size - 1) != ".":
        return []
    relative = tokens.word(first) in ("who", "which", "whose", "that")
    if not relative and tags[first] not in ("VBN", "VBG"):
        return []
    rest = range(first + 1, tokens.size - 1)
    verbs = [t for t in rest if tags[t] in FINITE and tokens.parse.words[t].islower()]
    if len(verbs) == relative:
        # "Called" may be tagged as a participle, but then takes no object.
        verbs += [
            t
            for t in rest
            if tags[t] == "VBN"
            and tags[t - 1] != "RB"
            and tokens.lemma(t - 1) not in ("be", "have")
            if tokens.tag(t + 1) in ("DT", "PRP", "PRP$")
        ]
    if len(verbs) != 1 + relative or verbs != sorted(verbs):
        return []
    last = verbs[-1] - 1
    while tokens.word(last) in ("also", "later", "then", "never", "now", "still", "soon"):
        last -= 1
    inside = range(first + 1, last + 1)
    if not inside or any(tags[t] in _JOINS_CLAUSES or not tokens.is_word[t] for t in inside):
        return []
    return [] if tags[last] in ("DT", "PRP$", "TO") else [Extent(first, last)]


def _ages(tokens: Tokens) -> list[Extent]:
    return [
        extent
        for token in range(2, tokens.size)
        if tokens.word(token - 1) == "," and tokens.word(token + 1) in (",", ".", "")
        if is_age(tokens, extent := Extent(token, token))
        if "person" in sorts_of(tokens, token - 2)
    ]


def _roles(tokens: Tokens) -> list[Extent]:
    """As in "Ann Lee, the mayor," wherever it stands."""
    found = []
    for comma, word in enumerate(tokens.lower):
        if word != "," or tokens.word(comma + 1) not in ("a", "an", "the", "his", "her"):
            continue
        end = _next_mark(tokens, comma, ",")
        if end == tokens.size or tokens.parse.entities[comma - 1] != "PERSON":
            continue
        simple = all(tag in _OPENS_SUBJECT for tag in tokens.tags[comma + 1 : end])
        if simple and "person" in sorts_of(tokens, end - 1) and tokens.tag(end + 1) == "PRP":
            found.append(Extent(comma + 1, end - 1))
    return found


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
        if verb_at(tokens, after) is not None:
            return found
        # Only an age or a place is surely over at its comma; the rest may hold a list.
        if tokens.word(end) == "," and _ends_in_apposition(tokens, extent, end):
            inner = Extent(end + 1, _next_mark(tokens, end, ",") - 1)
            return [*found[:-1], Extent(extent.first, inner.last), inner]
        if tokens.word(end) != "," or not (
            is_age(tokens, extent)
            or tokens.word(extent.first) in _PLACING
            or (tokens.word(after) in ("who", "whose") and kind_of(tokens, extent) == "nominal")
            or (tokens.word(after) == "of" and tokens.tag(after + 1) in NAMES)
        ):
            return []
        mark = end
    return []


def _ends_in_apposition(tokens: Tokens, aside: Extent, comma: int) -> bool:
    """As in "..., which was built by Ann Lee, a local engineer, opened"."""
    end, opener = _next_mark(tokens, comma, ","), tokens.word(comma + 1)
    verbless = not any(tag in FINITE for tag in tokens.tags[comma:end])
    return (
        tokens.tags[aside.last] in NAMES | {"PRP"}
        and (opener in ("who", "whose") or (opener in ("a", "an", "the") and verbless))
        and tokens.tag(end + 1) in FINITE
        and kind_of(tokens, aside) in ("relative", "verbal")
    )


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
    if sorts_of(tokens, first) == {"time"} and tokens.tags[first] in NAMES:
        return False
    if kind == "adjectival":
        return is_age(tokens, extent) or (first < extent.last and tokens.tags[first] != "RB")
    if tokens.word(first - 1) == "(":
        return tokens.word(first) in ("a", "an", "the")
    opens = tokens.tags[first] in _OPENS_SUBJECT or tokens.word(first) == "both"
    return opens and tokens.tags[extent.last] in NOUNS | {"CD"}
