"""Fits the prices of a summary's concepts and lines: python benchmarks/fit_prices.py DATA

Each line of each summary is taken out in turn, and the best rivals for its place are tried there.
A regression finds what each vote and trait adds to each of `AIMS`. The prices are the sum. They
change the summaries, so a second run may move them a little.
"""

import json
import sys
from collections import defaultdict
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
import summary_data
from facts import Story
from scipy.optimize import lsq_linear
from worth_lessons import sentence_labels

from treepress.models.parser.builtin import load_parser
from treepress.models.summary import weights
from treepress.models.summary.content.redundancy import says_the_same
from treepress.models.summary.prices import Traits, Votes
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import RECIPES
from treepress.models.text.terms import bigrams, terms

# What a reader gives for all of a story's facts, all of a summary's bigrams and the outcome, and
# for a line that is stale, that states no new fact, or whose sentence was labelled a fault.
AIMS = {"facts": 120, "bigrams": 300, "outcome": 15, "stale": -28, "empty": -4, "trivia": -15}
# For each bigram of an update that the reader has had before. No labels say what that costs.
OLD_NEWS = -1.5
RIVALS = 25
# Each aim may use these, with the sign of its own or with either.
COLUMNS = [*Votes._fields, *Traits._fields, "words"]
USES = {
    "facts": "best mean pair cited share facts -trivial ?line ?words",
    "bigrams": "best mean pair cited share facts ?line ?words",
    "outcome": "outcome ?words",
    "stale": "stale ?words",
    "empty": "-facts trivial ?line ?words",
    "trivia": "trivial",
}


def offered(articles, parse, words):
    """A topic's votes, its candidates and the settings."""
    settings, recipe = SummarySettings(words), RECIPES["default"]
    topic, picks = recipe.preselect(articles, settings)
    offers = (recipe.propose(pick, parse(pick.text), settings) for pick in picks)
    return topic.votes, [each for offer in offers for each in offer.candidates], settings


def trials(votes, candidates, settings, labels, faults=None):
    """For each rival: the amounts of `COLUMNS` that it adds, and what it adds to each aim."""
    story = Story(labels) if isinstance(labels, dict) else None
    references = [set(bigrams(terms(each))) for each in (labels["summaries"] if story else labels)]
    lines = RECIPES["default"].select("", candidates, settings).lines
    chosen = [next(each for each in candidates if each.line == line) for line in lines]
    facts = cache(story.facts) if story else None
    alike = says_the_same([each.gist for each in candidates], [each.gist for each in chosen])
    for out in range(len(chosen)):
        rest = chosen[:out] + chosen[out + 1 :]
        covered = {name for each in rest for name in concepts_of(each)}
        outcome = max([0, *[each.traits.outcome for each in rest]])
        held = set().union(*[facts(each.line) for each in rest]) if story else ()

        def gain(each, rest=rest):
            new = each.concepts.keys() - chain.from_iterable(one.concepts for one in rest)
            return (each.bonus + sum(each.concepts[name] for name in sorted(new))) / each.words

        free = [
            each
            for each, same in zip(candidates, np.delete(alike, out, 1), strict=True)
            if not same.any() and all(each.source != one.source for one in rest)
        ]
        for each in sorted(free, key=gain, reverse=True)[:RIVALS]:
            new = sorted(concepts_of(each) - covered)
            amounts = np.sum([Votes(), *[votes[name] for name in new if name in votes]], axis=0)
            traits = each.traits._replace(outcome=max(0, each.traits.outcome - outcome))
            cited = sum(len(one.intersection(new)) for one in references)
            aims = {"bigrams": cited / len(references) / 100}
            if faults is not None:
                aims["trivia"] = each.source in faults
            if story:
                stated = facts(each.line)
                aims |= {
                    "facts": sum(story.weights[fact] for fact in stated - held),
                    "outcome": story.outcome in stated - held,
                    "stale": story.is_stale(each.line),
                    "empty": not stated - held,
                }
            yield [*amounts, *traits, each.words], aims


def faults_in(articles):
    """The sentences that were labelled a fault as a line, if the topic's have labels."""
    if not (known := sentence_labels().get(articles[0].document.topic)):
        return None
    sentences = (each for article in articles for each in article.sentences)
    return {
        (each.doc_id, each.index) for each in sentences if known.get((each.doc_id, each.end)) == 0
    }


def concepts_of(candidate):
    return {*candidate.gist.stems, *bigrams(candidate.gist.stems)}


def fit(rows):
    prices = defaultdict(float)
    for aim, worth in AIMS.items():
        uses = USES[aim].split()
        known = [(amounts, aims[aim]) for amounts, aims in rows if aim in aims]
        table, wanted = (np.array(each, float) for each in zip(*known, strict=True))
        names = [each.lstrip("-?") for each in uses]
        lows = [-np.inf if each[0] in "-?" else 0 for each in uses]
        highs = [0 if each[0] == "-" else np.inf for each in uses]
        found = lsq_linear(table[:, [*map(COLUMNS.index, names)]], wanted, (lows, highs)).x
        print(aim, {name: round(float(worth * x), 2) for name, x in zip(names, found, strict=True)})
        for name, slope in zip(names, found, strict=True):
            prices[name] += worth * float(slope)
    prices["known"] = OLD_NEWS
    kinds = {"votes": Votes, "traits": Traits}
    return {k: {name: round(prices[name], 2) for name in kinds[k]._fields} for k in kinds}


def main(data):
    parse = load_parser().parse
    sets = [(summary_data.running(data, split), 100) for split in ("train", "dev")]
    sets += (summary_data.stories(data, "dev"), 100), (summary_data.multiling(data), 250)
    rows = [
        row
        for topics, words in sets
        for articles, labels in topics.values()
        for row in trials(*offered(articles, parse, words), labels, faults_in(articles))
    ]
    file = Path(weights.__file__).with_name("prices.json")
    file.write_text(json.dumps(fit(rows), indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
