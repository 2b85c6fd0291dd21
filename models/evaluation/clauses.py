"""Scores for a clause detector, by conlleval's definitions."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from treepress.models.clauses.records import Clause, Extent, Label, outermost
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse


@dataclass
class ClauseScores:
    """Counts over a corpus. Only outermost spans count, and only an exact match is correct."""

    sentences: int = 0
    tokens: int = 0
    tokens_right: int = 0
    gold: int = 0
    predicted: int = 0
    correct: int = 0
    kinds: int = 0
    kinds_right: int = 0
    restrictions: int = 0
    restrictions_right: int = 0

    def add(self, parse: Parse, labels: Iterable[Label], clauses: Iterable[Clause]) -> None:
        """Counts one sentence."""
        gold = _outermost(parse.text, labels)
        predicted = _outermost(
            parse.text, (Label(Span(c.start, c.end), c.kind, c.restrictive) for c in clauses)
        )
        self.sentences += 1
        self.tokens += len(parse)
        tags = zip(_iob2(parse, list(gold)), _iob2(parse, list(predicted)), strict=True)
        self.tokens_right += sum(wanted == given for wanted, given in tags)
        self.gold += len(gold)
        self.predicted += len(predicted)
        for span in gold.keys() & predicted.keys():
            wanted, given = gold[span], predicted[span]
            self.correct += 1
            self.kinds += wanted.kind is not None
            self.kinds_right += wanted.kind == given.kind
            self.restrictions += wanted.restrictive is not None
            self.restrictions_right += wanted.restrictive == given.restrictive

    def add_unparsed(self, labels: Sequence[Label]) -> None:
        """Counts a sentence that the parser refused, whose modifiers are all missed."""
        self.sentences += 1
        self.gold += len(outermost(Extent(x.span.start, x.span.end - 1) for x in labels))

    def percentages(self) -> dict[str, float | None]:
        """`kind` and `restrictive` are shares of the correct spans; None if none is labelled."""
        return {
            "accuracy": _percent(self.tokens_right, self.tokens) or 0.0,
            "precision": _percent(self.correct, self.predicted) or 0.0,
            "recall": _percent(self.correct, self.gold) or 0.0,
            "f1": _percent(2 * self.correct, self.predicted + self.gold) or 0.0,
            "kind": _percent(self.kinds_right, self.kinds),
            "restrictive": _percent(self.restrictions_right, self.restrictions),
        }


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None


def _outermost(text: str, labels: Iterable[Label]) -> dict[Span, Label]:
    """Punctuation at a span's ends is no part of it, since corpora differ on that."""
    trimmed = {_trimmed(text, label.span): label for label in labels}
    found: dict[Span, Label] = {}
    reached = 0
    for span in sorted(trimmed, key=lambda span: (span.start, -span.end)):
        if reached <= span.start < span.end:
            found[span], reached = trimmed[span], span.end
    return found


def _trimmed(text: str, span: Span) -> Span:
    inside = [i for i in range(*span) if unicodedata.category(text[i])[0] not in "PZC"]
    return Span(inside[0], inside[-1] + 1) if inside else Span(0, 0)


def _iob2(parse: Parse, spans: Sequence[Span]) -> list[str]:
    tags = ["O"] * len(parse)
    for start, end in spans:
        inside = [t for t in range(len(parse)) if parse.starts[t] < end and start < parse.ends[t]]
        for token in inside:
            tags[token] = "B" if token == inside[0] else "I"
    return tags
