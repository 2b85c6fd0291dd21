"""Parses texts in batches, in which a text that cannot be used costs the others nothing."""

from collections.abc import Iterator, Sequence

from treepress.models.errors import UnusableInputError
from treepress.models.parser.protocol import Parser
from treepress.models.parser.tokens import sentence_tokens
from treepress.models.syntax.parse import Parse, treeless_parse
from treepress.transforms.parser.handle import ParserHandle
from treepress.transforms.parser.treeless import NoTreeError

Attempt = Parse | UnusableInputError


def parse_each(
    handle: ParserHandle, texts: Sequence[str], keep_treeless: bool = False
) -> Iterator[Attempt]:
    """For each text in turn its parse, or why it has none.

    With `keep_treeless`, a text for which there is no tree gets a parse that `failed`.
    """
    for start in range(0, len(texts), handle.batch_size):
        batch = texts[start : start + handle.batch_size]
        faults = [_fault(text) for text in batch]
        usable = [text for text, fault in zip(batch, faults, strict=True) if fault is None]
        parses = iter(_attempt(handle.connect(), usable, keep_treeless) if usable else ())
        for fault in faults:
            yield next(parses) if fault is None else fault


def _fault(text: str) -> UnusableInputError | None:
    try:
        sentence_tokens(text)
    except UnusableInputError as error:
        return error
    return None


def _attempt(parser: Parser, texts: Sequence[str], keep_treeless: bool) -> Sequence[Attempt]:
    try:
        return parser.parse_all(texts)
    except UnusableInputError as error:
        if len(texts) == 1:
            kept = keep_treeless and isinstance(error, NoTreeError)
            return [treeless_parse(texts[0]) if kept else error]
    return [found for text in texts for found in _attempt(parser, [text], keep_treeless)]
