import json
import random

import pytest

from treepress.models.errors import TreepressError
from treepress.models.summary.content.salience import load_salience
from treepress.models.summary.content.salience_training import Example, fit_salience


def test_the_svr_recovers_a_linear_target_in_its_own_units():
    draw = random.Random(0)
    features = [(draw.random(), draw.random(), draw.random() / 10) for _ in range(400)]
    model = fit_salience(Example(x, 0.01 + 0.02 * x[0] + 0.5 * x[2]) for x in features)
    assert model.weights == pytest.approx((0.02, 0, 0.5), rel=0.1, abs=0.002)
    assert model.predict((0.5, 0.5, 0.05)) == pytest.approx(0.045, abs=0.001)
    assert load_salience(model.to_bytes()) == model


def test_too_little_data_is_refused():
    with pytest.raises(TreepressError, match="20 or more"):
        fit_salience([Example((1, 1, 1), 0.1)] * 5)
    with pytest.raises(TreepressError, match="no sentence shares"):
        fit_salience([Example((1, 1, 1), 0.0)] * 50)


@pytest.mark.parametrize("content", [b"", b"[]", b"\x80\x04", b'{"format": "other"}'])
def test_another_file_is_not_a_model(content):
    with pytest.raises(TreepressError, match="not a salience model"):
        load_salience(content)


def test_a_newer_format_asks_for_an_upgrade():
    fields = json.loads(load_salience().to_bytes()) | {"format_version": 2}
    with pytest.raises(TreepressError, match="upgrade"):
        load_salience(json.dumps(fields).encode())
