import pytest

from treepress.models.clauses import simplifier
from treepress.models.clauses.judging.judge import risk_of, veto_of
from treepress.models.clauses.simplifier import Splitter, simplify
from treepress.models.clauses.splitting.joints import split_conjuncts
from treepress.models.clauses.splitting.modifiers import post_modifiers, split_modifier
from treepress.models.clauses.splitting.split import Statement


def first_risk(parse):
    splitter = Splitter(parse)
    return risk_of(next(splitter.candidates(splitter.whole)))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The mayor opened the bridge and thanked the builders.", None),
        ("If the river rises, the road closes and buses turn back.", "condition"),
        ("The firm will close the plant or cut 300 jobs.", "choice"),
        ("The owner allegedly started the fire and fled.", "shared_negation"),
        ("Reed wrote and directed the film.", "shared_object"),
        ("Prosecutors argue that Lee, who took the money, fled.", "inside_a_claim"),
        ("He wants a car that runs on gas.", "no_such_thing"),
        ("The son of the mayor, who was drunk, crashed the car.", "two_nouns"),
    ],
)
def test_a_veto_gives_its_name(parse, text, name):
    s = Splitter(parse(text)).whole
    splits = [*split_conjuncts(Statement(s, s.root, s.words, []))]
    splits += [split for modifier in post_modifiers(s) for split in split_modifier(s, modifier)]
    assert veto_of(splits[0]) == name


def test_a_modifier_with_a_nearer_noun_is_the_riskier(parse):
    plain = "The bridge, which opened in 1932, carries eight lanes of traffic."
    loose = "The old town has a bridge across the river, built by the first duke."
    assert first_risk(parse(plain)) < 0.1 < first_risk(parse(loose))


def test_no_split_is_made_above_the_limit(parse, monkeypatch):
    text = (
        "The union accepted the offer of a shorter week on Monday, "
        "but the drivers rejected it at their meeting."
    )
    assert len(simplify(parse(text)).texts) == 2
    monkeypatch.setattr(simplifier, "MOST_RISK", first_risk(parse(text)) / 2)
    assert simplify(parse(text)).texts == (text,)


def test_only_what_the_detector_finds_is_split_by_default(parse, monkeypatch):
    text = "The bridge, which opened in 1932, carries eight lanes of traffic."
    assert len(simplify(parse(text)).texts) == 2
    monkeypatch.setattr(simplifier, "find_extents", lambda chart, model: {})
    assert simplify(parse(text)).texts == (text,)
