"""What a topic's accounts show of each word and sentence of a document: the features of worth."""

import datetime
import heapq
import math
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from treepress.models.records import Document
from treepress.models.summary.content import passages as marks
from treepress.models.summary.content.accounts import Account
from treepress.models.summary.content.meanings import meanings, normalized
from treepress.models.summary.content.passages import Passage, Spelling, spell
from treepress.models.summary.content.tally import PERIODS, Ints, Tally, Uses, relations
from treepress.models.summary.records import Floats
from treepress.models.text.sections import Kind
from treepress.models.text.standing import Standing
from treepress.models.text.terms import STOP_TERMS

# Two content words are a pair if fewer than so many others stand between them.
_REACH = 3
# A sentence is compared with so many of the topic's, the earliest of each account.
_COMPARED = 1500


class Described(NamedTuple):
    """A document as the model reads it.

    `words` and `meanings` have a row for each word, and `sentences` one for each sentence.
    `lengths` counts the words of each sentence, and `phrases` of each stretch between two marks.
    """

    words: Floats
    meanings: Floats
    sentences: Floats
    lengths: Ints
    phrases: Ints


class _Text:
    """Some sentences as columns, with a row for each word."""

    def __init__(self, spelt: Sequence[Passage | Spelling]) -> None:
        self.lengths = np.array([len(each.stems) for each in spelt], np.int64)
        self.owners = np.repeat(np.arange(len(spelt)), self.lengths)
        self.words = [word for each in spelt for word in each.words]
        self.marks = np.frombuffer(b"".join([each.marks for each in spelt]), np.uint8)
        self.stems = np.array([_number(s) for each in spelt for s in each.stems], np.int64)
        self.telling = np.array([s not in STOP_TERMS for each in spelt for s in each.stems], bool)

    def terms(self) -> list[tuple[Ints, Ints, Ints]]:
        """Stems, bigrams and pairs of content words: their numbers, first words and last words.

        In a pair all figures are alike, so that a toll is seen to come again with another.
        """
        every, telling = np.arange(len(self.stems)), np.flatnonzero(self.telling)
        steps = range(1, _REACH + 1)
        firsts = np.concatenate([telling[:-step] for step in steps])
        lasts = np.concatenate([telling[step:] for step in steps])
        found = [(self.stems, every, every)]
        for left, right, ordered in (every[:-1], every[1:], True), (firsts, lasts, False):
            within = self.owners[left] == self.owners[right]
            stems = self.stems if ordered else self.stems * (self.marks & marks.NUMBER == 0)
            both = np.array([stems[left[within]], stems[right[within]]])
            high, low = both if ordered else np.sort(both, axis=0)
            found.append((high << 32 | low, left[within], right[within]))
        return found

    def directions(self, weights: Floats) -> Floats:
        """By sentence, the direction of its words' meanings, each with its weight."""
        ends = self.lengths.cumsum().tolist()
        runs = (slice(*each) for each in pairwise([0, *ends]))
        return normalized(np.array([weights[run] @ meanings(self.words[run]) for run in runs]))


@lru_cache(maxsize=1 << 16)
def _number(stem: str) -> int:
    return zlib.crc32(stem.encode(errors="replace")) >> 1


