"""The shipped parser, from raw text."""

import pytest
from faithful_cases import CASES

from treepress.models.parser.builtin import load_parser

TEXT = "Ann Lee of Microsoft, who flew to Paris, didn’t sell the children's boats."


def test_every_column():
    parse = load_parser().parse(TEXT)
    assert " ".join(parse.tags) == "NNP NNP IN NNP , WP VBD IN NNP , VBD RB VB DT NNS POS NNS ."
    assert " ".join(parse.lemmas) == (
        "Ann Lee of Microsoft , who fly to Paris , do not sell the child 's boat ."
    )
    assert {w: e for w, e in zip(parse.words, parse.entities, strict=True) if e != "O"} == {
        "Ann": "PERSON",
        "Lee": "PERSON",
        "Microsoft": "ORGANIZATION",
        "Paris": "LOCATION",
    }
    assert " ".join(parse.relations) == (
        "nn nsubj prep pobj punct nsubj rcmod prep pobj punct aux neg root det poss possessive "
        "dobj punct"
    )
    assert parse.heads == (1, 12, 1, 2, 1, 6, 1, 6, 7, 1, 12, 12, -1, 14, 16, 14, 12, 12)
    assert (
        "(SBAR (WHNP (WP who)) (S (VP (VBD flew) (PP (IN to) (NP (NNP Paris))))))" in parse.brackets
    )


@pytest.mark.parametrize("respell", [str.upper, str.lower, lambda text: text.replace(" ", "\n ")])
def test_case_and_spacing_leave_the_tree_alone(respell):
    text = "The council closed the old bridge on Monday."
    assert load_parser().parse(respell(text)).heads == load_parser().parse(text).heads


def test_a_parse_does_not_depend_on_its_batch():
    parser, texts = load_parser(), [case["text"] for case in CASES]
    alone = [parser.parse(text) for text in texts]
    assert parser.parse_all(texts) == alone
    assert parser.parse_all(texts[::-1] * 4)[: len(texts)] == alone[::-1]


@pytest.mark.parametrize(
    "text", ["...", "(", "😀", "Run `a (b) c` now.", "cannot " * 400, "Ystradgynlais " * 280]
)
def test_odd_sentences_get_a_whole_tree(text):
    parse = load_parser().parse(text)
    assert not parse.failed
    assert [node.label for node in parse.tree.walk() if not node.children] == list(parse.tags)
