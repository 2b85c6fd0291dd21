"""Says why a summary is far shorter than was asked."""

from collections.abc import Sequence

from treepress.models.records import count_words
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.records import Candidate
from treepress.models.summary.settings import SummarySettings


def words_to_tell(topic: Topic) -> int:
    """The length of the input. It is nil for a query or an update, which fills no budget."""
    documents = [each.document for each in topic.sample]
    if topic.settings.queries or topic.settings.since or any(each.query for each in documents):
        return 0
    return sum(count_words(each.text) for each in documents)


def shortfall(
    words: int, to_tell: int, offered: Sequence[Candidate], settings: SummarySettings
) -> str | None:
    """For a summary of under half its budget, from an input that is much longer."""
    if not (2 * words < settings.words < 2 * to_tell and 3 * words < to_tell):
        return None
    sentences = {each.source: each.words for each in sorted(offered, key=lambda each: each.words)}
    why = "the rest of the input is code, tables, headings, notices, questions or copies"
    if len(sentences) == settings.preselect:
        why = f"preselect allows it only {len(sentences):,} of the sentences"
    elif 2 * sum(sentences.values()) >= settings.words:
        why = "the other sentences repeat it, are too long, or are unclear by themselves"
    return f"it has {words:,} of {settings.words:,} words, because {why}"
