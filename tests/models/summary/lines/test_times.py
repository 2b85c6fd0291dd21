import datetime

import pytest

from treepress.models.english.reading import read_sentence
from treepress.models.summary.lines.times import out_of_date

WEDNESDAY = datetime.date(2025, 3, 5)


@pytest.mark.parametrize(
    ("text", "last_right"),
    [
        ("The pier fell today.", 0),
        ("The pier fell yesterday.", 0),
        ("Yesterday's storm wrecked the pier.", 0),
        ("The pier fell last night.", 0),
        ("The pier fell two days ago.", 0),
        ("The pier fell on Wednesday.", 6),
        ("The pier fell on Monday.", 4),
        ("The pier will reopen on Friday.", 2),
        ("The pier fell last week.", 4),
        ("The pier fell this month.", 26),
        ("The pier fell last year.", 301),
    ],
)
def test_a_time_is_right_for_so_many_days(parse, text, last_right):
    s = read_sentence(parse(text))
    assert not out_of_date(s, WEDNESDAY, WEDNESDAY + datetime.timedelta(last_right))
    assert out_of_date(s, WEDNESDAY, WEDNESDAY + datetime.timedelta(last_right + 1))


@pytest.mark.parametrize(
    "text",
    [
        "The pier fell on Monday, March 3.",
        "The pier fell the next year.",
        "The mayor told USA Today about the pier.",
    ],
)
def test_what_does_not_count_from_the_day_of_writing_is_never_wrong(parse, text):
    assert not out_of_date(read_sentence(parse(text)), WEDNESDAY, WEDNESDAY.replace(2027))


def test_a_plan_for_a_day_now_past_goes_with_its_day(parse):
    s = read_sentence(parse("The board will meet tomorrow."))
    found = out_of_date(s, WEDNESDAY, WEDNESDAY + datetime.timedelta(3))
    assert {s.tokens[word] for word in found} == {"meet", "tomorrow"}
