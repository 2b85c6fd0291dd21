"""What is known of a topic as a whole, before any sentence is picked."""

import datetime
import heapq
import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from treepress.models.records import Article, count_words
from treepress.models.summary import appraisal, concepts, salience
from treepress.models.summary.accounts import (
    ENOUGH_ACCOUNTS,
    account_of,
    merge_copies,
    sample_articles,
    split_in_parts,
)
from treepress.models.summary.background import Background, is_new
from treepress.models.summary.evidence import Evidence
from treepress.models.summary.learnt import Learnt, load_learnt, load_long_appraiser
from treepress.models.summary.passages import passage_of
from treepress.models.summary.question import Question
from treepress.models.summary.records import SAME_NEWS_DAYS, UNKNOWN_DAYS, Appraisal, Scored
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.shortlist import Entry, density_of
from treepress.models.text.prose import Prose, Standing, read_prose
from treepress.models.text.terms import terms

_HEAVIEST = 100


class Topic:
    """Learnt from a sample of `articles`, which is read several times and never held.

    With `since`, all but `background` comes from the new articles alone. `only_text` is the longest
    article if the others are copies of it, and `title` is that of the most central. It `is_long`
    if all its documents are.
    """

    def __init__(
        self, articles: Iterable[Article], settings: SummarySettings, learnt: Learnt | None = None
    ) -> None:
        self._articles, self.settings = articles, settings
        self.learnt = learnt or load_learnt()
        self._model = salience.load_salience(settings.salience_model)
        sample = sample_articles(self._new_articles())
        documents = [article.document for article in sample]
        self._read = {each.document.doc_id: read_prose(each) for each in sample}
        titles = [document.title for document in documents if document.title]
        headings = [p.sentence.text for each in self._read.values() for p in each if p.is_heading]
        accounts = [*map(account_of, self._read.values())]
        self.accounts = told = accounts if settings.plain else merge_copies(accounts)
        self.evidence = Evidence(told, titles, headings)
        self._few_accounts = len(told) < ENOUGH_ACCOUNTS
        self.is_long = not settings.plain and all(each.part for some in told for each in some[:1])
        if settings.plain:
            self.weights, self.shares = concepts.weigh_plainly(told), concepts.shares_of(told)
        else:
            forest = self.learnt.concepts if len(told) > 1 else self.learnt.concepts_alone
            self.weights = concepts.weigh(self.evidence, forest)
            if self.is_long:
                self.weights = concepts.favour_overviews(self.weights, told)
            parts = split_in_parts(told, titles) if self._few_accounts else told
            self.shares = concepts.shares_of(parts)
        self._heavy = math.fsum(heapq.nlargest(_HEAVIEST, self.weights.values())) / _HEAVIEST
        self.only_text = min(sample, key=_longest_first) if len(told) == 1 else None
        self.background = None
        if settings.since and sample:
            earlier = (each for each in articles if not is_new(each, settings.since))
            self.background = Background(earlier, self.weights)
        # What each concept is worth to this reader, before the budget gives them a unit.
        known = self.background.known if self.background else set()
        self.gains = {name: -w if name in known else w for name, w in self.weights.items()}
        query = settings.query or " ".join(sorted({d.query for d in documents if d.query}))
        self.question = Question(query, documents, accounts) if query.strip() else None
        self._dates = sorted(document.date for document in documents if document.date)
        self.days_apart = (self._dates[-1] - self._dates[0]).days if self._dates else 0
        if len(self._dates) < len(documents) and not self.only_text:
            self.days_apart = UNKNOWN_DAYS
        pulls = [self.evidence.typicality(each) for each in accounts]
        self.title = documents[pulls.index(max(pulls))].title if pulls else None

    def describe(self, article: Article) -> Iterator[tuple[Prose, tuple[float, ...]]]:
        """Each sentence of an article, with the SVR's features."""
        for prose in self._prose_of(article):
            yield prose, salience.describe(prose.place, terms(prose.sentence.text), self.shares)

    def score(self, article: Article) -> Iterator[Scored]:
        """Each sentence of an article, with the SVR's score."""
        for prose, features in self.describe(article):
            yield Scored(**vars(prose.sentence), salience=self._model.predict(features))

    def all_entries(self) -> Iterator[Entry]:
        """Each sentence that may give a line."""
        return (entry for article in self._new_articles() for entry in self.entries(article))

    def entries(self, article: Article) -> Iterator[Entry]:
        first = True
        for prose in self._prose_of(article):
            passage, standing = passage_of(prose), prose.standing
            score = self._model.predict(salience.describe(prose.place, passage.stems, self.shares))
            held = concepts.covered(passage.stems, self.gains)
            density = density_of(held, count_words(prose.sentence.text))
            opens = first and standing <= Standing.LEANING
            first = first and not opens
            if self.settings.plain or (self._few_accounts and standing is Standing.LEANING):
                standing = Standing.ALONE
            entry = Entry(prose, passage, article, standing, score, density, opens)
            if self.is_long and standing <= Standing.LEANING and not self.question:
                found = self.appraise(entry)
                entry = entry._replace(fitness=found.important - found.trivial)
            yield entry

    def is_news(self, entry: Entry) -> bool:
        known = self.background
        return not (known and known.has_said(entry.passage.stems, self.evidence.rarity))

    def appraise(self, entry: Entry) -> Appraisal:
        appraiser = load_long_appraiser() if self.is_long else self.learnt.appraiser
        return appraiser.appraise(self.features(entry))

    def features(self, entry: Entry) -> dict[str, float]:
        """The features by which a sentence is worth a line."""
        lateness = 0.0
        if (date := entry.article.document.date) and self._dates:
            earlier = date.toordinal() - SAME_NEWS_DAYS
            lateness = bisect_left(self._dates, earlier, key=datetime.date.toordinal) / len(
                self._dates
            )
        held = concepts.covered(entry.passage.stems, self.weights)
        worth = math.fsum(held.values()) / (self._heavy or 1)
        features = appraisal.describe(entry.passage, self.evidence, worth, lateness)
        if self.is_long:
            return features | appraisal.describe_in_long(entry.prose, entry.passage)
        return features | {"alone": self.only_text is not None}

    def _new_articles(self) -> Iterator[Article]:
        return (each for each in self._articles if is_new(each, self.settings.since))

    def _prose_of(self, article: Article) -> list[Prose]:
        return self._read.get(article.document.doc_id) or read_prose(article)


def _longest_first(article: Article) -> tuple[int, str]:
    return -len(article.document.text), article.document.doc_id
