"""Feed items of a title and a sentence or two. Tune on short_items.dev.jsonl, never on the test."""

from collections import Counter
from dataclasses import replace
from math import comb

import pytest
from feeds import MONDAY, invented, is_right, one_day
from stock_copies import stock_model

from treepress.models.encoder.stock_models import EMBEDDER
from treepress.models.records import Document
from treepress.models.stories.grouping import find_stories
from treepress.models.stories.settings import StorySettings
from treepress.models.stories.wording import Wording


@pytest.fixture(scope="module")
def with_model():
    return StorySettings(embedder=stock_model(EMBEDDER))


@pytest.fixture(scope="module")
def unseen_day(with_model):
    return find_stories(invented("short_items.test.jsonl", MONDAY), with_model)


def adjusted_rand_index(found):
    def pairs(key):
        return sum(comb(size, 2) for size in Counter(map(key, found)).values())

    true, joined = pairs(lambda each: each.source), pairs(lambda each: each.topic)
    chance = true * joined / comb(len(found), 2)
    return (pairs(lambda each: (each.source, each.topic)) - chance) / ((true + joined) / 2 - chance)


def items(*events):
    return [each for each in invented("short_items.dev.jsonl", MONDAY) if each.source in events]


def test_most_items_fall_into_their_events(unseen_day):
    assert adjusted_rand_index(unseen_day) >= 0.78
    by_words = find_stories(invented("short_items.test.jsonl", MONDAY), StorySettings())
    assert adjusted_rand_index(by_words) >= 0.55


@pytest.mark.xfail(
    strict=True, reason="the stock model's cosines for one event and for one cast of names overlap"
)
def test_nearly_all_items_fall_into_their_events(unseen_day):
    assert adjusted_rand_index(unseen_day) >= 0.9


def test_items_that_share_only_a_name_or_no_word_are_joined(with_model):
    assert is_right(find_stories(items("doping 1", "drug 1", "dinosaur 1"), with_model))


def test_like_events_in_other_places_stay_apart(with_model):
    fires = items("fire-a 2", "fire-b 2", "school-fire 1", "barn-fire 1", "flat-fire 3")
    assert is_right(find_stories(fires, with_model))


def test_short_items_about_the_same_people_stay_apart(with_model):
    feed = [replace(each, text=each.text[:150].rpartition(" ")[0]) for each in one_day()]
    assert is_right(find_stories(feed, with_model))


def test_years_and_round_numbers_are_no_figures():
    text = "In 2024, 300 of 5,000 staff and 1,250 agents shared $3.1bn, up 12%, and 2 left."
    assert set(Wording(Document("a", "a", "a", text)).figures()) == {"1250", "3.1", "12"}
