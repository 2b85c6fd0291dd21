"""Parses a batch of sentences, where no earlier run has left parses to reuse."""

from collections.abc import Iterator, Sequence
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.models.records import Sentence
from treepress.models.syntax.parse import treeless_parse
from treepress.transforms.parser.batches import parse_each
from treepress.transforms.parser.handle import ParserHandle
from treepress.transforms.records import Parsed
from treepress.transforms.work.base import Work


class Parse(Work):
    """Turns each `Sentence` into a `Parsed`. `keep_treeless` is that of `parse_each`."""

    stage = "parse"

    def __init__(self, parser: ParserHandle, keep_treeless: bool = False) -> None:
        self.parser, self.keep_treeless = parser, keep_treeless
        self.batch_size = parser.batch_size

    def apply_all(self, batch: Sequence[Sentence]) -> Iterator[Any]:
        texts = [each.text for each in batch if not each.as_written]
        parses = parse_each(self.parser, texts, self.keep_treeless)
        for sentence in batch:
            parse = treeless_parse(sentence.text) if sentence.as_written else next(parses)
            if isinstance(parse, UnusableInputError):
                yield from self.on_reject(sentence, str(parse))
            else:
                yield Parsed(sentence, parse)
