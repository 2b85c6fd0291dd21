"""From Universal Dependencies to Stanford's basic relations (de Marneffe and Manning 2008).

Most relations only change their names. The rest change direction: a preposition heads its object,
"be" heads a phrase or clause that follows it, a name is headed by its last word and a date by its
month, and a conjunction belongs to the first conjunct. Every step keeps the tree projective.
"""

from bisect import insort
from collections.abc import Container, Iterable

from treepress.models.english.lexicon import words
from treepress.models.english.lexicon.tags import FINITE
from treepress.models.english.lexicon.times import MONTHS, TIME_NOUNS
from treepress.models.parser.analysis import LOOSE, Analysis

_RENAMED = {
    "acl:relcl": "rcmod",
    "advcl:relcl": "rcmod",
    "aux:pass": "auxpass",
    "cc:preconj": "preconj",
    "compound:prt": "prt",
    "csubj:outer": "csubj",
    "csubj:pass": "csubjpass",
    "det:predet": "predet",
    "fixed": "mwe",
    "nmod:desc": "nn",
    "nmod:poss": "poss",
    "nsubj:outer": "nsubj",
    "nsubj:pass": "nsubjpass",
    "nummod": "num",
    "obj": "dobj",
}
_UNCHANGED = words("""
    advcl advmod amod appos aux cc ccomp conj cop csubj det discourse expl goeswith iobj mark mwe nn
    nsubj num number parataxis pcomp pobj possessive prep punct root xcomp
""")
_ONLY_BEFORE_CLAUSES = words("although because if that though unless whether while whilst")
_UNIVERSAL_SUBJECTS = frozenset({"nsubj", "nsubj:pass", "csubj", "csubj:pass", "expl"})
_OUTER_SUBJECTS = frozenset({"nsubj:outer", "csubj:outer"})
_HELPERS = frozenset({"aux", "aux:pass", "cop"})
_OF_A_CLAUSE = _UNIVERSAL_SUBJECTS | _HELPERS | {"advcl", "obl", "parataxis", "mark", "discourse"}
_AS_CLAUSE = {"obj": "ccomp", "nsubj": "csubj", "advmod": "advcl"}
_NUMBERS = ("CD", "$")


def to_stanford(analysis: Analysis) -> tuple[list[int], list[str]]:
    """Each token's head and relation. Punctuation is left `LOOSE`."""
    tree = _Tree(analysis)
    present = set(tree.relations)
    for relation, step in _STEPS:
        if relation in present:
            for word in [word for word, each in enumerate(tree.relations) if each == relation]:
                if tree.relations[word] == relation:
                    step(tree, word)
    return tree.heads, [tree.renamed(word) for word in range(len(tree.heads))]


