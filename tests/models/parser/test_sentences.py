"""Where sentences end."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treepress.models.parser.sentences import find_sentences

PROSE = Path(__file__).parents[2] / "support" / "prose.jsonl"
CASES = [json.loads(line) for line in PROSE.read_text("utf-8").splitlines()]


def split(text):
    return [text[start:end] for start, end in find_sentences(text)]


@pytest.mark.parametrize(
    "case", [case for case in CASES if "sentences" in case["expect"]], ids=lambda case: case["kind"]
)
def test_cases(case):
    assert split(case["text"]) == case["expect"]["sentences"]


@pytest.mark.parametrize(
    "expected",
    [
        "Dr. Ames met Gen. Ito on Jan. 5 at St. Anne's Hospital.| They spoke for an hour.",
        "The U.S. Senate passed the bill.| It now goes to the House.",
        "The fleet was sold to the U.K. Ministry of Defence and the U.S. Coast Guard for scrap.",
        "The firm has two plants in the U.S.| Its rivals have none.",
        "The book is by J. R. Okafor.| She wrote it in 1990.",
        "Ellen T. Marsh joined the board.| Nobody objected.",
        "We need a plan B.| The first one failed.",
        "The shares of Holm Ltd. fell.| Analysts blamed Holm Ltd.| The firm did not reply.",
        "Lee et al. (2019) found no effect (see p. 12, Eq. 4).| Later work agreed.",
        "It appeared in J. Mol. Biol. 12, pp. 3–9.| Few read it.",
        "See Ames v. Ito, 12 F.3d 45 (2d Cir. 1999).| That case differs.",
        "Prices rose 3.5% in May.| 40 shops closed.",
        "The mill burned.¹| It was rebuilt.[a]| It closed.12,13| Nobody came.",
        "The mill burned. [4]| It was rebuilt.",
        "1. Open the lid.| 2. Add water.",
        "Do this: 1. Open the lid, 2. Add water.| Then wait.",
        'He said, "It is over."| Then he left.',
        'Prices fell.|"We were lucky," she said.|Others disagreed.',
        '"Why now?" she asked.| Nobody knew.',
        "`` It is over . ''| He left .",
        "The fee (it rose in May. Nobody knows why) is high.| Few pay it.",
        "(The fee rose.)| Few pay it.",
        "Go to https://a.example/Docs.Index?q=1.| It lists them.",
        "Call `a.B(). Then` twice.| It uses ASP.NET and Node.js.",
        "Write to Ann.Lee@a.example.| She replies.",
        "we missed the bus.| then it started to rain.| what a day",
        "It throws System.IO.IOException or calls Microsoft.Extensions.Logging first.| Try it.",
        "Write to Ann.Lee@Acme.Com today.| She replies.",
        "He left (he was tired.)| Then it rained.",
        'He said it was "over."4| The bill passed.5| “It is good,” she said.',
        "We cut the delay to 5 ms.| Users noticed the change at once.",
        "Is it late?| Yes!| Very late.",
    ],
)
def test_other_text_of_each_kind(expected):
    assert split(expected.replace("|", "")) == [part.strip() for part in expected.split("|")]


def test_a_blank_line_ends_a_sentence_and_a_line_break_does_not():
    text = "A heading\r\n\r\nMr.\r\nLee left  the\ttown.\u2029He came back"
    assert split(text) == ["A heading", "Mr.\r\nLee left  the\ttown.", "He came back"]


def test_speech_with_no_punctuation_is_divided():
    said = [
        "good morning everyone and welcome to the workshop",
        "my name is ann and i repair old clocks for a living",
        "we are going to look at a clock that has stopped",
        "the first thing you need is a small screwdriver",
        "you should never force the hands",
    ]
    assert split(" ".join(said)) == said
    assert max(len(sentence.split()) for sentence in split(" ".join(said * 20))) < 40


def test_a_long_edited_sentence_with_no_comma_stays_whole():
    text = (
        "The council said that the families who had been moved out of the flats beside the river "
        "after the flood in the spring would be allowed to return to their homes once engineers "
        "had finished checking the walls and the wiring in every block on the estate."
    )
    assert split(text) == [text]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*".?!\"'()[]` \n…", "Mr", "U.S", "it", "The", "3", " "]), max_size=30)
)
def test_sentences_are_in_order_and_lose_only_blanks(pieces):
    text = "".join(pieces)
    found = split(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_crowded_stops_share_one_reading_and_sentences_still_end():
    cited = (
        "See 12 U.S. Code sec. 5, Lee v. Ray, 3 F. Supp. 2d 1 (S.D. Cal. 1990), and Acme Corp. Ltd."
    )
    text = f"{cited} The court agreed. " * 3
    found = [text[start:end] for start, end in find_sentences(text)]
    assert found == [cited, "The court agreed."] * 3
