"""A topic's summary. The Beam job and the Python function run the steps of `summarize_topic`."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from treepress.models.compression.compressor import Compressor
from treepress.models.errors import UnusableInputError
from treepress.models.records import Article
from treepress.models.summary import paper
from treepress.models.summary.content.salience import load_salience
from treepress.models.summary.content.title import title_of
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.lines.shortening import load_summary_compressor
from treepress.models.summary.preselection import pick_sentences
from treepress.models.summary.query import answers
from treepress.models.summary.records import Candidate, Offer, Pick, Summary
from treepress.models.summary.selection.choice import select_summary
from treepress.models.summary.selection.shortfall import shortfall, words_to_tell
from treepress.models.summary.settings import SummarySettings
from treepress.models.syntax.parse import Parse, treeless_parse


class Recipe(NamedTuple):
    """A summary's three steps, and the compressor that the second will load."""

    preselect: Callable[[Iterable[Article], SummarySettings], tuple[Topic, list[Pick]]]
    cut: Callable[[Pick, Parse, SummarySettings], Offer]
    select: Callable[[str, Iterable[Candidate], SummarySettings], Summary]
    compressor: Callable[[SummarySettings], Compressor | None]

    def propose(self, pick: Pick, parse: Parse, settings: SummarySettings) -> Offer:
        settings = settings.with_words(pick.setting.words)
        if pick.asked and pick.asked.quoted:
            return answers.quoted(pick, pick.asked, pick.asked.quoted, settings.words)
        return self.cut(pick, parse, settings)


def _preselect(articles: Iterable[Article], settings: SummarySettings) -> tuple[Topic, list[Pick]]:
    svr = load_salience(settings.salience_model) if settings.salience_model else None
    topic = Topic(articles, settings, svr)
    return topic, pick_sentences(topic, by_salience=bool(svr))


RECIPES = {
    "default": Recipe(_preselect, answers.propose, select_summary, load_summary_compressor),
    "paper": Recipe(paper.preselect, paper.propose, paper.select, paper.compressor_for),
}


def summarize_topic(
    articles: Sequence[Article], parse: Callable[[str], Parse], settings: SummarySettings
) -> Summary:
    """The summary of one topic's articles. A sentence that `parse` refuses is passed over.

    It has no lines if the topic has nothing new, or with `only_matches` nothing on the query.
    """
    if not articles:
        raise UnusableInputError("there is no document to summarize")
    name, recipe = articles[0].document.topic, RECIPES[settings.preset]
    settings = settings.for_topic(articles)
    topic, picks = recipe.preselect(articles, settings)
    if not picks:
        return Summary(name, (), True)
    candidates: list[Candidate] = []
    for pick in picks:
        with suppress(UnusableInputError):
            tree = (treeless_parse if pick.as_written else parse)(pick.text)
            candidates += recipe.propose(pick, tree, settings).candidates
    summary = recipe.select(name, candidates, settings)
    why = shortfall(summary.words, words_to_tell(topic), candidates, settings)
    return replace(summary, title=title_of(topic), shortfall=why)
