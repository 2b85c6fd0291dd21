"""Finds what follows and modifies a noun."""

from treepress.models.clauses.parse_rules import kind_of, parsed_modifiers
from treepress.models.clauses.records import Clause
from treepress.models.clauses.tokens import Tokens
from treepress.models.syntax.parse import Parse


def detector_version(model: bytes | None = None) -> str:
    """What the manifest records about the detector."""
    return "rules-1"


def find_clauses(parse: Parse, model: bytes | None = None) -> list[Clause]:
    """The sentence's noun post-modifiers, nested ones too, from left to right."""
    if parse.failed:
        return []
    tokens = Tokens(parse)
    clauses = []
    for extent in parsed_modifiers(tokens):
        noun = parse.heads[tokens.top(extent)]
        start, end = parse.span(*extent)
        head = parse.span(tokens.subtrees[noun].first, noun)
        kind, restrictive = kind_of(tokens, extent), not tokens.set_off(extent.first)
        clauses.append(Clause(start, end, parse.text[start:end], kind, restrictive, head))
    return clauses
