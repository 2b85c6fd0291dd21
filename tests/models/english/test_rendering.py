import re
from itertools import pairwise
from random import Random

import pytest

from treepress.models.english.articles import article_for
from treepress.models.english.rendering import Surface, render
from treepress.models.syntax.outline import Outline

# Words in <angle brackets> are dropped.
CASES = [
    ("Lee, <a lawyer>, spoke first.", "Lee spoke first."),
    ("He met Lee, <a lawyer>, in Paris.", "He met Lee in Paris."),
    ("He met Lee, a lawyer, <in Paris> on Monday.", "He met Lee, a lawyer, on Monday."),
    ("Lee, <24>, of Leeds, was fined.", "Lee, of Leeds, was fined."),
    ("Lee, 24, <of Leeds>, was fined.", "Lee, 24, was fined."),
    ("<On Monday>, the firm closed.", "The firm closed."),
    ("On Monday, the firm <finally> closed.", "On Monday, the firm closed."),
    ("The firm, <however>, closed.", "The firm closed."),
    ("It is, <however>, being checked.", "It is being checked."),
    ("He has died, his agent, <Bob Ray>, said today.", "He has died, his agent said today."),
    ("Laws allow staff, <such as nurses>, to vote.", "Laws allow staff to vote."),
    ("She kicked a big, <red> ball.", "She kicked a big ball."),
    ("He sold a car, <a van>, and a bus.", "He sold a car and a bus."),
    ("The mill closed <last year>, and the town shrank.", "The mill closed, and the town shrank."),
    ("The mill closed, <police said>.", "The mill closed."),
    ("The agency (<founded in 1970>) hired pilots.", "The agency hired pilots."),
    ("The ferry—<an old one>—sank.", "The ferry sank."),
    ("He called it “bold” <on Monday>.", "He called it “bold”."),
    ('He left <after calling it "bold>."', "He left."),
    ('"We will win <soon>," she said.', '"We will win," she said.'),
    ('We will win," she said <on Monday>.', '"We will win," she said.'),
    ('Her song "Home "was a hit <in May>.', 'Her song "Home "was a hit.'),
    ("“We will win <soon>.", "“We will win.”"),
    ("She joined Arcor Inc. <in May>.", "She joined Arcor Inc."),
    ("She sold cars <in the U.S.>", "She sold cars."),
    ("Did the mill close <in May>?", "Did the mill close?"),
    ("She ate a <ripe> apple and an <old> pear.", "She ate an apple and a pear."),
    ("<Then> iPhone sales fell.", "iPhone sales fell."),
    ("<Then> élite units\nleft the players' hotel.", "Élite units left the players' hotel."),
    ("It cost £2\u00a0million <in May>.", "It cost £2\u00a0million."),
]


@pytest.mark.parametrize(("marked", "expected"), CASES)
def test_text_is_clean(parse, marked, expected):
    cuts = [
        range(match.start() - 2 * index, match.end() - 2 * index - 2)
        for index, match in enumerate(re.finditer("<.*?>", marked))
    ]
    sentence = parse(re.sub("[<>]", "", marked))
    kept = [t for t, start in enumerate(sentence.starts) if not any(start in cut for cut in cuts)]
    assert render(sentence, kept)[0] == expected


@pytest.mark.xfail(strict=True, reason='the parser makes "his agent" a subject of "died"')
def test_a_speakers_name_takes_its_commas(parse):
    test_text_is_clean(parse, "He died, his agent, <Bob Ray>, said.", "He died, his agent said.")


def test_pairwise_costs_add_up_to_the_words_of_any_choice(parse):
    random = Random(0)
    texts = [re.sub("[<>]", "", marked) for marked, _ in CASES]
    for text in [*texts, "`` Well , he -- the boss ( aged 2 1/2 ) -- left , '' she said ."]:
        outline = Outline(parse(text))
        surface = Surface(outline)
        for _ in range(40):
            words = sorted(random.sample(outline.words, random.randint(1, len(outline.words))))
            shown, _ = surface.render(words)
            costs = [surface.cost(*arc) for arc in pairwise([-1, *words, surface.end])]
            assert sum(costs) == len(shown.split()), shown
            assert shown.count("(") == shown.count(")")
            assert shown.count("“") == shown.count("”")
            assert shown.count('"') % 2 == 0


def test_articles_follow_the_sound():
    an = "apple hour honest MP FBI 8-year-old 18th 11,000 1800s umbrella uninformed “odd” X-ray"
    a = "pear house European one-off unit user US NATO 110 1,800 union Ukrainian year"
    assert [word for word in an.split() if article_for(word) != "an"] == []
    assert [word for word in a.split() if article_for(word) != "a"] == []
