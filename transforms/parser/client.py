"""Sentences and parses from CoreNLP."""

import re
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse
from treepress.transforms.parser.failures import NoTreeError
from treepress.transforms.parser.properties import (
    MAX_SENTENCE_CHARS,
    MAX_SENTENCE_WORDS,
    PARSE_PROPERTIES,
    SEGMENT_PROPERTIES,
)
from treepress.transforms.parser.segmentation import find_sentences
from treepress.transforms.parser.servers import OutsideServer, OwnServer
from treepress.transforms.parser.spacing import EvenText

_WORD_OR_MARK = re.compile(r"[^\W_]+|\S")
_START, _END = "codepointOffsetBegin", "codepointOffsetEnd"


class Parser:
    """Safe to share between threads. An answer depends on nothing but the text that is given.

    A text that cannot be used raises `UnusableInputError`; a parser that cannot, `ParserError`.
    """

    def __init__(self, server: OwnServer | OutsideServer) -> None:
        self.server = server

    def parse(self, text: str) -> Parse:
        """The parse of `text`, taken as exactly one sentence."""
        even = EvenText(text)
        _check_length(even.text)
        found = self.server.annotate(even.text, PARSE_PROPERTIES) if even.text.strip() else []
        if not (found and found[0]["tokens"]):
            raise UnusableInputError("The sentence has no words.")
        parse = _read_parse(text, even, found[0])
        if parse.failed:
            raise NoTreeError("The parser found no tree for the sentence.")
        return parse

    def segment(self, text: str) -> list[Span]:
        """The sentences of `text`. A blank line ends one; a single line break does not."""
        return find_sentences(text, self._split)

    def cpu_seconds(self) -> float:
        """The CPU time of this host's JVM since it became ready, or 0 for an outside server."""
        return self.server.jvm.cpu_seconds() if isinstance(self.server, OwnServer) else 0.0

    def take_cpu_seconds(self) -> float:
        """The part of `cpu_seconds` that no worker has taken yet, so that all parts add up."""
        return self.server.jvm.take_cpu_seconds() if isinstance(self.server, OwnServer) else 0.0

    def _split(self, text: str) -> list[Span]:
        sentences = (found["tokens"] for found in self.server.annotate(text, SEGMENT_PROPERTIES))
        return [Span(tokens[0][_START], tokens[-1][_END]) for tokens in sentences if tokens]


def _check_length(text: str) -> None:
    if len(text) > MAX_SENTENCE_CHARS:
        size, limit = f"{len(text):,} characters", MAX_SENTENCE_CHARS
    elif (words := len(_WORD_OR_MARK.findall(text))) > MAX_SENTENCE_WORDS:
        size, limit = f"{words:,} words and punctuation marks", MAX_SENTENCE_WORDS
    else:
        return
    raise UnusableInputError(
        f"The sentence is too long to parse: it has {size}, and the limit is {limit:,}. "
        "Split it with full stops or blank lines."
    )


def _read_parse(text: str, even: EvenText, sentence: dict[str, Any]) -> Parse:
    tokens = sentence["tokens"]
    heads, relations = [-1] * len(tokens), ["dep"] * len(tokens)
    for edge in sentence.get("basicDependencies", ()):
        heads[edge["dependent"] - 1] = edge["governor"] - 1
        relations[edge["dependent"] - 1] = "root" if edge["dep"] == "ROOT" else edge["dep"]
    return Parse(
        text=text,
        starts=tuple(even.source_offset(token[_START]) for token in tokens),
        ends=tuple(even.source_offset(token[_END]) for token in tokens),
        tags=tuple(token["pos"] for token in tokens),
        lemmas=tuple(token["lemma"] for token in tokens),
        entities=tuple(token["ner"] for token in tokens),
        heads=tuple(heads),
        relations=tuple(relations),
        # A token may hold U+00A0, as in "2 1/2", so not all white space separates.
        brackets=re.sub(r"[ \r\n]+", " ", sentence["parse"]).strip(" "),
    )
