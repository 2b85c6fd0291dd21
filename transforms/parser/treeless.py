"""A sentence for which the parser finds no tree, which may still go on and be left whole."""

from treepress.models.errors import UnusableInputError


class NoTreeError(UnusableInputError):
    """The parser read the sentence and found no tree for it."""
