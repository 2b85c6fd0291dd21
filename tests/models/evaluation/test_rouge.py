import pytest

from treepress.models.evaluation.rouge import METRICS, References

REFERENCES = [
    "A storm closed the harbour on Friday, and left 4,000 homes without power.",
    "Storms closing the harbour left the town's homes dark; well-known ferries stopped.",
]
SUMMARY = "The storm closed the harbour and the ferries.\nIt left 4,000 homes dark."


@pytest.mark.parametrize(
    ("metric", "limit", "recall", "precision"),
    [
        ("ROUGE-1", None, 0.64286, 0.64286),
        ("ROUGE-2", None, 0.38462, 0.38462),
        ("ROUGE-SU4", None, 0.37500, 0.37500),
        ("ROUGE-1", 9, 0.52632, 0.55556),
        ("ROUGE-2", 9, 0.35294, 0.37500),
        ("ROUGE-SU4", 9, 0.35366, 0.38158),
    ],
)
def test_scores_equal_those_of_rouge_1_5_5(metric, limit, recall, precision):
    score = References(REFERENCES, limit).score(SUMMARY, metric)
    assert score[:2] == pytest.approx((recall, precision), abs=1e-5)


@pytest.mark.parametrize("metric", METRICS)
def test_the_extremes(metric):
    assert References([SUMMARY]).score(SUMMARY, metric) == (1, 1, 1)
    assert References([SUMMARY]).score("", metric) == (0, 0, 0)


def test_an_accent_scores_the_same_however_it_is_stored():
    assert References(["The cafe\u0301 shut."]).score("The caf\u00e9 shut.").recall == 1
