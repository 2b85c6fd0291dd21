import pytest
from prerequisites import require
from topics import STORM, article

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


def test_a_summary_is_not_padded_though_the_whole_text_fits(parse, ranker):
    text = answer(parse, ranker, "How much does a ticket cost?", words=500)
    assert text == "A ticket to the islands costs 14 euros."
    settings = SummarySettings(500, query="How much does a ticket cost?", ranker=ranker)
    assert summarize_topic(TOPIC[2:], parse, settings).text == text


def test_a_question_that_needs_two_passages_gets_both(parse, ranker):
    text = answer(parse, ranker, "Who designed the pier, and who built the lighthouse?", words=40)
    assert "Edith Marlow" in text
    assert "Tom Arden" in text


def test_a_second_passage_is_found_by_a_name_in_the_first(parse, ranker):
    firms = [
        "The only ferry to the Sorrel Islands is run by Northline.",
        "In 1962, Ida Venn founded Northline with one boat.",
        "The bakery on the quay was founded by Paul Rusk.",
    ]
    topic = [article([each], str(n)) for n, each in enumerate(firms)]
    query = "Who founded the company that runs the ferry to the Sorrel Islands?"
    text = summarize_topic(topic, parse, SummarySettings(query=query, ranker=ranker)).text
    assert text.split("\n") == firms[:2]


def test_a_watchlist_serves_each_query_that_matches(parse, ranker):
    watched = ["Who won the chess olympiad?", "ticket cost", "Who built the lighthouse?"]
    text = answer(parse, ranker, watched, only_matches=True)
    assert "14 euros" in text
    assert "Tom Arden" in text
    assert answer(parse, ranker, watched[::-1], only_matches=True) == text
    assert answer(parse, ranker, [watched[0], "zebras"], only_matches=True) == ""


def test_a_query_that_only_names_the_story_gets_its_usual_summary(parse):
    topic = [article(each, str(n), title="Kelmouth harbour shut") for n, each in enumerate(STORM)]
    usual = summarize_topic(topic, parse, SummarySettings(40))
    watching = SummarySettings(40, query=["zebras", "Kelmouth harbour"], only_matches=True)
    assert summarize_topic(topic, parse, watching) == usual


def test_only_matches_finds_other_words_among_many_sentences(parse, stock_ranker):
    filler = [f"The council repainted bench number {n} in the park." for n in range(60)]
    topic = [article([*filler, "Two physicians were dismissed by the hospital."])]

    def found(query):
        settings = SummarySettings(query=query, only_matches=True, ranker=stock_ranker)
        return summarize_topic(topic, parse, settings).text

    assert found("Were any doctors fired?") == "Two physicians were dismissed by the hospital."
    assert found("Were any trains cancelled?") == ""
