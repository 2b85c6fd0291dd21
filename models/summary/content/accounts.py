"""The independent accounts of a topic. Wire copies of one story make one account."""

import datetime
import hashlib
import heapq
from collections import Counter
from collections.abc import Iterable

from treepress.models.records import Article
from treepress.models.summary.content.passages import Passage
from treepress.models.text.standing import Standing

MAX_ACCOUNTS = 300
_SHINGLE = 5
_COPIED_SHARE = 0.7

Account = list[Passage]


def sample_articles(articles: Iterable[Article]) -> list[Article]:
    """At most `MAX_ACCOUNTS` articles, the same ones in the same order however they arrive."""
    return heapq.nsmallest(
        MAX_ACCOUNTS,
        articles,
        key=lambda article: hashlib.sha256(article.document.doc_id.encode()).digest(),
    )


def account_of(passages: list[Passage]) -> Account:
    """The sentences that tell a document's story; all of them, if none seems to."""
    return [each for each in passages if each.prose.standing <= Standing.ASIDE] or passages


def merge_copies(documents: list[Account]) -> list[Account]:
    """Folds each document into a longer or earlier one that holds most of its five-word runs."""
    accounts: list[dict[tuple[str, ...], Passage]] = []
    holders: dict[int, int] = {}
    for passages in sorted(filter(None, documents), key=_longest_first):
        shingles = {
            hash(each.stems[start : start + _SHINGLE])
            for each in passages
            for start in range(max(1, len(each.stems) - _SHINGLE + 1))
        }
        held = Counter(holders[shingle] for shingle in shingles if shingle in holders)
        account = max(sorted(held), key=held.__getitem__, default=-1)
        if held[account] < _COPIED_SHARE * len(shingles):
            account = len(accounts)
            accounts.append({})
        holders.update(dict.fromkeys(shingles, account))
        for each in passages:
            accounts[account].setdefault(each.stems, each)
    return [[*account.values()] for account in accounts]


def _longest_first(passages: Account) -> tuple[int, datetime.date, tuple[str, int]]:
    first = passages[0]
    return -sum(len(each.stems) for each in passages), first.date or datetime.date.max, first.source
