import datetime
import random
from dataclasses import replace

import numpy as np
import pytest
from feeds import MONDAY, example_news, is_right, nonsense, one_day, reports, sources_by_story
from stock_copies import stock_model

from treepress.models.encoder.stock_models import EMBEDDER
from treepress.models.records import Document
from treepress.models.stories import rounds
from treepress.models.stories.grouping import InMemory, find_stories, group_into_stories
from treepress.models.stories.linkage import link
from treepress.models.stories.settings import StorySettings

BY_WORDS = StorySettings()


@pytest.fixture(params=["words", "embedder"])
def settings(request):
    return StorySettings(embedder=stock_model(EMBEDDER)) if request.param != "words" else BY_WORDS


def count(feed, settings=BY_WORDS):
    return len({each.topic for each in find_stories(feed, settings)})


def test_a_story_may_run_for_weeks(settings):
    assert is_right(find_stories(example_news(), settings))


@pytest.mark.parametrize("date", [MONDAY, None])
def test_events_about_the_same_people_stay_apart_where_dates_tell_nothing(settings, date):
    assert is_right(find_stories(one_day(date), settings))


def test_a_feed_of_one_story_is_one_story(settings):
    assert count([each for each in one_day() if each.source == "crash"], settings) == 1


def test_dates_part_reports_that_are_only_somewhat_alike(settings):
    first, later = (each for each in example_news() if each.doc_id.startswith(("2-isl", "4-ferr")))
    assert count([first, replace(later, date=first.date)], settings) == 1
    assert count([first, replace(later, date=None)], settings) == 1
    assert count([first, replace(later, date=first.date + datetime.timedelta(365))], settings) == 2


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_text_whose_capitals_mark_no_names_is_still_grouped(case):
    assert is_right(find_stories([replace(d, text=case(d.text)) for d in example_news()], BY_WORDS))


def test_an_article_on_two_events_does_not_chain_them():
    first, second = reports("first", 4), reports("second", 4)
    both = Document("feed", "both", "both", " ".join(each.text for each in first + second))
    found = sources_by_story(find_stories([*first, *second, both], BY_WORDS))
    assert found in ([["both", "first"], ["second"]], [["both", "second"], ["first"]])


def test_linkage_weighs_every_document():
    alike = np.array([[1, 0.9, 0.1], [0.9, 1, 0.6], [0.1, 0.6, 1]])
    assert link(alike, [1, 1, 1], 0.3) == [[0, 1, 2]]
    assert link(alike, [9, 1, 1], 0.3) == [[0, 1], [2]]


def test_a_users_similarity_is_the_tf_idf_cosine_whatever_the_dates():
    # Of two documents, a shared word weighs 1 and another 1 + ln 1.5, so the cosine is 0.336.
    feed = [
        Document("feed", "1", "a", "Kelmouth harbour", date=MONDAY),
        Document("feed", "2", "a", "Kelmouth museum", date=datetime.date(1990, 1, 1)),
    ]
    assert [count(feed, StorySettings(each)) for each in (0.33, 0.34)] == [1, 2]
    assert is_right(find_stories(example_news(), StorySettings(0.1)))
    copies = [*example_news(), *(replace(each, topic="copy") for each in example_news())]
    assert count(copies, StorySettings(1)) == len(copies) / 2


class Watched(InMemory):
    """Shuffles what each step gets, and notes the most values that one key gathers."""

    def __init__(self):
        self.most, self._random = 0, random.Random(0)

    def gather(self, label, pairs, step):
        def watched(key, values):
            if label.startswith("Round"):
                self.most = max(self.most, len(values))
            return step(key, self._random.sample(values, len(values)))

        return super().gather(label, pairs, watched)


def test_large_stories_stay_whole_though_no_worker_sees_one_at_once(monkeypatch):
    monkeypatch.setattr(rounds, "_COMPARED_AT_ONCE", 16)
    monkeypatch.setattr(rounds, "_HOLDERS_A_BLOCK", 64)
    everywhere = nonsense("footer", 3)
    (wire,) = reports("wire", 1, everywhere)
    feed = [replace(wire, doc_id=f"wire{n}") for n in range(400)]
    feed += reports("large", 400, everywhere)
    feed += [each for n in range(60) for each in reports(f"small {n} ", 1 + n % 3, everywhere)]
    flow = Watched()
    found = group_into_stories(flow, feed[::-1], BY_WORDS)
    assert is_right(found)
    assert flow.most < 200
    assert set(found) == set(find_stories(feed, BY_WORDS))


def test_documents_with_no_words_or_one_id_stay_apart():
    feed = [
        Document("a", "1", "a", "12 34"),
        Document("b", "1", "b", "Storms, storms."),
        Document("b", "2", "b", "Storms, storms."),
    ]
    found = {(each.topic, each.doc_id) for each in find_stories(feed, BY_WORDS)}
    assert found == {("untitled", "a/1"), ("Storms", "b/1"), ("Storms", "2")}
    assert find_stories([], BY_WORDS) == []
