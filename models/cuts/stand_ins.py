"""Words that can do for a longer phrase, so that the rules about it fall on them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from treepress.models.cuts.constraints import Constraints
from treepress.models.english.lexicon.nouns import MEASURES, PLACES
from treepress.models.english.names import Name
from treepress.models.english.reading import Reading


class StandIn(NamedTuple):
    """The phrase of `inner` may replace that of `noun`, whose words before it are the `shell`."""

    noun: int
    inner: int
    shell: frozenset[int]


def stand_ins(s: Reading, vetoes: Constraints) -> Iterator[StandIn]:
    """As in "[a total of] 26 boats", "[the port of] Kiel" and "[the mayor,] Ida Venn[,] said"."""
    for inner in s.having("appos", "pobj"):
        noun = s.heads[inner]
        if s.relations[inner] == "appos":
            named = s.entities[inner] == "PERSON" and s.entities[noun] == "O"
            placed = s.relations[noun].startswith("nsubj") or s.last[inner] == s.words[-1]
            fits = named and placed and s.mark_before(s.first[inner]) == ","
        elif s.forms[noun] == "of" and (noun := s.heads[noun]) >= 0:
            place = s.lemmas[noun] in PLACES and s.entities[inner] == "LOCATION"
            fits = s.relations[noun] in ("dobj", "pobj") and (place or s.forms[noun] in MEASURES)
        else:
            continue
        if not fits or s.last[noun] != s.last[inner] or not 0 <= s.heads[noun] != noun < inner:
            continue
        shell = frozenset(s.between(s.first[noun], s.first[inner] - 1))
        # "The former mayor" can go as a whole, but "no form of" is part of what is said.
        whole = shell if s.relations[inner] == "appos" else ()
        if not any(b in shell and a not in whole for a, b in vetoes.implications):
            yield StandIn(noun, inner, shell)


def with_stand_in(s: Reading, rules: Constraints, stand_in: StandIn) -> Constraints:
    noun, inner, shell = stand_in
    changed = Constraints(
        [], [(given, (*words, inner) if noun in words else words) for given, words in rules.clauses]
    )
    for word, needed in rules.implications:
        if word in shell:
            changed.needs(word, needed)
            if word == noun and needed not in shell and needed != inner:
                changed.needs(inner, needed)
        elif needed in shell and s.first[inner] <= word <= s.last[inner]:
            changed.any_of([needed], given=[word, noun])
        elif needed == noun:
            changed.any_of([noun, inner], given=[word])
        else:
            changed.needs(word, needed)
    return changed


def with_short_names(rules: Constraints, names: Iterable[Name]) -> Constraints:
    """Whatever holds of a name's words holds of its short form, and the rest may go."""
    own = Constraints()
    short_for: dict[int, int] = {}
    for words, full, short in names:
        short_for |= dict.fromkeys(words, short[0])
        ending = [word for word in words if word > full[-1]]
        for part in (short, [word for word in full if word not in short], ending):
            own.whole(part)
        for word in words:
            own.needs(word, short[0])
        if ending:
            own.needs(ending[0], full[-1])
    return rules.renamed(short_for) + own if short_for else rules
