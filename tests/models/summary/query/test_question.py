import pytest
from prerequisites import require
from topics import article

from treepress.models.encoder.stock_models import RANKER, choose_stock
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic

PASSAGES = {
    "Kelmouth Pier": [
        "Kelmouth Pier is a pleasure pier on the north coast, with a theatre and two cafes.",
        "Visitors come from all over the country to walk along the pier in summer.",
        "The pier, which stands on four hundred iron legs and reaches half a mile into the bay, "
        "was designed by Edith Marlow in a style that was then new to the region.",
    ],
    "Sorrel Lighthouse": [
        "Sorrel Lighthouse was built by Tom Arden for the navy.",
        "He died of a fever in 1871.",
        "A keeper lived in the tower until the lamp was automated.",
    ],
    "Northline": [
        "Northline is a ferry company that serves the Sorrel Islands.",
        "A ticket to the islands costs 14 euros.",
    ],
}
TOPIC = [article(each, title, joint=" ", title=title) for title, each in PASSAGES.items()]


@pytest.fixture(params=["words", "cross-encoder"])
def ranker(request):
    return None if request.param == "words" else request.getfixturevalue("stock_ranker")


@pytest.fixture(scope="module")
def stock_ranker():
    return choose_stock(RANKER, None, lambda why: require(False, why))


def answer(parse, ranker, query, words=25, **chosen):
    settings = SummarySettings(words, query=query, ranker=ranker, **chosen)
    return summarize_topic(TOPIC, parse, settings).text


def test_a_cut_keeps_the_phrase_that_answers(parse, ranker):
    text = answer(parse, ranker, "who designed kelmouth pier", words=12)
    assert text.startswith("The pier was designed by Edith Marlow")


def test_a_pronoun_comes_with_the_sentence_that_it_needs(parse, ranker):
    lines = answer(parse, ranker, "When did the builder of Sorrel Lighthouse die of fever?")
    before, found, _ = lines.partition("\nHe died of a fever in 1871.")
    assert found
    assert "Tom Arden" in before.split("\n")[-1]


def test_the_answer_comes_first(parse, ranker):
    text = answer(parse, ranker, "How much does a Northline ticket cost?", words=60)
    assert text.startswith("A ticket to the islands costs 14 euros.")


@pytest.mark.parametrize("query", ["Who won the chess olympiad?", "price of tea in the country"])
def test_only_matches_gives_nothing_for_another_subject(parse, ranker, query):
    assert answer(parse, ranker, query, only_matches=True) == ""
    assert answer(parse, ranker, query) != ""


def test_one_word_is_a_query(parse, ranker):
    text = answer(parse, ranker, "ferries", only_matches=True)
    assert "ferry company" in text
    assert "Pier" not in text


def test_the_cross_encoder_finds_an_answer_in_other_words(parse, stock_ranker):
    assert "14 euros" in answer(parse, stock_ranker, "Northline fare price", words=10)
