"""Of the documents' titles that are on the story, the one that best says how it now stands."""

import re

from treepress.models.summary.content.accounts import Account
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.content.worth import traits_of
from treepress.models.summary.prices import load_prices, priced
from treepress.models.text.terms import content, terms

_STOCK_SYMBOL = re.compile(r"\s*<[A-Z][A-Z0-9.]{0,9}>")


def title_of(topic: Topic) -> str | None:
    """A title is priced as a line would be, each word as its best use in its own document."""

    def price(title: str, account: Account) -> float:
        stems, best = content(terms(title)), []
        for passage in account:
            kept = [at for at, stem in enumerate(passage.stems) if stem in stems]
            traits = traits_of(topic.worth(passage), kept)
            best.append((len(kept), traits.facts, priced(traits, load_prices().traits)))
        return max(best)[2] + sum(topic.weights.get(stem, 0) for stem in sorted(stems))

    titled = [
        (price(title, account), title)
        for article, account in zip(topic.sample, topic.documents, strict=True)
        if account and (title := article.document.title)
    ]
    return _STOCK_SYMBOL.sub("", max(titled)[1]).strip() if titled else None
