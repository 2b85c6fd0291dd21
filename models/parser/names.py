"""Names for training sentences, from a stock tagger. The treebanks mark too few to learn from."""

from collections.abc import Sequence
from dataclasses import replace

from treepress.models.encoder.network import Network
from treepress.models.encoder.pieces import Speller
from treepress.models.encoder.stock import Stock
from treepress.models.errors import TreepressError
from treepress.models.parser.analysis import LOOSE, NAMES, Analysis


def with_names(sentences: Sequence[Analysis], tagger: Stock) -> list[Analysis]:
    """The tagger's labels end in PER, LOC or ORG, as those of CoNLL 2003 do."""
    kinds = {name[:3]: name for name in NAMES}
    labels = [kinds.get(label[-3:], "O") for label in tagger.labels]
    if set(labels) != set(NAMES):
        raise TreepressError("--names needs a model that tags words as PER, LOC and ORG")
    named = [replace(sentence, names=("O",) * len(sentence.tags)) for sentence in sentences]
    # Most sentences have no proper noun, and need not be shown to it.
    asked = [i for i, each in enumerate(sentences) if {"NNP", "NNPS"} & set(each.tags)]
    speller = Speller(tagger.tokenizer)
    readings = [speller.read(sentences[index].words.forms) for index in asked]
    for number, rows in Network(tagger).run(readings):
        sentence = sentences[asked[number]]
        found = rows[readings[number].places].argmax(1).tolist()
        names = [
            "O" if head == LOOSE else labels[n]
            for n, head in zip(found, sentence.heads, strict=True)
        ]
        named[asked[number]] = replace(sentence, names=tuple(names))
    return named
