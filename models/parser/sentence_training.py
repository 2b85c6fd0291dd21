"""Teaches an encoder where sentences begin, from running text with many of its stops removed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from torch import Tensor, arange
from torch.nn import functional

from treepress.models.encoder.fitting import Schedule, fit
from treepress.models.encoder.network import Network, padded
from treepress.models.encoder.pieces import Reading, Speller
from treepress.models.english.lexicon.abbreviations import is_abbreviation
from treepress.models.parser.analysis import Words
from treepress.models.parser.sentences import (
    TOKENS_AFTER,
    TOKENS_BEFORE,
    WINDOW,
    without_abbreviation_stops,
)
from treepress.models.syntax.outline import is_word

_WINDOWS_A_SENTENCE = 0.3
_AS_TRANSCRIPT, _AT_ABBREVIATION, _AT_QUOTATION = 0.33, 0.3, 0.06
_WITHOUT_STOP = 0.85
_NEXT_FOLLOWS = 0.7
_LOWER_CASE = 0.08
# Few sentences end in an abbreviation, so some are made to.
_GIVEN_AN_ENDING = 0.12
_ENDINGS = (
    ", etc",
    "etc",
    "at 9 a.m",
    "until 7:30 p.m",
    "in the U.S",
    "in the U.K",
    "et al",
    "on Main St",
    "and Co",
)
_ASKING = ("asked", "said", "shouted", "cried", "wrote", "demanded", "wondered", "replied", "asks")


class _Token(NamedTuple):
    form: str
    joined: bool
    opens: bool = False


_Item = tuple[Reading, list[int]]


def train_openings(
    network: Network,
    speller: Speller,
    sentences: Sequence[Words],
    schedule: Schedule,
    random: np.random.Generator,
) -> Iterator[float]:
    """Yields the loss after each epoch. `sentences` are in the order of their documents."""
    windows = _Windows(sentences, random)

    def draw(_: int) -> list[tuple[int, _Item]]:
        items = []
        for _ in range(max(int(len(sentences) * _WINDOWS_A_SENTENCE), 1)):
            if tokens := windows.draw():
                words = Words([t.form for t in tokens], [False, *[t.joined for t in tokens[1:]]])
                reading = speller.read(*without_abbreviation_stops(words))
                items.append((len(reading.pieces), (reading, [int(t.opens) for t in tokens])))
        return items

    def loss(batch: list[_Item]) -> Tensor:
        places = padded([reading.places for reading, _ in batch], 0)
        odds = network([reading for reading, _ in batch])[arange(len(batch))[:, None], places, 0]
        targets = padded([opens for _, opens in batch], 0).float()
        losses = functional.binary_cross_entropy_with_logits(odds, targets, reduction="none")
        return (losses * (places > 1)).sum() / len(batch)

    return fit(network, schedule, draw, loss, random)


class _Windows:
    """Runs of tokens such as `find_sentences` asks about."""

    def __init__(self, sentences: Sequence[Words], random: np.random.Generator) -> None:
        self._random = random
        self._sentences = [
            [_Token(*token) for token in zip(*each, strict=True)] for each in sentences
        ]
        self._abbreviations: list[tuple[int, int]] = []
        self._questions: list[int] = []
        self._names: list[list[_Token]] = []
        for index, (forms, _) in enumerate(sentences):
            for place, form in enumerate(forms[:-1]):
                stopped = form.endswith(".") or forms[place + 1 :] == ["."]
                if stopped and is_abbreviation(form.rstrip(".")) and not forms[place + 1].islower():
                    self._abbreviations.append((index, place))
            if forms[-1] in ("?", "!") and '"' not in forms:
                self._questions.append(index)
            if "said" in forms[1:4]:
                self._names.append(self._sentences[index][: forms.index("said", 1)])

    def draw(self) -> list[_Token]:
        index, kind = self._below(len(self._sentences)), self._random.random()
        if (kind := kind - _AS_TRANSCRIPT) < 0:
            return self._transcript(index)
        if (kind := kind - _AT_ABBREVIATION) < 0 and self._abbreviations:
            index, place = self._abbreviations[self._below(len(self._abbreviations))]
            sentence = self._sentences[index]
        elif kind < _AT_QUOTATION and self._questions and self._names:
            sentence, place = self._quotation()
        else:
            sentence = self._with_ending(self._sentences[index])
            place = len(sentence) - 2
        earlier = self._running(self._sentences[index - 1]) if self._chance(0.15) else []
        tokens = [*earlier, *self._running(sentence)]
        gap = len(earlier) + place + 1
        if gap + 1 >= len(tokens) or self._chance(0.5):
            following = (
                index + 1 if self._chance(_NEXT_FOLLOWS) else self._below(len(self._sentences))
            )
            tokens += self._running(self._sentences[following % len(self._sentences)], 0.1)
        tokens = tokens[max(gap - TOKENS_BEFORE, 0) : gap + TOKENS_AFTER]
        return _in_lower_case(tokens) if self._chance(_LOWER_CASE) else tokens

    def _running(self, sentence: list[_Token], without_stop: float = _WITHOUT_STOP) -> list[_Token]:
        tokens = [sentence[0]._replace(opens=True), *sentence[1:]]
        words = [place for place, token in enumerate(tokens) if is_word(token.form)]
        if words and self._chance(without_stop):
            tail = [token for token in tokens[words[-1] + 1 :] if token.form != "."]
            return tokens[: words[-1] + 1] + tail
        return tokens

    def _transcript(self, index: int) -> list[_Token]:
        tokens: list[_Token] = []
        skipped = self._below(TOKENS_BEFORE) if self._chance(0.7) else 0
        for sentence in self._sentences[index : index + WINDOW]:
            if words := [token for token in sentence if is_word(token.form)]:
                said = [t._replace(joined=t.form[0] == "'" or t.form == "n't") for t in words]
                tokens += [said[0]._replace(opens=True), *said[1:]]
        tokens = tokens[skipped : skipped + WINDOW // 2 + self._below(WINDOW // 2 + 1)]
        if self._chance(0.75):
            return _in_lower_case(tokens)
        # Speech recognisers give names their capitals, and not the first word of a sentence.
        return [t._replace(form=t.form.lower()) if t.opens else t for t in tokens]

    def _with_ending(self, sentence: list[_Token]) -> list[_Token]:
        if len(sentence) < 4 or sentence[-1].form != "." or not self._chance(_GIVEN_AN_ENDING):
            return sentence
        kind = self._below(len(_ENDINGS) + 5)
        if kind == len(_ENDINGS):
            return [*sentence[:-1], _Token("...", self._chance(0.7))]
        ending = _ENDINGS[kind] if kind < len(_ENDINGS) else chr(ord("A") + self._below(26))
        return [
            *sentence[:-1],
            *(_Token(form, form == ",") for form in ending.split()),
            sentence[-1],
        ]

    def _quotation(self) -> tuple[list[_Token], int]:
        """A quoted question, which may go on to its speaker, and the place of its end."""
        first, *rest = self._sentences[self._questions[self._below(len(self._questions))]]
        tokens = [_Token('"', False), first._replace(joined=True), *rest, _Token('"', True)]
        place = len(tokens) - 1
        if self._chance(0.5):
            tokens += self._names[self._below(len(self._names))]
            tokens += _Token(_ASKING[self._below(len(_ASKING))], False), _Token(".", True)
        return tokens, place

    def _chance(self, probability: float) -> bool:
        return bool(self._random.random() < probability)

    def _below(self, limit: int) -> int:
        return int(self._random.integers(limit))


def _in_lower_case(tokens: list[_Token]) -> list[_Token]:
    return [token._replace(form=token.form.lower()) for token in tokens]
