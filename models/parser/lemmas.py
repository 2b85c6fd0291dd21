"""A word's dictionary form, from its tag and its ending."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import takewhile
from operator import eq

from treepress.models.parser.tokens import plain_form
from treepress.models.syntax.treebank import TreebankWord

Endings = Mapping[str, Mapping[str, str]]
"""For each tag, what an ending becomes in the lemma. A whole word's ending opens with a space."""

_KEPT_AS_SPELT = ("NNP", "NNPS", "ADD", "SYM")
_INFLECTED = ("NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS")


class Lemmatizer:
    """The longest ending that is known decides."""

    def __init__(self, endings: Endings) -> None:
        self._endings = endings
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)

    def _lemma(self, form: str, tag: str) -> str:
        if tag in _KEPT_AS_SPELT:
            return form
        return _apply(self._endings.get(tag, {}), f" {form.lower()}")[1:] or form


def learn_endings(words: Iterable[TreebankWord]) -> Endings:
    """The fewest endings that give each word of a treebank its commonest lemma."""
    seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in words:
        if word.penn_tag not in _KEPT_AS_SPELT and word.lemma != "_" and word.tag != "PUNCT":
            lemma = word.lemma.lower() if word.penn_tag in _INFLECTED else word.lemma
            seen[word.penn_tag, f" {plain_form(word.form).lower()}"][f" {plain_form(lemma)}"] += 1
    by_ending: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (tag, form), lemmas in sorted(seen.items()):
        ((lemma, count),) = lemmas.most_common(1)
        stem = len(list(takewhile(bool, map(eq, form, lemma))))
        if tag in _INFLECTED:
            for start in range(min(stem, len(form) - 1) + 1):
                by_ending[tag, form[start:]][lemma[start:]] += 1
        elif count > 2 or (lemma.lower() == form and tag == "JJ"):
            # "French" keeps its capital. Any other rare change is the mending of a typing error.
            by_ending[tag, form][lemma] += 1
    votes = _with_exceptions_counted(by_ending, seen)
    endings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for tag, ending in sorted(votes, key=lambda key: len(key[1])):
        if _apply(endings[tag], ending) != votes[tag, ending]:
            endings[tag][ending] = votes[tag, ending]
    return dict(endings)


def _with_exceptions_counted(
    by_ending: Mapping[tuple[str, str], Counter[str]], seen: Iterable[tuple[str, str]]
) -> dict[tuple[str, str], str]:
    """Each ending's commonest change, if a third of the words that end so have it.

    The "d" of "loved" is dropped, but few words that end in "d" lose just that.
    """
    totals = Counter((tag, form[start:]) for tag, form in seen for start in range(len(form)))
    best = {key: changes.most_common(1)[0] for key, changes in by_ending.items()}
    return {key: change for key, (change, count) in best.items() if 3 * count > totals[key]}


def _apply(endings: Mapping[str, str], form: str) -> str:
    for start in range(len(form)):
        if (change := endings.get(form[start:])) is not None:
            return form[:start] + change
    return form
