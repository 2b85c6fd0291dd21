"""The shipped judge, and the risks of gaps."""

import math

import pytest
from faithful_cases import CASES

from treepress.models.cuts.features import Cut
from treepress.models.cuts.judge import load_judge
from treepress.models.cuts.risks import cuts_of, hazards_of
from treepress.models.english.reading import read_sentence


def risk(parse, marked):
    reading = read_sentence(parse(marked.replace("[", "").replace("]", "")))
    start, end = marked.index("["), marked.index("]") - 1
    inside = [word for word in reading.words if start <= reading.parse.starts[word] < end]
    return load_judge().risks([(reading, [Cut(inside[0], inside[-1])])])[0][0]


@pytest.mark.parametrize(
    ("harmless", "harmful"),
    [
        ("The firm sold its ships [on Monday].", "The firm relies [on coal]."),
        ("She bought a [beautiful] farm.", "She bought it at a [low] price."),
        ("They met the mayor [in Leeds].", "They put the files [in a box]."),
        ("Police arrested a man [after a chase].", "Police arrested a number [of men]."),
        ("The mill has [now] closed.", "The [mill has] now closed."),
    ],
)
def test_one_relation_can_be_safe_or_not(parse, harmless, harmful):
    assert risk(parse, harmless) < 0.15 < 0.5 < risk(parse, harmful)


def test_a_risk_depends_on_no_other_cut_or_sentence(parse):
    readings = [read_sentence(parse(case["text"])) for case in CASES[:30]]
    asked = [(s, [Cut(word, word) for word in s.words]) for s in readings]
    for (reading, cuts), together in zip(asked, load_judge().risks(asked), strict=True):
        assert load_judge().risks([(reading, cuts[2:3])])[0][0] == together[2]


def test_a_gap_is_divided_into_its_phrases(parse):
    reading = read_sentence(parse("The crew fixed the mast on Monday and sailed home."))
    texts = [" ".join(reading.tokens[a : b + 1]) for a, b, _ in cuts_of(reading, (5, 11))]
    assert texts == ["on Monday and sailed home", "on Monday", "and sailed home"]


def test_two_phrases_that_can_each_go_may_not_both(parse):
    reading = read_sentence(parse("The talks will take place in Oslo on Monday."))
    (hazards,) = hazards_of(load_judge(), [(reading, [(5, 8), (7, 10), (5, 10)])])
    assert hazards[5, 10] >= hazards[5, 8] + hazards[7, 10]
    assert hazards[7, 10] < math.log(2) < hazards[5, 10]
