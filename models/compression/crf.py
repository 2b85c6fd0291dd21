"""The baseline that tags each word keep or drop with a linear-chain CRF (Nomoto 2007)."""

import math
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

from treepress.models.compression.frozen import STOP_WORDS
from treepress.models.compression.pairs import Example
from treepress.models.english.reading import read_sentence
from treepress.models.syntax.outline import Outline

_SUREST = 1e-4


def word_features(outline: Outline, lexical: bool) -> list[list[str]]:
    """For each word: it and its neighbours, its head, and its place in both trees."""
    parse, words = outline.parse, outline.words
    phrase = {
        child.start: node.label
        for node in parse.tree.walk()
        for child in node.children
        if not child.children
    }
    tags = ["<s>", "<s>", *(parse.tags[word] for word in words), "</s>", "</s>"]
    lower = ["<s>", *(outline.lower[word] for word in words), "</s>"]
    rows = []
    for place, word in enumerate(words):
        head, relation = outline.heads[word], parse.relations[word]
        above = parse.relations[head] if head >= 0 else ""
        far_left, left, tag, right, far_right = tags[place : place + 5]
        row = [
            f"tag {tag}",
            f"tags {left} {tag}",
            f"tags+ {tag} {right}",
            f"tags- {far_left} {left} {tag}",
            f"tags++ {tag} {right} {far_right}",
            f"relation {relation} {word > head}",
            f"relations {relation} {above}",
            f"head {relation} {parse.tags[head] if head >= 0 else ''}",
            f"phrase {phrase.get(word)} {tag}",
            f"depth {min(outline.depth[word], 8)} {word > outline.roots[0]}",
            f"entity {parse.entities[word]} {relation}",
            f"stop {lower[place + 1] in STOP_WORDS}",
            f"mark {outline.mark_before(word)} {tag}",
            f"place {place * 5 // len(words)} {min(len(words) // 8, 5)}",
        ]
        if lexical:
            row += (
                f"word {lower[place + 1]}",
                f"word- {lower[place]}",
                f"word+ {lower[place + 2]}",
                f"head word {relation} {outline.lower[head] if head >= 0 else ''}",
            )
        rows.append(row)
    return rows


def train_crf(examples: Sequence[Example], lexical: bool) -> bytes:
    """A tagger in crfsuite's format."""
    trainer = pycrfsuite.Trainer(
        params={"c1": 1.0, "c2": 2.0, "max_iterations": 80, "feature.minfreq": 2}, verbose=False
    )
    for example in examples:
        outline = read_sentence(example.parse)
        rows = word_features(outline, lexical)
        for kept in map(set, example.references):
            trainer.append(rows, ["keep" if word in kept else "drop" for word in outline.words])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tagger")
        trainer.train(str(path))
        return path.read_bytes()


class KeepTagger:
    """A trained CRF. crfsuite holds one sentence at a time, so threads take turns."""

    def __init__(self, content: bytes, lexical: bool) -> None:
        # crfsuite reads the bytes in place, so they must outlive the tagger.
        self._content, self._lexical = content, lexical
        self._lock = threading.Lock()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(content)

    def tag(self, outline: Outline) -> list[int]:
        """The words that the CRF alone would keep, under no rules."""
        with self._lock:
            labels = self._tagger.tag(word_features(outline, self._lexical))
        return [word for word, label in zip(outline.words, labels, strict=True) if label == "keep"]

    def log_odds(self, outline: Outline) -> list[float]:
        """For each word, the odds that it is kept."""
        rows = word_features(outline, self._lexical)
        with self._lock:
            self._tagger.set(rows)
            chances = [self._tagger.marginal("keep", place) for place in range(len(rows))]
        return [math.log((chance + _SUREST) / (1 - chance + _SUREST)) for chance in chances]
