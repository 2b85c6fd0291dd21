import pytest
from topics import article

from treepress.models.errors import TreepressError
from treepress.models.summary.settings import MAX_WORDS, SummarySettings


@pytest.mark.parametrize(
    ("given", "stored"),
    [("pier", "pier"), (["pier", " "], "pier"), ([], None), (["b", "a", "b"], ("a", "b"))],
)
def test_a_lone_query_is_stored_as_text_and_a_watchlist_in_one_order(given, stored):
    assert SummarySettings(query=given).query == stored


@pytest.mark.parametrize("chosen", [{"query": 3}, {"query": ["a", None]}, {"rate": 0}, {"rate": 2}])
def test_a_wrong_query_or_rate_is_refused(chosen):
    with pytest.raises(TreepressError, match=f"{next(iter(chosen))} is"):
        SummarySettings(**chosen)


@pytest.mark.parametrize(
    ("rate", "length", "words"), [(0.29, 50, 29), (0.001, 50, 1), (1, MAX_WORDS, MAX_WORDS)]
)
def test_a_rate_is_a_share_of_all_the_documents(rate, length, words):
    assert SummarySettings(rate=rate).for_topic([article(["a " * length])] * 2).words == words
