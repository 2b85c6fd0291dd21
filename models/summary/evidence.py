"""What a topic's accounts show of each word, sentence and bigram: the learnt models' features."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from treepress.models.english.lexicon.headings import WORKS
from treepress.models.english.lexicon.reference import COURTESIES, PRONOUNS, SPEAKERS
from treepress.models.summary.accounts import Account
from treepress.models.summary.passages import AFTER_MARK, CAPITAL, NUMBER, QUOTED, Passage
from treepress.models.text.terms import DAY_TERMS, SAYING_TERMS, STOP_TERMS, content, stem, terms

Table = dict[str, NDArray[np.float64]]
"""A column for each feature."""

_SPEAKER_TERMS = frozenset(map(stem, SPEAKERS)) - {"us"}
_COURTESY_TERMS = frozenset(map(stem, COURTESIES))
_OPENING = 10
_PRONOUN_TERMS = frozenset(map(stem, PRONOUNS))
_OF_ITSELF = frozenset((stem("this"), stem(each)) for each in WORKS)
_ARTICLES = frozenset({"the", "a", "an"})


class Evidence:
    """Counts over a topic's accounts, its documents' titles and their headings."""

    def __init__(
        self, accounts: Sequence[Account], titles: Sequence[str], headings: Sequence[str]
    ) -> None:
        self._accounts = accounts
        self._sentences = sum(map(len, accounts))
        self._titles = [terms(title) for title in titles]
        self._headings = [terms(heading) for heading in headings]
        self._in_accounts: Counter[str] = Counter()
        self._in_sentences: Counter[str] = Counter()
        self._early: defaultdict[str, float] = defaultdict(float)
        for account in accounts:
            first: dict[str, int] = {}
            for passage in sorted(account, reverse=True):
                self._in_sentences.update(set(passage.stems))
                first.update(dict.fromkeys(passage.stems, passage.place))
            self._in_accounts.update(first.keys())
            for each, place in first.items():
                self._early[each] += 1 / math.sqrt(1 + place) / len(accounts)
        titled = Counter(each for title in self._titles for each in set(title))
        self._in_titles = {each: count / len(titles) for each, count in titled.items()}
        self._centre = {
            each: self.rarity(each) ** 2 * (count - 1)
            for each, count in self._in_sentences.items()
            if each not in STOP_TERMS
        }
        pulls = [self._pull(content(each.stems)) for account in accounts for each in account]
        self._usual_pull = math.fsum(pulls) / max(1, len(pulls)) or 1.0

    def rarity(self, term: str) -> float:
        """Inverse frequency among the topic's sentences."""
        return math.log((1 + self._sentences) / (self._in_sentences[term] or 1))

    def centrality(self, stems: Sequence[str]) -> float:
        """How like the topic's other sentences these words are, where 1 is usual."""
        return self._pull(content(stems)) / self._usual_pull

    def typicality(self, account: Account) -> float:
        """How much of a document's opening other accounts share, and of their titles."""
        words = content([each for passage in account[:_OPENING] for each in passage.stems])
        held = [
            self._early[each] + self._in_titles.get(each, 0)
            for each in words
            if self._in_accounts[each] > 1
        ]
        return math.fsum(held) / math.sqrt(1 + len(words))

    def _pull(self, words: frozenset[str]) -> float:
        length = math.sqrt(math.fsum([self.rarity(each) ** 2 for each in words]))
        return math.fsum([self._centre.get(each, 0.0) for each in words]) / (length or 1)

    def of_sentence(self, passage: Passage) -> dict[str, float]:
        stems, words = passage.stems, content(passage.stems)
        size, others = max(1, len(stems)), max(1, len(self._accounts) - 1)
        shared = sum([max(0, self._in_accounts[each] - 1) for each in words]) / others
        titled = math.fsum([self._in_titles.get(each, 0.0) for each in words])
        return {
            "place": math.log1p(passage.place),
            "length": math.log(size),
            "shared": shared / (len(words) + 2),
            "titled": titled / (len(words) + 2),
            "central": math.log(0.2 + self.centrality(stems)),
            "dense": len(words) / size,
            "quotation": sum([mark & QUOTED for mark in passage.marks]) / size,
            "personal": not _SPEAKER_TERMS.isdisjoint(stems),
            "reported": not SAYING_TERMS.isdisjoint(stems),
            "standing": passage.standing,
            "opens": passage.opens,
            "of_itself": not _OF_ITSELF.isdisjoint(pairwise(stems)),
        }

    def of_bigrams(self) -> tuple[list[tuple[str, str]], Table]:
        """Every bigram of the accounts, in order, and their features."""
        passages = [each for account in self._accounts for each in account]
        vocabulary = sorted(self._in_sentences)
        numbers = {each: number for number, each in enumerate(vocabulary)}
        words = np.array([numbers[each] for passage in passages for each in passage.stems], int)
        marks = np.frombuffer(b"".join([each.marks for each in passages]), np.uint8)
        owners = np.repeat(np.arange(len(passages)), [len(each.stems) for each in passages])
        lefts = np.flatnonzero(owners[:-1] == owners[1:])
        codes, bigram = np.unique(
            words[lefts] * len(vocabulary) + words[lefts + 1], return_inverse=True
        )
        if not len(codes):
            return [], {}
        firsts, seconds = np.divmod(codes, len(vocabulary))
        pairs = [(vocabulary[a], vocabulary[b]) for a, b in zip(firsts, seconds, strict=True)]
        uses, owner = np.bincount(bigram), owners[lefts]

        def mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
            return np.asarray(np.bincount(bigram, values.astype(float)) / uses)

        table = self._of_votes(bigram, owner, passages)
        table["uses"] = uses / table["votes"]
        table["quoted"] = mean((marks[lefts] | marks[lefts + 1]) & QUOTED)
        table["parted"] = mean(marks[lefts + 1] & AFTER_MARK > 0)
        table["capitals"] = mean(marks[lefts] & CAPITAL) + mean(marks[lefts + 1] & CAPITAL)
        table["number"] = mean((marks[lefts] | marks[lefts + 1]) & NUMBER > 0)
        table["offset"] = mean(lefts - np.searchsorted(owners, owner))
        described = [self.of_sentence(each) for each in passages]
        for name in described[0]:
            table[f"sentence_{name}"] = mean(np.array([each[name] for each in described])[owner])
        for name, texts in ("in_title", self._titles), ("in_heading", self._headings):
            named = {pair for text in texts for pair in pairwise(text)}
            table[name] = np.array([pair in named for pair in pairs], float)
        return pairs, table | self._of_words(vocabulary, firsts, seconds)

    def _of_votes(
        self, bigram: NDArray[np.intp], owner: NDArray[np.intp], passages: list[Passage]
    ) -> Table:
        """Each account votes once, from the first place at which it has the bigram."""
        count = len(self._accounts)
        account = np.repeat(np.arange(count), [*map(len, self._accounts)])[owner]
        early = 1 / np.sqrt(1 + np.array([each.place for each in passages]))[owner]
        ballots, ballot = np.unique(bigram * count + account, return_inverse=True)
        earliest, best = np.zeros(len(ballots)), np.zeros(bigram.max() + 1)
        np.maximum.at(earliest, ballot, early)
        np.maximum.at(best, bigram, early)
        votes = np.bincount(ballots // count).astype(float)
        return {
            "votes": votes,
            "share": votes / count,
            "early": np.bincount(ballots // count, earliest) / count,
            "earliest": best,
            "sentences": np.full(len(votes), self._sentences / count),
        }

    def _of_words(
        self, vocabulary: list[str], firsts: NDArray[np.intp], seconds: NDArray[np.intp]
    ) -> Table:
        """The less and the more telling word of each bigram. A function word does not count."""

        def among(chosen: frozenset[str] | set[str]) -> NDArray[np.float64]:
            return np.array([each in chosen for each in vocabulary], float)

        stop, article = among(STOP_TERMS), among(_ARTICLES)
        table = {
            "first_stop": (stop + article)[firsts],
            "second_stop": (stop + article)[seconds],
            "stops": stop[firsts] + stop[seconds],
        }
        for name, chosen in (
            ("day", DAY_TERMS),
            ("said", SAYING_TERMS),
            ("mr", _COURTESY_TERMS),
            ("pronoun", _PRONOUN_TERMS),
        ):
            table[name] = among(chosen)[firsts] + among(chosen)[seconds]
        accounts = np.array([self._in_accounts[each] for each in vocabulary])
        for name, values in {
            "share": accounts / len(self._accounts),
            "uses": np.array([self._in_sentences[each] for each in vocabulary]) / accounts,
            "early": np.array([self._early[each] for each in vocabulary]),
            "titled": np.array([self._in_titles.get(each, 0.0) for each in vocabulary]),
            "headed": among({each for heading in self._headings for each in heading}),
            "letters": np.array([*map(len, vocabulary)]),
        }.items():
            known = np.where(stop, np.nan, values)
            table[f"least_{name}"] = np.nan_to_num(np.fmin(known[firsts], known[seconds]))
            table[f"most_{name}"] = np.nan_to_num(np.fmax(known[firsts], known[seconds]))
        return table
