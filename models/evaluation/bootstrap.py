"""Confidence intervals for a mean."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_RESAMPLES = 1000


class Estimate(NamedTuple):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


def mean_interval(values: Sequence[float]) -> Estimate:
    """The percentile bootstrap, seeded, so that the same values in any order give the same."""
    sample = np.sort(np.asarray(values, dtype=np.float64))
    random = np.random.default_rng(0)
    means = [random.choice(sample, len(sample)).mean() for _ in range(_RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return Estimate(float(sample.mean()), float(low), float(high))
