"""A topic's summary in one call, for measuring it with no pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from treepress.models.errors import UnusableInputError
from treepress.models.records import Article
from treepress.models.summary.candidates import propose
from treepress.models.summary.learnt import Learnt
from treepress.models.summary.preselection import pick_sentences
from treepress.models.summary.records import Candidate, Summary
from treepress.models.summary.selection import select_summary
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.topic import Topic
from treepress.models.syntax.parse import Parse


def summarize_topic(
    articles: Sequence[Article],
    parse: Callable[[str], Parse],
    settings: SummarySettings,
    learnt: Learnt | None = None,
) -> Summary:
    """The summary of one topic's articles. A sentence that `parse` refuses is passed over.

    It has no lines if the topic has nothing new, or with `only_matches` nothing on the query.
    """
    if not articles:
        raise UnusableInputError("there is no document to summarize")
    name, topic = articles[0].document.topic, Topic(articles, settings, learnt)
    picks = pick_sentences(topic)
    if not picks:
        return Summary(name, (), True)
    candidates: list[Candidate] = []
    for pick in picks:
        try:
            candidates += propose(pick, parse(pick.text), settings).candidates
        except UnusableInputError:
            continue
    return replace(select_summary(name, candidates, settings, learnt), title=topic.title)
