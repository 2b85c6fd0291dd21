"""Which of a topic's sentences to parse. Only a bounded number is ever held in memory."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from treepress.models.records import Article, count_words
from treepress.models.summary.concepts import covered
from treepress.models.summary.passages import Passage
from treepress.models.text.prose import Prose
from treepress.models.text.terms import bigrams

_SAME_SENTENCE = 0.8
# As if every sentence had so many more words, since each line is a jump for the reader.
_LINE_WORDS = 3
# What a concept is still worth once a better sentence has it.
_SAID_AGAIN = 0.5


class Entry(NamedTuple):
    """A sentence that might be picked. Those of a lower `tier` go first.

    Only those of long documents have a `fitness`, from -1 for a sure fault to 1 for a main point.
    """

    prose: Prose
    passage: Passage
    article: Article
    tier: int
    salience: float
    density: float
    opens_document: bool
    fitness: float = -1.0

    @property
    def source(self) -> tuple[str, int]:
        return self.prose.sentence.doc_id, self.prose.sentence.index

    @property
    def speaker(self) -> str:
        span = self.prose.speaker
        return self.article.document.text[span.start : span.end] if span else ""

    @property
    def words(self) -> int:
        return count_words(self.prose.sentence.text)


def density_of(concepts: dict[str, float], words: int) -> float:
    return math.fsum(concepts.values()) / (words + _LINE_WORDS)


def by_salience(entry: Entry) -> tuple[Any, ...]:
    return entry.tier, -entry.salience, entry.source


def by_density(entry: Entry) -> tuple[Any, ...]:
    return entry.tier, -entry.density, entry.source


def by_fitness(entry: Entry) -> tuple[Any, ...]:
    return entry.tier, -entry.fitness, entry.source


def best_by_each(
    entries: Iterable[Entry], keys: Sequence[Callable[[Entry], Any]], size: int | None
) -> list[list[Entry]]:
    """For each key, the first `size` entries in its order, from one pass."""
    waiting = iter(entries)
    best: list[list[Entry]] = [[] for _ in keys]
    while batch := list(islice(waiting, size)):
        best = [sorted(kept + batch, key=key)[:size] for kept, key in zip(best, keys, strict=True)]
    return best


def by_coverage(entries: Sequence[Entry], weights: dict[str, float]) -> Iterator[Entry]:
    """Each time, the entry that adds most for its length to those before it."""
    held = [covered(entry.passage.stems, weights) for entry in entries]
    queue = [(*by_density(entry), number) for number, entry in enumerate(entries)]
    heapq.heapify(queue)
    said: dict[str, float] = {}
    while queue:
        tier, _, source, number = heapq.heappop(queue)
        left = {name: weight * said.get(name, 1) for name, weight in held[number].items()}
        rank = tier, -density_of(left, entries[number].words), source, number
        if queue and rank > queue[0]:
            heapq.heappush(queue, rank)
            continue
        said |= {
            name: said.get(name, 1) * _SAID_AGAIN for name, weight in left.items() if weight > 0
        }
        yield entries[number]


def in_turn(*rankings: Iterable[Entry]) -> Iterator[Entry]:
    """The best of each ranking, then the second best of each, and so on."""
    return filter(None, chain.from_iterable(zip_longest(*rankings)))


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
