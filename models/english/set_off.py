"""The one definition of a non-restrictive modifier, shared by the detector and the compressor."""

from collections.abc import Sequence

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
    words = parse.words
    return words[first] in SEPARATORS or follows_separator(words, first)


def follows_separator(words: Sequence[str], first: int) -> bool:
    """`is_set_off` for the first word of a modifier in any list of tokens, such as a treebank's."""
    before = first - 1
    while before >= 0 and words[before] in QUOTES:
        before -= 1
    return before >= 0 and words[before] in SEPARATORS
