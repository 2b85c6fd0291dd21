"""The wider rules for a line of a summary, which the lines above it help to explain."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

from treepress.models.cuts import vetoes
from treepress.models.cuts.clauses import Clause, clauses_of
from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.grammar import joined_words, line_grammar
from treepress.models.cuts.lattice import Lattice, build_lattice
from treepress.models.cuts.risks import Gap, Loss
from treepress.models.cuts.stand_ins import stand_ins, with_short_names, with_stand_in
from treepress.models.english.assertion import reporting_verbs
from treepress.models.english.names import short_names, stock_symbols
from treepress.models.english.reading import Reading


class Offer(NamedTuple):
    """All the cuts of one clause, or of the sentence if that is None, by the sentence's positions.

    `judged` has each arc that leaves words out, with the gaps that the judge is asked about. The
    rest of the sentence and the rest of a short name are in none.
    """

    clause: Clause | None
    lattice: Lattice
    judged: dict[Gap, list[Gap]]

    def losses(self) -> list[Loss]:
        gaps: list[Loss] = [gap for some in self.judged.values() for gap in some]
        return [*gaps, self.clause] if self.clause else gaps


class LineRules:
    """`known` has the names that the story uses alone. Outside a story, each stays whole."""

    def __init__(self, s: Reading, known: Container[str] = (), in_story: bool = True) -> None:
        self._s = s
        self.names = short_names(s, known) if in_story else []
        self._in_story, self._symbols = in_story, stock_symbols(s) if in_story else []
        self._place = {word: place for place, word in enumerate(s.words, 1)}
        self._grammar, self._attachment, self._vetoes = Constraints(), Constraints(), Constraints()
        line_grammar(s, self._grammar)
        joined_words(s, self._vetoes)
        for veto in vetoes.VETOES:
            veto(s, self._attachment if veto is vetoes.attachment else self._vetoes)
        for word in s.spelt({"according"}) if in_story else ():
            self._vetoes.any_of([word])
        self._stand_ins = list(stand_ins(s, self._vetoes))

    def offers(self) -> list[Offer]:
        """The sentence, and then each clause that no veto ties to the rest."""
        found = (self._offer(clause) for clause in (None, *clauses_of(self._s)))
        return [offer for offer in found if offer]

    def shortened(self, kept: Container[int]) -> tuple[tuple[int, ...], ...]:
        """The full form of each name that these words hold only in part, "Ltd" aside."""
        return tuple(
            tuple(name.full)
            for name in self.names
            if name.short[0] in kept
            and not all(w in kept for w in name.words if w <= name.full[-1])
        )

    def constraints(self, clause: Clause | None) -> Constraints:
        """By token, and naming only the clause's words."""
        s = self._s
        if clause is None:
            rules = self._grammar + self._attachment + self._vetoes
            rules.any_of([s.root])
            self._keep_speakers(rules, s.root)
            return self._widened(rules, set(s.words))
        inside = set(clause.words)
        grammar = self._grammar.renamed({clause.replaces: clause.top})
        # A phrase whose head has gone cannot seem to belong to the wrong one.
        attached = [
            (word, needed)
            for word, needed in self._attachment.implications
            if s.heads[word] in inside and word != clause.top
        ]
        binding = self._vetoes + Constraints(attached)
        if clause.kind == "own act":
            binding.implications = [
                each for each in binding.implications if each != (clause.top, clause.replaces)
            ]
        vetoes.keep_speaker(s, binding, clause.top, announced=clause.kind == "own act")
        self._keep_speakers(
            binding, clause.top, clause.replaces if clause.kind == "own act" else -1
        )
        rules = Constraints(
            [(a, b) for a, b in grammar.implications if a in inside and b in inside],
            [each for each in grammar.clauses if inside.issuperset(each[0] + each[1])],
        ) + binding.within(inside)
        for word in {clause.top, clause.subject, s.root} & inside:
            rules.any_of([word])
        return self._widened(rules, inside)

    def _keep_speakers(self, rules: Constraints, top: int, announcing: int = -1) -> None:
        """A line stands among others' words, so it keeps even "police said"."""
        for verb in reporting_verbs(self._s, top) if self._in_story else ():
            if verb != announcing:
                rules.needs(top, verb)

    def _widened(self, rules: Constraints, words: set[int]) -> Constraints:
        for each in self._stand_ins:
            if each.noun in words and each.inner in words:
                rules = with_stand_in(self._s, rules, each)
        for names in (self._symbols, self.names):
            rules = with_short_names(rules, [name for name in names if words >= {*name.words}])
        return rules

    def _offer(self, clause: Clause | None) -> Offer | None:
        words = clause.words if clause else self._s.words
        number = {word: place for place, word in enumerate(words, 1)}
        lattice = build_lattice(len(words), self.constraints(clause).renumbered(number)).trimmed()
        if not lattice.targets:
            return None
        places = [0, *[self._place[word] for word in words], len(self._s.words) + 1]
        # Beside a short name, a gap is taken to start or end where the full one does.
        opens = {number.get(n.short[-1]): number.get(n.words[-1]) for n in self.names}
        closes = {number.get(n.short[0]): number.get(n.words[0]) for n in self.names}
        free = {self._place[word] for each in self._symbols for word in each.words[1:]}
        judged = {
            (places[left], places[right]): _runs(
                [
                    p
                    for p in places[(opens.get(left) or left) + 1 : closes.get(right) or right]
                    if p not in free
                ]
            )
            for left, right in set(zip(lattice.lefts, lattice.rights, strict=True))
            if right > left + 1
        }
        lefts, rights = (
            [places[each] for each in side] for side in (lattice.lefts, lattice.rights)
        )
        return Offer(clause, replace(lattice, lefts=lefts, rights=rights), judged)


def _runs(places: Sequence[int]) -> list[Gap]:
    """The gap around each run of neighbouring positions."""
    if places and places[-1] - places[0] == len(places) - 1:
        return [(places[0] - 1, places[-1] + 1)]
    gaps: list[Gap] = []
    for place in places:
        gaps.append((gaps.pop()[0] if gaps and gaps[-1][1] == place else place - 1, place + 1))
    return gaps