class _Tree:
    def __init__(self, analysis: Analysis) -> None:
        self.tags, self.lower = analysis.tags, [form.lower() for form in analysis.words.forms]
        self.heads, self.relations = analysis.heads.copy(), analysis.relations.copy()
        # The last list is for the root's head, which is -1.
        self.below: list[list[int]] = [[] for _ in range(len(self.heads) + 1)]
        for word, head in enumerate(self.heads):
            if head != LOOSE:
                self.below[head].append(word)

    def having(self, word: int, relations: Container[str]) -> list[int]:
        return [each for each in self.below[word] if self.relations[each] in relations]

    def is_clause(self, word: int) -> bool:
        return self.tags[word][0] in "VM" or bool(self.having(word, _HELPERS))

    def is_finite(self, word: int) -> bool:
        first = min([word, *self.having(word, _HELPERS)])
        return self.tags[first] in FINITE

    def move(self, word: int, head: int, relation: str = "") -> None:
        self.below[self.heads[word]].remove(word)
        insort(self.below[head], word)
        self.heads[word] = head
        self.relations[word] = relation or self.relations[word]

    def promote(self, new: int, relation: str, taken: Iterable[int] = ()) -> None:
        """Puts `new` in its head's place, with the head below it in `relation`.

        It takes over the dependents in `taken`, and all that lie beyond one of those or itself.
        """
        old = self.heads[new]
        limits = [new, *taken]
        left = max([word for word in limits if word < old], default=-1)
        right = min([word for word in limits if word > old], default=len(self.heads))
        self.move(new, self.heads[old], self.relations[old])
        for word in [word for word in self.below[old] if not left < word < right]:
            self.move(word, new)
        self.move(old, new, relation)

    def conjunction(self, word: int) -> None:
        conjunct = self.heads[word]
        later = self.relations[conjunct] == "conj" and self.heads[conjunct] < word < conjunct
        if later and self.below[conjunct][0] == word:
            self.move(word, self.heads[conjunct])

    def name(self, word: int) -> None:
        head = self.heads[word]
        parts = [part for part in self.having(head, ("flat",)) if self.tags[part] != "CD"]
        if self.tags[word] == "CD":
            self.relations[word] = "number" if self.tags[head] == "CD" else "num"
        elif word == parts[-1] and word > head:
            self.promote(word, "nn", self.below[head])
        else:
            self.relations[word] = "nn"

    def date(self, word: int) -> None:
        day = self.heads[word]
        if (
            self.lower[word] in MONTHS
            and self.tags[day] in ("CD", "NN", "JJ")
            and abs(day - word) == 1
        ):
            self.promote(word, "num", self.below[day])

    def fixed(self, word: int) -> None:
        """Of "because of" and "more than", the last word is the head."""
        head = self.heads[word]
        if word > head and self.tags[word] in ("IN", "TO") and self.relations[head] != "cc":
            self.promote(word, "mwe", self.below[head])

    def question(self, word: int) -> None:
        """The "why" of "explained why it stopped" belongs to the clause that it opens."""
        opener = self.heads[word]
        if opener < word and self.tags[opener] == "WRB" and not self.is_clause(opener):
            self.relations[opener] = _AS_CLAUSE.get(self.relations[opener], self.relations[opener])
            self.promote(word, "advmod", self.below[opener])

    def copula(self, word: int) -> None:
        predicate = self.heads[word]
        outer = self.having(predicate, _OUTER_SUBJECTS)
        if word < predicate and (outer or self.tags[predicate][0] == "V"):
            inner = [each for each in self.having(predicate, _UNIVERSAL_SUBJECTS) if each > word]
            self.promote(word, "ccomp" if inner else "xcomp", self._negations(word))
        elif self._prepositions(predicate) or self.tags[predicate] in ("RB", "WRB"):
            taken = self.having(predicate, _OF_A_CLAUSE)
            taken += [each for each in self.having(predicate, ("conj",)) if self.is_clause(each)]
            relation = "obl" if self._prepositions(predicate) else "advmod"
            self.promote(word, relation, [*self._with_conjunctions(taken), *self._negations(word)])

    def preposition(self, word: int) -> None:
        noun = self.heads[word]
        if word > noun:
            self.relations[word] = "possessive" if self.tags[word] == "POS" else "prep"
            return
        conjuncts = self.having(noun, ("conj",))
        phrases = [each for each in conjuncts if self._is_introduced(each)]
        # "from behind the door": the first preposition takes the second as its complement.
        asks = any(self.tags[each] == "WRB" and word < each < noun for each in self.below[noun])
        relation = "pcomp" if asks or len(self._prepositions(noun)) > 1 else "pobj"
        if self.relations[noun] not in ("conj", "root", "pcomp", "parataxis"):
            self.relations[noun] = "prep"
        self.promote(word, relation, self._with_conjunctions(phrases))

    def marker(self, word: int) -> None:
        """The "to" of an infinitive is an auxiliary, and "by" in "by leaving" a preposition."""
        verb = self.heads[word]
        if self.tags[word] == "TO":
            self.relations[word] = "aux"
        elif word < verb and self.lower[word] not in _ONLY_BEFORE_CLAUSES:
            first = min([verb, *self.having(verb, _HELPERS)])
            opener = next(each for each in [*self.below[verb], verb] if each > word)
            question = self.tags[opener][0] == "W" or self.lower[opener] == "whether"
            if self.tags[first] == "VBG" or (question and self.tags[opener] != "WDT"):
                phrases = [
                    each for each in self.having(verb, ("conj",)) if self._is_introduced(each)
                ]
                if self.relations[verb] not in ("conj", "root"):
                    self.relations[verb] = "prep"
                self.promote(word, "pcomp", self._with_conjunctions(phrases))

    def renamed(self, word: int) -> str:
        relation, tag, head = self.relations[word], self.tags[word], self.heads[word]
        match relation:
            case "advmod" if self.lower[word] in ("not", "n't", "never"):
                return "neg"
            case "det" if self.lower[word] == "no":
                return "neg"
            case "advmod" if (
                self.tags[head] in _NUMBERS and word < head and not self.is_clause(head)
            ):
                return "quantmod"
            case "prep" if self.tags[head] in _NUMBERS and word == head - 2:
                return "quantmod"
            case "amod" if tag.startswith("NNP"):
                return "nn"
            case "iobj" if not self.having(head, ("obj",)):
                return "dobj"
            case "compound":
                if tag == "CD":
                    return "number" if self.tags[head] in _NUMBERS else "num"
                return "nn"
            case _ if relation.partition(":")[0] in ("obl", "nmod") and relation not in _RENAMED:
                return self._bare_noun(word)
            case "acl" if not self.is_clause(word):
                return "amod"
            case "acl":
                whole = self.having(word, _UNIVERSAL_SUBJECTS | {"mark"})
                return "ccomp" if whole and self.is_finite(word) else "vmod"
            case "advcl" if self._is_reduced(word):
                return "vmod"
            case "xcomp" if tag[0] == "J" and not self.is_clause(word):
                return "xcomp" if self.having(head, ("obj",)) else "acomp"
            case "expl" if self.lower[word] != "there":
                return "nsubj" if word < head else "dobj"
            case "csubj" | "csubj:pass" if word > head and self.having(head, ("expl",)):
                return "ccomp" if self.is_finite(word) else "xcomp"
        return relation if relation in _UNCHANGED else _RENAMED.get(relation, "dep")

    def _bare_noun(self, word: int) -> str:
        """The relation of a noun phrase that modifies without a preposition."""
        head, tag = self.heads[word], self.tags[word]
        nominal = self.relations[word].startswith("nmod")
        if nominal and tag == "CD" and self.lower[head] in MONTHS:
            return "num"
        if nominal and head < word - 1 and self.heads[word - 1] == LOOSE and tag in ("CD", "NNP"):
            return "appos"
        measures = word < head and self.tags[head][0] in "JRI"
        return "tmod" if self.lower[word] in TIME_NOUNS and not measures else "npadvmod"

    def _is_reduced(self, verb: int) -> bool:
        """Whether a clause has no subject, no tense, and nothing but "to" to introduce it."""
        bare = not self.having(verb, _UNIVERSAL_SUBJECTS | {"mark"}) and not self.is_finite(verb)
        asks = any(self.tags[each] == "WRB" for each in self.below[verb])
        return bare and not asks and self.is_clause(verb)

    def _is_introduced(self, conjunct: int) -> bool:
        """Whether a conjunct has a preposition of its own, promoted already or not."""
        introducers = self.having(conjunct, ("case", "mark", "pobj", "pcomp"))
        return any(self.tags[each] != "POS" for each in introducers)

    def _prepositions(self, noun: int) -> list[int]:
        return [each for each in self.having(noun, ("case",)) if each < noun]

    def _negations(self, copula: int) -> list[int]:
        following = copula + 1
        negated = self.lower[following : following + 1] in (["not"], ["n't"], ["never"])
        return [following] if negated and self.heads[following] == self.heads[copula] else []

    def _with_conjunctions(self, taken: list[int]) -> list[int]:
        found = taken.copy()
        for word in taken:
            sisters = self.below[self.heads[word]]
            place = sisters.index(word)
            if (
                self.relations[word] == "conj"
                and place
                and self.relations[sisters[place - 1]] == "cc"
            ):
                found.append(sisters[place - 1])
        return found


_STEPS = (
    ("cc", _Tree.conjunction),
    ("flat", _Tree.name),
    ("nmod:unmarked", _Tree.date),
    ("compound", _Tree.date),
    ("fixed", _Tree.fixed),
    ("advcl:relcl", _Tree.question),
    ("acl:relcl", _Tree.question),
    ("cop", _Tree.copula),
    ("case", _Tree.preposition),
    ("mark", _Tree.marker),
)
