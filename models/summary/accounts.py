"""The independent accounts of a topic. Wire copies of one story make one account."""

import hashlib
import heapq
import math
from collections import Counter
from collections.abc import Iterable

from treepress.models.records import Article
from treepress.models.summary.passages import Passage, passage_of
from treepress.models.text.prose import Prose, Standing

MAX_ACCOUNTS = 300
ENOUGH_ACCOUNTS = 3
_PARTS = 8
_SHORTEST_PART = 4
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


def account_of(read: list[Prose]) -> Account:
    """The sentences that tell a document's story; all of them, if none seems to."""
    return [*map(passage_of, [each for each in read if each.standing <= Standing.ASIDE] or read)]


def merge_copies(documents: list[Account]) -> list[Account]:
    """Fold each document into a longer one that holds most of its five-word runs."""
    accounts: list[dict[tuple[str, ...], Passage]] = []
    holders: dict[int, int] = {}
    for passages in sorted(documents, key=lambda each: -sum(len(one.stems) for one in each)):
        shingles = {
            hash(each.stems[start : start + _SHINGLE])
            for each in passages
            for start in range(max(1, len(each.stems) - _SHINGLE + 1))
        }
        held = Counter(holders[shingle] for shingle in shingles if shingle in holders)
        account = max(sorted(held), key=held.__getitem__, default=-1)
        if held[account] < _COPIED_SHARE * max(1, len(shingles)):
            account = len(accounts)
            accounts.append({})
        holders.update(dict.fromkeys(shingles, account))
        for each in passages:
            accounts[account][each.stems] = min(each, accounts[account].get(each.stems, each))
    return [sorted(account.values()) for account in accounts]


def split_in_parts(accounts: list[Account], titles: Iterable[str]) -> list[Account]:
    """Accounts for a topic with too few: each title, and each stretch of each document.

    What a document returns to is what it is about. Places still count from its start.
    """
    parts = [[Passage.of_text(title)] for title in sorted(set(titles))]
    for account in accounts:
        size = max(_SHORTEST_PART, math.ceil(len(account) / _PARTS))
        parts += [account[start : start + size] for start in range(0, len(account), size)]
    return parts
