"""`--preset paper`: section 4 of Li et al. (2014) as printed, with nothing to guard the reading.

An SVR pre-selects, each sentence offers its n best compressions under the paper's rules, and the
ILP covers bigrams that are weighed by the number of their documents.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from treepress.models.compression.choices import can_be_cut
from treepress.models.compression.compressor import Compressor, load_compressor
from treepress.models.compression.settings import Compression
from treepress.models.english.reading import Reading
from treepress.models.records import Article, count_words
from treepress.models.summary.content.accounts import Account
from treepress.models.summary.content.concepts import covered
from treepress.models.summary.content.salience import count_accounts, load_salience
from treepress.models.summary.content.topic import ENOUGH_ACCOUNTS, Topic
from treepress.models.summary.lines.shortening import owners_of, whole
from treepress.models.summary.lines.writing import usual_marks, write_line
from treepress.models.summary.preselection import pick_sentences
from treepress.models.summary.query.answers import BESIDE_A_QUERY, answer_shares, worth_of
from treepress.models.summary.records import Candidate, Offer, Pick, Summary
from treepress.models.summary.selection.choice import affordable, in_story_order
from treepress.models.summary.selection.ordering import order_lines
from treepress.models.summary.selection.problem import Problem
from treepress.models.summary.settings import SummarySettings
from treepress.models.syntax.parse import Parse
from treepress.models.text.terms import content, terms


def weigh(documents: list[Account]) -> dict[str, float]:
    """How many documents hold each bigram that is not all function words, if enough do."""
    needed = min(ENOUGH_ACCOUNTS, (len(documents) + 1) // 2)
    return {
        name: float(count)
        for name, count in count_accounts(documents).items()
        if count >= needed and " " in name and content(name.split())
    }


def preselect(articles: Iterable[Article], settings: SummarySettings) -> tuple[Topic, list[Pick]]:
    topic = Topic(articles, settings, load_salience(settings.salience_model))
    weights = weigh(topic.documents)
    topic.weights = {name: -w if topic.is_known(name) else w for name, w in weights.items()}
    return topic, pick_sentences(topic, by_salience=True)


def compressor_for(settings: SummarySettings) -> Compressor | None:
    if settings.compressor == "none":
        return None
    return load_compressor(replace(settings.compression(), rules="paper"))


def propose(pick: Pick, parse: Parse, settings: SummarySettings) -> Offer:
    s, compressor = Reading(parse), compressor_for(settings)
    if not s.words:
        return Offer((), ())
    shares = answer_shares(s, pick.asked) if pick.asked else {}
    cuts = []
    if compressor and can_be_cut(s):
        # The document-frequency feature: a word gains by the concepts that it is part of.
        boosts = [len(s.words) * shares.get(token, 0.0) for token in range(len(s.tokens))]
        owned = zip(owners_of(pick, s), pick.gist.stems, strict=False)
        for (left, first), (right, second) in pairwise(owned):
            for token in left, right:
                boosts[token] += max(0, pick.weights.get(f"{first} {second}", 0)) / 2
        cuts = compressor.compress(parse, [*map(math.log1p, boosts)])

    def candidate(cut: Compression) -> Candidate:
        held = covered(terms(cut.text), pick.weights)
        # Among lines of equal worth the more salient wins, and any line beats an unspent budget.
        bonus = max(pick.salience, 1e-3) * count_words(cut.text) / 100
        if pick.asked:
            share = math.fsum(shares[word] for word in cut.tokens)
            bonus += worth_of(pick.asked, settings.words)[0] * share / BESIDE_A_QUERY
        bonus += math.fsum(weight for weight in held.values() if weight < 0)
        concepts = {name: weight for name, weight in held.items() if weight > 0}
        line = write_line(pick, cut.text, cut.kept)
        return Candidate(line, pick.gist.date, pick.salience, concepts, bonus)

    compressions = tuple(replace(cut, text=usual_marks(cut.text)) for cut in cuts)
    return Offer(compressions, tuple(map(candidate, cuts or [whole(s)])))


def select(topic: str, offered: Iterable[Candidate], settings: SummarySettings) -> Summary:
    choice = Problem(affordable(in_story_order(offered), settings.words), settings.words).solve()
    return Summary(topic, order_lines(choice.lines, None), choice.optimal)
