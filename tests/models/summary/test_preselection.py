import random

import pytest
from topics import STORM, article, articles, picks

from treepress.models.summary import paper
from treepress.models.summary.content import accounts
from treepress.models.summary.content.accounts import account_of, merge_copies
from treepress.models.summary.content.passages import read_passages
from treepress.models.summary.content.title import title_of
from treepress.models.summary.content.topic import Topic
from treepress.models.summary.settings import SummarySettings


def accounts_of(documents):
    return [account_of(read_passages(each)) for each in articles(documents)]


def weights_of(documents):
    return Topic(articles(documents), SummarySettings()).weights


def test_a_concept_weighs_more_the_more_documents_have_it():
    weights = weights_of(STORM)
    assert weights["kelmouth harbour"] > weights["cut power"] > weights["deep crack"] > 0
    assert "click here" not in weights


def test_the_title_is_the_most_central_documents():
    stray = article(["A baker has won a prize for the best loaf."], "stray", title="Loaf")
    topic = [stray, *(article(each, f"doc{n}", title=f"Storm {n}") for n, each in enumerate(STORM))]
    assert title_of(Topic(topic, SummarySettings())) in ("Storm 0", "Storm 1")
    assert title_of(Topic(articles(), SummarySettings())) is None


def test_the_papers_weights_count_documents():
    weights = paper.weigh(accounts_of(STORM))
    assert (weights["kelmouth harbour"], weights["cut power"]) == (3, 2)
    assert "deep crack" not in weights


def test_wire_copies_vote_once():
    reworded = [STORM[2][0].replace("today", "on Friday"), STORM[2][1]]
    updated = [*STORM[2], "Work starts in June."]
    merged = merge_copies(accounts_of([*STORM, STORM[2], reworded, updated]))
    assert len(merged) == 3
    assert weights_of([*STORM, STORM[2], STORM[2]]) == weights_of(STORM)


def test_a_shared_sentence_does_not_make_a_copy():
    assert len(merge_copies(accounts_of([STORM[0], [*STORM[1], STORM[0][0]]]))) == 2


def test_a_copied_sentence_is_parsed_once():
    texts = [pick.text for pick in picks(articles([*STORM, *STORM]))]
    assert len(texts) == len(set(texts)) == 9


def test_picks_are_the_most_salient_and_ignore_input_order():
    topic = articles()
    best = picks(topic, preselect=3)
    assert len(best) == 3
    assert {each.text for each in best[:2]} == {lead for lead, *_ in STORM[1:]}
    assert [p.text for p in best] == [p.text for p in picks(topic, preselect="all")[:3]]
    assert picks(topic[::-1], preselect=3) == best


@pytest.mark.xfail(
    strict=True, reason="the model of worth makes little of a bigram's second use in a lone text"
)
def test_one_document_votes_by_what_it_repeats():
    filler = [f"Witness number {n} saw nothing at house {n}." for n in range(20)]
    filler[9], filler[19] = "The toxic leak spread east.", "Crews sealed the toxic leak at noon."
    found = picks([article(filler)], preselect="all")
    weights = next(pick.weights for pick in found if pick.index == 19)
    assert weights["toxic leak"] > 1.5 * weights["crew seal"]


def test_a_query_lifts_a_late_sentence():
    assert picks(articles(), preselect=1, query="When do schools open?")[0].text == STORM[0][3]


def test_a_topic_of_headings_still_has_picks():
    assert [pick.text for pick in picks([article(["Storm closes harbour"])])] == [
        "Storm closes harbour"
    ]


def test_the_sample_of_a_huge_topic_is_bounded_and_ignores_order(monkeypatch):
    monkeypatch.setattr(accounts, "MAX_ACCOUNTS", 5)
    topic = [article(STORM[0], f"doc{n}") for n in range(30)]
    sample = accounts.sample_articles(iter(topic))
    random.Random(0).shuffle(topic)
    assert len(sample) == 5
    assert accounts.sample_articles(iter(topic)) == sample


@pytest.mark.xfail(strict=True, reason="the first day's lead is charged as likely to be overtaken")
def test_the_first_pick_is_the_lead_that_tells_the_event():
    assert picks(articles(), preselect=3)[0].text == STORM[0][0]
