"""One round of joining groups, in which no worker compares more than a few at once.

Each group goes to a block for each of its key terms. Each block clusters what it gets, and proposes
the clusters to their members. Each group takes its best proposal, and those that took the same one
are clustered again, since some that it counted on may have gone elsewhere.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from treepress.models.stories.groups import Group, merged
from treepress.models.stories.linkage import link
from treepress.models.stories.similarity import Sketch, brevity, similarities

# Groups that are only a little alike share few of their key terms, so they need more.
_KEY_TERMS, _MOST_KEY_TERMS, _ENOUGH_ALIKE = 12, 60, 0.3
_COMPARED_AT_ONCE = 128
# A term that more documents hold has several blocks. Later rounds have far fewer groups in them.
_HOLDERS_A_BLOCK, _GROWTH = 4096, 8
# A round can join about 128 groups into one, so this many suffice for any story.
_ROUNDS = 5
_FIRST_MARGIN = 0.1
# Short texts on one event may share no word, so they also meet under this term.
_ANY_SHORT_TEXT = 0

# A group's first key term, its own key, and its sketch.
Entry = tuple[int, bytes, Sketch]
# What a cluster gains, and the key of its first member.
Proposal = tuple[float, bytes]


@dataclass(frozen=True)
class Round:
    """The steps of a round, in their order."""

    number: int
    threshold: float

    def post(self, group: Group) -> Iterator[tuple[int, Entry]]:
        """The group's entry in each of its blocks."""
        count = _KEY_TERMS * max(_ENOUGH_ALIKE / self.threshold, 1) * min(len(group.members), 2)
        terms = group.key_terms(round(min(count, _MOST_KEY_TERMS)))
        if group.meaning and brevity(group.length):
            terms.append((_ANY_SHORT_TEXT, group.feed_size))
        if terms:
            entry, lot = (terms[0][0], group.key, group.sketch()), int.from_bytes(group.key[-4:])
            for term, holders in terms:
                blocks = holders // (_HOLDERS_A_BLOCK * _GROWTH**self.number) + 1
                yield lot % blocks << 32 | term, entry

    def propose(self, _term: int, block: Iterable[Entry]) -> Iterator[tuple[bytes, Proposal]]:
        """For each group that the block joins to others, a proposal under its key."""
        # A long block is cut into runs, so those of one date and first key term go side by side.
        entries = sorted(block, key=lambda entry: (entry[2][0], *entry[:2]))
        if len(entries) == 1:
            return
        runs = -(-len(entries) // _COMPARED_AT_ONCE)
        for start, end in pairwise(len(entries) * run // runs for run in range(runs + 1)):
            _, keys, sketches = zip(*entries[start:end], strict=True)
            alike = similarities(sketches)
            for cluster in link(alike, [each[1] for each in sketches], self.threshold):
                if len(cluster) > 1:
                    margins = alike[cluster][:, cluster] - self.threshold
                    gain = round(float(margins.sum() - margins.trace()), 6)
                    proposal = gain, min(keys[index] for index in cluster)
                    yield from ((keys[index], proposal) for index in cluster)

    def choose(
        self, key: bytes, offered: Iterable[Group | Proposal]
    ) -> Iterator[tuple[bytes | None, Group]]:
        """The group under the key of its best proposal, or under None if it is finished."""
        each = list(offered)
        (group,) = (one for one in each if isinstance(one, Group))
        proposals = [one for one in each if not isinstance(one, Group)]
        alone = None if self.number else key
        yield max(proposals)[1] if proposals else alone, group

    def join(self, _: bytes, met: Iterable[Group]) -> Iterator[Group]:
        """The groups that took one proposal, joined as far as they are alike."""
        groups = sorted(met, key=lambda group: group.key)
        if len(groups) == 1:
            yield groups[0]
            return
        alike = similarities([group.sketch() for group in groups])
        for cluster in link(alike, [len(group.members) for group in groups], self.threshold):
            yield merged([groups[index] for index in cluster])


def rounds(threshold: float) -> list[Round]:
    """The first joins only what is clearly alike, so that the doubtful meet whole groups."""
    first = threshold + _FIRST_MARGIN * (1 - threshold)
    return [Round(number, threshold if number else first) for number in range(_ROUNDS)]
