"""Table 2 of Li et al. and the word features of Clarke and Lapata, hashed into one table.

A template such as "relation head.label" joins a node's relation to its head's tag. A feature of a
dropped word or constituent is the same, but for its sign, as a feature of a kept one, so those are
scored once for each node and not for each gap.
"""

import hashlib
from functools import cache
from typing import NamedTuple

import numpy as np

from treepress.models.compression.columns import COLUMNS, LEXICAL, ROLES, bucket, describe
from treepress.models.compression.expanded import ExpandedTree, Ints
from treepress.models.compression.objective import Objective
from treepress.models.syntax.outline import Outline

BITS = 21
TABLE_SIZE = 1 << BITS

_NODES = """
    label | label parent.label | label level | label children | label leftmost rightmost
    label ending | label width | label parent.label first.label | label first.mark after.mark
    label head.relation width | label first.word | label head.lemma | label before.label
    label head.relation grand.label | label first.word grand.lemma | label head.shape first.label
"""
_WORDS = """
    none | word | lemma relation | suffix label | stop | shape relation | entity relation
    entity before.entity after.entity | label relation | label before.label after.label
    before.word relation | after.word relation | word after.label | word before.label
    relation head.label side | relation head.relation | relation head.relation grand.relation
    relation head.lemma | lemma head.lemma | relation grand.lemma head.lemma | word head.label
    word head.relation | relation head.entity entity | relation depth | relation size | depth side
    relation opener.mark past.mark | relation opener.mark closer.ending | relation opener.word
    relation past.word | relation past.relation | relation past.label size | relation enclosed
    word object.shape | word object.entity | word object.lemma | word size | word opener.mark
    relation object.relation | relation object.shape object.entity | branch.relation side
    branch.relation depth | branch.relation relation | branch.lemma side
    branch.relation branch.size | commas side
    commas relation | place | ending | total | total relation | place total
    place relation | total depth | enclosed side | shape head.shape relation | relation head.size
    relation closer.ending total | head.lemma head.relation | head.word after.label label
"""
# Left node ; right node ; what lies between.
_PAIRS = """
    label ; label ; adjacent | label ; label ; same_parent | label ; ; distance | ; label ; distance
    rightmost ; leftmost ; same_parent | parent.label ; parent.label ; same_parent
    word ; word ; | word ; label ; adjacent | label ; word ; adjacent | relation ; relation ; link
    label after.label ; ; adjacent | ; label before.label ; adjacent | label ; label ; verbs
    ; label ; negations | ; label ; brackets | entity ; entity ; adjacent
    after.mark ; first.mark label ; commas
"""
_BETWEEN = (
    "",
    "adjacent",
    "same_parent",
    "distance",
    "link",
    "verbs",
    "negations",
    "brackets",
    "commas",
)
_COUNTS = COLUMNS.index("verbs")
_MOST_PARTS = 3


def _multiplier(name: str) -> int:
    digest = hashlib.blake2b(name.encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True) | 1


class _Templates(NamedTuple):
    """Each array has one row for a part of a template, and one column for a template."""

    rows: Ints
    multipliers: Ints
    salts: Ints

    @classmethod
    def compile(cls, templates: list[str], names: list[str]) -> "_Templates":
        rows = np.zeros((_MOST_PARTS, len(templates)), dtype=np.int64)
        multipliers = np.zeros((*rows.shape, 1), dtype=np.int64)
        for number, (template, name) in enumerate(zip(templates, names, strict=True)):
            for part, text in enumerate(template.split()):
                role, _, column = text.rpartition(".")
                rows[part, number] = COLUMNS.index(column) * len(ROLES) + ROLES.index(
                    role or "self"
                )
                multipliers[part, number] = _multiplier(f"{name}/{part}")
        return cls(rows, multipliers, np.array([[_multiplier(name)] for name in names]))

    def hash(self, table: Ints) -> Ints:
        hashes: Ints = (table.take(self.rows, axis=0) * self.multipliers).sum(axis=0) + self.salts
        return hashes


class _Compiled(NamedTuple):
    nodes: _Templates
    words: _Templates
    lefts: _Templates
    rights: _Templates
    between: Ints
    between_multipliers: Ints


@cache
def _compiled(lexical: bool) -> _Compiled:
    def listed(block: str) -> list[str]:
        templates = [" ".join(text.split()) for text in block.strip().replace("\n", "|").split("|")]
        return [t for t in templates if lexical or not any(column in t for column in LEXICAL)]

    nodes, words, pairs = listed(_NODES), listed(_WORDS), listed(_PAIRS)
    lefts, rights, between = zip(*(pair.split(";") for pair in pairs), strict=True)
    return _Compiled(
        _Templates.compile(nodes, [f"node {name}" for name in nodes]),
        _Templates.compile(words, [f"word {name}" for name in words]),
        _Templates.compile(list(lefts), [f"left {name}" for name in pairs]),
        _Templates.compile(list(rights), [f"right {name}" for name in pairs]),
        np.array([_BETWEEN.index(name.strip()) for name in between]),
        np.array([[_multiplier(f"between {name}")] for name in pairs]),
    )


def _slots(hashes: Ints) -> Ints:
    """Multiply-shift hashing: the top bits of a sum that wraps around."""
    return (hashes.view(np.uint64) >> np.uint64(64 - BITS)).view(np.int64)


class Features:
    """One sentence's places in the weight table. Each array has a row for each template."""

    def __init__(self, outline: Outline, tree: ExpandedTree, lexical: bool) -> None:
        self.tree = tree
        self._templates = templates = _compiled(lexical)
        self._columns, self._roles = describe(outline, tree)
        table = self._columns.take(self._roles, axis=1).reshape(-1, len(tree.labels))
        self.of_nodes = _slots(templates.nodes.hash(table))
        self.of_words = _slots(templates.words.hash(table[:, 1 : tree.length + 1]))
        self._lefts, self._rights = templates.lefts.hash(table), templates.rights.hash(table)

    def of_pairs(self, lefts: Ints, rights: Ints) -> Ints:
        """The features of each left node followed by its right node."""
        left_parent, _, last, left_head = self._roles[1:5].take(lefts, axis=1)
        right_parent, first, _, right_head = self._roles[1:5].take(rights, axis=1)
        counts = self._columns[_COUNTS : _COUNTS + 4]
        between = np.zeros((len(_BETWEEN), len(lefts)), dtype=np.int64)
        between[1] = first == last + 1
        between[2] = left_parent == right_parent
        between[3] = bucket(first - last)
        between[4] = (
            (left_head == rights) + 2 * (right_head == lefts) + 4 * (left_head == right_head)
        )
        between[5:] = counts.take(first - 1, axis=1) != counts.take(last, axis=1)
        hashes = between.take(self._templates.between, axis=0) * self._templates.between_multipliers
        hashes += self._lefts.take(lefts, axis=1)
        hashes += self._rights.take(rights, axis=1)
        return _slots(hashes)

    def objective(self, weights: np.ndarray) -> Objective:
        """The scores that a table of whole-number weights gives this sentence."""
        scores = weights.take(self.of_nodes).sum(axis=0, dtype=np.int64)
        scores[1 : self.tree.length + 1] += weights.take(self.of_words).sum(axis=0, dtype=np.int64)
        return Objective(
            self.tree,
            scores,
            lambda a, b: weights.take(self.of_pairs(a, b)).sum(axis=0, dtype=np.int64),
        )
