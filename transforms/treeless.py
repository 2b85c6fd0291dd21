"""Lets a sentence for which the parser finds no tree go on, to be left whole."""

from treepress.models.syntax.parse import Parse
from treepress.transforms.parser.client import Parser
from treepress.transforms.parser.failures import NoTreeError


def parse_or_fail(parser: Parser, text: str) -> Parse:
    """The parse of `text`, or a `failed` one with no tokens. Any other fault is raised."""
    try:
        return parser.parse(text)
    except NoTreeError:
        return Parse(text, (), (), (), (), (), (), (), "(ROOT (X X))")
