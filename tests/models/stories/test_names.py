import datetime
import re
from dataclasses import replace

import pytest
from feeds import MONDAY, example_news, nonsense, one_day

from treepress.models.records import Document
from treepress.models.stories.grouping import find_stories
from treepress.models.stories.settings import StorySettings

SETTINGS = StorySettings()


def names(feed, settings=SETTINGS):
    return {each.doc_id: each.topic for each in find_stories(feed, settings)}


@pytest.mark.parametrize("settings", [SETTINGS, StorySettings(0.1)])
def test_a_story_has_the_name_that_its_earliest_document_has_alone(settings):
    found = names(example_news(), settings)
    for first in (each for each in example_news() if each.doc_id.startswith("1-")):
        assert names([first], settings) == {first.doc_id: found[first.doc_id]}
    assert set(found.values()) == {
        "Storm Kelmouth harbour",
        "Map Tarnwick museum",
        "Drivers strike pay",
    }


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ({"date": MONDAY, "doc_id": "z"}, {"date": MONDAY + datetime.timedelta(1), "doc_id": "a"}),
        ({"date": MONDAY, "doc_id": "z"}, {"date": None, "doc_id": "a"}),
        ({"source": "night 9.csv", "doc_id": "z"}, {"source": "night 10.csv", "doc_id": "a"}),
        ({"doc_id": "feed.csv#9"}, {"doc_id": "feed.csv#10"}),
        ({"doc_id": "6599f0c2aa10"}, {"doc_id": "659a00b1aa10"}),
    ],
)
def test_a_later_report_does_not_rename_its_story(first, later):
    one, other = replace(one_day()[0], **first), replace(one_day()[1], **later)
    (name,) = names([one]).values()
    assert name not in names([other]).values()
    assert set(names([other, one]).values()) == {name}


def test_of_stories_with_the_same_words_the_earliest_keeps_them_however_small():
    def report(story, number, date):
        text = " ".join(nonsense(story, 150))
        return Document("feed", f"{story}{number}", "feed", text, "Zorbex quillon vandrel", date)

    first_night = [report("a", 1, MONDAY), report("b", 1, MONDAY), report("c", 1, MONDAY)]
    later = [report("c", 2, None), report("c", 3, None), report("d", 1, None)]
    before, after = names(first_night), names(first_night + later)
    assert before.items() < after.items()
    assert after["a1"] == "Zorbex quillon vandrel"
    assert after["b1"] == "Zorbex quillon vandrel (2025-03-03)"
    assert re.fullmatch(r"Zorbex quillon vandrel \([0-9a-f]{4}\)", after["c1"])
    assert after["c1"] == after["c3"] != after["d1"]
