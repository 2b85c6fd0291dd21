"""Rankings of a topic's sentences. Only a bounded number is ever held in memory."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from treepress.models.records import Article, count_words
from treepress.models.summary.content.concepts import covered
from treepress.models.summary.content.passages import Passage
from treepress.models.summary.records import Worth
from treepress.models.text.prose import Prose
from treepress.models.text.terms import bigrams

_SAME_SENTENCE = 0.8
SAID_AGAIN = 0.5
"""What a concept is still worth to a sentence, once a better one has it."""


class Entry(NamedTuple):
    """A sentence that might be picked. Those of a lower `tier` go first.

    Whole and by itself it would be worth its concepts and `bonus`.
    """

    passage: Passage
    worth: Worth
    article: Article
    tier: int
    salience: float
    bonus: float
    opens_document: bool

    @property
    def prose(self) -> Prose:
        return self.passage.prose

    @property
    def source(self) -> tuple[str, int]:
        return self.passage.source

    @property
    def speaker(self) -> str:
        span = self.prose.speaker
        return self.article.document.text[span.start : span.end] if span else ""

    @property
    def words(self) -> int:
        return count_words(self.prose.sentence.text)


def density(concepts: Iterable[float], bonus: float, words: int) -> float:
    """A long sentence will be cut, so its length counts for less than in full."""
    return (math.fsum(concepts) + bonus) / math.sqrt(max(1, words))


def by_salience(entry: Entry) -> tuple[Any, ...]:
    return entry.tier, -entry.salience, entry.source


def best(entries: Iterable[Entry], size: int | None) -> list[Entry]:
    """The most salient, or all in that order."""
    return heapq.nsmallest(size, entries, by_salience) if size else sorted(entries, key=by_salience)


def by_coverage(entries: Sequence[Entry], weights: dict[str, float]) -> Iterator[Entry]:
    """Each time, the entry that adds most to those before it."""
    held = [covered(entry.passage.stems, weights) for entry in entries]
    queue = [(each.tier, -math.inf, each.source, number) for number, each in enumerate(entries)]
    heapq.heapify(queue)
    said: dict[str, float] = {}
    while queue:
        tier, _, source, number = heapq.heappop(queue)
        entry = entries[number]
        left = {name: weight * said.get(name, 1) for name, weight in held[number].items()}
        rank = tier, -density(left.values(), entry.bonus, entry.words), source, number
        if queue and rank > queue[0]:
            heapq.heappush(queue, rank)
            continue
        said |= {name: said.get(name, 1) * SAID_AGAIN for name in left if left[name] > 0}
        yield entry


def distinct(ranked: Iterable[Entry]) -> Iterator[Entry]:
    """Passes over near copies of an earlier entry."""
    seen: list[set[str]] = []
    for entry in ranked:
        pairs = set(bigrams(["", *entry.passage.stems]))
        if all(len(pairs & other) < _SAME_SENTENCE * len(pairs | other) for other in seen):
            seen.append(pairs)
            yield entry


def filling(ranked: Iterable[Entry], words: int) -> list[Entry]:
    """The first entries, as far as the one that spends the budget."""
    found = []
    for entry in ranked:
        found.append(entry)
        if (words := words - entry.words) <= 0:
            break
    return found
