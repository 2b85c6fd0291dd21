"""Rebuilds what a query has learnt: python benchmarks/rebuild_answering.py DATA MANUALS

It learns from every other question of questions/nq.dev.jsonl and from the `dev` questions in
`labels/`. benchmarks/questions.py reports on the rest. MANUALS is a folder to fetch manuals into.
"""

import json
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

import numpy as np
import question_data as data
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from treepress.models.encoder.stock_models import RANKER, choose_stock
from treepress.models.english.reading import read_sentence
from treepress.models.parser.builtin import load_parser
from treepress.models.summary import weights as shipped
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.lines.writing import quote
from treepress.models.summary.query.answers import describe_words
from treepress.models.summary.query.question import Question, load_answering
from treepress.models.summary.query.search import shortlist
from treepress.models.summary.records import Asked
from treepress.models.summary.settings import SummarySettings

SHIPPED = Path(shipped.__file__).parent / "answering.json"
FEWEST_USES = 8
# Most of the topics that a query meets are on other subjects, so each of those counts for so many.
STRANGERS = 3
# On Wikipedia the title names the subject, and these would come out negative. Under a headline, the
# sentence that has the query's words must beat its neighbours.
LEAST = {"share": 0, "terms": 0, "near": 0, "own_share": 0.8}
MATCHING = {
    "by_words": ["", "share", "terms", "near"],
    "by_meaning": ["", "logit", "share", "near"],
}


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
    return dict(zip(vectorizer.feature_names_, weights.round(3).tolist(), strict=True))


def fit_matching(pairs, names):
    """A logistic model of whether a topic matches, which it does as much as its best sentence."""
    tables = [np.array([[each.features[n] for n in names] for each in some]) for some, _ in pairs]
    signs = np.array([1 if matches else -1 for _, matches in pairs])

    def loss(weights):
        best = np.array([rows[(rows @ weights).argmax()] for rows in tables]) * signs[:, None]
        odds, rest = best @ weights, weights * [bool(name) for name in names]
        slope = -best.T @ (1 / (1 + np.exp(odds)))
        return np.logaddexp(0, -odds).sum() + 0.05 * rest @ rest, slope + 0.1 * rest

    bounds = [(0 if name else None, None) for name in names]
    weights = minimize(loss, np.ones(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_words(asked, parse):
    groups = []
    for each in asked:
        for article in each.articles:
            for text in (s.text for s in article.sentences if data.holds_answer(s.text, each)):
                s, spans = read_sentence(parse(text)), data.answer_spans(text, each)
                names = describe_words(s, Asked(each.query, article.document.title))
                inside = [any(a <= s.parse.starts[word] < b for a, b in spans) for word in s.words]
                # Every word of the answer must stay, so each in turn is the right one.
                groups += [(names, right) for right in np.flatnonzero(inside)[:3]]
    uses = Counter(name for names, _ in groups for row in names for name in row)
    return fit_choice(
        [
            [
                ({n: 1 for n in row if uses[n] >= FEWEST_USES}, at == right)
                for at, row in enumerate(names)
            ]
            for names, right in groups
        ],
        4,
    )


def labelled(replies, question):
    def text(reply):
        shown = [reply.entry] if question.where == "passages" else [*reply.above, reply.entry]
        return " ".join(quote(each).text for each in shown)

    return [(each.features, data.holds_answer(text(each), question)) for each in replies]


def all_replies(each):
    topic = Topic(each.articles, SummarySettings())
    question = Question(each.query, topic)
    documents = groupby(topic.all_entries(), lambda entry: entry.source[0])
    return [reply for _, entries in documents for reply in question.replies([*entries])]


def shortlist_of(each, ranker, words=100):
    topic = Topic(each.articles, SummarySettings(words, ranker=ranker))
    return shortlist(topic, Question(each.query, topic))


def rebuild(folder, manuals, ranker, parse):
    natural = [each for each in data.questions(folder) if not data.is_held_out(each)]
    asked, fitted = natural + data.manual_questions(manuals, "dev"), load_answering()
    # The shortlists that follow are ranked by this.
    fitted["by_words"] = fit_choice([labelled(all_replies(each), each) for each in asked], 0.2)
    lists = [shortlist_of(each, ranker) for each in asked]
    fitted["by_meaning"] = fit_choice([*map(labelled, lists, asked)], 1)
    reworded = data.reworded_questions(folder, "dev")
    others = data.strangers(natural[: len(natural) // 2]) + data.strangers(reworded, 3)
    pairs = [(each, True) for each in lists]
    pairs += [(shortlist_of(each, ranker), True) for each in reworded]
    pairs += [(shortlist_of(each, ranker), False) for each in others] * STRANGERS
    for model, names in MATCHING.items():
        fitted[f"matches_{model}"] = fit_matching(pairs, names)
    fitted["words"] = fit_words(natural, parse)
    SHIPPED.write_text(json.dumps(fitted, indent=0) + "\n")


if __name__ == "__main__":
    rebuild(*map(Path, sys.argv[1:3]), choose_stock(RANKER, None, sys.exit), load_parser().parse)
