"""The constraints of Li et al. (section 3.3) and of Clarke and Lapata (2008), as printed."""

from treepress.models.cuts.constraints import Constraints
from treepress.models.english.reading import Reading
from treepress.models.syntax.tree import Node


def modifier_needs_head(s: Reading, c: Constraints) -> None:
    """Clarke and Lapata: no "red" without "ball"."""
    for word in _outside_parentheses(
        s, "amod", "advmod", "num", "det", "poss", "possessive", "neg"
    ):
        c.needs(word, s.heads[word])


def head_needs_negation_and_possessive(s: Reading, c: Constraints) -> None:
    """Clarke and Lapata: "did not go" and "her book" lose nothing."""
    for word in _outside_parentheses(s, "neg", "poss", "possessive"):
        c.needs(s.heads[word], word)


def verb_goes_with_arguments(s: Reading, c: Constraints) -> None:
    """Clarke and Lapata: a verb, its subject and its object stay or go together."""
    for word in _outside_parentheses(s, "nsubj", "nsubjpass", "dobj", "iobj"):
        c.tie(word, s.heads[word])


def one_verb_stays(s: Reading, c: Constraints) -> None:
    """Clarke and Lapata: a sentence that has a verb keeps one."""
    if verbs := [word for word in s.words if s.tags[word][0] == "V"]:
        c.any_of(verbs)


def phrase_keeps_its_opening(s: Reading, c: Constraints) -> None:
    """Clarke and Lapata: a PP or SBAR keeps its opening word exactly when it keeps another."""
    for node in s.parse.tree.walk():
        if node.label in ("PP", "SBAR") and len(words := _words(s, node)) > 1:
            opening, *others = words
            if s.tags[opening] in ("IN", "TO") or s.tags[opening][0] == "W":
                c.any_of(others, given=[opening])
                for word in others:
                    c.needs(word, opening)


def conjunction_needs_both_sides(s: Reading, c: Constraints) -> None:
    """Clarke and Lapata: "and" stays exactly when the words on both sides do."""
    for word in s.having("cc"):
        left = s.heads[word]
        right = next((d for d in s.dependents[left] if d > word and s.relations[d] == "conj"), None)
        if right is not None:
            c.needs(word, left)
            c.needs(word, right)
            c.any_of([word], given=[left, right])


def subordinate_clauses(s: Reading, c: Constraints) -> None:
    """The four SBAR rules: an attributive, object or adverbial clause needs the word that it
    hangs on, and an adjective needs its clause."""
    for parent in s.parse.tree.walk():
        for index, node in enumerate(parent.children):
            if node.label != "SBAR" or not (clause := _words(s, node)):
                continue
            opening = node.children[0].label
            if parent.label == "NP" and opening in ("WHNP", "WHPP", "IN"):
                tags: tuple[str, ...] = ("NN", "PRP", "DT")
            elif parent.label == "VP" and opening in ("WHNP", "WHADVP"):
                tags = ("VB",) if opening == "WHNP" else ("VB", "NN")
            elif parent.label == "ADJP":
                tags = ("JJ",)
            else:
                continue
            left = [w for sister in parent.children[:index] for w in _words(s, sister)]
            if not (found := [word for word in left if s.tags[word].startswith(tags)]):
                continue
            anchor = min(reversed(found), key=s.depth.__getitem__)
            if parent.label == "ADJP":
                c.any_of(clause, given=[anchor])
            else:
                for word in clause:
                    c.needs(word, anchor)


def dependency_types(s: Reading, c: Constraints) -> None:
    """Table 1. Type I ties two words, II lets only the dependent go, and III only the head."""
    for word in _outside_parentheses(s, "prt", "prep", "pobj", "nsubj", "cop"):
        c.tie(word, s.heads[word])
    for word in _outside_parentheses(s, "vmod", "nn", "title", "acomp"):
        c.needs(word, s.heads[word])
    for word in _outside_parentheses(s, "pcomp", "ccomp", "tmod"):
        c.needs(s.heads[word], word)


PAPER = (
    modifier_needs_head,
    head_needs_negation_and_possessive,
    verb_goes_with_arguments,
    one_verb_stays,
    phrase_keeps_its_opening,
    conjunction_needs_both_sides,
    subordinate_clauses,
    dependency_types,
)


def _words(s: Reading, node: Node) -> list[int]:
    return s.between(node.start, node.end - 1)


def _outside_parentheses(s: Reading, *relations: str) -> list[int]:
    """The PRN rule: a parenthesis can always go, so no relation across its edge binds."""
    if "(PRN" not in s.parse.brackets:
        return s.having(*relations)
    asides = [range(n.start, n.end) for n in s.parse.tree.walk() if n.label == "PRN"]
    return [
        word
        for word in s.having(*relations)
        if all((word in aside) == (s.heads[word] in aside) for aside in asides)
    ]
