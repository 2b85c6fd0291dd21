import datetime

import pytest
from topics import STORM, article, articles

from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic

EARLIER = articles(days=1)
FRESH = "Ferries to the Sorrel Islands sailed again from Kelmouth after divers cleared a channel."


def update(parse, *later, since=10):
    settings = SummarySettings(since=datetime.date(2025, 3, since))
    return summarize_topic([*EARLIER, *later], parse, settings)


def test_lines_come_from_that_day_or_later_and_say_only_what_is_new(parse):
    reworded = "Power to 12,000 homes along the coast was cut by the storm."
    summary = update(parse, article([STORM[0][0], FRESH, reworded], "new", day=10))
    assert [(line.doc_id, line.sentence) for line in summary.lines] == [("new", 1)]


def test_a_figure_that_has_changed_is_news(parse):
    changed = "The storm cut power to 19,000 homes along the coast."
    assert update(parse, article([changed], "new", day=11)).text == changed


def test_nothing_is_new_without_a_later_document_or_in_a_copy(parse):
    assert update(parse).lines == ()
    assert update(parse, article(STORM[0], "copy", day=12)).lines == ()


def test_an_undated_document_is_new(parse):
    assert update(parse, article([FRESH], "undated")).text == FRESH


def test_with_no_earlier_document_it_is_the_plain_summary(parse):
    plain = summarize_topic(EARLIER, parse, SummarySettings(40))
    since = SummarySettings(40, since=datetime.date(2025, 3, 1))
    assert summarize_topic(EARLIER, parse, since) == plain


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "The council will approve the stadium plan.",
            "The council will not approve the stadium plan.",
        ),
        ("A flood killed twelve people in Leeds.", "A flood killed fifteen people in Leeds."),
        (
            "Former banker Tom Reed went on trial for fraud at Leeds Crown Court.",
            "Former banker Tom Reed was acquitted of fraud at Leeds Crown Court.",
        ),
    ],
)
def test_one_word_can_be_the_news(parse, before, after):
    assert (
        update(parse, article([before], "old", day=9), article([after], "new", day=10)).text
        == after
    )


def test_a_quotation_can_be_an_update_and_a_credit_cannot(parse):
    said = "“We will shut the harbour in June and sack everyone,” a port official said."
    assert update(parse, article([STORM[0][0], said], "new", day=10)).text == said
    assert update(parse, article([STORM[0][0], "Photo: Lio Marsh"], "new", day=10)).lines == ()
