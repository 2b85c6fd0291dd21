import pytest

from treepress.models.compression.pairs import Example, align
from treepress.models.evaluation.bootstrap import mean_interval
from treepress.models.evaluation.compression import evaluate


def test_figures_are_over_words_and_averaged_over_references(parse):
    sentence = parse("Sadly, the old mill closed.")
    ours, other = align(sentence, "The mill closed."), align(sentence, "The old mill closed.")
    scores = evaluate([Example(sentence, (ours, other))], [ours], parse)
    assert {name: score.mean for name, score in scores.items()} == pytest.approx(
        {"rate": 3 / 5, "people_rate": 3.5 / 5, "word_f1": 13 / 14, "relation_f1": 13 / 14}
    )


def test_an_interval_is_near_the_normal_one_whatever_the_order():
    values = [0, 1] * 200
    assert mean_interval(values) == pytest.approx((0.5, 0.451, 0.549), abs=0.008)
    assert mean_interval(values) == mean_interval(sorted(values))
