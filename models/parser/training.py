"""Trains the parser and the sentence splitter.

A small encoder learns the treebanks first, and the splitter starts from its lower layers. Given
plain text, a large encoder then learns the treebanks too and parses that text, and the small one
goes on with both (Hinton et al. 2015).
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from treepress.models.encoder.definition import Weights
from treepress.models.encoder.fitting import Schedule, seeded
from treepress.models.encoder.network import Network
from treepress.models.encoder.packing import pack_network, pack_pieces
from treepress.models.encoder.pieces import Speller
from treepress.models.encoder.stock import Stock
from treepress.models.parser.analysis import Analysis, Words
from treepress.models.parser.files import PARSER, PIECES, SENTENCES
from treepress.models.parser.gold import gold_analysis
from treepress.models.parser.learner import Learner
from treepress.models.parser.lemmas import learn_endings
from treepress.models.parser.names import with_names
from treepress.models.parser.sentence_training import train_openings
from treepress.models.parser.stops import Doubt, find_stops
from treepress.models.parser.tokens import find_tokens
from treepress.models.syntax.treebank import TreebankSentence

FIRST = Schedule(epochs=3, rate=4e-4, new_rate=2e-3, dropout=0.05, pieces_a_batch=700)
SPLITTER = Schedule(epochs=4, rate=2e-4, new_rate=1e-3, dropout=0.05, pieces_a_batch=900)
TEACHER = Schedule(epochs=3, rate=1.2e-4, new_rate=1.5e-3, dropout=0.05, pieces_a_batch=900)
SECOND = Schedule(epochs=8, rate=4e-4, new_rate=1e-3, dropout=0.05, pieces_a_batch=900)
SPLITTER_LAYERS, TEACHER_LAYERS = 4, 9
_MOST_TOKENS = 80


@dataclass(frozen=True)
class Corpus:
    """Gold trees, and plain English with no labels."""

    treebank: Sequence[TreebankSentence]
    texts: Sequence[str] = ()


def train_parser(
    corpus: Corpus,
    base: Stock,
    tagger: Stock,
    teacher: Stock | None,
    note: Callable[[str], None],
) -> Iterator[tuple[str, bytes]]:
    """The name and content of each weights file, again after each epoch that changes it."""
    gold = with_names([gold_analysis(sentence)[1] for sentence in corpus.treebank], tagger)
    plain = [words for text in corpus.texts for words in plain_sentences(text)]
    endings = learn_endings(word for sentence in corpus.treebank for word in sentence.words)

    def epochs(stage: str, losses: Iterator[float]) -> Iterator[None]:
        for epoch, loss in enumerate(losses, 1):
            note(f"{stage}, epoch {epoch}: loss {loss:.3f}")
            yield

    yield PIECES, pack_pieces(PIECES, base)
    with seeded() as random:
        learner = Learner(base, gold)
        for _ in epochs("Parser", learner.train(FIRST, lambda _: gold, random)):
            yield PARSER, pack_parser(base, learner, endings)
    with seeded() as random:
        splitter = splitter_from(base, learner.network.arrays())
        sentences = [*(each.words for each in gold), *plain]
        losses = train_openings(splitter, Speller(base.tokenizer), sentences, SPLITTER, random)
        for _ in epochs("Splitter", losses):
            yield SENTENCES, pack_network(SENTENCES, base, splitter.arrays(), {})
    if teacher is None or not plain:
        return
    with seeded() as random:
        large = Learner(teacher.lowest(TEACHER_LAYERS), gold)
        list(epochs("Teacher", large.train(TEACHER, lambda _: gold, random)))
    taught = [replace(each, names=()) for each in large.analyses(plain)]
    # Names are learnt from fewer examples than trees are.
    taught[::3] = with_names(taught[::3], tagger)
    with seeded() as random:
        for _ in epochs("Parser, taught", learner.train(SECOND, mixed(gold, taught), random)):
            yield PARSER, pack_parser(base, learner, endings)


def mixed(gold: list[Analysis], taught: list[Analysis]) -> Callable[[int], list[Analysis]]:
    """An epoch has half of the gold trees and half of the teacher's, in turn."""
    return lambda epoch: gold[epoch % 2 :: 2] + taught[epoch % 2 :: 2]


def plain_sentences(text: str) -> list[Words]:
    """The sentences that rules alone can delimit. A text with no sure stop is one sentence."""
    text = " ".join(text.split())
    stops = list(find_stops(text))
    ends = [0, *[stop.end for stop in stops if stop.doubt is Doubt.NONE], len(text)]
    found = []
    for start, end in pairwise(ends):
        sentence = text[start:end].strip()
        whole = not sentence[:1].islower() and sentence.rstrip("\"'”’) ").endswith((".", "?", "!"))
        doubtful = len(ends) > 2 and any(start < stop.end < end for stop in stops)
        if whole and not doubtful and 2 < len(tokens := find_tokens(sentence)) <= _MOST_TOKENS:
            found.append(Words.of(sentence, tokens))
    return found


def splitter_from(base: Stock, learnt: Weights) -> Network:
    """A network with one output, whose layers are the lowest of a parser's."""
    shared = {
        name: array
        for name, array in learnt.items()
        if name.startswith(("embeddings.", "encoder."))
    }
    start = replace(base, weights={**base.weights, **shared})
    return Network(start.lowest(SPLITTER_LAYERS), outputs=1)


def pack_parser(base: Stock, learner: Learner, endings: Mapping[str, object]) -> bytes:
    decoder = learner.decoder()
    header = {"tags": decoder.tags, "relations": decoder.relations, "endings": endings}
    return pack_network(PARSER, base, learner.network.arrays(), header)
