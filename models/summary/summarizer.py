"""A topic's summary in one call, for callers with no pipeline."""

from collections.abc import Callable, Sequence

from treepress.models.errors import UnusableInputError
from treepress.models.summary.candidates import propose
from treepress.models.summary.preselection import Topic
from treepress.models.summary.records import Article, Candidate, Summary
from treepress.models.summary.selection import select_summary
from treepress.models.summary.settings import SummarySettings
from treepress.models.syntax.parse import Parse


def summarize_topic(
    articles: Sequence[Article], parse: Callable[[str], Parse], settings: SummarySettings
) -> Summary:
    """The summary of one topic's articles. A sentence that `parse` refuses is passed over."""
    if not articles:
        raise UnusableInputError("there is no document to summarize")
    candidates: list[Candidate] = []
    for pick in Topic(articles, settings).pick(articles):
        try:
            candidates += propose(pick, parse(pick.text), settings).candidates
        except UnusableInputError:
            continue
    return select_summary(articles[0].document.topic, candidates, settings)
