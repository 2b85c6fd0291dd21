"""The one definition of a non-restrictive modifier, shared by the detector and the compressor."""

from treepress.models.syntax.parse import Parse

DASHES = frozenset({"-", "--", "---", "–", "—", "―", "−"})
OPENING_BRACKETS = frozenset("([{")
SEPARATORS = frozenset({",", *DASHES, *OPENING_BRACKETS})
QUOTES = frozenset({'"', "'", "“", "”", "‘", "’", "``", "''", "`", "«", "»"})


def is_set_off(parse: Parse, first: int) -> bool:
    """Whether the modifier that opens at token `first` is non-restrictive.

    It is when a comma, dash or opening bracket precedes its first word, with nothing but quotation
    marks between. `first` may also be that comma or bracket, as it is in a subtree that owns it.
    """
    words, before = parse.words, first - 1
    while before >= 0 and words[before] in QUOTES:
        before -= 1
    return words[first] in SEPARATORS or (before >= 0 and words[before] in SEPARATORS)
