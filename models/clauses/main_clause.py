"""A sentence without its asides, as a candidate for a summary."""

from treepress.models.clauses.detector import find_modifiers
from treepress.models.clauses.heads import Modifier, first_noun, is_name, next_verb
from treepress.models.clauses.scope import SAYING, can_leave, is_statement
from treepress.models.clauses.tokens import NAMES, Tokens
from treepress.models.syntax.parse import Parse


def main_clause(parse: Parse, model: bytes | None = None) -> tuple[int, ...] | None:
    """The words that remain when the non-restrictive modifiers go; None if none can."""
    if parse.failed or not is_statement(tokens := Tokens(parse)):
        return None
    modifiers = find_modifiers(tokens, model)
    gone = {
        token
        for modifier in modifiers
        if not modifier.restrictive
        and _is_dispensable(tokens, modifier, next_verb(tokens, modifier, modifiers) is not None)
        and can_leave(tokens, modifier, modifiers)
        for token in modifier.extent.tokens
    }
    kept = tuple(t for t in range(tokens.size) if tokens.is_word[t] and t not in gone)
    return kept if gone else None


def _is_dispensable(tokens: Tokens, modifier: Modifier, in_subject: bool) -> bool:
    first, last = modifier.extent
    if not modifier.fits or tokens.word(first) == "according" or tokens.lemma(first) in SAYING:
        return False
    if modifier.kind == "nominal":
        if first == last and tokens.tags[first] not in NAMES:
            return False
        # In "the mayor, Ann Lee," the aside says who is meant.
        noun = first_noun(tokens, modifier.extent)
        named = noun is not None and tokens.tags[noun] in NAMES
        return is_name(tokens, modifier.head) or not named
    return in_subject or modifier.kind != "prepositional"
