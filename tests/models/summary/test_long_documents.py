from itertools import product

import pytest

from treepress.models.records import Article, Document
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic
from treepress.models.text.prose import read_prose
from treepress.models.text.sections import Kind
from treepress.transforms.work.segment import split_blocks

PEOPLE = ["surveyor", "pilot", "clerk", "diver", "foreman", "broker", "engineer", "guard"]
DEEDS = ["inspected", "photographed", "measured", "painted", "locked", "cleaned", "moved"]
THINGS = ["crane", "barge", "winch", "ramp", "buoy", "fence", "pump", "ladder", "tank", "shed"]
PLACES = ["Oslo", "Leeds", "Cork", "Ghent", "Riga", "Brest", "Cadiz", "Malmo", "Turku"]


def details(form, count):
    parts = [*product(PEOPLE, DEEDS)]
    return [
        form.format(*parts[n * 11 % len(parts)], THINGS[n % 10], PLACES[n % 9], n=n + 2)
        for n in range(count)
    ]


def document(*paragraphs):
    made = Document("topic", "a", "a", "\n\n".join(paragraphs))
    return Article(made, split_blocks(made))


def summarize(parse, made, **settings):
    return summarize_topic([made], parse, SummarySettings(**settings))


def opinion():
    return document(
        "Ida Venn sued the Port of Kelmouth for the loss of her trawler in a storm.",
        *details("A {} {} a {} at {} on day {n} of the voyage.", 80),
        "The Port contends that the storm was an act of God. The Port owes Venn nothing for the "
        "loss of her trawler. We disagree. A rotten mooring caused the loss.",
        "Because the Port neglected its moorings, we hold that it must pay for the trawler.",
        "MARSH, J., dissenting.",
        "No mooring could have saved the trawler, and the Port is blameless.",
    )


def test_an_argument_is_anothers_view_until_the_court_answers():
    kinds = [each.kind for each in read_prose(opinion())][-7:-2]
    assert kinds == [Kind.OPENING, Kind.DISSENT, Kind.OPENING, Kind.OPENING, Kind.OVERVIEW]


def test_news_of_an_argument_is_left_as_it_is():
    news = document("Lawyers argued that the port was negligent. The trial ends on Friday.")
    assert {each.kind for each in read_prose(news)} == {Kind.OPENING}


@pytest.mark.parametrize("words", [40, 300])
def test_an_opinion_gives_its_holding_and_not_the_view_that_it_rejects(parse, words):
    text = summarize(parse, opinion(), words=words, compressor="none").text
    assert "we hold that it must pay for the trawler" in text
    assert "owes Venn nothing" not in text
    assert "blameless" not in text


def test_minutes_give_what_was_agreed(parse):
    said = details("A {} {} a {} at {} in week {n}.", 280)
    agreed = "The board voted to sell the old ferry and to buy two electric boats."
    minutes = document("The harbour board met on 3 May.", *said[:200], agreed, *said[200:])
    assert agreed in summarize(parse, minutes, words=50).text


@pytest.mark.parametrize(
    "form",
    [
        "(a) Duty.--The {} who has {} the {} at {} shall report within {n} days.",
        "[10:02] ann: a {} {} my {} in {}",
    ],
)
def test_a_bill_or_a_chat_fills_its_budget(parse, form):
    made = document(*details(form, 150))
    assert summarize(parse, made, words=100, compressor="none").words >= 90


def test_a_summary_of_under_half_its_budget_says_why(parse):
    rows = "\n".join(f"| berth {n} | {n * 3} metres |" for n in range(80))
    table = document("The harbour has eighty berths for ships.", rows)
    assert "of 100 words, because the rest of the input is code, tables" in (
        summarize(parse, table).shortfall
    )
    assert "preselect allows it only 2" in summarize(parse, opinion(), preselect=2).shortfall
    assert summarize(parse, table, query="berth 7").shortfall is None
    assert summarize(parse, table, since="last").shortfall is None
    assert summarize(parse, document("The harbour has eighty berths.")).shortfall is None


@pytest.mark.parametrize(
    ("paragraph", "kind"),
    [
        ("MARSH, P.J. (dissenting). The Port is blameless.", Kind.DISSENT),
        ("She observed that ropes fray. The Port owes nothing.", Kind.DISSENT),
        ("So much of the order as awards costs is vacated.", Kind.OVERVIEW),
        ("Her convictions and sentence are AFFIRMED.", Kind.OVERVIEW),
        ("Council RESOLVED, by 7 votes to 2, that the pier be sold.", Kind.OVERVIEW),
    ],
)
def test_rulings_and_rejected_views_in_other_words(paragraph, kind):
    assert read_prose(document("We hold that the Port must pay.", paragraph))[-1].kind is kind
