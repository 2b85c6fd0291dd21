"""Parses from CoreNLP."""

import re
from collections.abc import Sequence
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.models.parser.tokens import plain_form, sentence_tokens
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse
from treepress.transforms.parser.corenlp.retagging import mended_tags
from treepress.transforms.parser.corenlp.servers import OutsideServer, OwnServer
from treepress.transforms.parser.corenlp.spelling import spell_tokens
from treepress.transforms.parser.treeless import NoTreeError

_LEAF = re.compile(r"\([^ ()]+ ([^ ()]+)\)")


class CoreNlpParser:
    """Safe to share between threads. An answer depends on nothing but the text that is given.

    A text that cannot be used raises `UnusableInputError`; a parser that cannot, `ParserError`.
    """

    def __init__(self, server: OwnServer | OutsideServer) -> None:
        self.server = server

    def parse(self, text: str) -> Parse:
        """The parse of `text`, taken as exactly one sentence."""
        return self._parse(text, sentence_tokens(text))

    def parse_all(self, texts: Sequence[str]) -> list[Parse]:
        """The parse of each text. None is sent unless all are within the limits."""
        tokens = [sentence_tokens(text) for text in texts]
        return list(map(self._parse, texts, tokens))

    def cpu_seconds(self) -> float:
        """The CPU time of this host's JVM since it became ready, or 0 for an outside server."""
        return self.server.jvm.cpu_seconds() if isinstance(self.server, OwnServer) else 0.0

    def _parse(self, text: str, tokens: Sequence[Span]) -> Parse:
        words = spell_tokens(text, tokens)
        found = self.server.annotate(" ".join(words))
        if [len(sentence["tokens"]) for sentence in found] != [len(tokens)]:
            raise UnusableInputError("The parser did not keep the sentence's words as they are.")
        parse = _read_parse(text, tokens, words, found[0])
        if parse.failed:
            raise NoTreeError("The parser found no tree for the sentence.")
        return parse


def _read_parse(
    text: str, spans: Sequence[Span], sent: Sequence[str], sentence: dict[str, Any]
) -> Parse:
    tokens = sentence["tokens"]
    heads, relations = [-1] * len(tokens), ["dep"] * len(tokens)
    for edge in sentence.get("basicDependencies", ()):
        heads[edge["dependent"] - 1] = edge["governor"] - 1
        relations[edge["dependent"] - 1] = "root" if edge["dep"] == "ROOT" else edge["dep"]
    words = [plain_form(text[start:end]) for start, end in spans]
    tags = mended_tags([word.lower() for word in words], [token["pos"] for token in tokens])
    return Parse(
        text=text,
        starts=tuple(span.start for span in spans),
        ends=tuple(span.end for span in spans),
        tags=tags,
        # A lemma must not show how its word was spelt for the server.
        lemmas=tuple(
            token["lemma"] if spelt == word else word
            for word, spelt, token in zip(words, sent, tokens, strict=True)
        ),
        entities=tuple(token["ner"] for token in tokens),
        heads=tuple(heads),
        relations=tuple(relations),
        brackets=_with_tags(" ".join(sentence["parse"].split()), tags),
    )


def _with_tags(brackets: str, tags: Sequence[str]) -> str:
    """The tree with `tags` over its words, so that it agrees with the tokens."""
    remaining = iter(tags)
    return _LEAF.sub(lambda leaf: f"({next(remaining)} {leaf[1]})", brackets)
