"""Parsing, on the real CoreNLP."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from treepress.models.errors import UnusableInputError
from treepress.models.parser.tokens import find_tokens
from treepress.transforms.parser.handle import open_parser

SENTENCES = [
    "Zoë 😀 joined Acme Inc. in May, and Dr. Brown didn’t object.",
    '"Why now?" she asked.',
    "Shares of Yahoo! fell 2.5 percent in the U.S. on Monday.",
    '"Go home," the mayor said.',
    "The well-known bridge (built in 1902) stays shut.",
]


def test_a_parse_has_the_original_dependencies_and_entities(corenlp):
    found = corenlp.parse("Maria Lopez lives in Paris.")
    assert found.tags == ("NNP", "NNP", "VBZ", "IN", "NNP", ".")
    assert found.lemmas[2] == "live"
    assert found.entities == ("PERSON", "PERSON", "O", "O", "LOCATION", "O")
    assert found.heads == (1, 2, -1, 2, 3, 2)
    assert found.relations == ("nn", "nsubj", "root", "prep", "pobj", "punct")
    assert [node.label for node in found.tree.children[0].children] == ["NP", "VP", "."]


@pytest.mark.parametrize(
    "text",
    [
        "😀 The café shut.",
        "well-known and/or 5 + 50%25",
        "Add 2\xa01/2 cups (cold) [8] {sic} :)",
        "  It\x00rained \r\n\t all\ud83dday\x85or\x9fso\u180e \u200d \xad. ",
        "It rained. We left.",
        "Run `rm -rf (old) files` or see https://example.org/a_(b) — it’s <b>‘safe’</b>…",
    ],
)
def test_the_tokens_are_ours(corenlp, text):
    found = corenlp.parse(text)
    assert found.text == text
    assert found.tree.end == len(found)
    assert list(zip(found.starts, found.ends, strict=True)) == find_tokens(text)


def test_typography_does_not_change_a_parse(corenlp):
    plain = corenlp.parse('He said "Acme Inc. won\'t sell" today.')
    typeset = corenlp.parse("He said “Acme Inc.  won’t\nsell” today.")
    assert (typeset.tags, typeset.heads) == (plain.tags, plain.heads)
    assert {"``", "''"} <= set(plain.tags)


def test_a_parse_depends_on_nothing_parsed_before_or_beside_it(corenlp):
    texts = [*SENTENCES, "Shares of Zindle fell.", "Wuggles said nothing."]
    alone = [corenlp.parse(text) for text in texts]
    mixed = [form for text in texts * 3 for form in (text.lower(), text)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(corenlp.parse, mixed))[1::2] == alone * 3


def test_texts_without_words_are_rejects_however_many(corenlp):
    for text in ["", " \n", "\x00", *("\u200b" * n for n in range(1, 9))]:
        with pytest.raises(UnusableInputError, match="no words"):
            corenlp.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [("word " * 3000, "15,000 characters, and the limit is 4,000"), ("a," * 201, "402 words")],
    ids=["characters", "words"],
)
def test_a_long_sentence_is_refused_without_starting_a_parser(text, message):
    with open_parser(name="corenlp") as parser:
        with pytest.raises(UnusableInputError, match=message):
            parser.parse_all(["It rained.", text])
        assert parser.server.jvm.running() is None


def test_a_sentence_with_no_tree_is_refused(corenlp):
    with pytest.raises(UnusableInputError, match="no tree"):
        corenlp.parse("to " * 400)


def test_mended_tags_are_in_the_tree_too(corenlp):
    found = corenlp.parse("The hall, which seats 400, opened in May.")
    assert found.tags[4] == "VBZ"
    assert tuple(node.label for node in found.tree.walk() if not node.children) == found.tags


def test_a_batch_is_parsed_as_its_sentences_are(corenlp):
    assert corenlp.parse_all(SENTENCES) == list(map(corenlp.parse, SENTENCES))
