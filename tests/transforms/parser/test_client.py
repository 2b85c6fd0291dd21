"""Parsing and sentence splitting, on the real parser."""

import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from treepress.models.errors import UnusableInputError
from treepress.transforms.parser import segmentation
from treepress.transforms.parser.handle import open_parser

SENTENCES = [
    "Zoë 😀 joined Acme Inc. in May, and Dr. Brown didn’t object.",
    '"Why now?" she asked.',
    "Shares of Yahoo! fell 2.5 percent in the U.S. on Monday.",
    '"Go home," the mayor said.',
    "The well-known bridge (built in 1902) stays shut.",
]


def sentences(parser, text):
    return [text[start:end] for start, end in parser.segment(text)]


def test_a_parse_has_the_original_dependencies_and_entities(parse):
    found = parse("Maria Lopez lives in Paris.")
    assert found.tags == ("NNP", "NNP", "VBZ", "IN", "NNP", ".")
    assert found.lemmas[2] == "live"
    assert found.entities == ("PERSON", "PERSON", "O", "O", "LOCATION", "O")
    assert found.heads == (1, 2, -1, 2, 3, 2)
    assert found.relations == ("nn", "nsubj", "root", "prep", "pobj", "punct")
    assert [node.label for node in found.tree.children[0].children] == ["NP", "VP", "."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("😀 The café shut.", ("😀", "The", "café", "shut", ".")),
        ("well-known and/or 5 + 50%25", ("well-known", "and/or", "5", "+", "50", "%", "25")),
        ("Add 2 1/2 cups (cold).", ("Add", "2 1/2", "cups", "(", "cold", ")", ".")),
        ("  It\x00rained \r\n\t all\ud83dday. ", ("It", "rained", "all", "day", ".")),
        ("It rained. We left.", ("It", "rained", ".", "We", "left", ".")),
    ],
)
def test_tokens_are_cut_from_the_source(parse, text, words):
    found = parse(text)
    assert found.text == text
    assert found.tree.end == len(found)
    assert found.words == words


def test_typography_does_not_change_a_parse(parse):
    plain = parse('He said "Acme Inc. won\'t sell" today.')
    typeset = parse("He said “Acme Inc.  won’t\nsell” today.")
    assert (typeset.tags, typeset.heads) == (plain.tags, plain.heads)
    assert {"``", "''"} <= set(plain.tags)


def test_a_parse_depends_on_nothing_parsed_before_or_beside_it(parser):
    texts = [*SENTENCES, "Shares of Zindle fell.", "Wuggles said nothing."]
    alone = [parser.parse(text) for text in texts]
    mixed = [form for text in texts * 3 for form in (text.lower(), text)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse, mixed))[1::2] == alone * 3


def test_texts_without_words_are_rejects_however_many(parser):
    for text in ["", " \n", "\x00", *("\u200b" * n for n in range(1, 9))]:
        with pytest.raises(UnusableInputError, match="no words"):
            parser.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [("word " * 3000, "15,000 characters, and the limit is 4,000"), ("a," * 201, "402 words")],
    ids=["characters", "words"],
)
def test_a_long_sentence_is_refused_without_starting_a_parser(text, message, monkeypatch):
    monkeypatch.delenv("TREEPRESS_CORENLP_URL", raising=False)
    with open_parser() as parser:
        with pytest.raises(UnusableInputError, match=message):
            parser.parse(text)
        assert parser.server.jvm.running() is None


def test_a_sentence_with_no_tree_is_refused(parser):
    with pytest.raises(UnusableInputError, match="no tree"):
        parser.parse("to " * 400)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n  ", "\r", "\u2028"])
@pytest.mark.parametrize("width", [1, 24, 500])
def test_wrapping_does_not_move_sentence_ends(parser, line_end, width):
    lines = textwrap.wrap(
        " ".join(SENTENCES), width, break_long_words=False, break_on_hyphens=False
    )
    found = sentences(parser, line_end.join(lines))
    assert [" ".join(sentence.split()) for sentence in found] == SENTENCES


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \t\n\n", "\u2029"])
def test_a_blank_line_ends_a_sentence(parser, gap):
    paragraphs = ["Storm hits coast", "Why?", "because it rained", "It ended."]
    assert sentences(parser, gap + gap.join(paragraphs) + gap) == paragraphs


def test_control_characters_separate_words(parser):
    text = "\x00It rained.\x07We\x1b left.\ud800 Done.\x0c"
    assert sentences(parser, text) == ["It rained.", "We\x1b left.", "Done."]
    assert parser.segment(" \n\x00\u200b") == parser.segment("") == []


def test_lower_case_text_is_still_split(parser):
    assert sentences(parser, "what? no way! it rained.") == ["what?", "no way!", "it rained."]


@pytest.mark.parametrize("window", [130, 171, 256])
def test_windows_do_not_move_sentence_ends(parser, monkeypatch, window):
    monkeypatch.setattr(segmentation, "WINDOW_CHARS", window)
    endless = "It goes " + "on and " * 100 + "on."
    expected = [*SENTENCES, endless, *SENTENCES, endless[:-1], "Title", *SENTENCES]
    text = " ".join(expected[:12]) + "\n\nTitle\n\n" + " ".join(SENTENCES)
    assert sentences(parser, text) == expected


def test_a_million_characters_in_one_paragraph(parser):
    sentence = "😀 Representatives misunderstood " + "uncharacteristically " * 9 + "everything."
    count = 1_000_000 // len(sentence)
    assert sentences(parser, " ".join([sentence] * count)) == [sentence] * count


@pytest.mark.parametrize("unit", ["😀", '"', "a@", "&a"])
def test_a_long_run_without_spaces_stays_in_one_sentence(parser, unit):
    middle = f"See a{unit * 60_000}a here."
    assert sentences(parser, f"It rained. {middle} We left.") == ["It rained.", middle, "We left."]
