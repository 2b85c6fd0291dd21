"""Gold modifiers from a Universal Dependencies tree."""

from collections.abc import Sequence

from treepress.models.clauses.records import Label
from treepress.models.english.set_off import SEPARATORS
from treepress.models.records import Span
from treepress.models.syntax.treebank import TreebankWord

_NOUNS = ("NOUN", "PROPN", "PRON", "NUM")


def treebank_labels(words: Sequence[TreebankWord]) -> tuple[Label, ...]:
    """The subtrees, less punctuation at their ends, that follow and modify a noun.

    The heads must form a tree.
    """
    dependents: list[list[int]] = [[] for _ in words]
    for index, word in enumerate(words):
        if word.head >= 0:
            dependents[word.head].append(index)
    labels = []
    for index, word in enumerate(words):
        if not 0 <= word.head < index or words[word.head].tag not in _NOUNS:
            continue
        subtree = [index]
        for member in subtree:
            subtree.extend(dependents[member])
        inside = [member for member in subtree if words[member].tag != "PUNCT"]
        if not inside or (first := min(inside)) <= word.head:
            continue
        set_off = words[first - 1].form in SEPARATORS
        finite = word.finite or any(
            words[d].finite and words[d].relation.startswith(("aux", "cop"))
            for d in dependents[index]
        )
        if kind := _kind(word, words[first], set_off, finite):
            span = Span(words[first].span.start, words[max(inside)].span.end)
            labels.append(Label(span, kind, not set_off))
    return tuple(labels)


def _kind(word: TreebankWord, opener: TreebankWord, set_off: bool, finite: bool) -> str | None:
    if word.relation == "acl:relcl":
        return "relative"
    if word.relation == "acl" and word.tag == "VERB" and not finite:
        return "verbal" if set_off or opener is word or opener.tag == "ADV" else None
    if not set_off:
        return None
    if word.relation == "appos":
        return "adjectival" if word.tag == "NUM" else "nominal"
    if word.relation == "nmod" and opener.tag == "ADP":
        return "prepositional"
    return "adjectival" if word.relation in ("amod", "acl") and word.tag == "ADJ" else None
