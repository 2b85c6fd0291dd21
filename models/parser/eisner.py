"""The best projective tree, by Eisner's (1996) algorithm with a score for each phrase's edges.

The algorithm builds the left and the right half of a phrase apart, so a half can earn its edge's
score as it is closed, and the search stays exact.
"""

from collections.abc import Sequence

import numpy as np

from treepress.models.encoder.definition import Floats

# Sentences are searched together, padded to the longest, while their charts fit a cache.
_CELLS_A_BATCH = 1 << 15


def best_trees(scores: Sequence[Floats]) -> list[list[int]]:
    """For each sentence, the head of each word. Words count from 1, and one has the root, 0.

    `scores[0, w, t]` is for t being the head of w, `[1, w, t]` for t being the first word of w's
    phrase, and `[2, w, t]` for its being the last.
    """
    trees: list[list[int]] = [[] for _ in scores]
    waiting = sorted(
        (i for i, s in enumerate(scores) if len(s[0]) > 1), key=lambda i: scores[i].size
    )
    while waiting:
        count = max(_CELLS_A_BATCH // scores[waiting[-1]][0].size, 1)
        waiting, batch = waiting[:-count], waiting[-count:]
        chart = _Chart([scores[index] for index in batch])
        for place, index in enumerate(batch):
            trees[index] = chart.tree(place, scores[index][0, 1:, 0])
    return trees


class _Chart:
    """Tables by width, word and sentence. Only sums and maxima, which padding cannot change.

    A half that grows `right` has its head at its start, and one that grows `left` at its end. An
    `open` half may still grow, and a `closed` one has earned its edge. An `arc` has its dependent
    at the far end. Each table is indexed by the end at which the recurrences read it.
    """

    def __init__(self, scores: Sequence[Floats]) -> None:
        size = len(scores[-1][0]) - 1
        padded = np.zeros((3, size, size, len(scores)), np.float32)
        for place, each in enumerate(scores):
            padded[:, : len(each[0]) - 1, : len(each[0]) - 1, place] = each[:, 1:, 1:]
        tables = np.zeros((8, size, size, len(scores)), np.float32)
        open_right, arc_right, right_by_start, left_by_start = tables[:4]
        open_left, arc_left, right_by_end, left_by_end = tables[4:]
        for width in range(size):
            count = size - width
            # By pointer, start and sentence: from a span's start to its end, and the other way.
            forward = padded.diagonal(width, 1, 2).swapaxes(1, 2)
            back = padded.diagonal(-width, 1, 2).swapaxes(1, 2)
            if width:
                starts = np.s_[:width, :count]
                ends = np.s_[width - 1 :: -1, width:]
                arc_right[width, :count] = (open_right[starts] + left_by_end[ends]).max(0) + back[0]
                arc_left[width, width:] = (right_by_start[starts] + open_left[ends]).max(
                    0
                ) + forward[0]
                open_right[width, :count] = (
                    arc_right[1 : width + 1, :count] + right_by_end[ends]
                ).max(0)
                open_left[width, width:] = (
                    left_by_start[starts] + arc_left[width:0:-1, width:]
                ).max(0)
            right_by_start[width, :count] = open_right[width, :count] + forward[2]
            right_by_end[width, width:] = right_by_start[width, :count]
            left_by_end[width, width:] = open_left[width, width:] + back[1]
            left_by_start[width, :count] = left_by_end[width, width:]
        self._tables = tables

    def tree(self, place: int, as_root: Floats) -> list[int]:
        """Retraces one sentence's best tree."""
        size = len(as_root)
        open_right, arc_right, right_by_start, left_by_start, *rest = self._tables[..., place]
        open_left, arc_left, right_by_end, left_by_end = rest
        whole = left_by_start[:size, 0] + right_by_end[size - 1 :: -1, size - 1] + as_root
        root = int(whole.argmax())
        heads = [0] * size
        halves = [(root, 0), (root, size - 1)]
        for head, edge in halves:
            if abs(edge - head) == 1:
                heads[edge] = head + 1
            elif (width := edge - head) > 0:
                sums = arc_right[1 : width + 1, head] + right_by_end[width - 1 :: -1, edge]
                word = head + 1 + int(sums.argmax())
                sums = open_right[: word - head, head] + left_by_end[word - head - 1 :: -1, word]
                split = head + int(sums.argmax())
                heads[word] = head + 1
                halves += (word, edge), (head, split), (word, split + 1)
            elif width < 0:
                sums = left_by_start[:-width, edge] + arc_left[-width:0:-1, head]
                word = edge + int(sums.argmax())
                sums = right_by_start[: head - word, word] + open_left[head - word - 1 :: -1, head]
                split = word + int(sums.argmax())
                heads[word] = head + 1
                halves += (word, edge), (word, split), (head, split + 1)
        return heads
