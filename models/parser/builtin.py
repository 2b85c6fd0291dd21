"""The built-in parser."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from treepress.models.encoder.definition import Floats
from treepress.models.encoder.pieces import Reading
from treepress.models.encoder.runtime import by_word
from treepress.models.encoder.stored import load_divided
from treepress.models.encoder.trunk import Trunk
from treepress.models.parser.analysis import Analysis, Words
from treepress.models.parser.constituents import project
from treepress.models.parser.files import PARSER, PIECES, SHIPPED
from treepress.models.parser.lemmas import Lemmatizer
from treepress.models.parser.punctuation import attach_punctuation
from treepress.models.parser.scores import Decoder
from treepress.models.parser.stanford import to_stanford
from treepress.models.parser.tokens import sentence_tokens
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse

# The encoder's output for a sentence takes about 100 kB until the sentence is decoded.
_TOGETHER = 256
_LOADING = threading.Lock()


class BuiltinParser:
    """A `Parser`, with the weights in `folder`."""

    def __init__(self, folder: Path = SHIPPED) -> None:
        stored, self._layers = load_divided(folder / PARSER, folder / PIECES)
        self._speller, lower, header, arrays = stored
        self._trunk = Trunk(lower)
        labels = header["tags"], header["relations"]
        self._decoder = Decoder(*labels, arrays["distances"], arrays["relations"])
        self._lemmatizer = Lemmatizer(header["endings"])

    def read(self, sentences: Sequence[Words]) -> tuple[list[Reading], list[Floats]]:
        """Each sentence's pieces, and their states in the trunk, which the judge reads too."""
        readings = [self._speller.read(*words) for words in sentences]
        return readings, self._trunk.states(readings)

    def parse(self, text: str) -> Parse:
        return self.parse_all([text])[0]

    def parse_all(self, texts: Sequence[str]) -> list[Parse]:
        tokens = [sentence_tokens(text) for text in texts]
        parses = []
        for start in range(0, len(texts), _TOGETHER):
            some = range(start, min(start + _TOGETHER, len(texts)))
            sentences = [Words.of(texts[index], tokens[index]) for index in some]
            readings, states = self.read(sentences)
            outputs = by_word(readings, self._layers.run(states))
            for index, found in zip(some, self._decoder.analyses(sentences, outputs), strict=True):
                lemmas = map(self._lemmatizer.lemma, found.words.forms, found.tags)
                parses.append(make_parse(texts[index], tokens[index], found, tuple(lemmas)))
        return parses


def make_parse(text: str, tokens: list[Span], found: Analysis, lemmas: tuple[str, ...]) -> Parse:
    """An analysis in the form that the jobs use and store."""
    heads, relations = to_stanford(found)
    attach_punctuation(found.tags, heads, relations)
    starts, ends = zip(*tokens, strict=True)
    return Parse(
        text=text,
        starts=starts,
        ends=ends,
        tags=tuple(found.tags),
        lemmas=lemmas,
        entities=found.names or ("O",) * len(tokens),
        heads=tuple(heads),
        relations=tuple(relations),
        brackets=project(found.words.forms, found.tags, heads, relations),
    )


def load_parser() -> BuiltinParser:
    """The shipped parser, loaded once in a process."""
    with _LOADING:
        return _shipped()


_shipped = cache(BuiltinParser)
