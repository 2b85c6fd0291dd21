import pytest
from topics import article

from treepress.models.summary.prose import Standing, read_prose

STORY = "A storm closed the harbour on Friday."


def standings(*sentences, joint="\n\n"):
    return [standing for _, standing in read_prose(article(sentences, joint=joint))]


@pytest.mark.parametrize(
    "dateline",
    [
        "NORTHPORT (Wire) _ ",
        "NORTHPORT, March 12 (Xinhua) -- ",
        "NORTHPORT, March 12 (Xinhua) ",
        "Northport (AFP) - ",
        "(Reuters) - ",
        "LA PAZ, Bolivia _ ",
        "ST. JOHN'S, Nfld.--",
        "SÃO PAULO—",
        "TEXAS, US – ",
        "Meadow Lake, Saskatchewan – ",
        "Oxford, UK - January 24, 2014 - ",
        "Chennai, Aug 31: ",
        "KARACHI: ",
    ],
)
def test_a_dateline_is_cut_and_offsets_follow(dateline):
    made = article([dateline + STORY])
    [(sentence, standing)] = read_prose(made)
    assert sentence.text == STORY == made.document.text[sentence.start : sentence.end]
    assert standing is Standing.ALONE


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee – Northport's first mayor – resigned on Friday.",
        "NATO-Russia talks ended on Friday without a deal.",
        "The World Health Organization (WHO) - a UN body - met on Friday.",
        "COVID-19 closed the harbour for a year.",
        "Northline (NLF) Ferries cut its fares on Friday.",
    ],
)
def test_an_opening_name_is_no_dateline(text):
    assert [sentence.text for sentence, _ in read_prose(article([text]))] == [text]


def test_speakers_of_a_transcript_keep_their_labels():
    talk = ["SMITH: The harbour will never open again.", "JONES: The harbour opens in May."]
    assert [sentence.text for sentence, _ in read_prose(article(talk))] == talk
    assert standings(*talk) == [Standing.FURNITURE] * 2


@pytest.mark.parametrize(
    "text",
    [
        "By Ann Lee and Tom Park in Northport.",
        "Photo: Boats lie on the quay after the storm.",
        "Mayor Ann Lee, left, inspects the wrecked pier.",
        "Boats lie on the quay in this file photo from 2019.",
        "Click here for more pictures of the storm.",
        "Sign up for our free daily newsletter today.",
        "Tom Park contributed to this report from Northport.",
        "Copyright 2025 The Northport Courier and its partners.",
        "Advertisement",
    ],
)
def test_page_furniture(text):
    assert standings(text) == [Standing.FURNITURE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("US officials closed the harbour on Friday.", Standing.ALONE),
        ("By Friday the harbour had closed to all ships.", Standing.ALONE),
        ("Officials called it ``the worst in a decade'' on Friday.", Standing.ALONE),
        ("Photographs of the pier were released on Friday.", Standing.ALONE),
        ("But he closed the harbour on Friday.", Standing.LEANING),
        ("``We closed the harbour,'' the mayor said.", Standing.ASIDE),
        ("Will the harbour ever open again?", Standing.ASIDE),
        ("Storm closes harbour for a week", Standing.ASIDE),
    ],
)
def test_standing(text, expected):
    assert standings(text) == [expected]


def test_the_middle_of_a_quotation_is_not_the_reporters_word():
    sentences = ['Lee said: "The pier is lost.', "The council is to blame for all of it.", 'Go."']
    assert standings(*sentences, STORY, joint=" ") == [*[Standing.ASIDE] * 3, Standing.ALONE]


def test_an_unclosed_quotation_ends_with_its_paragraph():
    assert standings('Lee said: "The pier is lost.', STORY) == [Standing.ASIDE, Standing.ALONE]


@pytest.mark.parametrize("piece", ["Aa, ", "AAAA ", "Aa and ", "Aa 1, "])
def test_a_long_list_of_names_is_read_as_it_stands(piece):
    text = piece * 5000 + "won."
    assert [sentence.text for sentence, _ in read_prose(article([text]))] == [text]
