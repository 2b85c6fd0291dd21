"""What is known of a topic as a whole, before any sentence is picked."""

import datetime
import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress

from treepress.models.records import Article, Sentence
from treepress.models.summary.content import concepts, salience
from treepress.models.summary.content.accounts import (
    MAX_ACCOUNTS,
    account_of,
    merge_copies,
    sample_articles,
)
from treepress.models.summary.content.evidence import Evidence
from treepress.models.summary.content.passages import Passage, read_passages
from treepress.models.summary.content.redundancy import is_old_news, says_the_same
from treepress.models.summary.content.shortlist import Entry, density
from treepress.models.summary.content.worth import DIGITS, load_worth, traits_of
from treepress.models.summary.prices import load_prices, priced
from treepress.models.summary.records import Gist, Scored, Worth
from treepress.models.summary.settings import SummarySettings
from treepress.models.text.sections import Kind
from treepress.models.text.standing import Standing
from treepress.models.text.terms import bigrams, terms

ENOUGH_ACCOUNTS = 3


class Topic:
    """Learnt from a sample of `articles`, which is read several times and never held.

    With `since`, only the new articles give lines and votes, and the latest of the others are
    evidence beside them. With an `svr`, that is what scores the sentences.
    """

    def __init__(
        self,
        articles: Iterable[Article],
        settings: SummarySettings,
        svr: salience.SalienceModel | None = None,
    ) -> None:
        self._articles, self.settings, self._svr = articles, settings, svr
        self.sample = sample_articles(filter(self._is_new, articles))
        self._earlier = []
        if settings.since and self.sample:
            earlier = (each for each in articles if not self._is_new(each))
            self._earlier = heapq.nlargest(MAX_ACCOUNTS // 3, earlier, key=_by_date)
        seen = {each.document.doc_id: each for each in (*self.sample, *self._earlier)}
        self._read = {name: read_passages(article) for name, article in seen.items()}
        told = [*map(account_of, self._read.values())]
        self.documents = told[: len(self.sample)]
        self.accounts = merge_copies(self.documents)
        self.evidence = Evidence(
            merge_copies(told) if self._earlier else self.accounts,
            {name: article.document for name, article in seen.items()},
        )
        self._worths = {name: self._weigh(seen[name], self._read[name]) for name in seen}
        self._known = {
            name
            for article in self._earlier
            for stems in (
                terms(article.document.title or ""),
                *(each.stems for each in self._read[article.document.doc_id]),
            )
            for name in (*stems, *bigrams(stems))
        }
        self.votes = concepts.count_votes(
            [[(each.stems, self.worth(each)) for each in account] for account in self.accounts],
            self._known,
        )
        self.weights = {name: priced(v, load_prices().votes) for name, v in self.votes.items()}
        self.days = {each.document.date for each in articles}
        self._saliences: dict[str, list[float]] = {}

    @property
    def is_update(self) -> bool:
        return bool(self._earlier)

    def is_known(self, concept: str) -> bool:
        return concept in self._known

    @cached_property
    def shares(self) -> dict[str, float]:
        return salience.shares_of(self.accounts)

    def worth(self, passage: Passage) -> Worth:
        """That of a sentence of the sample."""
        doc_id, index = passage.source
        return self._worths[doc_id][index]

    def all_entries(self) -> Iterator[Entry]:
        """Each sentence that may give a line."""
        for article in filter(self._is_new, self._articles):
            entries = self.entries(article)
            self._saliences[article.document.doc_id] = [each.salience for each in entries]
            yield from entries

    def entries(self, article: Article) -> list[Entry]:
        name, entries, first = article.document.doc_id, [], True
        passages = self._read.get(name) or read_passages(article)
        worths = self._worths.get(name) or self._weigh(article, passages)
        for passage, worth in zip(passages, worths, strict=True):
            tier, length = passage.prose.standing, len(passage.stems)
            bonus = priced(traits_of(worth, range(length)), load_prices().traits)
            score = density(concepts.covered(passage.stems, self.weights).values(), bonus, length)
            if self._svr:
                score = self._svr.predict(salience.describe(passage, self.shares))
            opens = first and tier <= Standing.LEANING
            first = first and not opens
            if len(self.accounts) < ENOUGH_ACCOUNTS and tier is Standing.LEANING:
                tier = Standing.ALONE
            entries.append(Entry(passage, worth, article, tier, score, bonus, opens))
        return entries

    def score(self, article: Article) -> list[Sentence]:
        """Each sentence of an article, `Scored` if it could have been picked."""
        name = article.document.doc_id
        sentences = [each.prose.sentence for each in self._read.get(name) or read_passages(article)]
        if name not in self._saliences:
            return sentences
        pairs = zip(sentences, self._saliences[name], strict=True)
        return [Scored(**vars(sentence), salience=score) for sentence, score in pairs]

    def gist(self, passage: Passage, worth: Worth) -> Gist:
        rarity = tuple(self.evidence.rarity(passage.stems).round(DIGITS).tolist())
        about = passage.source[0], passage.date, passage.prose.place
        return Gist(*about, passage.words, passage.stems, tuple(passage.marks), rarity, worth.facts)

    def news(self, entries: Sequence[Entry]) -> list[Entry]:
        """Those that no earlier article has said."""
        if not self._earlier:
            return [*entries]
        gists = [self.gist(each.passage, each.worth) for each in entries]
        alike = says_the_same(gists, self._said)
        return [
            entry
            for entry, gist, row in zip(entries, gists, alike, strict=True)
            if not is_old_news(gist, compress(self._said, row), self._known)
        ]

    @cached_property
    def _said(self) -> list[Gist]:
        read = (each for article in self._earlier for each in self._read[article.document.doc_id])
        return [self.gist(each, self.worth(each)) for each in read]

    def _weigh(self, article: Article, passages: list[Passage]) -> list[Worth]:
        if not passages:
            return []
        worths = load_worth().weigh(self.evidence.describe(article.document, passages))
        # Where a long document's own form marks a ruling or a conclusion, that is a second witness.
        return [
            worth._replace(outcome=tuple(round(each**0.5, DIGITS) for each in worth.outcome))
            if passage.prose.part and passage.prose.kind is Kind.OVERVIEW
            else worth
            for passage, worth in zip(passages, worths, strict=True)
        ]

    def _is_new(self, article: Article) -> bool:
        """Under a date, an undated document is."""
        since, document = self.settings.since, article.document
        if since == "last":
            return not document.known
        return since is None or document.date is None or document.date >= since


def _by_date(article: Article) -> tuple[datetime.date, str]:
    return article.document.date or datetime.date.min, article.document.doc_id
