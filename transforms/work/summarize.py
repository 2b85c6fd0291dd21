"""The three stages of a summary: pick a topic's sentences, cut each, and choose among the lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, cast

from treepress.models.encoder.stock_models import load_ranker
from treepress.models.records import Article, Reject
from treepress.models.summary.content.title import title_of
from treepress.models.summary.records import Pick, Summary
from treepress.models.summary.selection.shortfall import shortfall, words_to_tell
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import RECIPES
from treepress.models.text.standing import MAX_CHARACTERS, MAX_WORDS, is_overlong
from treepress.transforms.records import Parsed, Proposed
from treepress.transforms.work.base import Work


class Heading(NamedTuple):
    """A topic that is to have a summary. One with nothing new, or no match, has no heading."""

    topic: str
    title: str | None
    words: int
    to_tell: int


class PassedOver(NamedTuple):
    """A topic's other sentences, of which it may have too many to hold: `Scored`, by article."""

    by_article: Iterator[list[Any]]


class _OnTopics(Work):
    """Work on a topic's name and its group of records."""

    stage = "select"

    def __init__(self, settings: SummarySettings) -> None:
        self.settings = settings

    def origin(self, element: tuple[str, Any]) -> tuple[str, None, str]:
        return element[0], None, element[0]


class Preselect(_OnTopics):
    """Turns a topic's `Article` records into a `Heading`, `Pick` records and a `PassedOver`."""

    def setup(self) -> None:
        if self.settings.ranker:
            load_ranker(self.settings.ranker)

    def apply(self, element: tuple[str, Iterable[Article]]) -> Iterator[Any]:
        name, articles = element
        settings = self.settings.for_topic(articles)
        topic, picks = RECIPES[settings.preset].preselect(articles, settings)
        if picks:
            yield Heading(name, title_of(topic), settings.words, words_to_tell(topic))
            yield from picks
        picked = {(pick.doc_id, pick.index) for pick in picks}
        for article in articles:
            for each in article.sentences:
                if is_overlong(each.text) and (each.doc_id, each.index) not in picked:
                    reason = (
                        f"sentence {each.index}: it is too long for a summary, at over "
                        f"{MAX_WORDS} words or {MAX_CHARACTERS:,} characters; check its punctuation"
                    )
                    yield Reject(each.topic, each.doc_id, each.source, self.stage, reason)
        yield PassedOver(
            [each for each in topic.score(article) if (each.doc_id, each.index) not in picked]
            for article in articles
        )


class Propose(Work):
    """Turns each `Parsed` whose sentence is a `Pick` into a `Proposed`."""

    stage = "compress"

    def __init__(self, settings: SummarySettings) -> None:
        self.settings = settings

    def setup(self) -> None:
        RECIPES[self.settings.preset].compressor(self.settings)

    def apply(self, parsed: Parsed) -> Iterator[Proposed]:
        pick = cast(Pick, parsed.sentence)
        offer = RECIPES[self.settings.preset].propose(pick, parsed.parse, self.settings)
        yield Proposed(pick, *offer)


class Select(_OnTopics):
    """Turns a topic's `Heading` and its tuples of candidates into a `Summary`."""

    def apply(self, element: tuple[str, Iterable[Any]]) -> Iterator[Summary]:
        name, records = element
        heading, candidates = Heading(name, None, self.settings.words, 0), []
        for record in records:
            if isinstance(record, Heading):
                heading = record
            else:
                candidates += record
        settings = self.settings.with_words(heading.words)
        summary = RECIPES[settings.preset].select(name, candidates, settings)
        why = shortfall(summary.words, heading.to_tell, candidates, settings)
        yield replace(summary, title=heading.title, shortfall=why)
