"""A parse with the look-ups that the clause rules share."""

from functools import cached_property

from treepress.models.clauses.records import Extent
from treepress.models.clauses.set_off import QUOTES, follows_separator
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse
from treepress.models.syntax.tree import Node

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
NAMES = frozenset({"NNP", "NNPS"})
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
VERBS = FINITE | {"VB", "VBN", "VBG"}
RELATIVE_WORDS = frozenset({"who", "whom", "whose", "which", "that", "where", "when", "whereby"})


class Tokens:
    """One parse. `word` and `tag` answer with an empty string beyond either end."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.size = len(parse)
        self.lower = [word.lower().replace("’", "'") for word in parse.words]
        self.tags = parse.tags
        outline = Outline(parse)
        self.is_word = outline.is_word
        self.pairs = outline.pairs
        self.depths = outline.depth
        self.subtrees = [Extent(*ends) for ends in zip(outline.first, outline.last, strict=True)]

    def word(self, token: int) -> str:
        """The token in lower case."""
        return self.lower[token] if 0 <= token < self.size else ""

    def tag(self, token: int) -> str:
        """The token's part of speech."""
        return self.tags[token] if 0 <= token < self.size else ""

    def lemma(self, token: int) -> str:
        """The token's dictionary form, in lower case."""
        return self.parse.lemmas[token].lower()

    def set_off(self, first: int) -> bool:
        """Whether a modifier that opens at `first` is non-restrictive."""
        return follows_separator(self.lower, first)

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

    def is_end(self, token: int) -> bool:
        """Whether only footnote numbers, as in "[8]", are left from a word on."""
        return all(
            not self.is_word[t] or (self.word(t - 1) == "[" and self.word(t + 1) == "]")
            for t in range(token, self.size)
        )

    def mark_after(self, token: int) -> int:
        """The next token that is not a quotation mark."""
        token += 1
        while self.word(token) in QUOTES:
            token += 1
        return token

    def trimmed(self, first: int, last: int) -> Extent | None:
        """The extent less punctuation at its ends; None if it has no word."""
        first, last = self.word_after(first - 1), self.word_before(last + 1)
        return Extent(first, last) if first <= last else None

    def dependent(self, head: int, *relations: str) -> int | None:
        """The first dependent of `head` in one of the relations."""
        parse = self.parse
        return next((d for d in parse.dependents[head] if parse.relations[d] in relations), None)

    def top(self, extent: Extent) -> int:
        """The word of the extent that is highest in the dependency tree."""
        return min((t for t in extent.tokens if self.is_word[t]), key=self.depths.__getitem__)

    def words(self, extent: Extent) -> set[str]:
        """The extent's tokens in lower case."""
        return set(self.lower[extent.first : extent.last + 1])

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
