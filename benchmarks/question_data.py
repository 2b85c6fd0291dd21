"""The questions in DATA/questions and in `labels/`, and whether a text holds an answer.

Those in `labels/` are model-written, as are its two chat logs. The manuals are the READMEs of npm
packages, which `npm pack` fetches into a folder of your choice.
"""

import csv
import functools
import json
import re
import subprocess
import tarfile
from pathlib import Path
from typing import NamedTuple

from summary_data import article, running

from treepress._inputs import Inputs
from treepress.models.records import Article, Document

ARTICLES = {"a", "an", "the"}
LABELS = Path(__file__).parent / "labels"
MANUALS = {
    "http-server": "14.1.1",
    "nodemon": "3.1.7",
    "jsonwebtoken": "9.0.2",
    "express-session": "1.18.0",
    "commander": "12.1.0",
    "multer": "1.4.5-lts.1",
    "debug": "4.3.7",
    "chokidar": "3.6.0",
    "winston": "3.14.2",
    "node-fetch": "3.3.2",
}


class Question(NamedTuple):
    number: int
    query: str
    answers: list
    articles: list
    where: str = "passages"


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


def _rows(name, split):
    with (LABELS / name).open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in rows if row["split"] == split]


@functools.cache
def _manual(name, folder):
    path = LABELS / f"{name}.txt"
    if name in MANUALS:
        path, packed = folder / f"{name}.md", folder / f"{name}-{MANUALS[name]}.tgz"
        if not packed.exists():
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run(["npm", "pack", "-s", f"{name}@{MANUALS[name]}"], cwd=folder, check=True)
        with tarfile.open(packed) as package:
            readme = next(each for each in package if each.name.lower() == "package/readme.md")
            path.write_bytes(package.extractfile(readme).read())
    return [Article(each.document, each.sentences) for each in Inputs(path).segmented()]


def manual_questions(folder, split):
    """On manuals and chat logs. A summary needs every one of the `answers`, letter case aside."""
    return [
        Question(
            n,
            row["question"],
            row["answer"].split(" & "),
            _manual(row["manual"], folder),
            row["where"],
        )
        for n, row in enumerate(_rows("manual_questions.tsv", split))
    ]


def reworded_questions(data, split):
    """On running stories, in other words than theirs."""
    stories = running(data, "train")
    rows = enumerate(_rows("reworded_questions.tsv", split))
    return [Question(n, row["question"], [], stories[row["topic"]][0]) for n, row in rows]


def strangers(asked, each=1):
    """Each question with the texts of so many others."""
    steps = range(1, each + 1)
    return [
        one._replace(articles=asked[(at + step) % len(asked)].articles)
        for step in steps
        for at, one in enumerate(asked)
    ]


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
    if question.where != "passages":
        return all(each.lower() in " ".join(text.lower().split()) for each in question.answers)
    return bool(answer_spans(text, question))
