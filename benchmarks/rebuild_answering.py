"""Rebuilds what a query has learnt: python benchmarks/rebuild_answering.py DATA

It learns from every other question of questions/nq.dev.jsonl. benchmarks/questions.py reports on
the rest too.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from question_data import answer_spans, holds_answer, is_held_out, questions
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from treepress.models.encoder.stock_models import RANKER, choose_stock
from treepress.models.english.reading import Reading
from treepress.models.parser.builtin import load_parser
from treepress.models.summary import learnt
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.query.answers import describe_words
from treepress.models.summary.query.question import SHORTLIST
from treepress.models.summary.records import Asked
from treepress.models.summary.settings import SummarySettings

SHIPPED = Path(learnt.__file__).parent / "weights" / "answering.json"
FEWEST_USES = 8
# On Wikipedia the title names the subject, and these would come out negative. Under a headline, the
# sentence that has the query's words must beat its neighbours.
LEAST = {"bm25": 0, "share": 0, "pairs": 0, "complete": 0, "own_share": 0.8}


def fit_choice(groups, penalty):
    """Weights by which a softmax over each group of (features, is it right) finds a right one."""
    groups = [group for group in groups if any(right for _, right in group)]
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([row for group in groups for row, _ in group])
    right = np.array([right for group in groups for _, right in group], float)
    owner = np.repeat(range(len(groups)), [*map(len, groups)])

    def loss(weights):
        odds = np.exp(rows @ weights)
        total, found = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = rows.T @ (odds / total[owner] - odds * right / found[owner])
        return np.log(
            total / found
        ).sum() + penalty * weights @ weights, slope + 2 * penalty * weights

    bounds = [(LEAST.get(name), None) for name in vectorizer.feature_names_]
    weights = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return {"": 0} | dict(zip(vectorizer.feature_names_, weights.round(3).tolist(), strict=True))


def fit(asked, ranker, parse):
    sentences, words = [], []
    for each in asked:
        topic = Topic(each.articles, SummarySettings(query=each.query))
        group = [
            (entry, topic.question.describe(entry), holds_answer(entry.prose.sentence.text, each))
            for entry in topic.all_entries()
        ]
        sentences.append((topic.question, group))
        for entry in (entry for entry, _, right in group if right):
            s = Reading(parse(entry.prose.sentence.text))
            spans = answer_spans(s.parse.text, each)
            names = describe_words(s, Asked(each.query, 1, entry.article.document.title))
            inside = [any(a <= s.parse.starts[word] < b for a, b in spans) for word in s.words]
            # Every word of the answer must stay, so each in turn is the right one.
            words += [
                ([(row, word == right) for word, row in enumerate(names)])
                for right in np.flatnonzero(inside)[:3]
            ]
    by_words = fit_choice([[row[1:] for row in group] for _, group in sentences], 0.2)
    shortlists = []
    for question, group in sentences:
        group.sort(key=lambda row: -learnt.Logistic(by_words).odds(row[1]))
        entries = [entry for entry, _, _ in group[:SHORTLIST]]
        logits = question.logits(entries, SummarySettings(ranker=ranker))
        pairs = zip(group, logits, strict=False)
        shortlists.append([(row | {"logit": x}, right) for (_, row, right), x in pairs])
    uses = Counter(name for group in words for row, _ in group for name in row)
    words = [
        [({name: 1 for name in row if uses[name] >= FEWEST_USES}, right) for row, right in group]
        for group in words
    ]
    return {
        "by_words": by_words,
        "by_meaning": fit_choice(shortlists, 1),
        "words": fit_choice(words, 4),
    }


if __name__ == "__main__":
    taught = [each for each in questions(Path(sys.argv[1])) if not is_held_out(each)]
    fitted = fit(taught, choose_stock(RANKER, None, sys.exit), load_parser().parse)
    SHIPPED.write_text(json.dumps(fitted, indent=0) + "\n")
