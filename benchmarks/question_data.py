"""The questions in DATA/questions, and whether a text holds an answer."""

import json
import re
from typing import NamedTuple

from summary_data import article

from treepress.models.records import Document

ARTICLES = {"a", "an", "the"}


class Question(NamedTuple):
    number: int
    query: str
    answers: list
    articles: list


def questions(data):
    found = []
    with (data / "questions/nq.dev.jsonl").open(encoding="utf-8") as file:
        for number, row in enumerate(map(json.loads, file)):
            articles = [
                article(Document(str(number), str(n), str(n), each["text"], each["title"]))
                for n, each in enumerate(row["passages"])
            ]
            found.append(Question(number, row["question"], row["answers"], articles))
    return found


def is_held_out(question):
    return question.number % 2 == 1


def answer_spans(text, question):
    """Where an answer's words stand in a row, whatever their case, punctuation and articles."""
    words = [each for each in re.finditer(r"\w+", text) if each[0].lower() not in ARTICLES]
    forms = [each[0].lower() for each in words]
    spans = []
    for answer in question.answers:
        wanted = [each for each in re.findall(r"\w+", answer.lower()) if each not in ARTICLES]
        spans += [
            (words[at].start(), words[at + len(wanted) - 1].end())
            for at in range(len(forms))
            if wanted and forms[at : at + len(wanted)] == wanted
        ]
    return spans


def holds_answer(text, question):
    return bool(answer_spans(text, question))
