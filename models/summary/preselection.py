"""Picks the few sentences of a topic that are worth parsing."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import chain, islice

from treepress.models.english.names import names_in
from treepress.models.records import count_words
from treepress.models.summary.content import shortlist
from treepress.models.summary.content.concepts import covered, within
from treepress.models.summary.content.shortlist import Entry
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.lines.people import surnames_in
from treepress.models.summary.query.search import find_answers
from treepress.models.summary.records import Asked, Pick, Setting
from treepress.models.text.sections import Kind
from treepress.models.text.standing import MAX_CHARACTERS, MIN_WORDS, Standing, is_overlong
from treepress.models.text.terms import COMMON_TERMS, terms

# So many are held for each that is wanted, since some will be copies or old news.
_SHORTLIST = 10


def pick_sentences(topic: Topic, by_salience: bool = False) -> list[Pick]:
    """The sentences to parse, best first: none if nothing is new, or if nothing matches.

    They are those that add most to the ones before them, unless they are wanted `by_salience`.
    """
    if (answers := find_answers(topic)) is not None:
        asked = {entry.source: each for entry, each in answers}
        return _as_picks(topic, [entry for entry, _ in answers], False, asked)
    wanted = topic.settings.sentences_to_parse
    held = shortlist.best(topic.all_entries(), wanted and wanted * _SHORTLIST)
    if not (news := topic.news(held)):
        return []
    complete = wanted is None or len(held) < wanted * _SHORTLIST
    whole = _only_text(topic, news) if complete else []
    said = (each for each in held if each.prose.standing <= Standing.ASIDE)
    all_fits = bool(whole) or (complete and len(topic.accounts) > 1 and _fits(topic, said))
    # Prose, or failing that the best of the rest. Furniture is never an update.
    best = min((each.tier for each in news), default=Standing.ALONE)
    if topic.is_update and best > held[0].tier:
        best = min(best, Standing.ASIDE)
    worst = max(best, Standing.ASIDE if all_fits else Standing.LEANING)
    usable = [each for each in news if each.tier <= worst]
    if not topic.is_update and _fits(topic, usable):
        usable += [each for each in news if each.tier > worst and _may_fill(each)]
    ranked: Iterable[Entry] = (
        usable if by_salience else shortlist.by_coverage(usable, topic.weights)
    )
    if wanted is None:
        chosen = list({each.source: each for each in ranked}.values())
    else:
        chosen = list(islice(ranked := shortlist.distinct(ranked), wanted))
        # Talk has short sentences, and needs more of them.
        spare = 3 * topic.settings.words - sum(each.words for each in chosen)
        if spare > 0 and not topic.settings.preselect:
            chosen += shortlist.filling(ranked, spare)
    return _as_picks(topic, whole or chosen, all_fits, {})


def _may_fill(entry: Entry) -> bool:
    """Whether an aside is a statement, and not of a view that its document only reports."""
    is_own = entry.tier is Standing.ASIDE and entry.prose.kind is not Kind.DISSENT
    text = entry.prose.sentence.text
    return is_own and entry.words >= MIN_WORDS and "?" not in text and not is_overlong(text)


def _fits(topic: Topic, entries: Iterable[Entry]) -> bool:
    return sum(count_words(each.speaker) + each.words for each in entries) <= topic.settings.words


def _only_text(topic: Topic, news: list[Entry]) -> list[Entry]:
    """All that the topic's only document says, if that fits the budget and no copy adds to it."""
    if len(topic.accounts) != 1:
        return []
    doc_id, _ = topic.accounts[0][0].source
    prose = [each for each in news if each.prose.standing < Standing.FURNITURE]
    said = [each for each in prose if each.source[0] == doc_id]
    alone = {each.passage.stems for each in prose} == {each.passage.stems for each in said}
    return sorted(said, key=lambda each: each.source) if alone and _fits(topic, said) else []


def _as_picks(
    topic: Topic, chosen: list[Entry], all_fits: bool, asked: Mapping[tuple[str, int], Asked]
) -> list[Pick]:
    texts = {entry.source[0]: entry.article.document.text for entry in chosen}.values()
    surnames = frozenset(chain.from_iterable(map(surnames_in, texts)))
    draft = shortlist.filling(chosen, topic.settings.words)
    drafted = {each.source: covered(each.passage.stems, topic.weights) for each in draft}
    gained = {name: weight for held in drafted.values() for name, weight in held.items()}
    price = math.fsum(max(0, w) for w in gained.values()) / max(1, sum(e.words for e in draft))
    alone = len(topic.accounts) == 1
    setting = Setting(
        last_day=max(filter(None, topic.days), default=None),
        one_day=len(topic.days) == 1 and (None not in topic.days or alone or all_fits),
        word_price=price,
        names=names_in(texts),
        only_account=alone,
        all_fits=all_fits,
        is_update=topic.is_update,
        words=topic.settings.words,
    )

    def as_pick(entry: Entry) -> Pick:
        prose, stems, document = entry.prose, entry.passage.stems, entry.article.document
        start, text = prose.sentence.start, prose.sentence.text
        weights = within(stems, topic.weights)
        others = (held for source, held in drafted.items() if source != entry.source)
        return Pick(
            **vars(prose.sentence),
            salience=entry.salience,
            setting=setting,
            gist=topic.gist(entry.passage, entry.worth),
            worth=entry.worth,
            weights=weights,
            expected=frozenset(weights.keys() & chain.from_iterable(others)),
            speaker=prose.speaker and (entry.speaker, prose.speaker),
            asked=asked.get(entry.source),
            familiar=topic.evidence.familiar(stems) - COMMON_TERMS,
            mentioned=frozenset(stems)
            & set(terms(document.text[max(0, start - MAX_CHARACTERS) : start])),
            surnames=surnames.intersection(re.findall(r"[\w-]+", text)),
            opens_document=entry.opens_document,
            in_long=bool(prose.part),
            cut_off=prose.standing is Standing.ASIDE
            and prose.sentence.end == len(document.text)
            and text[-1].isalnum(),
        )

    return [*map(as_pick, chosen)]
