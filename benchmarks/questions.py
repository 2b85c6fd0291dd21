"""How often a summary keeps a question's answer, beside whole sentences ranked by BM25 and by the
cross-encoder; the same on manuals and chats; what `only_matches` lets through; and the time of a
warm Python call. MANUALS is a folder to fetch manuals into.

    python benchmarks/questions.py DATA MANUALS [--words 25 50 100]
"""

import argparse
import functools
import math
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import numpy as np
from question_data import (
    holds_answer,
    is_held_out,
    manual_questions,
    questions,
    reworded_questions,
    strangers,
)

import treepress
from treepress.models.encoder.stock_models import RANKER, choose_stock, load_ranker
from treepress.models.errors import UnusableInputError
from treepress.models.parser.builtin import load_parser
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.query.search import find_answers
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic
from treepress.models.text.terms import terms

TIMED = 40


def titled_sentences(question):
    return [(a.document.title, each.text) for a in question.articles for each in a.sentences]


def bm25(question, k1=1.2, b=0.75):
    texts = [Counter(terms(f"{title} {text}")) for title, text in titled_sentences(question)]
    usual, asked = mean(each.total() for each in texts), set(terms(question.query))
    holders = {term: sum(term in each for each in texts) for term in asked}
    return [
        sum(
            math.log1p((len(texts) - holders[term] + 0.5) / (holders[term] + 0.5))
            * each[term]
            * (k1 + 1)
            / (each[term] + k1 * (1 - b + b * each.total() / usual))
            for term in sorted(asked)
        )
        for each in texts
    ]


def best_sentences(question, scores, words, cut):
    """The best that fit, passing over those that do not. With `cut`, the last is cut off."""
    kept = []
    for _, (_, text) in sorted(zip(scores, titled_sentences(question), strict=True), reverse=True):
        if cut or len(kept) + len(text.split()) <= words:
            kept += text.split()
    return " ".join(kept[:words])


def summary(question, parse, words, **chosen):
    settings = SummarySettings(words, query=question.query, **chosen)
    try:
        return summarize_topic(question.articles, parse, settings).text
    except UnusableInputError:
        return ""


def print_row(name, asked, budgets, text_of):
    cells = []
    for words in budgets:
        kept = [(holds_answer(text_of(each, words), each), is_held_out(each)) for each in asked]
        cells.append(f"{mean(k for k, _ in kept):.1%} ({mean(k for k, held in kept if held):.1%})")
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def print_manuals(asked, parse, ranker):
    texts = [summary(each, parse, 100, ranker=ranker) for each in asked]
    kept = Counter(q.where for q, text in zip(asked, texts, strict=True) if holds_answer(text, q))
    cells = (
        f"{where} {kept[where]} of {n}" for where, n in Counter(q.where for q in asked).items()
    )
    words = mean(len(each.split()) for each in texts)
    print(
        f"{'With' if ranker else 'Without'} the stock model: {', '.join(cells)}; {words:.0f} words"
    )


def print_matches(name, asked, others, ranker):
    def matches(question):
        settings = SummarySettings(50, query=question.query, only_matches=True, ranker=ranker)
        return find_answers(Topic(question.articles, settings)) != []

    print(
        f"only_matches on {name}, {'with' if ranker else 'without'} the stock model: answers "
        f"{mean(map(matches, asked)):.1%}, and gives nothing for "
        f"{1 - mean(map(matches, others)):.1%} with another's texts"
    )


def print_time(asked):
    parser, calls, parses = load_parser(), 0.0, 0.0
    for number, each in enumerate(asked[: TIMED + 1]):
        texts = [f"Title: {a.document.title}\n\n{a.document.text}" for a in each.articles]
        started = time.process_time()
        treepress.summarize(texts, 50, query=each.query)
        between = time.process_time()
        parser.parse_all([text for _, text in titled_sentences(each)])
        if number:
            calls, parses = calls + between - started, parses + time.process_time() - between
    print(
        f"A warm call at 50 words takes {1000 * calls / TIMED:.0f} ms, {calls / parses:.2f} times "
        "as long as parsing its ten passages"
    )


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("manuals", type=Path)
    arguments.add_argument("--words", type=int, nargs="+", default=[25, 50, 100])
    given = arguments.parse_args()
    asked, ranker = questions(given.data), choose_stock(RANKER, None, arguments.error)
    print_time(asked)
    # Every system asks for the same logits and parses.
    model = load_ranker(ranker)
    logit = functools.cache(lambda query, text, score=model.score: score(query, [text])[0])
    model.score = lambda query, texts: np.array([logit(query, text) for text in texts])
    parse = functools.cache(load_parser().parse)

    def cross_encoder(question):
        return model.score(question.query, [": ".join(e) for e in titled_sentences(question)])

    print(f"\n| All (held out) | {' | '.join(f'{words} words' for words in given.words)} |")
    for name, scorer in (("BM25", bm25), ("Cross-encoder", cross_encoder)):
        for manner, cut in (("whole sentences", False), ("cut off at the budget", True)):
            print_row(
                f"{name}, {manner}",
                asked,
                given.words,
                lambda q, words, scorer=scorer, cut=cut: best_sentences(q, scorer(q), words, cut),
            )
    for name, chosen in (
        ("treepress `--stock-models none`", {}),
        ("treepress `--compressor none`", {"ranker": ranker, "compressor": "none"}),
        ("treepress", {"ranker": ranker}),
    ):
        print_row(
            name, asked, given.words, lambda q, words, c=chosen: summary(q, parse, words, **c)
        )
    print()
    reworded = reworded_questions(given.data, "test")
    for each in (ranker, None):
        print_manuals(manual_questions(given.manuals, "test"), parse, each)
        print_matches("Natural Questions", asked, strangers(asked), each)
        print_matches("reworded questions", reworded, strangers(reworded, 3), each)


if __name__ == "__main__":
    main()
