import random
from itertools import product

import highspy
import pytest
from topics import candidate

from treepress.models.errors import UnusableInputError
from treepress.models.highs import SolverError
from treepress.models.summary.lines.needs import after, called
from treepress.models.summary.selection import choice, problem
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import RECIPES


def select(candidates, words=100, **settings):
    chosen = SummarySettings(words, **settings)
    return RECIPES[chosen.preset].select("topic", candidates, chosen)


def texts(candidates, words=100):
    return [line.text for line in select(candidates, words).lines]


def random_candidates(draw, sentences, concepts, each):
    weights = {f"c{n}": draw.uniform(1, 9) for n in range(concepts)}
    return [
        candidate(
            " ".join(f"s{sentence}v{version}w{n}" for n in range(draw.randint(3, 12))),
            sentence,
            {name: weights[name] for name in draw.sample(sorted(weights), each)},
            bonus=-draw.random(),
        )
        for sentence in range(sentences)
        for version in range(2)
    ]


def worth(chosen):
    concepts = {name: weight for each in chosen for name, weight in each.concepts.items()}
    return sum(concepts.values()) + sum(each.bonus for each in chosen)


@pytest.mark.parametrize("seed", range(15))
def test_the_ilp_finds_what_brute_force_finds(seed):
    draw = random.Random(seed)
    offered = random_candidates(draw, sentences=6, concepts=14, each=3)
    choices = product(*([None, *offered[n : n + 2]] for n in range(0, 12, 2)))
    summaries = ([each for each in chosen if each] for chosen in choices)
    best = max(worth(each) for each in summaries if sum(c.words for c in each) <= 20)
    summary = select(offered, 20, preset="paper")
    assert worth([each for each in offered if each.line in summary.lines]) == pytest.approx(best)
    assert summary.optimal
    assert summary.words <= 20


def test_ties_fall_the_same_way_in_any_order():
    offered = [candidate(f"w{n} x{n}", n, {"same": 1.0}, bonus=-0.1) for n in range(8)]
    assert select(offered, 2) == select(offered[::-1], 2) == select(offered[3:] + offered[:3], 2)


def test_a_solve_that_meets_its_work_limit_says_so(monkeypatch):
    monkeypatch.setattr(problem, "MAX_NODES", 1)
    offered = random_candidates(random.Random(0), sentences=25, concepts=60, each=12)
    summary = select(offered, 40)
    assert not summary.optimal
    assert 20 < summary.words <= 40
    assert select(offered[::-1], 40) == summary


def test_the_ilp_takes_a_bounded_number_of_sentences(monkeypatch):
    monkeypatch.setattr(choice, "MAX_SENTENCES", 4)
    assert len(texts([candidate(f"w{n}", n, {f"c{n}": 1.0}) for n in range(9)], 20)) == 4


def test_a_thin_topic_still_uses_its_budget():
    offered = [
        candidate("A pier fell.", 0, {"a": 5.0}),
        candidate("Boats stayed in port all week.", 1, {"b": 1.0}, bonus=-2.0),
    ]
    assert select(offered, 9).words == 9


def test_a_budget_below_every_sentence_says_so():
    with pytest.raises(UnusableInputError, match=r"budget of 2 words is smaller .* has 3"):
        select([candidate("The pier fell.", 0, {})], 2)


def test_a_callers_own_solves_with_other_threads_change_nothing():
    def solve_with_two_threads():
        own = highspy.Highs()
        own.setOptionValue("output_flag", False)
        own.setOptionValue("threads", 2)
        own.maximize(own.addBinary())
        return own.getModelStatus()

    offered = random_candidates(random.Random(0), sentences=6, concepts=14, each=3)
    usual = select(offered, 30)
    assert len(usual.lines) > 1
    assert solve_with_two_threads() == highspy.HighsModelStatus.kOptimal
    assert select(offered, 30) == usual


def test_a_failed_solve_is_an_error(monkeypatch):
    monkeypatch.setattr(problem, "MAX_NODES", 0)
    offered = random_candidates(random.Random(0), sentences=25, concepts=60, each=12)
    with pytest.raises(SolverError, match="HiGHS ended with"):
        select(offered, 40)


def test_a_line_brings_in_the_earlier_line_that_it_needs():
    offered = [
        candidate("Ann Lee won.", 0, {"a": 0.1}, gives=["person:Lee"]),
        candidate("Lee resigned later.", 1, {"b": 9.0}, needs=["person:Lee"]),
        candidate("Ferries stopped running.", 2, {"c": 5.0}),
    ]
    assert texts(offered, 6) == ["Ann Lee won.", "Lee resigned later."]
    assert texts(offered, 3) == ["Ferries stopped running."]


def test_only_the_first_line_can_meet_the_need_of_an_earlier_one():
    offered = [
        candidate("Lee resigned.", 0, {"b": 9.0}, day=1, needs=["person:Lee"]),
        candidate("Ann Lee won again.", 0, {"a": 1.0}, "b", day=2, gives=["person:Lee"]),
    ]
    assert texts(offered) == ["Ann Lee won again.", "Lee resigned."]
    offered.append(candidate("A pier fell.", 0, {"c": 1.0}, "c", day=3, opening=20.0))
    assert texts(offered) == ["A pier fell.", "Ann Lee won again."]


def test_a_surname_that_two_people_have_is_never_left_alone():
    offered = [
        candidate("Ann Lee won.", 0, {"a": 1.0}, gives=[called("Ann Lee")], opening=9.0),
        candidate("Lee resigned.", 1, {"b": 9.0}, needs=[called("Ann Lee")], bonus=1.1),
        candidate("Ann Lee resigned.", 1, {"b": 9.0}, gives=[called("Ann Lee")]),
    ]
    assert texts(offered)[1] == "Lee resigned."
    offered.append(candidate("Tom Lee wept.", 2, {"c": 1.0}, gives=[called("Tom Lee")]))
    assert texts(offered)[1] == "Ann Lee resigned."


def test_a_topic_in_which_nothing_stands_alone_still_gets_a_summary():
    assert texts([candidate("We left early.", 0, {}, needs=["speaker"])]) == ["We left early."]


def test_a_central_lead_opens_and_the_rest_follow_by_date_and_place():
    offered = [
        candidate("undated", 0, {"u": 10.0}, "a"),
        candidate("ten", 0, {"t": 10.0}, "doc10", day=2),
        candidate("second", 7, {"s": 10.0}, "doc9", day=2),
        candidate("first", 3, {"f": 10.0}, "doc9", day=2),
        candidate("sidebar", 0, {"e": 10.0}, "z", day=1, opening=2.0),
        candidate("lead", 0, {"l": 90.0}, "y", day=3, opening=9.0),
    ]
    assert texts(offered) == ["lead", "sidebar", "first", "second", "ten", "undated"]


def test_an_undated_lead_brings_its_document_along():
    offered = [
        candidate("other", 4, {"o": 10.0}, "a"),
        candidate("lead", 0, {"l": 90.0}, "b", gives=["crash"], opening=9.0),
        candidate("more", 3, {"m": 10.0}, "b", needs=["crash"]),
    ]
    assert texts(offered) == ["lead", "more", "other"]


def test_a_lead_stays_beside_the_line_that_leans_on_it():
    offered = [
        candidate("early", 4, {"e": 10.0}, "a", day=1),
        candidate("lead", 0, {"l": 90.0}, "b", day=2, gives=[after("b", 0)], opening=9.0),
        candidate("leaning", 1, {"p": 10.0}, "b", day=2, needs=[after("b", 0)]),
    ]
    assert texts(offered) == ["lead", "leaning", "early"]
