"""A sentence for which the parser finds no tree, which may still go on and be left whole."""

from treepress.models.errors import UnusableInputError
from treepress.models.syntax.parse import Parse


class NoTreeError(UnusableInputError):
    """The parser read the sentence and found no tree for it."""


def treeless_parse(text: str) -> Parse:
    """A parse with no tokens, which counts as `failed`."""
    return Parse(text, (), (), (), (), (), (), (), "(ROOT (X X))")
