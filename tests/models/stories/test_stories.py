import random
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from treepress.models.errors import TreepressError
from treepress.models.records import Document
from treepress.models.stories.grouping import find_stories
from treepress.models.stories.settings import STORY_SIMILARITY

NEWS = Path(__file__).parents[3] / "examples" / "news"


def stories(feed):
    return find_stories(feed, STORY_SIMILARITY)


def test_a_shuffled_feed_falls_into_its_stories_named_by_key_words():
    feed = [
        Document("feed", path.name, path.parent.name, path.read_text(encoding="utf-8"))
        for path in sorted(NEWS.glob("*/*.txt"))
    ]
    found = stories(feed)
    names = dict(pairs := {(each.source, each.topic) for each in found})
    assert len(pairs) == len(set(names.values())) == 3
    assert {"harbour", "storm", "kelmouth"} & set(names["harbour-storm"].lower().split())
    random.Random(0).shuffle(feed)
    assert stories(feed) == found


def test_documents_with_no_words_or_one_id_stay_apart():
    found = stories([Document("a", "1", "a", "12 34"), Document("b", "1", "b", "Storms, storms.")])
    assert {(each.topic, each.doc_id) for each in found} == {("untitled", "a/1"), ("Storms", "b/1")}
    assert stories([]) == []


def test_a_feed_past_the_limit_is_refused_without_reading_it_all():
    one = Document("feed", "", "feed", "A storm.")
    with pytest.raises(TreepressError, match="at most 10,000 documents"):
        stories(replace(one, doc_id=str(n)) for n in count())
