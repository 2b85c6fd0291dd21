"""A story that moves from day to day, as its reader has it on the last."""

import pytest
from topics import article

from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic

WALKERS = {
    (3, "Search goes on for walkers on Skarn Fell"): [
        "Five walkers are missing on Skarn Fell after a blizzard swept the hills, police said.",
        "The party set out from the village of Orby on Sunday morning.",
        "Rescue teams will resume the search tomorrow at first light.",
    ],
    (4, "Two walkers rescued as search goes on"): [
        "Rescuers found two of the five walkers missing on Skarn Fell today, police said.",
        "Three walkers are still missing in deep snow.",
        "A navy helicopter has joined the search on Skarn Fell.",
    ],
    (6, "All walkers found"): [
        "All five walkers who were lost in a blizzard on Skarn Fell have been found alive.",
        "The last three walkers had sheltered in a shepherd's hut for three nights.",
        "They were flown to a hospital in Orby with mild frostbite.",
    ],
}
FLOOD = {
    (3, "Flood kills 12 in Tarn valley"): [
        "A flood killed at least 12 people in the Tarn valley after a dam burst, officials said.",
        "The dam at Oster was built in 1931 and had not been inspected for years.",
    ],
    (4, "Tarn flood toll rises to 27"): [
        "The death toll from the flood in the Tarn valley rose to 27, officials said.",
        "Soldiers brought drinking water to villages in the Tarn valley.",
    ],
    (7, "Tarn flood death toll reaches 41"): [
        "The flood in the Tarn valley has killed 41 people, officials said as the search ended.",
        "Prosecutors have opened an inquiry into the owner of the dam at Oster.",
    ],
}
BID = {
    (3, "Norvik <NVK> bids for Arden Mills"): [
        "Norvik Steel Ltd has offered 40 euros a share for Arden Mills, the company said.",
        "The board of Arden Mills will meet on Wednesday to consider the offer.",
    ],
    (5, "Arden Mills rejects Norvik <NVK> bid"): [
        "The board of Arden Mills rejected a takeover offer from Norvik Steel Ltd as too low.",
        "Arden Mills employs 3,000 people at two plants.",
    ],
    (18, "Arden Mills <ARD> accepts raised Norvik <NVK> bid"): [
        "Arden Mills has agreed to be bought by Norvik Steel Ltd for 52 euros a share.",
        "Norvik promised to keep both plants open for five years.",
    ],
}


def summarize(parse, story, words=100):
    topic = [article(each, f"day{day}", day, title=title) for (day, title), each in story.items()]
    return summarize_topic(topic, parse, SummarySettings(words))


@pytest.mark.parametrize("words", [30, 60, 200])
@pytest.mark.parametrize(
    ("story", "latest", "overtaken"),
    [
        (WALKERS, "found alive", ["are missing", "still missing", "will resume", "today"]),
        (FLOOD, "41 people", ["12 people", "rose to 27"]),
        (BID, "52 euros", ["will meet", "has offered 40", "Wednesday"]),
    ],
    ids=["walkers", "flood", "bid"],
)
def test_it_says_how_things_stand_and_nothing_overtaken(parse, story, latest, overtaken, words):
    text = summarize(parse, story, words).text
    assert latest in text
    assert [each for each in overtaken if each in text] == []


@pytest.mark.parametrize(
    ("story", "title"),
    [
        (WALKERS, "All walkers found"),
        (FLOOD, "Tarn flood death toll reaches 41"),
        (BID, "Arden Mills accepts raised Norvik bid"),
    ],
)
def test_the_title_is_current_and_has_no_stock_symbols(parse, story, title):
    assert summarize(parse, story).title == title


def test_a_late_article_on_another_matter_gives_no_title(parse):
    stray = {(9, "Baker wins prize"): ["A baker from Leeds has won a prize for the best loaf."]}
    assert summarize(parse, FLOOD | stray).title == "Tarn flood death toll reaches 41"


@pytest.mark.parametrize("documents", [1, 2])
def test_furniture_and_repeats_stay_out_though_all_would_fit(parse, documents):
    lead = "A storm closed Kelmouth harbour and sank three boats."
    paragraphs = [
        "We use cookies to improve your experience on our site.",
        lead,
        "A ferry leaves Kelmouth harbour on March 28, 2007.",
        "Repairs to the pier will take a year.",
        "Three boats sank when a storm closed Kelmouth harbour.",
        lead,
    ]
    topic = [article(paragraphs[n::documents], f"doc{n}") for n in range(documents)]
    lines = summarize_topic(topic, parse, SummarySettings()).text.split("\n")
    assert ["boats" in lines[0], lines[1:]] == [True, [paragraphs[3]]]
