"""A sentence with its tokens, constituents and dependencies."""

from dataclasses import dataclass
from functools import cached_property

from treepress.models.records import Span
from treepress.models.syntax.tree import Node, read_tree


@dataclass(frozen=True)
class Parse:
    """One column for each property of the tokens. Offsets count into `text`.

    Tags are the Penn Treebank's and relations are Stanford's original basic dependencies, in which
    a preposition heads its object. `heads` holds token indexes, and -1 for the root.
    """

    text: str
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    tags: tuple[str, ...]
    lemmas: tuple[str, ...]
    entities: tuple[str, ...]
    heads: tuple[int, ...]
    relations: tuple[str, ...]
    brackets: str

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Each token as the source spells it."""
        text = self.text
        return tuple([text[start:end] for start, end in zip(self.starts, self.ends, strict=True)])

    @cached_property
    def tree(self) -> Node:
        """The constituent tree, from its `ROOT` node."""
        return read_tree(self.brackets)

    @property
    def failed(self) -> bool:
        """Whether the parser gave up, which it shows as a flat tree labelled `X`."""
        top = self.tree.children[0] if self.tree.label == "ROOT" else self.tree
        return top.label == "X" or self.heads.count(-1) != 1

    @cached_property
    def dependents(self) -> tuple[list[int], ...]:
        """The tokens that each token heads, left to right."""
        found: tuple[list[int], ...] = tuple([[] for _ in self.heads])
        for token, head in enumerate(self.heads):
            if head >= 0:
                found[head].append(token)
        return found

    def subtree(self, token: int) -> list[int]:
        """`token` and all that depend on it, directly or not, in order."""
        found = [token]
        for member in found:
            found.extend(self.dependents[member])
        return sorted(found)

    def span(self, first: int, last: int) -> Span:
        """The characters from token `first` to token `last`, both included."""
        return Span(self.starts[first], self.ends[last])


def treeless_parse(text: str) -> Parse:
    """A parse with no tokens, which counts as `failed`."""
    return Parse(text, (), (), (), (), (), (), (), "(ROOT (X X))")
