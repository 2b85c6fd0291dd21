"""The errors that a user can meet."""


class TreepressError(Exception):
    """A failure whose message gives the cause and the remedy, and needs no traceback."""


class UnusableInputError(TreepressError):
    """One file, document, sentence or topic cannot be used. A job makes it a reject and goes on."""
