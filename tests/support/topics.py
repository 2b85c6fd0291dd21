"""Small topics and candidates for the summary's tests."""

import datetime

from treepress.models.records import Article, Document, Sentence, Span
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.lines.candidates import propose
from treepress.models.summary.preselection import pick_sentences
from treepress.models.summary.records import Candidate, Line
from treepress.models.summary.settings import SummarySettings

STORM = [
    [
        "A powerful storm closed Kelmouth harbour on Sunday and cut power to 12,000 homes.",
        "Mayor Ann Tolliver, who took office in May, has asked the region for emergency aid.",
        "She visited the wrecked fish market before dawn.",
        "Schools in the town will stay closed until Wednesday.",
    ],
    [
        "Ferries to the Sorrel Islands were suspended after a storm closed Kelmouth harbour.",
        "But Tolliver promised that navy helicopters would fly food to the Sorrel Islands.",
        "The storm cut power to 12,000 homes along the coast.",
    ],
    [
        "Repairs to Kelmouth harbour will cost 18 million euros, the port authority said today.",
        "Divers found deep cracks in the stone supports of the main pier after the storm.",
        "Click here for more pictures of the storm that closed Kelmouth harbour.",
    ],
]


def article(sentences, doc_id="a", day=None, joint="\n\n", **fields):
    """An article of these sentences, dated so many days into a month."""
    date = day and datetime.date(2025, 3, day)
    document = Document("topic", doc_id, doc_id, joint.join(sentences), date=date, **fields)
    records, start = [], 0
    for index, text in enumerate(sentences):
        records.append(Sentence("topic", doc_id, doc_id, index, start, start + len(text), text))
        start += len(text) + len(joint)
    return Article(document, tuple(records))


def articles(documents=STORM, days=4):
    return [article(each, f"doc{n}", day=1 + n * days % 28) for n, each in enumerate(documents)]


def picks(topic, **settings):
    return pick_sentences(Topic(topic, SummarySettings(**settings)))


def offer(parse, topic, doc_id, index, **settings):
    """What one sentence of a topic offers. Its first candidate is the sentence with no cuts."""
    pick = next(p for p in picks(topic, **settings) if (p.doc_id, p.index) == (doc_id, index))
    return propose(pick, parse(pick.text), SummarySettings(**settings))


def candidate(text, sentence, concepts, doc_id="a", day=None, needs=(), gives=(), **fields):
    line = Line(text, doc_id, sentence, (Span(0, len(text)),))
    date = day and datetime.date(2025, 3, day)
    return Candidate(
        line, date, 0.0, concepts, needs=frozenset(needs), gives=frozenset(gives), **fields
    )
