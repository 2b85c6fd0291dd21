import pytest
from topics import STORM, article, articles

from treepress.models.errors import TreepressError, UnusableInputError
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic


def summarize(parse, topic, **settings):
    return summarize_topic(topic, parse, SummarySettings(**settings))


@pytest.mark.parametrize("documents", [1, 2, 3])
@pytest.mark.parametrize("words", [15, 30, 40])
def test_the_budget_is_used_and_never_passed(parse, documents, words):
    summary = summarize(parse, articles(STORM[:documents]), words=words)
    assert words - 8 <= summary.words <= words
    assert summary.lines[0].sentence == 0
    assert "Kelmouth" in summary.lines[0].text


@pytest.mark.parametrize("words", [25, 50, 75, 200])
def test_it_reads_without_its_sources(parse, words):
    summary = summarize(parse, articles(), words=words)
    assert "Click" not in summary.text
    assert "today" not in summary.text
    assert summary.text.count("cut power") <= 1
    for number, line in enumerate(summary.lines):
        before = [each.text for each in summary.lines[:number]]
        assert not line.text.startswith("But")
        if line.text.startswith("She"):
            assert before[-1] == STORM[0][1]
        if line.text.startswith("Tolliver"):
            assert "Ann Tolliver" in " ".join(before)


def test_wire_copies_do_not_take_over(parse):
    gossip = ["A local baker has won a national prize for the best sourdough loaf of the year."]
    summary = summarize(parse, articles([*STORM, *[gossip] * 9]), words=20)
    assert "Kelmouth harbour" in summary.text
    assert "baker" not in summary.text


def test_a_query_or_a_query_column_steers(parse):
    asked = "What did the divers find?"
    assert "Divers" not in summarize(parse, articles(), words=32).text
    assert "Divers" in summarize(parse, articles(), words=32, query=asked).text
    topic = [article(each, f"doc{n}", query=asked) for n, each in enumerate(STORM)]
    assert "Divers" in summarize(parse, topic, words=32).text


def test_a_query_that_matches_nothing_changes_nothing(parse):
    assert summarize(parse, articles(), query="zebras") == summarize(parse, articles())


def test_a_sentence_over_the_budget_is_compressed_to_fit(parse):
    text = (
        "A storm closed the harbour at Kelmouth on Sunday night, tearing the roof off the fish "
        "market and wrecking the main pier, which was built in 1894."
    )
    assert summarize(parse, [article([text])], words=10).text.startswith("A storm closed the")
    with pytest.raises(UnusableInputError, match="smaller than any sentence"):
        summarize(parse, [article([text])], words=3)


@pytest.mark.parametrize(
    "chosen", [{"preset": "paper"}, {"compressor": "crf"}, {"compressor": "leaves"}]
)
def test_other_recipes(parse, chosen):
    summary = summarize(parse, articles(), words=40, **chosen)
    assert 20 <= summary.words <= 40
    assert "Kelmouth harbour" in summary.text


@pytest.mark.parametrize(
    "chosen",
    [
        {"words": 0},
        {"words": "9"},
        {"preselect": 0},
        {"n_best": 0},
        {"preset": "x"},
        {"scorer": ""},
    ],
)
def test_bad_settings_are_refused(chosen):
    with pytest.raises(TreepressError, match="choose"):
        SummarySettings(**chosen)
