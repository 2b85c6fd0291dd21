"""Sentences of a Universal Dependencies treebank."""

from dataclasses import dataclass

from treepress.models.records import Span


@dataclass(frozen=True)
class TreebankWord:
    """`tag` is the universal tag. `head` is an index, and -1 for the root."""

    form: str
    span: Span
    lemma: str
    tag: str
    penn_tag: str
    finite: bool
    head: int
    relation: str


@dataclass(frozen=True)
class TreebankSentence:
    """A sentence whose heads form a tree."""

    text: str
    words: tuple[TreebankWord, ...]
    opens_paragraph: bool = False
