"""Rewrites a sentence as several, one for each modifier that can stand alone."""

from collections.abc import Sequence

from treepress.models.clauses.cutting import cut
from treepress.models.clauses.detector import find_modifiers
from treepress.models.clauses.drafts import Piece, write
from treepress.models.clauses.heads import Modifier, is_age
from treepress.models.clauses.records import Simplification
from treepress.models.clauses.scope import is_statement
from treepress.models.clauses.splits import Split, plan_split
from treepress.models.clauses.tokens import Tokens
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse


def simplify(parse: Parse, model: bytes | None = None) -> Simplification:
    """The sentence itself, when nothing can be split from it safely.

    `model` is the content of a file written by `treepress train clauses`.
    """
    unchanged = Simplification((parse.text,), ((Span(0, len(parse.text)),),))
    if parse.failed or not is_statement(tokens := Tokens(parse)):
        return unchanged
    modifiers = find_modifiers(tokens, model)
    splits: list[Split] = []
    for modifier in modifiers:
        if split := plan_split(tokens, modifier, modifiers, splits):
            splits.append(split)
    splits = _without_broken_lists(tokens, splits, modifiers)
    if not splits:
        return unchanged
    drafts = _expand(tokens, [*range(tokens.size)], splits, modifiers)
    texts, kept = zip(*(write(tokens, draft) for draft in drafts), strict=True)
    return Simplification(texts, kept)


def _without_broken_lists(
    tokens: Tokens, splits: list[Split], modifiers: Sequence[Modifier]
) -> list[Split]:
    """An appositive that stays may be more of the one before: "maker of jam, tea and cake"."""
    made = [split.modifier for split in splits]
    staying = {m.extent.first for m in modifiers if m not in made and m.kind == "nominal"}
    return [
        split
        for split in splits
        if tokens.word_after(split.modifier.extent.last) not in staying
        or is_age(tokens, split.modifier.extent)
    ]


def _expand(
    tokens: Tokens, draft: list[Piece], splits: Sequence[Split], modifiers: Sequence[Modifier]
) -> list[list[Piece]]:
    """Takes the outermost modifiers out of a draft, and then those inside them out of theirs."""
    gone = cut(tokens, [split.modifier for split in splits], modifiers)
    outer = [split for split in splits if not any(_inside(split, other) for other in splits)]
    earlier: list[list[Piece]] = []
    later: list[list[Piece]] = []
    for split in outer:
        nested = [other for other in splits if _inside(other, split)]
        sentences = _expand(tokens, split.sentence, nested, modifiers)
        (earlier if split.comes_first else later).extend(sentences)
        if split.new_head is not None:
            first, last = (draft.index(end) for end in split.modifier.head.extent)
            draft = [*draft[:first], *split.new_head, *draft[last + 1 :]]
    return [*earlier, [piece for piece in draft if piece not in gone], *later]


def _inside(inner: Split, outer: Split) -> bool:
    return inner is not outer and outer.modifier.extent.holds(inner.modifier.extent)
