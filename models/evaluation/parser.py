"""Scores a parser against a treebank, from raw text: its own boundaries and tokens count too."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate

from treepress.models.errors import UnusableInputError
from treepress.models.parser.builtin import make_parse
from treepress.models.parser.gold import gold_analysis
from treepress.models.parser.protocol import Parser
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse
from treepress.models.syntax.tree import Node, read_tree
from treepress.models.syntax.treebank import TreebankSentence

# What a cut deletes: a prepositional phrase, a relative, participial or adverbial clause, or an
# apposition.
_PHRASES = ("prep", "rcmod", "vmod", "advcl", "appos")
_GOLD_CLAUSES = ("acl", "advcl", "appos")
_GOLD_NOUNS = ("obl", "nmod")
_LEAF = re.compile(r"\([^ ()]+ (?:-[LR][RSC]B-|([^ ()]+))\)")

_Letters = tuple[int, int, int]
"""A phrase's first and last letter or digit in its paragraph, and how many it has."""


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def leaves_of(brackets: str) -> list[str]:
    """The letters and digits of each token of a tree."""
    return [letters_of(re.sub(r"-[LR][RSC]B-", "", leaf)) for leaf in _LEAF.findall(brackets)]


def score_parser(
    treebank: Sequence[TreebankSentence],
    split: Callable[[str], list[Span]],
    parser: Parser,
    trees: Mapping[str, str] | None = None,
) -> dict[str, float]:
    """Counts, then percentages. `trees` has constituents under each sentence's letters and digits.

    Without it, the gold constituents are projected from the gold dependencies.
    """
    counts: Counter[str] = Counter()
    for sentences in _paragraphs(treebank):
        text = " ".join(sentence.text for sentence in sentences)
        gold, ours = _Sets(text), _Sets(text)
        offset = 0
        for sentence in sentences:
            gold.add_gold(sentence, offset, trees)
            offset += len(sentence.text) + 1
        for start, end in split(text):
            ours.found["sentences"].add((start, end))
            with suppress(UnusableInputError):
                ours.add(parser.parse(text[start:end]), start)
        for kind in ("sentences", "words", "tags", "heads", "relations", "brackets", "phrases"):
            counts[f"gold {kind}"] += len(gold.found[kind])
            counts[f"our {kind}"] += len(ours.found[kind])
            counts[kind] += len(gold.found[kind] & ours.found[kind])
        counts["real"] += len(ours.found["phrases"] & gold.found["subtrees"])
        counts["found"] += len(gold.found["phrases"] & ours.found["subtrees"])

    def f1(kind: str) -> float:
        return 200 * counts[kind] / max(counts[f"gold {kind}"] + counts[f"our {kind}"], 1)

    return {
        **{kind: counts[f"gold {kind}"] for kind in ("sentences", "words", "phrases")},
        "boundaries": f1("sentences"),
        "tags": f1("tags"),
        "uas": f1("heads"),
        "las": f1("relations"),
        "brackets": f1("brackets"),
        "real": 100 * counts["real"] / max(counts["our phrases"], 1),
        "found": 100 * counts["found"] / max(counts["gold phrases"], 1),
    }


def _paragraphs(treebank: Sequence[TreebankSentence]) -> Iterator[list[TreebankSentence]]:
    paragraph: list[TreebankSentence] = []
    for sentence in treebank:
        if paragraph and sentence.opens_paragraph:
            yield paragraph
            paragraph = []
        paragraph.append(sentence)
    yield paragraph


class _Sets:
    """What one side says of a paragraph, in terms that do not depend on its tokens' numbers."""

    def __init__(self, text: str) -> None:
        self._before = list(accumulate(map(str.isalnum, text), initial=0))
        kinds = "sentences words tags heads relations brackets phrases subtrees"
        self.found: dict[str, set[object]] = {kind: set() for kind in kinds.split()}

    def add(self, parse: Parse, offset: int) -> None:
        spans = [Span(*ends).shifted(offset) for ends in zip(parse.starts, parse.ends, strict=True)]
        self._add_words(parse, spans)
        self._add_brackets(parse.tree, [letters_of(word) for word in parse.words], offset)
        for token, relation in enumerate(parse.relations):
            if relation in _PHRASES:
                self._add_phrase("phrases", (spans[each] for each in parse.subtree(token)))

    def add_gold(
        self, sentence: TreebankSentence, offset: int, trees: Mapping[str, str] | None
    ) -> None:
        """Its phrases are the treebank's own. Its subtrees are those of either scheme."""
        self.found["sentences"].add((offset, offset + len(sentence.text)))
        tokens, analysis = gold_analysis(sentence)
        parse = make_parse(sentence.text, tokens, analysis, ())
        self._add_words(parse, [token.shifted(offset) for token in tokens])
        brackets = parse.brackets if trees is None else trees.get(letters_of(sentence.text))
        if brackets is None and any(map(str.isalnum, sentence.text)):
            raise UnusableInputError(f"no tree is given for the sentence {sentence.text[:40]!r}")
        if brackets:
            self._add_brackets(read_tree(brackets), leaves_of(brackets), offset)
        words = sentence.words
        below: list[list[int]] = [[] for _ in range(len(words) + 1)]
        for index, word in enumerate(words):
            below[word.head].append(index)
        for index, word in enumerate(words):
            members = [index]
            for member in members:
                members += below[member]
            spans = [words[member].span.shifted(offset) for member in members]
            self._add_phrase("subtrees", spans)
            kind = word.relation.partition(":")[0]
            cased = any(words[each].relation == "case" and each < index for each in below[index])
            if kind in _GOLD_CLAUSES or (kind in _GOLD_NOUNS and cased):
                self._add_phrase("phrases", spans)

    def _add_words(self, parse: Parse, spans: list[Span]) -> None:
        for token, span in enumerate(spans):
            self._add_phrase("subtrees", (spans[each] for each in parse.subtree(token)))
            if parse.relations[token] != "punct":
                head = spans[parse.heads[token]] if parse.heads[token] >= 0 else None
                self.found["words"].add(span)
                self.found["tags"].add((span, parse.tags[token]))
                self.found["heads"].add((span, head))
                self.found["relations"].add((span, head, parse.relations[token]))

    def _add_phrase(self, kind: str, spans: Iterable[Span]) -> None:
        runs = [(self._before[start], self._before[end]) for start, end in spans]
        if runs := [(start, end) for start, end in runs if end > start]:
            letters: _Letters = min(runs)[0], max(runs)[1], sum(end - start for start, end in runs)
            self.found[kind].add(letters)

    def _add_brackets(self, tree: Node, leaves: list[str], offset: int) -> None:
        places = list(accumulate(map(len, leaves), initial=self._before[offset]))
        for node in tree.walk():
            if node.children and node is not tree and places[node.end] > places[node.start]:
                self.found["brackets"].add((node.label, places[node.start], places[node.end]))
