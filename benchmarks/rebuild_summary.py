"""Rebuilds what summaries have learnt: python benchmarks/rebuild_summary.py DATA

Concepts learn from MultiLing, the development events of stories/, and GUM's training and
development documents. The rest learn from labels/lines.jsonl, in which the sentences of the first
two are model-labelled as labels/LINES.md says.
"""

import json
import sys
from collections import defaultdict
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import summary_data
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression

from treepress.models.parser.builtin import load_parser
from treepress.models.summary import learnt, repeats
from treepress.models.summary.preselection import pick_sentences
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.topic import Topic
from treepress.models.text.prose import Standing
from treepress.models.text.terms import terms

SHIPPED = Path(learnt.__file__).parent / "weights" / "content.json"
LABELS = Path(__file__).parent / "labels" / "lines.jsonl"
DEPTH = 4
RISING = (
    "votes",
    "share",
    "early",
    "earliest",
    "uses",
    "title",
    "heading",
    "titled",
    "headed",
    "shared",
    "central",
    "opens",
    "itself",
)
FALLING = ("parted", "place", "quotation", "personal", "day", "said", "mr")
NO_TREES = {"names": ["votes"], "features": [[0]], "thresholds": [[0]], "leaves": [[0, 0]]}
UNTAUGHT = {name: defaultdict(float) for name in ("trivial", "important", "opening", "repeats")}


def load(data):
    """Topics by name, and for each a list of (articles, references, weight) to learn concepts from.

    Parts of a topic stand for the smaller topics that users have.
    """
    events, themes = summary_data.stories(data, "dev"), summary_data.multiling(data)
    lessons = {}
    for name, (articles, references) in events.items():
        parts = [(articles, 1), (articles[:2], 0.3), *(([each], 0.3) for each in articles)]
        lessons[name] = [(some, references, weight) for some, weight in parts]
    for name, (articles, references) in themes.items():
        parts = (articles, 1), (articles[::2], 0.3), (articles[1::2], 0.3)
        lessons[name] = [(some, references, weight) for some, weight in parts]
    for split in ("train", "dev"):
        lessons |= {name: [(*each, 1)] for name, each in summary_data.gum(data, split).items()}
    return events | themes, {name: [*map(concept_rows, each)] for name, each in lessons.items()}


def concept_rows(lesson):
    articles, references, weight = lesson
    untaught = learnt.Learnt({"concepts": NO_TREES, "concepts_alone": NO_TREES, **UNTAUGHT})
    pairs, table = Topic(articles, SummarySettings(), untaught).evidence.of_bigrams()
    held = [set(pairwise(terms(each))) for each in references]
    shares = np.array([sum(pair in each for each in held) / len(held) for pair in pairs])
    # References differ in length and in how much they copy, so each topic's shares get one sum.
    return table, 40 * shares / shares.sum(), np.full(len(pairs), weight)


def fit_concepts(rows):
    tables, targets, weights = zip(*rows, strict=True)
    names = list(tables[0])
    ends = [name.split("_")[-1] for name in names]
    model = HistGradientBoostingRegressor(
        loss="poisson",
        max_iter=100,
        max_depth=DEPTH,
        min_samples_leaf=200,
        l2_regularization=20,
        max_features=0.3,
        max_bins=63,
        monotonic_cst=[(end in RISING) - (end in FALLING) for end in ends],
        early_stopping=False,
        random_state=0,
    )
    columns = np.hstack([[table[name] for name in names] for table in tables]).T
    model.fit(columns, np.concatenate(targets), np.concatenate(weights))
    trees = [filled(tree.nodes) for (tree,) in model._predictors]
    features, thresholds, leaves = (list(each) for each in zip(*trees, strict=True))
    leaves[0] = [round(leaf + model._baseline_prediction.item(), 4) for leaf in leaves[0]]
    return {"names": names, "features": features, "thresholds": thresholds, "leaves": leaves}


def filled(nodes):
    """A tree's splits and leaves, with each early leaf repeated down to the full depth."""
    level, features, thresholds = [nodes[0]], [], []
    for _ in range(DEPTH):
        features += [int(node["feature_idx"]) for node in level]
        thresholds += [round(float(node["num_threshold"]), 5) for node in level]
        level = [n if n["is_leaf"] else nodes[n[side]] for n in level for side in ("left", "right")]
    return features, thresholds, [round(float(node["value"]), 4) for node in level]


def fit_logistic(rows, labels, strength=1.0):
    names = list(rows[0])
    model = LogisticRegression(C=strength, max_iter=2000)
    model.fit([[row[name] for name in names] for row in rows], labels)
    weights = [model.intercept_[0], *model.coef_[0]]
    return {name: round(float(w), 4) for name, w in zip(["", *names], weights, strict=True)}


def fit_appraiser(rows, worths):
    worths = np.array(worths)
    return {
        "trivial": fit_logistic(rows, worths == 0),
        "important": fit_logistic(rows, worths >= 2),
        "opening": fit_logistic(rows, worths == 3),
    }


def fit(topics, lessons, parse):
    """The content of the weights file, as a dictionary."""
    rows = [row for each in lessons.values() for row in each]
    stored = {
        name: fit_concepts([row for row in rows if (row[0]["votes"].max() == 1) == alone])
        for name, alone in (("concepts", False), ("concepts_alone", True))
    }
    sentences, worths, pairs, same = [], [], [], []
    for line in LABELS.read_text().splitlines():
        labels = json.loads(line)
        if labels["topic"] not in topics:
            continue
        articles, _ = topics[labels["topic"]]
        topic = Topic(articles, SummarySettings(preselect="all"), learnt.Learnt(stored | UNTAUGHT))
        # A sentence is known by its document and where it ends, which no dateline changes.
        worth = {(doc, end): w for doc, some in labels["worth"].items() for end, w in some}
        ends = {(s.doc_id, s.end) for article in articles for s in article.sentences}
        if len(ends & worth.keys()) < 0.9 * len(worth):
            sys.exit(f"the labels of {labels['topic']} no longer fit its text and sentences")
        # An event's articles are also taken alone, as most of a day's pages are.
        alone = [[each] for each in articles if len(articles) == 3]
        for some in (topic, *(Topic(each, topic.settings, topic.learnt) for each in alone)):
            for entry in some.all_entries():
                key = entry.source[0], entry.prose.sentence.end
                if key in worth and entry.prose.standing <= Standing.LEANING:
                    sentences.append(some.features(entry))
                    worths.append(worth[key])
        picks = [each for each in pick_sentences(topic) if worth.get((each.doc_id, each.end))]
        gists = {(p.doc_id, p.end): repeats.gist_of(p, parse(p.text)) for p in picks}
        groups = [set(map(tuple, group)) for group in labels["same"]]
        for one, other in combinations(gists, 2):
            if features := repeats.describe(gists[one], gists[other]):
                pairs.append(features)
                same.append(any({one, other} <= group for group in groups))
    return stored | fit_appraiser(sentences, worths) | {"repeats": fit_logistic(pairs, same, 30)}


if __name__ == "__main__":
    fitted = fit(*load(Path(sys.argv[1])), load_parser().parse)
    SHIPPED.write_text(json.dumps(fitted, separators=(",", ":")) + "\n")
