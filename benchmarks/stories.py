"""How well `--cluster` finds events, how broad each similarity is, and how well names survive.

    python benchmarks/stories.py DATA

DATA holds stories/, compression/, pages/ and multiling2011/.
"""

import argparse
import datetime
import functools
import json
import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from sklearn.metrics import adjusted_rand_score

from treepress.models.encoder.stock_models import EMBEDDER, choose_stock
from treepress.models.records import Document
from treepress.models.stories import grouping
from treepress.models.stories.settings import StorySettings
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.readers.sources.options import ReadOptions

SIMILARITIES = (0.05, 0.1, 0.15, 0.2, 0.3, 0.5)
DRAWS = 5


def rows_of(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def read_events(file):
    """Ids come from addresses, so that they tell nothing of the event or of the order."""
    return [
        Document(
            row["event"],
            row["url"][::-1],
            "feed",
            row["text"],
            row["title"],
            datetime.date.fromisoformat(row["date"]),
        )
        for row in rows_of(file)
    ]


def read_short_items(split):
    """Each invented day's items."""
    file = Path(__file__).parents[1] / "tests/models/stories" / f"short_items.{split}.jsonl"
    days = defaultdict(list)
    for number, row in enumerate(rows_of(file)):
        item = Document(row["event"], str(number), "feed", row["text"], row["title"])
        days[f"Short items, {split}, day {row.get('day', 1)}"].append(item)
    return days


def read_folder(folder):
    parts = list_parts([str(folder)], ReadOptions())
    found = (each for part in parts for each in read_part(part, ReadOptions()))
    return [each for each in found if isinstance(each, Document)]


def stories_of(documents, settings):
    """Each document's story, in their order."""
    feed = [replace(each, topic="feed") for each in documents]
    names = {each.doc_id: each.topic for each in grouping.find_stories(feed, settings)}
    return [names[each.doc_id] for each in documents]


def agreement(documents, settings):
    found = stories_of(documents, settings)
    index = adjusted_rand_score([each.topic for each in documents], found)
    return f"{index:.2f} ({len(set(found))})"


def dated(documents, date):
    return [replace(each, date=date) for each in documents]


def survival(nights, settings):
    """The share of the first night's names that the second still has."""
    kept = total = 0
    for first, second in nights:
        before = set(stories_of(first, settings))
        kept += len(before & set(stories_of(first + second, settings)))
        total += len(before)
    return f"{kept / total:.0%}"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_nights(articles, modes):
    def nights(order, files):
        for draw in range(DRAWS):
            feed = order(random.Random(draw).sample(articles, len(articles)))
            cut = len(feed) * 3 // 4
            yield feed[:cut], [replace(each, source=files) for each in feed[cut:]]

    def by_date(feed):
        return sorted(feed, key=lambda each: each.date)

    def last_reports(feed):
        last = {each.topic: each for each in by_date(feed)}
        return sorted(feed, key=lambda each: last[each.topic] is each)

    orders = {
        "The latest articles": by_date,
        "The last report of most events": last_reports,
        "Any articles, some of them older": list,
        "Any articles, all undated": lambda feed: dated(feed, None),
    }
    print_row("The second night adds", *modes)
    for name, order in orders.items():
        for files, where in (("feed 2", "in a later file"), ("feed", "among the others")):
            shares = (survival(nights(order, files), settings) for settings in modes.values())
            print_row(f"{name}, {where}", *shares)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    data = arguments.parse_args().data
    # The same articles are grouped many times, and embedding them is most of the work.
    grouping.profile_of = functools.cache(grouping.profile_of)
    modes = {
        "Stock model": StorySettings(embedder=choose_stock(EMBEDDER, None, print)),
        "Words alone": StorySettings(),
    }
    articles = read_events(data / "stories" / "basil.jsonl")
    held_out = {row["topic"] for row in rows_of(data / "stories" / "refs.test.jsonl")}
    feeds = {
        "All events": articles,
        "Test events": [each for each in articles if each.topic in held_out],
        "All events, one date": dated(articles, datetime.date(2025, 1, 1)),
        "All events, no dates": dated(articles, None),
        "All events, first 300 characters": [replace(a, text=a.text[:300]) for a in articles],
        **read_short_items("dev"),
        **read_short_items("test"),
    }
    unrelated = rows_of(data / "compression" / "google.dev.jsonl")[:600]
    feeds["600 unrelated leads"] = [
        Document(r["id"], r["id"], "feed", r["text"]) for r in unrelated
    ]
    print_row("Adjusted Rand index (stories)", *modes)
    for name, feed in feeds.items():
        print_row(name, *(agreement(feed, settings) for settings in modes.values()))
    themes = read_folder(data / "multiling2011" / "docs")
    print_row("MultiLing", *(agreement(themes, settings) for settings in modes.values()))
    print_row("--cluster-similarity", *SIMILARITIES)
    for name, feed in (("MultiLing", themes), ("All events", articles)):
        print_row(name, *(agreement(feed, StorySettings(each)) for each in SIMILARITIES))
    print_nights(articles, modes)
    pages = read_folder(data / "pages" / "html")
    for name, settings in modes.items():
        titles = defaultdict(list)
        for page, story in zip(pages, stories_of(pages, settings), strict=True):
            titles[story].append(page.title)
        print(f"\n{name}: {len(pages)} pages in {len(titles)} stories. Those that were joined:")
        for story, joined in titles.items():
            if joined[1:]:
                print(story, *joined, sep="\n    ")


if __name__ == "__main__":
    main()
