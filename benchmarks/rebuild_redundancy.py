"""Rebuilds the test of whether two lines say the same: python benchmarks/rebuild_redundancy.py DATA

It learns from pairs of candidate lines. In a running story two say the same if they share most of
the lesser one's facts. Elsewhere labels/lines.jsonl lists the sentences that do.
"""

import json
import sys
from pathlib import Path

import numpy as np
import summary_data
from facts import Story
from fit_prices import offered
from sklearn.linear_model import LogisticRegression
from worth_lessons import LABELS

from treepress.models.parser.builtin import load_parser
from treepress.models.summary import weights
from treepress.models.summary.content.redundancy import describe

SHARED = 0.7
PAIRS_A_TOPIC = 1500
# The limit on the chance is the lowest at which so many of the pairs above it do say the same.
PRECISION = 0.65


def pairs(candidates, says_the_same):
    """The features and the label of some pairs. `says_the_same` gives None if it cannot tell."""
    gists = [each.gist for each in candidates]
    features = describe(gists, gists)
    for one, other in np.random.default_rng(0).integers(len(gists), size=(PAIRS_A_TOPIC, 2)):
        first, second = candidates[one], candidates[other]
        if first.source != second.source and (same := says_the_same(first, second)) is not None:
            yield {name: values[one, other] for name, values in features.items()}, same


def of_story(candidates, labels):
    story = Story(labels)
    facts = {each.line: story.facts(each.line) for each in candidates}

    def same(first, second):
        one, other = facts[first.line], facts[second.line]
        both, *each = (sum(story.weights[at] for at in some) for some in (one & other, one, other))
        return both > SHARED * min(each) if one and other else None

    return pairs(candidates, same)


def of_topic(candidates, articles, labels):
    ends = {(s.doc_id, s.index): (s.doc_id, s.end) for each in articles for s in each.sentences}
    groups = [set(map(tuple, group)) for group in labels["same"]]
    # The labels are of whole sentences, and a sentence's first candidate is its fullest.
    fullest = [*{each.source: each for each in reversed(candidates)}.values()]
    return pairs(fullest, lambda a, b: any({ends[a.source], ends[b.source]} <= g for g in groups))


def fit(rows):
    features, same = zip(*rows, strict=True)
    table, same = [[*each.values()] for each in features], np.array(same)
    model = LogisticRegression(max_iter=1000).fit(table, same)
    chances = model.predict_proba(table)[:, 1]
    limit = next(t for t in np.arange(0.1, 1, 0.01) if same[chances > t].mean() >= PRECISION)
    found = {"": model.intercept_[0], "most_chance": limit}
    found |= zip(features[0], model.coef_[0], strict=True)
    return {name: round(float(weight), 3) for name, weight in found.items()}


def main(data):
    parse, rows = load_parser().parse, []
    for articles, labels in summary_data.running(data, "train").values():
        rows += of_story(offered(articles, parse, 100)[1], labels)
    known = map(json.loads, (LABELS / "lines.jsonl").read_text().splitlines())
    labels = {each["topic"]: each for each in known}
    topics = summary_data.stories(data, "dev") | summary_data.multiling(data)
    for name, (articles, _) in topics.items():
        rows += of_topic(offered(articles, parse, 100)[1], articles, labels[name])
    file = Path(weights.__file__).with_name("redundancy.json")
    file.write_text(json.dumps(fit(rows), indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
