"""Finds the least of a smooth, strictly convex loss by L-BFGS, for the linear models' training."""

from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

_REMEMBERED_STEPS = 10
_MOST_STEPS = 1000
# A step is taken if it gains this share of what the slope promised.
_ENOUGH_GAIN = 1e-4
# As a share of the loss. Rounding hides a gain that is much smaller.
_SMALLEST_GAIN = 1e-13


def minimize(loss: Callable[[Vector], tuple[float, Vector]], size: int) -> Vector:
    """The `size` weights of least `loss`, which gives its value and its gradient."""
    weights = np.zeros(size)
    value, slope = loss(weights)
    history: deque[tuple[Vector, Vector]] = deque(maxlen=_REMEMBERED_STEPS)
    for _ in range(_MOST_STEPS):
        step = -_over_curvature(slope, history)
        while (promised := -slope @ step) > _SMALLEST_GAIN * abs(value):
            next_value, next_slope = loss(weights + step)
            if value - next_value >= _ENOUGH_GAIN * promised:
                break
            step /= 2
        else:
            break
        history.append((step, next_slope - slope))
        weights, value, slope = weights + step, next_value, next_slope
    return weights


def _over_curvature(slope: Vector, history: deque[tuple[Vector, Vector]]) -> Vector:
    """The two-loop recursion: `slope` times the inverse Hessian that the last steps suggest."""
    if not history:
        return slope / max(float(np.linalg.norm(slope)), 1.0)
    result, shares = slope.copy(), []
    for step, change in reversed(history):
        shares.append(step @ result / (step @ change))
        result -= shares[-1] * change
    step, change = history[-1]
    result *= step @ change / (change @ change)
    for (step, change), share in zip(history, reversed(shares), strict=True):
        result += (share - change @ result / (step @ change)) * step
    return result
