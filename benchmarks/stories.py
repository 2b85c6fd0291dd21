"""How well `--cluster` finds MultiLing's topics.

python benchmarks/stories.py DATA
"""

import random
import sys
from dataclasses import replace

from sklearn.metrics import adjusted_rand_score

from treepress.models.parser.sentences import find_sentences
from treepress.models.stories.grouping import find_stories
from treepress.models.stories.settings import STORY_SIMILARITY
from treepress.transforms.corpora.summaries import read_topics
from treepress.transforms.readers.options import ReadOptions


def print_clustering(topics):
    documents = [article.document for articles in topics.values() for article in articles]
    random.Random(0).shuffle(documents)
    feed = [replace(each, topic="feed", doc_id=str(n)) for n, each in enumerate(documents)]
    stories = find_stories(feed, STORY_SIMILARITY)
    truth = [documents[int(each.doc_id)].topic for each in stories]
    found = [each.topic for each in stories]
    print(
        f"\n--cluster on {len(feed)} shuffled articles: {len(set(found))} stories, "
        f"adjusted Rand index {adjusted_rand_score(truth, found):.2f}"
    )


if __name__ == "__main__":
    print_clustering(
        read_topics([f"{sys.argv[1]}/multiling2011/docs"], ReadOptions(), find_sentences)[0]
    )
