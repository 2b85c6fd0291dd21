"""How the CPU time of `--cluster`'s Beam steps grows with the feed, and whether they stay right.

    python benchmarks/stories_scale.py [--documents 10000 100000] [--stock-models none]

The documents are invented, of about 45 words. A twentieth are copies of one wire report, a
twentieth are reports of one large story, and the rest are of stories with 1 to 30 reports. The
local runner works in this process, so the time includes its shuffles.
"""

import argparse
import datetime
import json
import random
import resource
import tempfile
import time
from collections import Counter
from functools import cache, partial
from itertools import accumulate
from pathlib import Path

import apache_beam as beam
from sklearn.metrics import adjusted_rand_score

from treepress.models.encoder.stock_models import EMBEDDER, choose_stock
from treepress.models.encoder.stored import unpack
from treepress.models.parser.files import PIECES, SHIPPED
from treepress.models.records import Document
from treepress.models.stories.settings import StorySettings
from treepress.runners.engines.local.runner import run_locally
from treepress.transforms.cluster_documents import ClusterDocuments

SIZES = (1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 5, 10, 30)
WIRE, LARGE = "wire", "large"


@cache
def english():
    """Words by frequency, and their cumulative weights under Zipf's law."""
    pieces = json.loads(unpack(SHIPPED / PIECES)[0]["tokenizer"])["model"]["vocab"]
    words = [word for word in sorted(pieces, key=pieces.get) if word.isalpha() and len(word) > 1]
    return words, list(accumulate(1 / rank for rank in range(1, len(words) + 1)))


def reports(story, count):
    """Each has 9 of its story's 12 words and 2 of its 3 names, among 34 words of any story."""
    words, weights = english()
    draw = random.Random(story)
    names = ["".join(draw.choices("bdklmnrstaeiou", k=8)).title() for _ in range(3)]
    own = draw.sample(words[500:], 12)
    day = datetime.date(2025, 1, 1) + datetime.timedelta(draw.randrange(7))
    text = []
    for number in range(count):
        if story != WIRE or not text:
            text = draw.sample(own, 9) + draw.sample(names, 2)
            text += draw.choices(words, cum_weights=weights, k=34)
            draw.shuffle(text)
        credit = draw.choice(words)
        yield Document("feed", f"{story}-{number}", story, f"{' '.join(text)}. {credit}", date=day)


def make_feed(count):
    draw = random.Random(0)
    feed = [*reports(WIRE, count // 20), *reports(LARGE, count // 20)]
    while len(feed) < count:
        feed += reports(str(len(feed)), draw.choice(SIZES))
    return feed[:count]


def append(file, group):
    with file.open("a", encoding="utf-8") as stream:
        stream.writelines(f"{json.dumps(pair)}\n" for pair in group[1])


def cluster(feed, settings):
    """The CPU seconds, and each document's true story with the one that was found."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "stories")

        def build(pipeline):
            found = pipeline | beam.Create(feed) | ClusterDocuments(settings)
            pairs = found | beam.Map(lambda each: (0, (each.source, each.topic)))
            pairs | beam.GroupByKey() | beam.Map(partial(append, file))

        began = time.process_time()
        run_locally(build, [], None, 1)
        return time.process_time() - began, list(map(json.loads, file.read_text().splitlines()))


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--documents", type=int, nargs="+", default=[10_000, 100_000])
    arguments.add_argument("--stock-models")
    given = arguments.parse_args()
    settings = StorySettings(embedder=choose_stock(EMBEDDER, given.stock_models, print))
    cluster(make_feed(20), settings)
    print("| Documents | CPU seconds | Times the first | Peak GB | Adjusted Rand index | Whole |")
    first = None
    for count in given.documents:
        seconds, pairs = cluster(make_feed(count), settings)
        first = first or seconds
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        small = [pair for pair in pairs if pair[0] not in (WIRE, LARGE)]
        index = adjusted_rand_score(*zip(*small, strict=True))
        parts = [Counter(name for true, name in pairs if true == big) for big in (WIRE, LARGE)]
        whole = " and ".join(f"{max(each.values()):,} of {each.total():,}" for each in parts)
        cells = f"{count:,}", f"{seconds:.1f}", f"{seconds / first:.1f}", f"{peak:.1f}"
        print("| " + " | ".join([*cells, f"{index:.3f}", whole]) + " |", flush=True)


if __name__ == "__main__":
    main()
