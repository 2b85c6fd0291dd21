"""Penn Treebank constituents, projected from the dependencies so that the two cannot disagree.

A word's phrase is built from the inside out. Each dependent joins it in some layer, and those that
share a layer become sisters under one node.
"""

from collections.abc import Sequence
from typing import NamedTuple

from treepress.models.english.lexicon.tags import FINITE, HELPERS, SUBJECTS

_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-", " ": "\u00a0"})
_OTHER_BRACKETS = {"[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_PARTS_OF_WORDS = frozenset({"nn", "mwe", "quantmod", "number", "mark", "goeswith"})
_BESIDE_HEAD = _PARTS_OF_WORDS | {"num", "possessive"}
_BARE = _BESIDE_HEAD | HELPERS | {"det", "predet", "amod", "neg", "cc", "preconj", "punct"}
_OF_PREDICATE = _BESIDE_HEAD | {"prep", "rcmod", "appos", "ccomp", "xcomp", "vmod", "amod"}
_HOLDING_QUESTION_WORD = ("det", "poss", "pobj", "prep", "advmod", "amod")
_BY_RELATION = {"prt": "PRT", "prep": "PP", "cc": "CONJP", "amod": "ADJP", "advmod": "ADVP"}
_BY_TAG = {"J": "ADJP", "R": "ADVP", "U": "INTJ", "I": "PP", "T": "PP"}

# The layers, innermost first. Each auxiliary has one of its own, from _HELPED up.
_BASE, _MODIFIED, _JOINED, _VERB, _VERBS_SHARING_HELPERS, _HELPED = range(6)
_VERBS, _CLAUSE, _CLAUSES, _INTRODUCED, _ALL_INTRODUCED, _ENCLOSED = range(1000, 1006)


class _Phrase(NamedTuple):
    """`label` is empty for words that stand bare among their sisters."""

    label: str
    brackets: str
    asks: bool


def project(
    forms: Sequence[str], tags: Sequence[str], heads: Sequence[int], relations: Sequence[str]
) -> str:
    """The constituent tree in brackets, for projective dependencies in Stanford's relations."""
    return _Projection(forms, tags, heads, relations).brackets


class _Projection:
    def __init__(
        self,
        forms: Sequence[str],
        tags: Sequence[str],
        heads: Sequence[int],
        relations: Sequence[str],
    ) -> None:
        self.forms, self.tags, self.heads, self.relations = forms, tags, heads, relations
        self.below: list[list[int]] = [[] for _ in range(len(heads) + 1)]
        for word, head in enumerate(heads):
            self.below[head].append(word)
        order = self.below[-1].copy()
        for word in order:
            order += self.below[word]
        self.phrases: dict[int, _Phrase] = {}
        for word in reversed(order):
            self.phrases[word] = self._phrase(word)
        self.brackets = f"(ROOT {self.phrases[order[0]].brackets})"

    def _phrase(self, word: int) -> _Phrase:
        tag, form, below = self.tags[word], self.forms[word], self.below[word]
        text = f"({tag} {_OTHER_BRACKETS.get(form) or form.translate(_ESCAPES)})"
        relation = self.relations[word]
        if not below and (relation in _BARE or self._stands_bare(word)):
            return _Phrase("", text, tag[0] == "W")
        own = {self.relations[each] for each in below}
        verbal = tag[0] in "VM" and relation not in ("amod", "nn", "prep") and "det" not in own
        verbal = verbal and "pobj" not in own
        clause = verbal or not (own.isdisjoint(HELPERS) and own.isdisjoint(SUBJECTS))
        layers = self._layers(word, clause, verbal)
        wanted = {_VERB if verbal else _BASE, *layers.values()}
        if clause:
            wanted |= self._clause_layers(word)
        asks = not clause and "rcmod" not in own and self._asks(word)
        label = ""
        for layer in sorted(wanted):
            members = [each for each in below if layers[each] == layer]
            if layer < _VERB:
                label = self._phrase_label(word, own, asks)
            else:
                label = self._clause_label(word, layer, members)
            left = [self.phrases[each].brackets for each in members if each < word]
            right = [self.phrases[each].brackets for each in members if each > word]
            text = " ".join([*left, text, *right])
            if label:
                text = f"({label} {text})"
        return _Phrase(label, text, asks)

    def _stands_bare(self, word: int) -> bool:
        """Whether a lone word needs no node: "his", "very" in "very old", "Ann and Bob"."""
        relation, head = self.relations[word], self.heads[word]
        if relation == "poss":
            return "$" in self.tags[word]
        if head < 0 or self.tags[head][0] in "VM" or self.tags[word][0] == "V":
            return False
        if relation == "conj":
            return all(
                self.relations[each] in _BARE
                or (self.relations[each] == "conj" and not self.below[each])
                for each in self.below[head]
            )
        return relation == "advmod" and word == head - 1 and self.tags[word] != "WRB"

    def _asks(self, word: int) -> bool:
        """Whether a phrase holds its clause's question word: "whose son", "most of which"."""
        return self.tags[word][0] == "W" or any(
            self.phrases[each].asks and self.relations[each] in _HOLDING_QUESTION_WORD
            for each in self.below[word]
        )

    def _layers(self, word: int, clause: bool, verbal: bool) -> dict[int, int]:
        """No dependent's layer is lower than that of one between it and the word.

        Punctuation joins with the next dependent beyond it, or else with the outermost.
        """
        below = self.below[word]
        layers: dict[int, int] = {}
        helpers = [each for each in below if each < word and self.relations[each] in HELPERS]
        subject = next((each for each in below if self.relations[each] in SUBJECTS), word)
        outermost = []
        for side in ([e for e in reversed(below) if e < word], [e for e in below if e > word]):
            layer, waiting = _VERB if verbal else _BASE, []
            for each in side:
                waiting.append(each)
                relation = self.relations[each]
                if relation == "punct" or (relation == "cc" and each > word):
                    continue
                if not clause:
                    layer = max(layer, self._in_phrase(each))
                elif each > word:
                    layer = max(layer, self._after_predicate(each, verbal))
                else:
                    layer = max(layer, self._before_predicate(each, helpers, subject, verbal))
                layers |= dict.fromkeys(waiting, layer)
                waiting = []
            outermost += waiting
        if outermost:
            lowest = max(self._clause_layers(word), default=_VERB) if clause else _BASE
            layers |= dict.fromkeys(outermost, max([lowest, *layers.values()]))
            first, last = below[0], below[-1]
            bracketed = (self.tags[first], self.tags[last]) == ("-LRB-", "-RRB-")
            if bracketed and first < word < last and self.heads[word] >= 0:
                layers[first] = layers[last] = _ENCLOSED
        return layers

    def _in_phrase(self, word: int) -> int:
        relation, head = self.relations[word], self.heads[word]
        if relation in ("conj", "cc", "preconj"):
            return _JOINED if self.phrases[word].label else _BASE
        beside = word < head or relation in _BESIDE_HEAD or self.relations[head] == "prep"
        return _BASE if beside or self.tags[head][0] in "JRIT" else _MODIFIED

    def _after_predicate(self, word: int, verbal: bool) -> int:
        relation, label = self.relations[word], self.phrases[word].label
        if relation in SUBJECTS and self.relations[self.below[self.heads[word]][0]] == "expl":
            return _VERB
        if relation in SUBJECTS or relation == "parataxis" or (label, relation) == ("PRN", "dep"):
            return _CLAUSE
        if relation != "conj" or (label != "VP" and not label.startswith("S")):
            if verbal:
                return _VERB
            return (
                self._in_phrase(word)
                if relation in _OF_PREDICATE or relation == "conj"
                else _HELPED
            )
        if label != "VP":
            return _ALL_INTRODUCED if label == "SBAR" else _CLAUSES
        # A conjunct with no tense of its own shares the auxiliaries: "was tried and jailed".
        first = min([word, *[each for each in self.below[word] if self.relations[each] in HELPERS]])
        return (
            _VERBS if self.tags[first] in FINITE | {"TO"} or not verbal else _VERBS_SHARING_HELPERS
        )

    def _before_predicate(self, word: int, helpers: list[int], subject: int, verbal: bool) -> int:
        relation, head = self.relations[word], self.heads[word]
        if relation == "mark":
            return _INTRODUCED
        if self.phrases[word].asks and relation not in HELPERS:
            return _CLAUSE if self.heads[head] < 0 else _INTRODUCED
        nearer = sum(helper > word for helper in helpers)
        if relation in SUBJECTS or word < subject < head:
            return _CLAUSE
        if relation in HELPERS:
            return _HELPED + nearer
        if nearer == len(helpers):
            if subject < head or self.heads[head] < 0:
                return _CLAUSE
            return _HELPED + nearer - 1 if helpers else _BASE
        modifies = relation != "neg" and (relation != "advmod" or self.tags[head][0] == "J")
        return _BASE if modifies and not verbal and not nearer else _HELPED + nearer

    def _clause_layers(self, word: int) -> set[int]:
        """The layers that a clause has even if no dependent asks for them."""
        relation, head = self.relations[word], self.heads[word]
        if relation == "conj":
            return set()
        if relation == "vmod" and self.tags[head][0] in "NC":
            infinitive = any(self.tags[each] == "TO" for each in self.below[word])
            return {_CLAUSE} if infinitive else set()
        complement = relation == "rcmod" or (relation == "ccomp" and word > head)
        return {_CLAUSE, _INTRODUCED} if complement else {_CLAUSE}

    def _phrase_label(self, word: int, own: set[str], asks: bool) -> str:
        tag, relation = self.tags[word], self.relations[word]
        if "pobj" in own or "pcomp" in own:
            label = "PP"
        elif relation in _PARTS_OF_WORDS and own.isdisjoint(("conj", "prep")):
            label = ""
        elif relation == "num" and word < self.heads[word]:
            label = "QP"
        elif "det" in own or "poss" in own or relation in ("pobj", "dobj", "nsubj", "nsubjpass"):
            label = "NP"
        else:
            label = _BY_RELATION.get(relation) or _BY_TAG.get(tag.removeprefix("W")[0], "NP")
        return f"WH{label}" if asks and label in ("NP", "PP", "ADVP", "ADJP") else label

    def _clause_label(self, word: int, layer: int, members: list[int]) -> str:
        if layer < _CLAUSE:
            return "VP"
        if layer >= _INTRODUCED:
            return "PRN" if layer == _ENCLOSED else "SBAR"
        if self.heads[word] < 0 and any(self.forms[each] == "?" for each in self.below[word]):
            return "SBARQ" if any(self.phrases[each].asks for each in members) else "SQ"
        inverted = any(each > word and self.relations[each] in SUBJECTS for each in members)
        there = any(self.relations[each] == "expl" for each in self.below[word])
        return "SINV" if inverted and not there else "S"
