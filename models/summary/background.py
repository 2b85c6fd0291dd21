"""What a topic's earlier documents have said already, for `--since`."""

import datetime
import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal

from treepress.models.english.lexicon.meaning import NEGATIONS
from treepress.models.records import Article
from treepress.models.text.terms import DAY_TERMS, SAYING_TERMS, bigrams, content, terms

# Rewordings are looked for in this many of the latest, and bigrams in all.
_LATEST = 100
_REWORDED_SHARE = 0.6
_NEGATED = "not"
_NEGATIONS = frozenset(terms(each)[-1] for each in NEGATIONS if "-" not in each)


def is_new(article: Article, since: datetime.date | Literal["last"] | None) -> bool:
    """Since a day, an undated document is."""
    if since == "last":
        return not article.document.known
    date = article.document.date
    return since is None or date is None or date >= since


class Background:
    """`known` holds those of the concepts that the earlier articles have."""

    def __init__(self, articles: Iterable[Article], concepts: Collection[str]) -> None:
        self.known: set[str] = set()
        self._words: set[str] = set()
        wanted = {word for pair in concepts for word in pair.split()}

        def noted(article: Article) -> Article:
            for text in (article.document.title or "", *(each.text for each in article.sentences)):
                stems = terms(text)
                self.known.update(pair for pair in bigrams(stems) if pair in concepts)
                self._words.update(wanted.intersection(stems))
            return article

        latest = heapq.nlargest(
            _LATEST, map(noted, articles), key=lambda a: (a.document.date, a.document.doc_id)
        )
        self._sentences = [_telling(terms(s.text)) for each in latest for s in each.sentences]
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(self._sentences):
            for word in words:
                self._holders[word].append(number)

    def has_said(self, stems: Sequence[str], rarity: Callable[[str], float]) -> bool:
        """Whether one earlier sentence has most of this one, and its figures and negation.

        One word that no earlier document has, such as "acquitted", may be all the news.
        """
        words = _telling(stems)
        if not content(stems) - DAY_TERMS - SAYING_TERMS <= self._words:
            return False
        held: Counter[int] = Counter()
        for word in sorted(words):
            held.update(dict.fromkeys(self._holders.get(word, ()), round(100 * rarity(word))))
        enough = 100 * _REWORDED_SHARE * math.fsum(map(rarity, words))
        figures = {word for word in words if word[0].isdigit()}
        like = (self._sentences[number] for number, weight in held.items() if weight >= enough)
        if any(figures <= each and (_NEGATED in each) == (_NEGATED in words) for each in like):
            return True
        return all(pair in self.known for pair in bigrams(stems))


def _telling(stems: Sequence[str]) -> frozenset[str]:
    return content(stems) | ({_NEGATED} if _NEGATIONS.intersection(stems) else set())
