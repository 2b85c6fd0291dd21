"""What is known about each node of an expanded tree, as rows of numbers for features to combine."""

import zlib
from functools import lru_cache
from itertools import accumulate

import numpy as np

from treepress.models.compression.expanded import ExpandedTree, Ints
from treepress.models.compression.frozen import NEGATIONS, STOP_WORDS, TIME_NOUNS
from treepress.models.syntax.outline import Outline

# Stored weights are indexed by hashes of these values. Change one only with the model's format.
_SPELLING = ("word", "suffix", "shape", "stop")
_WORD = ("lemma", "relation", "entity", "enclosed", "mark", "depth", "size", "side", "commas")
_NODE = ("label", "width", "level", "children", "leftmost", "rightmost", "place", "ending", "total")
_COUNTS = ("verbs", "negations", "brackets", "commas_so_far")
COLUMNS = (*_SPELLING, *_WORD, *_COUNTS, *_NODE, "none")
LEXICAL = ("word", "suffix", "lemma")

_WORD_ROLES = ("head", "opener", "closer", "object", "branch")
ROLES = ("self", "parent", "first", "last", *_WORD_ROLES, "grand", "before", "after", "past")
"""The nodes that a feature of one node may look at.

A phrase's `head` is its head word, and a word's is the word that it depends on. `opener` and
`closer` end the dependency subtree, `past` follows it, `object` is the last dependent, and `branch`
is the ancestor just below the root.
"""

_BUCKETS = np.searchsorted([0, 1, 2, 3, 4, 6, 9, 13, 18, 24, 31, 40], np.arange(42))


def bucket(numbers: Ints) -> Ints:
    """Small counts as they are, and large ones in wider and wider bands."""
    return _BUCKETS.take(numbers, mode="clip")


@lru_cache(maxsize=1 << 16)
def _code(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@lru_cache(maxsize=1 << 16)
def _spelling(token: str) -> tuple[int, int, int, int]:
    word = token.lower().replace("’", "'")
    if word in TIME_NOUNS:
        shape = "time"
    elif word[:1].isdigit():
        shape = "year" if len(word) == 4 and word[:2] in ("18", "19", "20") else "number"
    else:
        shape = f"{token[:1].isupper()}{token.isupper()}{'-' in token}"
    return _code(word), _code(word[-3:]), _code(shape), word in STOP_WORDS


def describe(outline: Outline, tree: ExpandedTree) -> tuple[Ints, Ints]:
    """The table of `COLUMNS` and the table of `ROLES`, each with one column for a node."""
    count, nodes = tree.length, len(tree.labels)
    columns = np.zeros((len(COLUMNS), nodes), dtype=np.int64)
    roles = np.zeros((len(ROLES), nodes), dtype=np.int64)
    word_rows = np.array(_word_rows(outline), dtype=np.int64).T
    word_columns = len(COLUMNS) - len(_NODE) - 1
    columns[:word_columns, 1 : count + 1] = word_rows[:word_columns]
    columns[word_columns - len(_COUNTS) : word_columns, count + 1] = word_rows[
        word_columns - len(_COUNTS) : word_columns, -1
    ]
    columns[COLUMNS.index("size")] = bucket(columns[COLUMNS.index("size")])

    roles[0] = np.arange(nodes)
    roles[1:4] = tree.parents, tree.firsts, tree.lasts
    own, parents, firsts, lasts = roles[:4]
    roles[4:9, 1 : count + 1] = word_rows[word_columns:]
    depth = [0, *[outline.depth[word] for word in outline.words], 0]
    roles[4, count + 2 :] = [
        depth.index(min(depth[first : last + 1]), first)
        for first, last in zip(tree.firsts[count + 2 :], tree.lasts[count + 2 :], strict=True)
    ]
    roles[9] = roles[4, roles[4]]
    roles[10] = np.maximum(firsts - 1, 0)
    roles[11] = np.minimum(lasts + 1, count + 1)
    roles[12] = roles[11, roles[6]]

    columns[word_columns:-1] = (
        [_code(label) for label in tree.labels],
        bucket(lasts - firsts + 1),
        bucket(np.array(tree.depths)),
        np.minimum(np.bincount(parents, own != parents, nodes), 2).astype(np.int64),
        firsts == firsts[parents],
        lasts == lasts[parents],
        bucket(firsts),
        (lasts == count) + 2 * (firsts * 5 // (count + 1)),
        np.full(nodes, _BUCKETS[min(count, 41)]),
    )
    return columns, roles


def _word_rows(outline: Outline) -> list[tuple[int, ...]]:
    """For each word its own columns, then its `_WORD_ROLES` as positions."""
    parse, heads, tokens = outline.parse, outline.heads, outline.tokens
    tags, lemmas, relations, entities = parse.tags, parse.lemmas, parse.relations, parse.entities
    # The last entry answers for the root's head, which is -1.
    position = [*accumulate(outline.is_word), 0]
    enclosed = [0] * len(tokens)
    for pair in outline.pairs:
        for token in range(pair.opening + 1, pair.closing):
            enclosed[token] |= 1 if pair.quotation else 2
    branch = list(range(len(tokens)))
    for word in outline.top_down:
        if outline.depth[word] > 1:
            branch[word] = branch[heads[word]]
    root = outline.roots[0]
    rows: list[tuple[int, ...]] = []
    verbs = negations = commas = commas_after_root = 0
    for word in outline.words:
        mark = outline.mark_before(word) if word and not outline.is_word[word - 1] else ""
        verbs += tags[word][0] == "V"
        negations += outline.lower[word] in NEGATIONS
        if mark:
            commas += 1
            commas_after_root += word > root
        first, last, below = outline.first[word], outline.last[word], outline.dependents[word]
        rows.append(
            (
                *_spelling(tokens[word]),
                _code(lemmas[word].lower()),
                _code(relations[word]),
                _code(entities[word]),
                enclosed[word],
                _code(mark),
                min(outline.depth[word], 8),
                position[last] - position[first] + 1,
                (word > heads[word]) + 2 * (word > root),
                min(commas_after_root, 2) + 3 * (commas > commas_after_root),
                verbs,
                negations,
                enclosed[word] >> 1,
                commas,
                position[heads[word]],
                position[first],
                position[last],
                position[below[-1]] if below else 0,
                position[branch[word]],
            )
        )
    return rows
