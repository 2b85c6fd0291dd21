"""Average linkage, for the few groups that one worker compares at a time."""

from collections.abc import Sequence

import numpy as np


def link(similarities: np.ndarray, sizes: Sequence[int], threshold: float) -> list[list[int]]:
    """Joins the two most alike groups while their mean similarity reaches the threshold.

    Every document of one is weighed against every document of the other, so an article on two
    events does not chain them together. Gives the indexes in each group that is left.
    """
    means, weights = similarities.copy(), list(sizes)
    np.fill_diagonal(means, -np.inf)
    members = [[index] for index in range(len(weights))]
    while True:
        kept, gone = divmod(int(means.argmax()), len(weights))
        if means[kept, gone] < threshold:
            return [sorted(each) for each in members if each]
        total = weights[kept] + weights[gone]
        joined = (weights[kept] * means[kept] + weights[gone] * means[gone]) / total
        means[kept] = means[:, kept] = joined
        means[gone] = means[:, gone] = -np.inf
        weights[kept] = total
        members[kept] += members[gone]
        members[gone] = []
