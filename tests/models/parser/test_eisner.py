"""The tree search against brute force."""

from itertools import product

import numpy as np

from treepress.models.parser.analysis import edges
from treepress.models.parser.eisner import best_trees


def projective_trees(size):
    for heads in product(range(size + 1), repeat=size):
        below = [{word} for word in range(size)]
        for _ in range(size):
            for word, head in enumerate(heads):
                if head:
                    below[head - 1] |= below[word]
        rooted = heads.count(0) == 1 and len(below[heads.index(0)]) == size
        if rooted and all(max(each) - min(each) + 1 == len(each) for each in below):
            yield list(heads)


def score(scores, heads):
    firsts, lasts = edges([head - 1 for head in heads])
    return sum(
        scores[0, word + 1, head] + scores[1, word + 1, first + 1] + scores[2, word + 1, last + 1]
        for word, (head, first, last) in enumerate(zip(heads, firsts, lasts, strict=True))
    )


def test_the_best_tree_is_found_alone_and_in_a_batch():
    random = np.random.default_rng(0)
    trees = {size: list(projective_trees(size)) for size in range(1, 6)}
    sizes = [*trees] * 8
    scores = [random.normal(size=(3, size + 1, size + 1)).astype(np.float32) for size in sizes]
    expected = [
        max(trees[size], key=lambda heads: score(each, heads))
        for size, each in zip(sizes, scores, strict=True)
    ]
    assert best_trees(scores) == expected
    assert [best_trees([each])[0] for each in scores] == expected


def test_a_sentence_with_no_word_has_no_heads():
    assert best_trees([np.zeros((3, 1, 1), np.float32)]) == [[]]
