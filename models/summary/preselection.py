"""Picks the few sentences of a topic that are worth parsing."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

from treepress.models.records import count_words
from treepress.models.summary import shortlist
from treepress.models.summary.concepts import Concepts, covered
from treepress.models.summary.naming import short_names, surnames_in
from treepress.models.summary.records import Asked, Pick
from treepress.models.summary.shortlist import Entry
from treepress.models.summary.topic import Topic
from treepress.models.text.prose import Standing
from treepress.models.text.terms import COMMON_TERMS, content, terms

# So many are held for each that is wanted, since some will be copies or old news.
_SHORTLIST = 10
_FAMILIAR_SHARE = 0.5
_MEMORY = 5000
# In words of a salient sentence, for each bigram that the reader has had before.
OLD_NEWS = -7.0


def pick_sentences(topic: Topic) -> list[Pick]:
    """The sentences to parse, best first: none if nothing is new, or if nothing matches."""
    settings, question = topic.settings, topic.question
    wanted = settings.sentences_to_parse
    keys = [shortlist.by_salience, shortlist.by_density]
    if question or topic.is_long:
        keys.append(question.rank if question else shortlist.by_fitness)
    lists = shortlist.best_by_each(topic.all_entries(), keys, wanted and wanted * _SHORTLIST)
    said = (each for each in lists[0] if each.prose.standing <= Standing.ASIDE)
    complete = wanted is None or len(lists[0]) < wanted * _SHORTLIST
    all_fits = complete and not settings.plain and _words(said) <= settings.words
    worst = _worst_tier(topic, lists[0], all_fits)
    salient, dense = (
        [e for e in each if e.tier <= worst and topic.is_news(e)] for each in lists[:2]
    )
    answers = question.answers(filter(topic.is_news, lists[2]), settings) if question else []
    if not answers and ((question and settings.only_matches) or not salient):
        return []
    draft = shortlist.filling(shortlist.by_coverage(dense, topic.gains), settings.words)
    if whole := _short_text(topic):
        return _as_picks(topic, whole, draft, {}, verbatim=True)
    ranked: Iterable[Entry] = salient
    if not settings.plain:
        covering = shortlist.by_coverage(dense, topic.gains)
        # Salience knows nothing of what is old news.
        ranked = (
            covering
            if topic.background and topic.background.known
            else shortlist.in_turn(salient, covering)
        )
    if topic.is_long and not question:
        fittest = (each for each in lists[2] if each.tier <= worst and topic.is_news(each))
        ranked = shortlist.in_turn(fittest, ranked)
    if answers:
        ranked = _around(topic, [entry for entry, _ in answers], ranked)
    if wanted is None:
        chosen = list({each.source: each for each in ranked}.values())
    else:
        chosen = list(islice(shortlist.distinct(ranked), wanted))
    relevance = {entry.source: chance for entry, chance in answers}
    return [replace(each, all_fits=all_fits) for each in _as_picks(topic, chosen, draft, relevance)]


def _words(entries: Iterable[Entry]) -> int:
    return sum(count_words(each.speaker) + each.words for each in entries)


def _worst_tier(topic: Topic, ranked: list[Entry], all_fits: bool) -> int:
    """Prose, or failing that the best of the rest. Furniture is never an update."""
    best = next((each.tier for each in ranked if topic.is_news(each)), Standing.ALONE)
    if topic.background and ranked and best > ranked[0].tier:
        best = min(best, Standing.ASIDE)
    return max(best, Standing.ASIDE if all_fits else Standing.LEANING)


def _short_text(topic: Topic) -> list[Entry]:
    """All that the topic's only document says, if that fits the budget and no copy adds to it."""
    if topic.settings.plain or not topic.only_text:
        return []
    said = [e for e in topic.entries(topic.only_text) if e.prose.standing < Standing.FURNITURE]
    told = {each.stems for each in topic.accounts[0] if each.standing < Standing.FURNITURE}
    if not told <= {each.passage.stems for each in said}:
        return []
    return said if _words(said) <= topic.settings.words and all(map(topic.is_news, said)) else []


def _around(topic: Topic, answers: list[Entry], others: Iterable[Entry]) -> Iterator[Entry]:
    """The answers, each with the sentence that it may lean on. If they are few, more of their
    documents follows."""
    for entry in answers:
        yield entry
        if entry.prose.standing is Standing.LEANING and entry.source[1]:
            before = next(islice(topic.entries(entry.article), entry.source[1] - 1, None))
            if before.prose.standing < Standing.FURNITURE:
                yield before
    spare = 2 * topic.settings.words - sum(each.words for each in answers)
    if topic.settings.preselect == "all":
        yield from others
    elif spare > 0 and not topic.settings.only_matches:
        documents = {each.source[0] for each in answers}
        yield from shortlist.filling((e for e in others if e.source[0] in documents), 2 * spare)


def _scaled_weights(topic: Topic, draft: list[Entry]) -> dict[str, float]:
    """The weights, in units of what a word is worth in a first draft of the summary."""
    known = topic.background.known if topic.background else set()
    held = {n: w for e in draft for n, w in covered(e.passage.stems, topic.weights).items()}
    worth = math.fsum(weight for name, weight in held.items() if name not in known)
    unit = worth / sum(each.words for each in draft) if worth else 1.0
    return {
        name: OLD_NEWS * bool(content(name.split())) if name in known else weight / unit
        for name, weight in topic.weights.items()
    }


def _as_picks(
    topic: Topic,
    chosen: list[Entry],
    draft: list[Entry],
    relevance: Mapping[tuple[str, int], float],
    verbatim: bool = False,
) -> list[Pick]:
    concepts = Concepts(_scaled_weights(topic, draft))
    texts = {entry.source[0]: entry.article.document.text for entry in chosen}
    surnames = frozenset(name for text in texts.values() for name in surnames_in(text))
    drafted = [(each.source, covered(each.passage.stems, topic.weights)) for each in draft]

    def as_pick(entry: Entry) -> Pick:
        prose, stems, document = entry.prose, entry.passage.stems, entry.article.document
        start, text = prose.sentence.start, prose.sentence.text
        earlier = set(terms(document.text[max(0, start - _MEMORY) : start]))
        weights = concepts.within(stems)
        others = chain.from_iterable(held for source, held in drafted if source != entry.source)
        asked = None
        if relevance and topic.question:
            asked = Asked(topic.question.text, relevance.get(entry.source, 0), document.title or "")
        return Pick(
            **vars(prose.sentence),
            salience=entry.salience,
            date=document.date,
            place=prose.place,
            part=prose.part * topic.is_long,
            speaker=prose.speaker and (entry.speaker, prose.speaker),
            weights=weights,
            expected=frozenset(weights.keys() & others),
            rarity={name: topic.evidence.rarity(name) for name in sorted(content(stems))},
            appraisal=topic.appraise(entry),
            asked=asked,
            familiar=tuple(
                name
                for name in stems
                if name not in COMMON_TERMS and topic.shares.get(name, 0) >= _FAMILIAR_SHARE
            ),
            mentioned=tuple(name for name in stems if name in earlier),
            surnames=tuple(word for word in re.findall(r"[\w-]+", text) if word in surnames),
            short_names=short_names(text, document.text[max(0, start - _MEMORY) : start + _MEMORY]),
            opens_document=entry.opens_document,
            cut_off=prose.standing is Standing.ASIDE
            and prose.sentence.end == len(document.text)
            and text[-1].isalnum(),
            days_apart=topic.days_apart,
            only_account=topic.only_text is not None,
            verbatim=verbatim,
        )

    return [*map(as_pick, chosen)]
