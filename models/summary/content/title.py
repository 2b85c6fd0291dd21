"""Of the documents' titles that are on the story, the one that best says how it now stands."""

import math
import re

from treepress.models.english.names import STOCK_SYMBOL
from treepress.models.summary.content.accounts import Account
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.content.worth import traits_of
from treepress.models.text.terms import content, terms


def title_of(topic: Topic) -> str | None:
    """A title is as final as the sentence that it sums up, and as apt as its words are worth."""

    def merit(title: str, account: Account) -> float:
        stems = content(terms(title))
        told = max(account, key=lambda each: len(stems.intersection(each.stems)))
        outcome = traits_of(topic.worth(told), range(len(told.stems))).outcome
        apt = math.fsum(topic.votes[stem].mean for stem in stems if stem in topic.votes)
        return outcome * math.sqrt(apt)

    titled = [
        (merit(title, account), title)
        for article, account in zip(topic.sample, topic.documents, strict=True)
        if account and (title := article.document.title)
    ]
    return re.sub(rf"\s*{STOCK_SYMBOL.pattern}", "", max(titled)[1]).strip() if titled else None
