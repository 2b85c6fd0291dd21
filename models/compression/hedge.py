"""A rule baseline after Hedge Trimmer (Dorr, Zajic and Schwartz 2003)."""

from collections.abc import Iterator

from treepress.models.english.lexicon.times import TIME_NOUNS
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.tree import Node


def trim(outline: Outline, length: int) -> set[int]:
    """The words left once the main clause has been trimmed towards `length` words."""
    clause = _lowest_leftmost_clause(outline.parse.tree)
    kept = {
        word
        for word in outline.words
        if clause.start <= word < clause.end and outline.lower[word] not in ("a", "an", "the")
    }
    for node in clause.walk():
        if node is not clause and _is_time(outline, node):
            kept = _without(kept, node.start, node.end)
    for start, end in _cuts(clause):
        if len(kept) <= length:
            break
        kept = _without(kept, start, end)
    return kept


def _without(kept: set[int], start: int, end: int) -> set[int]:
    return kept.difference(range(start, end)) or kept


def _lowest_leftmost_clause(tree: Node) -> Node:
    """Descends while the clause opens with another, as in "Prices rose, the bank said"."""
    clauses = [
        node
        for node in tree.walk()
        if node.label == "S" and {"NP", "VP"} <= {child.label for child in node.children}
    ]
    found = clauses[0] if clauses else tree
    for clause in clauses:
        if clause in found.children[:2]:
            found = clause
    return found


def _is_time(outline: Outline, node: Node) -> bool:
    short = node.end - node.start <= 3
    return node.label in ("PP", "NP") and short and outline.lower[node.end - 1] in TIME_NOUNS


def _cuts(clause: Node) -> Iterator[tuple[int, int]]:
    """Later conjuncts, then what comes before the subject, then SBARs and PPs from the right."""
    from_the_right = sorted(clause.walk(), key=lambda node: (-node.end, -node.start))
    for node in from_the_right:
        for child in node.children[1:]:
            if child.label == "CC":
                yield child.start, node.end
    subjects = [child for child in clause.children if child.label == "NP"]
    if subjects:
        yield clause.start, subjects[0].start
    for label in ("SBAR", "PP"):
        yield from ((node.start, node.end) for node in from_the_right if node.label == label)
