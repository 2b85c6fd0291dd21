"""A sentence as the network learns and predicts it."""

from dataclasses import dataclass
from typing import NamedTuple

from treepress.models.parser.tokens import plain_form
from treepress.models.records import Span

PUNCTUATION = frozenset((".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"))
"""The tags of tokens that stand outside the tree."""

ROOT, LOOSE = -1, -2
NAMES = ("O", "PERSON", "LOCATION", "ORGANIZATION")


class Words(NamedTuple):
    """Each token's plain form, and whether it has no space before it."""

    forms: list[str]
    joined: list[bool]

    @classmethod
    def of(cls, text: str, tokens: list[Span]) -> "Words":
        ends = [-1, *[end for _, end in tokens]]
        return cls(
            [plain_form(text[start:end]) for start, end in tokens],
            [start == end for (start, _), end in zip(tokens, ends, strict=False)],
        )


@dataclass(frozen=True)
class Analysis:
    """Penn tags, and a projective tree in Universal Dependencies.

    A head is a token's index, `ROOT`, or for punctuation `LOOSE`. `names` may be empty.
    """

    words: Words
    tags: list[str]
    heads: list[int]
    relations: list[str]
    names: tuple[str, ...] = ()


def edges(heads: list[int]) -> tuple[list[int], list[int]]:
    """The first and the last token of the phrase that each token heads."""
    firsts, lasts = list(range(len(heads))), list(range(len(heads)))
    for token, head in enumerate(heads):
        while head >= 0 and not firsts[head] <= token <= lasts[head]:
            firsts[head], lasts[head] = min(firsts[head], token), max(lasts[head], token)
            head = heads[head]
    return firsts, lasts
