"""Scores every sentence of a topic, and picks the few that are worth parsing."""

import heapq
import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from treepress.models.records import Sentence, count_words
from treepress.models.summary import concepts, salience
from treepress.models.summary.accounts import (
    ENOUGH_ACCOUNTS,
    merge_copies,
    read_passages,
    sample_articles,
    split_in_parts,
)
from treepress.models.summary.focus import relevance, weigh_query
from treepress.models.summary.prose import Standing, read_prose
from treepress.models.summary.records import Article, Pick, Scored
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.terms import COMMON_TERMS, STOP_TERMS, bigrams, stem, terms

_SHORTLIST = 25
_SAME_SENTENCE = 0.8
_FAMILIAR_SHARE = 0.5
_MEMORY = 5000
_NAME_PAIR = re.compile(
    r"(?<![\w'’-])([A-Z][\w'’.-]*)\s+(?=(?:(?:de|van|von|der|bin|al)\s+)*([A-Z][\w-]+))"
)


class _Entry(NamedTuple):
    rank: tuple[int, float, str, int]
    sentence: Sentence
    salience: float
    article: Article
    opens_document: bool


class Topic:
    """A topic's concepts and query, learnt from one pass over its articles."""

    def __init__(self, articles: Iterable[Article], settings: SummarySettings) -> None:
        self._settings = settings
        self._model = salience.load_salience(settings.salience_model)
        sample = sample_articles(articles)
        documents = [article.document for article in sample]
        accounts = [read_passages(article) for article in sample]
        if not settings.plain:
            accounts = merge_copies(accounts)
        self._only_account = len(accounts) == 1
        self._few_accounts = len(accounts) < ENOUGH_ACCOUNTS
        if settings.plain:
            self._concepts = concepts.weigh_plainly(accounts)
        elif self._few_accounts:
            titles = [document.title for document in documents if document.title]
            self._concepts = concepts.weigh(split_in_parts(accounts, titles))
        else:
            self._concepts = concepts.weigh(accounts)
        queries = {document.query for document in documents if document.query}
        self._focus = weigh_query(settings.query or " ".join(queries), accounts)
        # A document with no date may be of any day.
        self._spans_days = len({each.date or each.doc_id for each in documents}) > 1

    def describe(self, article: Article) -> Iterator[tuple[Sentence, Standing, tuple[float, ...]]]:
        """Each sentence of an article, with its standing and its features."""
        place = 0
        for sentence, standing in read_prose(article):
            features = salience.describe(place, terms(sentence.text), self._concepts.shares)
            yield sentence, standing, features
            place += standing is not Standing.FURNITURE

    def score(self, article: Article) -> Iterator[Scored]:
        """Each sentence of an article, with the SVR's score."""
        for sentence, _, features in self.describe(article):
            yield Scored(**vars(sentence), salience=self._model.predict(features))

    def pick(self, articles: Iterable[Article]) -> list[Pick]:
        """The sentences to parse, best first. Only a shortlist is ever held in memory."""
        entries = (entry for article in articles for entry in self._entries(article))
        wanted = self._settings.sentences_to_parse
        if wanted is None:
            chosen = _best_standing(sorted(entries, key=lambda entry: entry.rank))
        else:
            shortlist = heapq.nsmallest(wanted * _SHORTLIST, entries, key=lambda entry: entry.rank)
            chosen = _distinct(_best_standing(shortlist), wanted)
        unit = self._worth_of_a_word(chosen)
        texts = {entry.sentence.doc_id: entry.article.document.text for entry in chosen}
        surnames = frozenset(name for text in texts.values() for name in _surnames(text))
        return [self._as_pick(entry, unit, surnames) for entry in chosen]

    def _entries(self, article: Article) -> Iterator[_Entry]:
        first = True
        for sentence, standing, features in self.describe(article):
            score = self._model.predict(features)
            # The SVR's scores are far below 1, so a sentence that answers the query goes first.
            answer = relevance(terms(sentence.text), self._focus) ** 2 if self._focus else 0.0
            opens = first and standing <= Standing.LEANING
            first = first and not opens
            if self._settings.plain or (self._few_accounts and standing is Standing.LEANING):
                standing = Standing.ALONE
            rank = (standing, -score - answer / 4, sentence.doc_id, sentence.index)
            yield _Entry(rank, sentence, score, article, opens)

    def _worth_of_a_word(self, chosen: list[_Entry]) -> float:
        """The concept weight in a word of the densest sentences that would fill the budget."""
        sentences = []
        for entry in chosen:
            found = concepts.covered(terms(entry.sentence.text), self._concepts.weights)
            sentences.append((math.fsum(found.values()), count_words(entry.sentence.text)))
        worth, words = 0.0, 0
        for weight, length in sorted(sentences, key=lambda pair: -pair[0] / max(1, pair[1])):
            if words < self._settings.words:
                worth, words = worth + weight, words + length
        return worth / words if worth else 1.0

    def _as_pick(self, entry: _Entry, unit: float, surnames: frozenset[str]) -> Pick:
        stems = terms(entry.sentence.text)
        shares = self._concepts.shares
        start = entry.sentence.start
        earlier = set(terms(entry.article.document.text[max(0, start - _MEMORY) : start]))
        return Pick(
            **vars(entry.sentence),
            salience=entry.salience,
            date=entry.article.document.date,
            weights={name: weight / unit for name, weight in self._concepts.within(stems).items()},
            focus={name: self._focus[name] for name in stems if name in self._focus},
            familiar=tuple(
                name
                for name in stems
                if name not in COMMON_TERMS and shares.get(name, 0) >= _FAMILIAR_SHARE
            ),
            mentioned=tuple(name for name in stems if name in earlier),
            surnames=tuple(w for w in re.findall(r"[\w-]+", entry.sentence.text) if w in surnames),
            opens_document=entry.opens_document,
            spans_days=self._spans_days,
            only_account=self._only_account,
        )


def _best_standing(ranked: list[_Entry]) -> list[_Entry]:
    """The prose, or failing that the best of the rest."""
    worst = max(ranked[0].rank[0], Standing.LEANING) if ranked else Standing.LEANING
    return [entry for entry in ranked if entry.rank[0] <= worst]


def _distinct(ranked: list[_Entry], wanted: int) -> list[_Entry]:
    """The best `wanted` entries, passing over near copies of a better one."""
    chosen: list[_Entry] = []
    seen: list[set[str]] = []
    for entry in ranked:
        pairs = set(bigrams(["", *terms(entry.sentence.text)]))
        if all(len(pairs & other) < _SAME_SENTENCE * len(pairs | other) for other in seen):
            chosen.append(entry)
            seen.append(pairs)
            if len(chosen) == wanted:
                break
    return chosen


def _surnames(text: str) -> frozenset[str]:
    """The words that follow another word of a name."""
    return frozenset(
        last
        for first, last in _NAME_PAIR.findall(text)
        if stem(first.lower()) not in STOP_TERMS and (len(first) < 4 or not first.endswith("."))
    )
