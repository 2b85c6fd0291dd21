"""The ways in which CoreNLP fails."""

import re

from treepress.models.errors import TreepressError


class ParserError(TreepressError):
    """The parser cannot be had at all. No input is to blame, so the job fails."""


class StartError(ParserError):
    """A JVM did not get as far as parsing."""


class RequestError(Exception):
    """One request failed, and it is not yet known whether its text is to blame."""


class AnnotationError(RequestError):
    """The server answered, with an error."""


class TimedOutError(RequestError):
    """The server took too long, and may still be at work on the text."""


class DisconnectedError(RequestError):
    """The server could not be reached, or hung up."""


def without_credentials(url: str) -> str:
    """`url` as it may be shown: without the user name and password."""
    return re.sub(r"^([A-Za-z][\w+.-]*://)?.*@", r"\1", url, flags=re.DOTALL)
