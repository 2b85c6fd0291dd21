"""Gives punctuation a place in a tree of words, as the Penn Treebank does."""

from bisect import bisect_left

from treepress.models.parser.analysis import LOOSE, ROOT, edges

_MATES = {"-RRB-": "-LRB-", "''": "``"}
_SET_OFF = frozenset({"appos", "rcmod", "vmod", "amod", "prep", "num", "dep", "parataxis"})


def attach_punctuation(tags: list[str], heads: list[int], relations: list[str]) -> None:
    """Gives a head to each token that is `LOOSE`, and keeps the tree projective.

    A mark belongs to the lowest word whose phrase lies on both sides of it. Brackets and quotes
    around one whole phrase belong to that phrase, and the comma that closes a noun's modifier
    belongs with the comma that opened it.
    """
    if ROOT not in heads:
        heads[:], relations[0] = [ROOT] + [0] * (len(heads) - 1), "root"
        return
    marks = [token for token, head in enumerate(heads) if head == LOOSE]
    tree = _Tree(tags, heads, relations)
    opened: dict[str, list[int]] = {opener: [] for opener in _MATES.values()}
    for mark in marks:
        if tags[mark] in opened:
            opened[tags[mark]].append(mark)
        elif tags[mark] in _MATES and opened[_MATES[tags[mark]]]:
            tree.enclose(opened[_MATES[tags[mark]]].pop(), mark)
    for mark in marks:
        if heads[mark] == LOOSE:
            tree.give(mark, tree.owner(mark))


class _Tree:
    def __init__(self, tags: list[str], heads: list[int], relations: list[str]) -> None:
        self._tags, self._heads, self._relations = tags, heads, relations
        self._words = [token for token, head in enumerate(heads) if head != LOOSE]
        self._firsts, self._lasts = edges(heads)

    def give(self, mark: int, word: int) -> None:
        self._heads[mark] = word
        while word >= 0:
            self._firsts[word] = min(self._firsts[word], mark)
            self._lasts[word] = max(self._lasts[word], mark)
            word = self._heads[word]

    def enclose(self, opener: int, closer: int) -> None:
        inside = self._words[bisect_left(self._words, opener) : bisect_left(self._words, closer)]
        tops = [word for word in inside if not opener < self._heads[word] < closer]
        if len(tops) == 1 and opener < self._firsts[tops[0]] and self._lasts[tops[0]] < closer:
            self.give(opener, tops[0])
            self.give(closer, tops[0])

    def owner(self, mark: int) -> int:
        place = bisect_left(self._words, mark)
        left, right = self._words[max(place - 1, 0)], self._words[min(place, len(self._words) - 1)]
        word = self._lowest_around(mark, left)
        if (
            self._tags[mark] in (",", ":")
            and left < mark < right
            and self._relations[right] != "cc"
        ):
            while left != word and self._heads[left] != word:
                if self._closes(mark, left):
                    return self._heads[left]
                left = self._heads[left]
        # The phrase on the right may reach over the mark already, by a bracket of its own.
        other = self._lowest_around(mark, right)
        return min(word, other, key=lambda each: self._lasts[each] - self._firsts[each])

    def _lowest_around(self, mark: int, word: int) -> int:
        while self._heads[word] >= 0 and not self._firsts[word] < mark < self._lasts[word]:
            word = self._heads[word]
        return word

    def _closes(self, mark: int, modifier: int) -> bool:
        noun, opener = self._heads[modifier], self._firsts[modifier] - 1
        return (
            noun < opener
            and self._lasts[noun] == mark - 1
            and self._relations[modifier] in _SET_OFF
            and self._tags[noun][0] in "NC$"
            and self._tags[opener] == self._tags[mark]
        )
