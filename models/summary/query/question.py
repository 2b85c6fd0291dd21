"""How likely each sentence of a topic is to answer a query, and whether it bears on it at all."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from treepress.models.english.lexicon.questions import ASKING, WANTED
from treepress.models.summary.content.meanings import meanings
from treepress.models.summary.content.passages import CAPITAL, NUMBER, spell
from treepress.models.summary.content.shortlist import Entry
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.content.worth import DIGITS
from treepress.models.summary.query.context import is_question, place
from treepress.models.summary.weights import read_weights
from treepress.models.text.standing import Standing
from treepress.models.text.terms import WORD, content, stem, terms

_YEAR = re.compile(r"1\d{3}|20\d\d")


class Reply(NamedTuple):
    """A sentence, whether it may be cut, and the query's terms that it `holds` with its context."""

    entry: Entry
    above: Sequence[Entry]
    before: Entry | None
    is_plain: bool
    holds: frozenset[str]
    features: dict[str, float]

    def odds(self, of: str = "") -> float:
        weights = load_answering()[of + ("by_meaning" if "logit" in self.features else "by_words")]
        return math.fsum([weight * self.features[name] for name, weight in weights.items()])

    @property
    def matches(self) -> bool:
        return math.isclose(self.features["share"], 1) or self.odds("matches_") > 0


@cache
def load_answering() -> Mapping[str, dict[str, float]]:
    """The weights that rank, match and find an answer's words, from `rebuild_answering.py`."""
    return dict(json.loads(read_weights("answering.json")))


def asked_terms(query: str) -> frozenset[str]:
    return content(terms(query)) - {*map(stem, ASKING)} or frozenset(terms(query))


def kind_wanted(query: str) -> str:
    """What kind of thing the first question word asks for: a key of `WANTED`, or "other"."""
    text = f" {' '.join(WORD.findall(query.lower()))} "
    found = [(text.find(f" {each} "), kind) for kind, some in WANTED.items() for each in some]
    return min([each for each in found if each[0] >= 0], default=(0, "other"))[1]


class Question:
    """A query, and how rare each of its terms is among a topic's sentences with their titles."""

    def __init__(self, text: str, topic: Topic) -> None:
        self.text, self.asked, self._kind = text, asked_terms(text), kind_wanted(text)
        spelt = {stem(word): word for word in spell(text).words}
        self._meanings = meanings([spelt.get(each, each) for each in sorted(self.asked)])
        titles = (terms(each.document.title or "") for each in topic.sample)
        told = zip(titles, topic.documents, strict=True)
        counts = Counter(t for top, some in told for e in some for t in {*top, *e.stems})
        size = 1 + sum(map(len, topic.documents))
        rarity = {each: math.log1p(size / (1 + counts[each])) for each in sorted(self.asked)}
        self._weights = {each: value / math.fsum(rarity.values()) for each, value in rarity.items()}

    def share(self, stems: Iterable[str]) -> float:
        """How much of the query these are, by rarity."""
        return math.fsum([self._weights[each] for each in self.asked.intersection(stems)])

    def replies(self, entries: Sequence[Entry]) -> Iterator[Reply]:
        """For the sentences of one document."""
        title = spell(entries[0].article.document.title or "")
        words = sorted({*title.words}.union(*(each.passage.words for each in entries)))
        likeness = dict(zip(words, (meanings(words) @ self._meanings.T).round(DIGITS), strict=True))
        held = {e.source[1]: self.asked & {*e.passage.stems, *terms(e.speaker)} for e in entries}
        # In a manual the parser misreads names from code, and a new capital would change them.
        titled, in_manual = self.asked & {*title.stems}, "code" in {e.prose.block for e in entries}
        sections = {
            heading: titled.union(*(held[each.source[1]] for each in some))
            for heading, some in groupby(entries, lambda each: each.prose.heading)
        }
        for index, above in place(entries, self.asked, in_manual):
            prose, _, _, stems, marks = (entry := entries[index]).passage
            is_odd = in_manual or (prose.sentence.text[0].islower() and prose.block != "turn")
            shown, is_plain = [entry, *above], prose.standing < Standing.SCRAP and not is_odd
            heading = title if prose.heading is None else entries[prose.heading].passage
            holds = titled.union(*(held[each.source[1]] for each in shown))
            said = chain(title.words, *(each.passage.words for each in shown))
            nearest = np.max(
                [[t in holds for t in self._weights], *(likeness[w] for w in said)], axis=0
            )
            fresh = [pair for pair in zip(stems, marks, strict=True) if pair[0] not in self.asked]
            names = sum([bool(mark & CAPITAL) and each not in title.stems for each, mark in fresh])
            features = {
                "": 1,
                "share": self.share(holds),
                "own_share": self.share(held[index]),
                "terms": math.log1p(len(holds)),
                "near": math.fsum(nearest * [*self._weights.values()]),
                "title_share": self.share([*titled, *heading.stems]),
                "title_asked": len(self.asked & {*heading.stems})
                / (len(content(heading.stems)) or 1),
                "section_share": self.share(sections[prose.heading] | holds),
                "first": index == 0,
                "leaning": prose.standing is Standing.LEANING and is_plain,
                "aside": prose.standing in (Standing.ASIDE, Standing.SCRAP) and not prose.speaker,
                "as_written": prose.sentence.as_written,
                "asks": is_question(entry),
                "replies": sum(1 / (index - e.source[1]) for e in above if is_question(e)),
                "year": self._kind == "time" and any(_YEAR.fullmatch(each) for each, _ in fresh),
                "number": self._kind == "number" and any(mark & NUMBER for _, mark in fresh),
                "names": (self._kind in ("person", "place")) * math.log1p(names),
            }
            before = entries[index - 1] if prose.opens < 2 else None
            yield Reply(entry, above, before, is_plain, holds, features)
