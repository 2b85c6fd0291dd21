"""Finds the sentences of a topic that answer its queries."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, groupby, islice

from treepress.models.encoder.stock_models import load_ranker
from treepress.models.records import count_words
from treepress.models.summary.content.passages import CAPITAL
from treepress.models.summary.content.shortlist import Entry, distinct
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.content.worth import DIGITS
from treepress.models.summary.lines.writing import quote
from treepress.models.summary.query.context import context_of, excerpt
from treepress.models.summary.query.question import Question, Reply
from treepress.models.summary.records import Asked
from treepress.models.text.standing import Standing
from treepress.models.text.terms import terms

# The cross-encoder reads so many sentences, times the square root of the budget.
SHORTLIST = 2.5
# The share of the best one's chance that an answer needs, to the power of how surely it bears.
LIKELY = 0.1


def find_answers(topic: Topic) -> list[tuple[Entry, Asked]] | None:
    """The sentences to parse, best first, or None if the topic is to have its usual summary."""
    settings = topic.settings
    column = " ".join(sorted({each.document.query or "" for each in topic.sample})).strip()
    questions = [Question(each, topic) for each in settings.queries or filter(None, [column])]
    lists = {question: shortlist(topic, question) for question in questions}
    served = [q for q in questions if any(each.matches for each in lists[q])]
    if not questions or (served and all(_is_the_subject(each, topic) for each in served)):
        return None
    served = served or ([] if settings.only_matches else questions)
    found: dict[tuple[str, int], tuple[Entry, Asked]] = {}
    answers = [each for q in served for each in _answers(q, lists[q], settings.words)]
    for entry, asked in sorted(answers, key=lambda pair: -pair[1].relevance):
        found.setdefault(entry.source, (entry, asked))
    best = [*found.values()][: settings.sentences_to_parse]
    return best if best or settings.only_matches else None


def shortlist(topic: Topic, question: Question) -> list[Reply]:
    """The best new sentences by their words, which any cross-encoder has then read."""
    settings, size = topic.settings, math.ceil(SHORTLIST * math.sqrt(topic.settings.words))
    documents = groupby(topic.all_entries(), lambda each: each.source[0])
    replies = (reply for _, entries in documents for reply in question.replies([*entries]))
    best = heapq.nsmallest(size**2, replies, key=lambda each: (-each.odds(), each.entry.source))
    news = topic.news([each.entry for each in best])
    new, unlike = ({e.source for e in some} for some in (news, islice(distinct(news), size)))
    kept: dict[object, Reply] = {}
    for reply in best:
        # Under another heading the same words say something else, and rows differ by little.
        if reply.entry.source in (new if reply.above else unlike) and len(kept) < size:
            kept.setdefault(tuple(e.passage.stems for e in (reply.entry, *reply.above)), reply)
    if settings.ranker:
        for reply in kept.values():
            lines = *map(quote, reply.above), excerpt(reply.entry, settings.words, question.share)
            parts = filter(None, (reply.entry.article.document.title, *(e.text for e in lines)))
            logits = load_ranker(settings.ranker).score(question.text, [": ".join(parts)])
            reply.features["logit"] = round(logits.item(), DIGITS)
    return [*kept.values()]


def _is_the_subject(question: Question, topic: Topic) -> bool:
    """Whether a query such as "rail strike" only names what a title and every account tell of."""
    named = set(terms(question.text))
    titles = (terms(each.document.title or "") for each in topic.sample)
    told = ({stem for each in account for stem in each.stems} for account in topic.accounts)
    is_bare = named == question.asked and len(topic.accounts) > 1
    return is_bare and any(map(named.issubset, titles)) and all(map(named.issubset, told))


def _answers(question: Question, found: list[Reply], budget: int) -> Iterator[tuple[Entry, Asked]]:
    """Those that bear on the query, each with any sentence that it may lean on."""
    found = sorted((e for e in found if e.holds or e.matches), key=lambda each: -each.odds())
    chances = [math.exp(each.odds() - found[0].odds()) for each in found]
    missing = question.asked
    for chance, reply in zip(chances, found, strict=True):
        entry, above, before, is_plain, holds, features = reply
        # What the likelier ones leave of the question may be in a second passage, on their subject.
        if reply.matches or _names(entry) & _names(found[0].entry) - question.asked:
            chance = max(chance, question.share(missing & holds))
        matches = reply.matches and not holds.isdisjoint(found[0].holds | missing)
        if chance < LIKELY ** (matches + bool(is_plain or (above and features["own_share"]))):
            continue
        missing -= holds
        is_cut = is_plain or (entry.words > budget and not entry.prose.sentence.as_written)
        line = None if is_cut else excerpt(entry, budget, question.share)
        room = budget - (count_words(line.text) if line else budget // 2)
        context, title = context_of(entry, above, room), entry.article.document.title or ""
        blocks = frozenset(e.source[1] for e in (entry, *above) if e.prose.sentence.as_written)
        relevance = round(chance / math.fsum(chances), DIGITS)
        asked = Asked(question.text, title, relevance, chance >= LIKELY, context, line, blocks)
        yield entry, asked
        leans = is_cut and (reply is found[0] or entry.prose.standing is Standing.LEANING)
        if before and leans and before.prose.standing < Standing.FURNITURE:
            headed = tuple(each for each in context if each.sentence < before.source[1])
            yield before, replace(asked, relevance=0, above=headed)


def _names(entry: Entry) -> set[str]:
    return {*compress(entry.passage.stems, (mark & CAPITAL for mark in entry.passage.marks))}
