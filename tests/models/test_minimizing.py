import numpy as np
import pytest

from treepress.models.minimizing import minimize


def test_a_badly_scaled_ridge_regression_gets_its_exact_solution():
    draw = np.random.default_rng(0)
    features = draw.normal(size=(200, 30)) * np.geomspace(0.1, 10, 30)
    targets = draw.normal(size=200)

    def loss(weights):
        errors = features @ weights - targets
        return (errors @ errors + weights @ weights) / 2, errors @ features + weights

    exact = np.linalg.solve(features.T @ features + np.eye(30), targets @ features)
    assert minimize(loss, 30) == pytest.approx(exact, abs=1e-4)


def test_a_start_at_the_least_stays_there():
    assert not minimize(lambda weights: (weights @ weights, 2 * weights), 3).any()
