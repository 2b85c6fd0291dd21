"""What the jobs ask of a parser."""

from collections.abc import Sequence
from typing import Protocol

from treepress.models.syntax.parse import Parse


class Parser(Protocol):
    """Safe to share between threads. A parse depends on nothing but the text that is given.

    A text that cannot be used raises `UnusableInputError`. Any other error is the parser's own.
    """

    def parse(self, text: str) -> Parse:
        """The parse of `text`, taken as exactly one sentence."""

    def parse_all(self, texts: Sequence[str]) -> list[Parse]:
        """What `parse` gives for each text, and sooner. All are checked before any is parsed."""
