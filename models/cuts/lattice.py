"""Every compression that the rules allow, as the paths through a small acyclic graph.

A state is the last kept word, the later words that must be kept, the later words that must be
dropped, and the clauses that nothing has satisfied yet. Each set is the bits of one integer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, compress, pairwise

from treepress.models.cuts.constraints import Constraints
from treepress.models.errors import UnusableInputError

MAX_ARCS = 500_000


@dataclass(frozen=True)
class Lattice:
    """Paths run from state 0 to the last state, and every arc leads to a higher state.

    The arcs that leave state s are `offsets[s]` up to `offsets[s + 1]`. Arc a puts the word at
    position `rights[a]` after the one at `lefts[a]`, and enters the state `targets[a]`.
    """

    offsets: list[int]
    lefts: list[int]
    rights: list[int]
    targets: list[int]

    def gaps(self) -> set[tuple[int, int]]:
        """The neighbours, in some whole path, that have words between them in the source."""
        live = self.trimmed()
        return {arc for arc in zip(live.lefts, live.rights, strict=True) if arc[1] > arc[0] + 1}

    def trimmed(self) -> "Lattice":
        """The same paths, without the arcs that lead nowhere."""
        ends = [False] * (len(self.offsets) - 2) + [True]
        for state in range(len(ends) - 2, -1, -1):
            leaving = self.targets[self.offsets[state] : self.offsets[state + 1]]
            ends[state] = any(map(ends.__getitem__, leaving))
        live = [ends[target] for target in self.targets]
        counts = [0, *accumulate(live)]
        return Lattice(
            [counts[offset] for offset in self.offsets],
            *(list(compress(column, live)) for column in (self.lefts, self.rights, self.targets)),
        )


def build_lattice(length: int, constraints: Constraints) -> Lattice:
    """The non-empty choices of positions 1 to `length` that obey `constraints`."""
    needs, needed_by = _closures(length, constraints.implications)
    end, barred = length + 1, constraints.barred
    met_by_keeping, met_by_dropping, due = [0] * end, [0] * end, [0] * end
    unmet = must = banned = 0
    for number, (given, wanted) in enumerate(constraints.clauses):
        if not given and len(wanted) == 1:
            must |= needs[wanted[0]]
            continue
        if not wanted and len(given) == 1:
            banned |= needed_by[given[0]]
            continue
        bit = 1 << number
        unmet |= bit
        for word in given:
            met_by_dropping[word] |= bit
        for word in wanted:
            met_by_keeping[word] |= bit
        due[max((1, *given, *wanted))] |= bit

    # States are numbered only when their position's turn comes, so arcs hold one-item cells.
    states: list[dict[tuple[int, int, int], list[int]]] = [{} for _ in range(end)]
    states[0][must >> 1, banned >> 1, unmet] = [0]
    final = [0]
    offsets: list[int] = []
    lefts: list[int] = []
    rights: list[int] = []
    cells: list[list[int]] = []
    for left in range(end):
        for (must, banned, unmet), cell in states[left].items():
            cell[0] = len(offsets)
            offsets.append(len(cells))
            # Bit 0 of `must` and `banned` is the word at `right`.
            for right in range(left + 1, end):
                still = unmet & ~met_by_keeping[right]
                if not banned & 1 and not still & due[right] and (left, right) not in barred:
                    state = (must | needs[right] >> right) >> 1, banned >> 1, still
                    lefts.append(left)
                    rights.append(right)
                    cells.append(states[right].setdefault(state, [0]))
                unmet &= ~met_by_dropping[right]
                if must & 1 or unmet & due[right]:
                    break
                must >>= 1
                banned = (banned | needed_by[right] >> right) >> 1
            else:
                if left and (left, end) not in barred:
                    lefts.append(left)
                    rights.append(end)
                    cells.append(final)
            if len(cells) > MAX_ARCS:
                raise UnusableInputError(
                    f"the sentence can be cut in too many ways (over {MAX_ARCS:,} steps); "
                    "split it into shorter ones"
                )
    final[0] = len(offsets)
    offsets += len(cells), len(cells)
    return Lattice(offsets, lefts, rights, [cell[0] for cell in cells])


def either(lattices: Sequence[Lattice]) -> Lattice:
    """The paths of them all. They share the first state and the last, and no other."""
    states: list[list[tuple[int, int, int]]] = [[]]
    final = 1 + sum(len(each.offsets) - 3 for each in lattices)
    for each in lattices:
        shift, last = len(states) - 1, len(each.offsets) - 2
        targets = [final if target == last else target + shift for target in each.targets]
        arcs = list(zip(each.lefts, each.rights, targets, strict=True))
        first, *inner, _ = (arcs[start:end] for start, end in pairwise(each.offsets))
        states[0] += first
        states += inner
    offsets = [0, *accumulate(map(len, [*states, []]))]
    return Lattice(offsets, *map(list, zip(*chain(*states), strict=True)))


def _closures(length: int, implications: list[tuple[int, int]]) -> tuple[list[int], list[int]]:
    """For each word, all that it needs and all that need it, itself among them (Warshall).

    Most words are tied to another, so the closure is taken over the few groups that they form.
    """
    direct = set(implications)
    leader = list(range(length + 1))
    one_way = []
    for word, needed in direct:
        if (needed, word) not in direct:
            one_way.append((word, needed))
        elif word < needed:
            while leader[word] != word:
                word = leader[word]
            while leader[needed] != needed:
                needed = leader[needed]
            if word < needed:
                leader[needed] = word
            else:
                leader[word] = needed
    members: dict[int, int] = {}
    for word in range(length + 1):
        group = leader[word] = leader[leader[word]]
        members[group] = members.get(group, 0) | 1 << word
    needs, needed_by = members.copy(), members.copy()
    for word, needed in one_way:
        needs[leader[word]] |= members[leader[needed]]
    for middle, bits in members.items():
        further = needs[middle]
        for group, found in needs.items():
            if found & bits:
                needs[group] = found | further
    for middle, bits in members.items():
        for group, found in needs.items():
            if found & bits:
                needed_by[middle] |= members[group]
    return [needs[group] for group in leader], [needed_by[group] for group in leader]
