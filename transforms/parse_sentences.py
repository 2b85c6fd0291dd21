"""Parses sentences, each text once, unless an earlier run left its parse."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import apache_beam as beam

from treepress.models.errors import UnusableInputError
from treepress.models.records import Sentence
from treepress.models.syntax.parse import Parse, treeless_parse
from treepress.transforms.parse_store import Journal, stored_parses
from treepress.transforms.parser.batches import parse_each
from treepress.transforms.parsing import Parsing
from treepress.transforms.records import Parsed
from treepress.transforms.step import REJECTS, Step, Transform, charge, count

_UNPARSED = "unparsed"


class ParseOutcome(NamedTuple):
    """`Parsed` records, the sentences that could not be parsed, and their rejects."""

    output: beam.PCollection
    unparsed: beam.PCollection
    rejects: beam.PCollection


@dataclass
class ParseSentences(Transform):
    """Turns each `Sentence` into a `Parsed`, which holds the very record that came in.

    A sentence with no tree is a reject, or with `keep_treeless` a `Parsed` whose parse `failed`.
    Code and a table's rows always get such a parse, and never reach the parser.
    """

    parsing: Parsing
    keep_treeless: bool = False

    def expand(self, sentences: beam.PCollection) -> ParseOutcome:
        store = self.parsing.store
        keyed = sentences | "KeySentences" >> beam.Map(_by_text)
        if store and store.shards:
            stored = (
                sentences.pipeline
                | beam.Create(store.shards)
                | "ReadStoredParses" >> beam.FlatMap(stored_parses)
                | "KeyParses" >> beam.Map(_by_text)
            )
            keyed = [keyed, stored] | beam.Flatten()
        # Grouping by text also spreads the sentences over the workers, whatever their topic.
        outputs = (
            keyed
            | beam.GroupByKey()
            | beam.FlatMapTuple(_requests)
            | "Parse"
            >> beam.ParDo(_Parse(self.parsing, self.keep_treeless)).with_outputs(
                _UNPARSED, REJECTS, main="output"
            )
        )
        return ParseOutcome(outputs.output, outputs[_UNPARSED], outputs[REJECTS])


class _Request(NamedTuple):
    """Sentences with one text, and its parse if one was stored."""

    sentences: list[Sentence]
    stored: Parse | None


def _by_text(record: Any) -> tuple[bytes, Any]:
    return hashlib.sha256(record.text.encode(errors="surrogatepass")).digest()[:16], record


def _requests(_: bytes, group: Iterable[Any]) -> Iterator[Any]:
    records = list(group)
    sentences = [record for record in records if isinstance(record, Sentence)]
    if prose := [each for each in sentences if not each.as_written]:
        yield _Request(prose, next((r for r in records if isinstance(r, Parse)), None))
    if verbatim := [each for each in sentences if each.as_written]:
        yield _Request(verbatim, treeless_parse(verbatim[0].text))


class _Parse(Step):
    stage = "parse"

    def __init__(self, parsing: Parsing, keep_treeless: bool) -> None:
        self.keep_treeless = keep_treeless
        self.parser = parsing.parser
        self.batch_size = parsing.parser.batch_size
        self.folder = parsing.store.journal if parsing.store else None

    def setup(self) -> None:
        self._journal = Journal(self.folder) if self.folder else None
        # Loading is start-up, which the stage's CPU time leaves out.
        self.parser.connect()

    def apply_all(self, batch: Sequence[_Request]) -> Iterator[Any]:
        texts = [request.sentences[0].text for request in batch if request.stored is None]
        # Nothing is counted or noted before all is parsed, since a batch that fails is tried again.
        made = iter(list(parse_each(self.parser, texts, self.keep_treeless)))
        for request in batch:
            parse = next(made) if request.stored is None else request.stored
            if isinstance(parse, UnusableInputError):
                yield from self.on_reject(request, str(parse))
                continue
            if len(parse):
                count("parsed" if request.stored is None else "reused", len(request.sentences))
                if self._journal and request.stored is None:
                    self._journal.add(Parsed(request.sentences[0], parse))
            yield from (Parsed(sentence, parse) for sentence in request.sentences)

    def on_reject(self, request: _Request, reason: str) -> Iterator[Any]:
        for sentence in request.sentences:
            yield from super().on_reject(sentence, reason)
            yield beam.pvalue.TaggedOutput(_UNPARSED, sentence)

    def finish_bundle(self) -> Iterator[Any]:
        yield from super().finish_bundle()
        if self._journal:
            self._journal.end_bundle()
        charge(self.stage, self.parser.take_cpu_seconds())
