"""How likely each sentence of a topic is to answer a query."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress, islice
from typing import Any

from treepress.models.encoder.stock_models import load_ranker
from treepress.models.english.lexicon.questions import ASKING, WANTED
from treepress.models.records import Document
from treepress.models.summary.content.accounts import Account
from treepress.models.summary.content.passages import CAPITAL, NUMBER
from treepress.models.summary.content.shortlist import Entry, distinct
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.weights import read_weights
from treepress.models.text.standing import Standing
from treepress.models.text.terms import WORD, bigrams, content, stem, terms

# The cross-encoder reads this many sentences, and more for a summary of over 50 words.
SHORTLIST = 14
# BM25's usual constants.
_K1, _B = 1.2, 0.75
# A topic speaks of a query if one sentence gets this logit, or with no cross-encoder, has
# this share of the query's words and more than one.
MATCHING_LOGIT = -4.0
MATCHING_SHARE = 0.35
# A sentence less likely than this share of the best one is no answer.
LEAST_CHANCE = 0.004
# Sentences are picked until they would fill the budget so many times.
PICKED = 3.5
_FEWEST_PICKED = 5
_ASKING = frozenset(map(stem, ASKING))
_YEAR = re.compile(r"1\d{3}|20\d\d")


@cache
def load_answering() -> dict[str, dict[str, float]]:
    """The weights by which a sentence answers, `by_words` alone or `by_meaning` too, and those by
    which each of its `words` may be the answer. `benchmarks/rebuild_answering.py` fits them."""
    return dict(json.loads(read_weights("answering.json")))


def odds_of(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return math.fsum([weights[name] * value for name, value in features.items()])


def question_of(topic: Topic) -> "Question | None":
    documents = [each.document for each in topic.sample]
    query = topic.settings.query or " ".join(sorted({d.query for d in documents if d.query}))
    return Question(query, documents, topic.documents) if query.strip() else None


def asked_terms(query: str) -> frozenset[str]:
    return content(terms(query)) - _ASKING or frozenset(terms(query))


def kind_wanted(query: str) -> str:
    """What kind of thing the first question word asks for: a key of `WANTED`, or "other"."""
    text = f" {' '.join(WORD.findall(query.lower()))} "
    found = [(text.find(f" {each} "), kind) for kind, some in WANTED.items() for each in some]
    return min([each for each in found if each[0] >= 0], default=(0, "other"))[1]


class Question:
    """A query, and how rare each of its words is among a topic's sentences with their titles."""

    def __init__(
        self, text: str, documents: Sequence[Document], accounts: Sequence[Account]
    ) -> None:
        self.text = text
        self._asked, self._kind = asked_terms(text), kind_wanted(text)
        self._pairs = set(bigrams(terms(text)))
        counts: Counter[str] = Counter()
        lengths = []
        for document, account in zip(documents, accounts, strict=True):
            title = terms(document.title or "")
            for passage in account:
                counts.update(self._asked.intersection([*title, *passage.stems]))
                lengths.append(len(title) + len(passage.stems))
        self._usual_length = sum(lengths) / len(lengths) if any(lengths) else 1.0
        self._rarity = {
            each: math.log1p((len(lengths) - counts[each] + 0.5) / (counts[each] + 0.5))
            for each in self._asked
        }
        self._total = math.fsum(self._rarity.values()) or 1.0
        self._of_document = lru_cache(maxsize=256)(self._describe_document)

    def rank(self, entry: Entry) -> tuple[Any, ...]:
        """Orders entries by their words alone, best first."""
        odds = odds_of(load_answering()["by_words"], self.describe(entry))
        return entry.prose.standing is Standing.FURNITURE, -odds, entry.source

    def describe(self, entry: Entry) -> dict[str, float]:
        stems, marks = entry.passage.stems, entry.passage.marks
        title, features = self._of_document(entry.article.document)
        counts = Counter(each for each in (*title, *stems) if each in self._asked)
        damping = _K1 * (1 - _B + _B * (len(title) + len(stems)) / self._usual_length)
        bm25 = [self._rarity[each] * n * (_K1 + 1) / (n + damping) for each, n in counts.items()]
        fresh = [pair for pair in zip(stems, marks, strict=True) if pair[0] not in self._asked]
        names = sum([bool(mark & CAPITAL) and each not in title for each, mark in fresh])
        return features | {
            "bm25": math.fsum(bm25) / self._total,
            "share": len(counts) / max(1, len(self._asked)),
            "own_share": self._share(stems),
            "complete": len(counts) == len(self._asked),
            "pairs": len(self._pairs.intersection(bigrams(stems))) / max(1, len(self._pairs)),
            "first": entry.source[1] == 0,
            "length": math.log1p(min(len(stems), 60)),
            "leaning": entry.prose.standing is Standing.LEANING,
            "aside": entry.prose.standing >= Standing.ASIDE,
            "year": self._kind == "time" and any(_YEAR.fullmatch(each) for each, _ in fresh),
            "number": self._kind == "number" and any(mark & NUMBER for _, mark in fresh),
            "names": (self._kind in ("person", "place")) * math.log1p(names),
        }

    def logits(self, entries: Sequence[Entry], settings: SummarySettings) -> list[float]:
        """The cross-encoder's view of each sentence, with its title."""
        assert settings.ranker
        texts = [
            ": ".join(filter(None, (each.article.document.title, each.prose.sentence.text)))
            for each in entries
        ]
        return [round(x, 3) for x in load_ranker(settings.ranker).score(self.text, texts).tolist()]

    def answers(
        self, ranked: Iterable[Entry], settings: SummarySettings
    ) -> list[tuple[Entry, float]]:
        """The likeliest sentences, each with its chance of being the answer. There may be none."""
        size = max(SHORTLIST, SHORTLIST * settings.words // 100 + SHORTLIST // 2)
        prose = (each for each in ranked if each.prose.standing < Standing.FURNITURE)
        entries = list(islice(distinct(prose), size))
        rows = [*map(self.describe, entries)]
        share = max((row["share"] for row in rows), default=0.0)
        model = "by_words"
        matches = share == 1 or (share >= MATCHING_SHARE and share * len(self._asked) > 1.5)
        if settings.ranker and rows:
            logits = self.logits(entries, settings)
            rows = [row | {"logit": x} for row, x in zip(rows, logits, strict=True)]
            model, matches = "by_meaning", share == 1 or max(logits) >= MATCHING_LOGIT
        if not (matches or (share and not settings.only_matches)):
            return []
        fit = [row["share"] or row.get("logit", -math.inf) >= MATCHING_LOGIT for row in rows]
        entries, rows = [*compress(entries, fit)], [*compress(rows, fit)]
        odds = [odds_of(load_answering()[model], row) for row in rows]
        chances = [math.exp(each - max(odds)) for each in odds]
        found: list[tuple[Entry, float]] = []
        words = 0
        for at in sorted(range(len(entries)), key=lambda at: -chances[at]):
            enough = len(found) >= _FEWEST_PICKED and words >= PICKED * settings.words
            if chances[at] < LEAST_CHANCE or enough:
                break
            found.append((entries[at], round(chances[at] / math.fsum(chances), 5)))
            words += entries[at].words
        return found

    def _share(self, stems: Sequence[str]) -> float:
        return (
            math.fsum(map(self._rarity.__getitem__, self._asked.intersection(stems))) / self._total
        )

    def _describe_document(self, document: Document) -> tuple[list[str], dict[str, float]]:
        title = terms(document.title or "")
        named = content(title)
        return title, {
            "title_share": self._share(title),
            "title_asked": len(named & self._asked) / max(1, len(named)),
            "document_share": self._share([*title, *terms(document.text)]),
        }
