"""What a topic's earlier documents have said already, for `--since`."""

import datetime
import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable

from treepress.models.summary.records import Article
from treepress.models.summary.terms import bigrams, content, terms

# Rewordings are looked for in this many of the latest, and bigrams in all.
_LATEST = 100
_REWORDED_SHARE = 0.6
_KNOWN_SHARE = 0.75


def is_new(article: Article, since: datetime.date | None) -> bool:
    """An undated document is."""
    date = article.document.date
    return since is None or date is None or date >= since


class Background:
    """`known` holds those of the concepts that the earlier articles have."""

    def __init__(self, articles: Iterable[Article], concepts: Collection[str]) -> None:
        self.known: set[str] = set()

        def noted(article: Article) -> Article:
            for text in (article.document.title or "", *(each.text for each in article.sentences)):
                self.known.update(pair for pair in bigrams(terms(text)) if pair in concepts)
            return article

        latest = heapq.nlargest(
            _LATEST, map(noted, articles), key=lambda a: (a.document.date, a.document.doc_id)
        )
        self._sentences = [content(terms(s.text)) for each in latest for s in each.sentences]
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(self._sentences):
            for word in words:
                self._holders[word].append(number)

    def has_said(self, stems: Collection[str], rarity: Callable[[str], float]) -> bool:
        """Whether a sentence is old news. A figure that has changed makes it new."""
        words = content(stems)
        figures = {word for word in words if word[0].isdigit()}
        held: Counter[int] = Counter()
        for word in sorted(words):
            held.update(dict.fromkeys(self._holders.get(word, ()), round(100 * rarity(word))))
        enough = 100 * _REWORDED_SHARE * math.fsum(map(rarity, words))
        if any(weight >= enough and figures <= self._sentences[n] for n, weight in held.items()):
            return True
        pairs = [pair for pair in bigrams(list(stems)) if content(pair.split())]
        fresh = [pair for pair in pairs if pair not in self.known]
        changed = any(not figures.isdisjoint(pair.split()) for pair in fresh)
        return not changed and len(fresh) <= (1 - _KNOWN_SHARE) * len(pairs)
