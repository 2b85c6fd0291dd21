"""A reading with its constituents, looked up by their extents."""

from functools import cached_property

from treepress.models.clauses.frozen import QUOTES, SEPARATORS
from treepress.models.clauses.records import Extent
from treepress.models.english.reading import Reading
from treepress.models.syntax.tree import Node


class Chart(Reading):
    """What the detectors' features see. `word` and `tag` are empty beyond either end."""

    @cached_property
    def size(self) -> int:
        return len(self.tokens)

    def word(self, token: int) -> str:
        return self.forms[token] if 0 <= token < self.size else ""

    def tag(self, token: int) -> str:
        return self.tags[token] if 0 <= token < self.size else ""

    def set_off(self, first: int) -> bool:
        """Whether a comma, dash or opening bracket comes before token `first`."""
        return self.word(self.past_quotes(first, -1)) in SEPARATORS

    def past_quotes(self, token: int, step: int) -> int:
        """The nearest token on one side that is not a quotation mark."""
        token += step
        while self.word(token) in QUOTES:
            token += step
        return token

    def word_before(self, token: int) -> int:
        """The nearest word to the left, or -1."""
        token -= 1
        while token >= 0 and not self.is_word[token]:
            token -= 1
        return token

    def word_after(self, token: int) -> int:
        """The nearest word to the right, or `size`."""
        token += 1
        while token < self.size and not self.is_word[token]:
            token += 1
        return token

    def trimmed(self, first: int, last: int) -> Extent | None:
        """The extent less punctuation at its ends; None if it has no word."""
        first, last = self.word_after(first - 1), self.word_before(last + 1)
        return Extent(first, last) if first <= last else None

    def top(self, extent: Extent) -> int:
        """The word of the extent that is highest in the dependency tree."""
        return min(self.between(*extent), key=self.depth.__getitem__)

    @cached_property
    def parents(self) -> dict[Node, Node]:
        """The node above each node but the root."""
        return {child: node for node in self.parse.tree.walk() for child in node.children}

    @cached_property
    def leaves(self) -> list[Node]:
        """Each token's own node."""
        return [node for node in self.parse.tree.walk() if not node.children]

    @cached_property
    def constituents(self) -> dict[Extent, Node]:
        """The highest node over each run of words that the parser made a phrase of."""
        found: dict[Extent, Node] = {}
        for node in self.parse.tree.walk():
            if node.label != "ROOT" and (extent := self.trimmed(node.start, node.end - 1)):
                found.setdefault(extent, node)
        return found

    def joining(self, left: int, right: int) -> tuple[Node, Node, Node]:
        """The lowest node over two different tokens, and its child over each of them."""
        child = self.leaves[left]
        while (node := self.parents[child]).end <= right:
            child = node
        return node, child, next(other for other in node.children if other.end > right)