class Evidence:
    """Counts over a topic's accounts, and the titles of `documents`, which are by their ids."""

    def __init__(self, accounts: Sequence[Account], documents: dict[str, Document]) -> None:
        told = [each for account in accounts for each in account]
        self._size, self._sentences = len(accounts), len(told)
        self._dates = dates = sorted({each.date for each in told if each.date})
        # Each period ends on one of these. The last day is a period by itself.
        picked = np.linspace(0, len(dates) - 2, min(PERIODS - 1, max(0, len(dates) - 1)))
        self._ends = [dates[round(each)] for each in picked]
        self._last = len(self._ends) if dates else PERIODS
        numbers = np.repeat(np.arange(len(accounts)), [*map(len, accounts)])
        periods = np.array([self._period(each.date) for each in told], np.int64)
        places = np.array([each.prose.place for each in told], np.int64)
        opening = [account[0] for account in accounts]
        self._sizes = np.bincount([self._period(e.date) for e in opening], minlength=PERIODS + 1)
        text = _Text(told)
        titles = _Text([spell(documents[each.source[0]].title or "") for each in opening])
        heads = np.searchsorted(numbers, np.arange(len(accounts)))

        def uses(terms: Ints, rows: Ints) -> Uses:
            return Uses(terms, numbers[rows], periods[rows], places[rows])

        self._tallies = [
            Tally(
                uses(terms, text.owners[words]),
                uses(titled, heads[titles.owners[title_words]]),
                self._sizes.tolist(),
                self._last,
            )
            for (terms, words, _), (titled, title_words, _) in zip(
                text.terms(), titles.terms(), strict=True
            )
        ]
        rows = heapq.nsmallest(_COMPARED, range(len(told)), key=places.tolist().__getitem__)
        compared = [told[row] for row in rows]
        self._vectors = self._directions(_Text(compared))
        self._figures = [_figures(each) for each in compared]
        self._ids = np.array([_number(each.source[0]) for each in compared])
        self._periods, self._places = periods[rows], places[rows]

    def _period(self, date: datetime.date | None) -> int:
        return PERIODS if date is None or not self._dates else bisect_left(self._ends, date)

    def rarity(self, stems: Sequence[str]) -> Floats:
        """Inverse frequency among the topic's sentences, and nil for a function word."""
        return self._rarity(_Text([Spelling((), tuple(stems), b"")]))

    def familiar(self, stems: Sequence[str]) -> frozenset[str]:
        """Those that most of the accounts use, and more than once."""
        numbers, tally = np.array([*map(_number, stems)], np.int64), self._tallies[0]
        usual = (2 * tally.holders(numbers) > self._size) & (tally.uses(numbers) > 1)
        return frozenset(compress(stems, usual))

    def _rarity(self, text: _Text) -> Floats:
        uses = np.maximum(self._tallies[0].uses(text.stems), 1)
        return np.asarray(np.log1p(self._sentences / uses) * text.telling)

    def _directions(self, text: _Text) -> Floats:
        return text.directions(self._rarity(text))

    def describe(self, document: Document, passages: Sequence[Passage]) -> Described:
        text, period = _Text(passages), self._period(document.date)
        title = _Text([spell(document.title or "")])
        stems, bigrams, pairs = text.terms()
        count = len(text.stems)
        of_stems, of_bigrams, of_pairs = (
            tally.describe(terms, period)
            for tally, (terms, _, _) in zip(self._tallies, (stems, bigrams, pairs), strict=True)
        )
        opened, closed, paired = np.zeros((3, count, of_stems.shape[1]))
        opened[bigrams[1]], closed[bigrams[2]] = of_bigrams, of_bigrams
        for words in pairs[1:]:
            np.maximum.at(paired, words, of_pairs)
        _, first, which, own = np.unique(text.stems, True, True, True)
        starts = text.lengths.cumsum() - text.lengths
        offsets = np.arange(count) - starts[text.owners]
        flags = marks.QUOTED, marks.AFTER_MARK, marks.CAPITAL, marks.NUMBER
        of_words = np.column_stack(
            [
                of_stems * text.telling[:, None],
                opened,
                closed,
                paired,
                *[text.marks & flag > 0 for flag in flags],
                text.telling,
                np.isin(text.stems, title.stems) & text.telling,
                np.log(own[which]) * text.telling / 2,
                first[which] == np.arange(count),
                np.log1p(offsets) / 3,
                offsets / text.lengths[text.owners],
            ]
        )
        vectors = self._directions(text)
        sentences = np.column_stack(
            [
                [_of_sentence(each, len(passages)) for each in passages],
                np.tile(self._of_document(document, len(passages)), (len(passages), 1)),
                vectors @ self._directions(title)[0],
                vectors @ normalized(vectors.sum(axis=0)),
                *self._echoes(document, passages, vectors),
            ]
        )
        breaks = np.flatnonzero((offsets == 0) | (text.marks & marks.AFTER_MARK > 0))
        phrases = np.diff(np.append(breaks, count))
        return Described(of_words, meanings(text.words), sentences, text.lengths, phrases)

    def _of_document(self, document: Document, length: int) -> list[float]:
        date, dates, period = document.date, self._dates, self._period(document.date)
        (related,) = relations(np.array([period]), self._last) @ self._sizes
        days = [(dates[-1] - date).days, (date - dates[0]).days] if date and dates else [0, 0]
        return [
            period == PERIODS,
            bool(document.title),
            1 / self._size,
            *related[1:] / self._size,
            *(related[1:] > 0),
            *np.log1p(np.clip([*days, length], 0, 365)) / 3,
        ]

    def _echoes(
        self, document: Document, passages: Sequence[Passage], vectors: Floats
    ) -> list[Floats]:
        """How like each sentence is to those of other documents, and of later ones above all."""
        others = self._ids != _number(document.doc_id)
        likeness = vectors @ self._vectors.T * others
        (related,) = relations(np.array([self._period(document.date)]), self._last)
        found, figures = [], [*map(_figures, passages)]
        for among in related[:, self._periods]:
            leads = among & others & (self._places == 0)
            best = (likeness * among).argmax(axis=1)
            nearest = (likeness * among).max(axis=1)
            rivals = zip(figures, [self._figures[at] for at in best], strict=True)
            differs = [bool(own - other and other - own) for own, other in rivals]
            found += [
                nearest,
                nearest * differs,
                nearest / (1 + self._places[best]),
                (likeness * leads).max(axis=1),
                likeness @ leads / max(1, leads.sum()),
            ]
        return found


def _of_sentence(passage: Passage, among: int) -> list[float]:
    prose = passage.prose
    return [
        prose.place == 0,
        1 / (1 + prose.place),
        math.log1p(prose.place) / 3,
        prose.sentence.index / among,
        math.log1p(len(passage.stems)) / 3,
        prose.opens / 2,
        prose.part > 0,
        math.log1p(prose.told) / 5,
        *[prose.standing == each for each in (Standing.ALONE, Standing.LEANING, Standing.ASIDE)],
        *[bool(prose.part) and prose.kind is each for each in (Kind.OVERVIEW, Kind.OPENING)],
    ]


def _figures(passage: Passage) -> set[str]:
    return {w for w, mark in zip(passage.words, passage.marks, strict=True) if mark & marks.NUMBER}
