"""Fits the prices of a summary's concepts and lines: python benchmarks/fit_prices.py DATA

The cross-entropy method looks for the prices whose summaries best meet `AIMS`. A greedy choice
stands in for the ILP, which is too slow to run so often. It starts from the shipped prices, and the
aims are nearly flat around them, so a second run moves them a little.
"""

import json
import sys
from pathlib import Path

import numpy as np
import summary_data
from facts import Story
from worth_lessons import sentence_labels

from treepress.models.parser.builtin import load_parser
from treepress.models.summary import weights
from treepress.models.summary.content.redundancy import says_the_same
from treepress.models.summary.content.shortlist import SAID_AGAIN
from treepress.models.summary.lines import needs
from treepress.models.summary.prices import Traits, Votes, load_prices
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import RECIPES
from treepress.models.text.terms import bigrams, terms

# What a reader gives for all of a story's facts, all of a summary's bigrams and the outcome, and
# for a line that is stale, or that is trivial: it states no fact, or was labelled a fault.
AIMS = {"facts": 100, "bigrams": 300, "outcome": 15, "stale": -10, "trivial": -3}
# For each bigram of an update that the reader has had before. No labels say what that costs.
OLD_NEWS = -1.5
# The prices are scaled so that a word of a summary is worth this much.
WORD = 1.3
ROUNDS, DRAWS, ELITE, SPREAD = 4, 60, 20, 0.4
# A greedy choice by worth per word would take more short lines than the ILP does.
LENGTH_POWER = 0.7
NEVER = {needs.ANTECEDENT, needs.DAY, needs.PAGE, needs.PICTURE, needs.SPEAKER, needs.SUBSTANCE}


def offered(articles, parse, words):
    """A topic's votes and its candidates."""
    settings, recipe = SummarySettings(words), RECIPES["default"]
    topic, picks = recipe.preselect(articles, settings)
    offers = (recipe.propose(pick, parse(pick.text), settings) for pick in picks)
    return topic.votes, [each for offer in offers for each in offer.candidates]


class Trial:
    """A topic as arrays, with a row for each candidate."""

    def __init__(self, articles, labels, words, votes, candidates):
        lines = [c for c in candidates if not (c.needs & NEVER or needs.leans_on_previous(c.needs))]
        held = [{*each.gist.stems, *bigrams(each.gist.stems)} & votes.keys() for each in lines]
        names, gists = sorted(set().union(*held)), [each.gist for each in lines]
        self.holds = np.array([[name in each for name in names] for each in held], np.float32)
        self.votes = np.array([votes[name] for name in names])
        self.traits = np.array([each.traits for each in lines])
        # The search has no say in what a line is charged for its cuts.
        own = [
            SAID_AGAIN * sum(w for name, w in each.concepts.items() if name in votes)
            for each in lines
        ]
        priced = self.traits[:, :-1] @ load_prices().traits[:-1] + own
        self.charges = [each.bonus for each in lines] - priced
        self.lengths, self.budget = np.array([each.words for each in lines]), words
        together = np.array([[one.source == other.source for one in lines] for other in lines])
        self.rivals = (says_the_same(gists, gists) > 0) | together
        self.story = story = Story(labels) if isinstance(labels, dict) else None
        references = [bigrams(terms(each)) for each in (labels["summaries"] if story else labels)]
        cited = [sum(name in each for each in map(set, references)) for name in names]
        self.cited = np.array(cited) / sum(map(len, references))
        if story:
            self.facts = [story.facts(each.line) for each in lines]
            self.stale = np.array([story.is_stale(each.line) for each in lines])
            self.trivial = np.array([not each for each in self.facts])
        else:
            known = sentence_labels()[articles[0].document.topic]
            ends = {(s.doc_id, s.index): (s.doc_id, s.end) for a in articles for s in a.sentences}
            self.trivial = np.array([known.get(ends[each.source]) == 0 for each in lines])

    def choose(self, prices):
        """The lines, and the amount of each priced thing that they have for each of their words."""
        votes, traits = np.split(prices, [len(Votes._fields)])
        worths = (self.votes @ votes).astype(np.float32)
        own = self.traits[:, :-1] @ traits[:-1] + self.charges + SAID_AGAIN * self.holds @ worths
        free, left, outcome, chosen = np.ones(len(own), bool), self.budget, 0, []
        while (free := free & (self.lengths <= left)).any():
            gains = self.holds @ worths + own + traits[-1] * (self.traits[:, -1] - outcome).clip(0)
            chosen.append(
                best := np.where(free, gains / self.lengths**LENGTH_POWER, -np.inf).argmax()
            )
            worths, free = worths * (1 - self.holds[best]), free & ~self.rivals[best]
            left, outcome = left - self.lengths[best], max(outcome, self.traits[best, -1])
        amounts = self.holds[chosen].max(0) @ self.votes, self.traits[chosen, :-1].sum(0), [outcome]
        return chosen, np.concatenate(amounts) / self.lengths[chosen].sum()

    def utility(self, prices):
        chosen, _ = self.choose(prices)
        met = {
            "bigrams": self.holds[chosen].max(0) @ self.cited,
            "trivial": self.trivial[chosen].sum(),
        }
        if self.story:
            held = set().union(*[self.facts[each] for each in chosen])
            met["facts"] = sum(self.story.weights[each] for each in held)
            met["outcome"], met["stale"] = self.story.outcome in held, self.stale[chosen].sum()
        return sum(AIMS[aim] * amount for aim, amount in met.items())


def fit(trials):
    """Each price keeps its sign, and its logarithm is drawn."""
    start, random = np.concatenate(load_prices()), np.random.default_rng(0)
    amounts = np.mean([trial.choose(start)[1] for trial in trials], axis=0)

    def prices_at(logarithms):
        prices = start * np.exp(logarithms)
        return prices * WORD / (prices @ amounts)

    centre = np.zeros(len(start))
    for _ in range(ROUNDS):
        draws = centre + random.normal(0, SPREAD, (DRAWS, len(start)))
        scores = np.array([np.mean([t.utility(prices_at(d)) for t in trials]) for d in draws])
        centre = draws[scores.argsort()[-ELITE:]].mean(0)
        print(f"Mean utility {scores.mean():.1f}, then {prices_at(centre).round(2)}", flush=True)
    votes, traits = np.split(prices_at(centre).round(2), [len(Votes._fields)])
    return {
        "votes": Votes(*votes.tolist())._replace(known=OLD_NEWS)._asdict(),
        "traits": Traits(*traits.tolist())._asdict(),
    }


def main(data):
    parse = load_parser().parse
    sets = [(summary_data.running(data, split), 100, 1) for split in ("train", "dev")]
    # The only themes count as many.
    sets += (summary_data.stories(data, "dev"), 100, 1), (summary_data.multiling(data), 250, 3)
    trials = [
        trial
        for topics, words, times in sets
        for articles, labels in topics.values()
        for trial in times * [Trial(articles, labels, words, *offered(articles, parse, words))]
    ]
    file = Path(weights.__file__).with_name("prices.json")
    file.write_text(json.dumps(fit(trials), indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
