"""Invented feeds. Each document's `source` is the story that it belongs to."""

import datetime
import json
import random
from collections import defaultdict
from pathlib import Path

from treepress.models.records import Document

ROOT = Path(__file__).parents[2]
MONDAY = datetime.date(2025, 3, 3)


def example_news():
    """Three stories, each of which runs for weeks."""
    feed = []
    for path in sorted((ROOT / "examples" / "news").glob("*/*.txt")):
        title, date, text = path.read_text(encoding="utf-8").split("\n\n", 2)
        day = datetime.datetime.strptime(date, "%A, %B %d, %Y").date()
        feed.append(Document("feed", path.name, path.parent.name, text, title, day))
    return feed


def one_day(date=None):
    """Several events about the same people, and two of one kind about different people."""
    return invented("one_day.jsonl", date)


def invented(name, date=None):
    lines = (ROOT / "tests/models/stories" / name).read_text(encoding="utf-8").splitlines()
    return [
        Document("feed", str(number), row["event"], row["text"], row["title"], date)
        for number, row in enumerate(map(json.loads, lines))
    ]


def nonsense(seed, count):
    draw = random.Random(seed)
    return ["".join(draw.choices("bdklmnrtaou", k=9)) for _ in range(count)]


def reports(story, count, shared=()):
    """Each has 14 of its story's 20 words, the `shared` ones, and 6 of its own."""
    draw, words = random.Random(story), nonsense(story, 20)
    texts = ([*draw.sample(words, 14), *shared, *nonsense(draw.random(), 6)] for _ in range(count))
    return [Document("feed", f"{story}{n}", story, " ".join(each)) for n, each in enumerate(texts)]


def sources_by_story(documents):
    """For each story that was found, the true stories in it."""
    found = defaultdict(set)
    for each in documents:
        found[each.topic].add(each.source)
    return sorted(map(sorted, found.values()))


def is_right(found):
    return sources_by_story(found) == sorted([source] for source in {d.source for d in found})
