"""What a rule gives back, and the clauses that it may work on."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.verbs import DENIALS
from treepress.models.english.noun_phrases import is_identified, without_asides
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Draft, Part, Run
from treepress.models.english.scope import is_plain, sources_of

# A longer frame, said twice, makes the text harder than it was.
_LONGEST_FRAME = 7


class Bond(Enum):
    """How the second of two sentences stands to the first."""

    FOLLOWS = auto()
    """It carries on from the first."""
    POINTS_BACK = auto()
    """It opens with a "this" that means all of the first."""
    ASIDE = auto()
    """It describes a noun, and can wait until the main line is told."""


class Split(NamedTuple):
    """Two sentences for one. `part` heads the phrase that leaves, and is said of `host`."""

    kind: str
    statement: "Statement"
    part: int
    host: int
    first: Draft
    second: Draft
    bond: Bond = Bond.FOLLOWS

    @property
    def joint(self) -> int:
        """The first word of the part, or the conjunction before it."""
        return with_conjunction(self.statement.s, self.part)


class Statement(NamedTuple):
    """A clause that the sentence asserts, or gives on someone's word.

    `frame` is then the words that say whose, and `verb` their verb if it governs the clause.
    """

    s: Reading
    top: int
    words: list[int]
    frame: list[int]
    verb: int = -1

    @property
    def is_reported(self) -> bool:
        """Whether it follows its frame. What ends it may then be the writer's own."""
        return bool(self.frame) and self.frame[0] < self.top

    def before(self, word: int) -> list[int]:
        return [each for each in self.words if each < word]

    def upto(self, word: int) -> Draft:
        """The clause without what begins at `word`."""
        return Draft(self.top, [Run(self.before(word))])

    def since(self, word: int) -> list[int]:
        return [each for each in self.words if each >= word]

    def after(self, part: int) -> list[int]:
        return self.since(self.s.last[part] + 1)

    def closing(self) -> int | None:
        """The head of the phrase that ends the clause, if no conjunct could own it instead."""
        s, top = self.s, self.top
        last = max((word for word in s.dependents[top] if word in self.words), default=top)
        joined = any(s.is_clause(word) for word in s.children(top, ("conj",)))
        return last if last > top and not joined else None

    def split(
        self, kind: str, part: int, first: Draft, second: Draft, link: Part | None = None
    ) -> Split:
        """Puts each of two clauses in the frame, and `link` before the second."""
        short = _short_frame(self.s, self.frame)
        halves = self._framed(first, self.frame), self._framed(second, short, link)
        return Split(kind, self, part, self.top, *halves)

    def pointing_back(self, kind: str, part: int, second: Draft) -> Split:
        """The clause up to `part`, and then a sentence whose "this" means all of that."""
        first = Draft(self.top, [Run(self.before(self.s.first[part]) or self.after(part))])
        return self.split(kind, part, first, second)._replace(bond=Bond.POINTS_BACK)

    def _framed(self, draft: Draft, frame: list[int], link: Part | None = None) -> Draft:
        parts = list(draft.parts)
        if frame and frame[0] > self.top:
            parts += [COMMA, Run(frame)]
        elif frame:
            parts = [Run(frame), *[COMMA] * (self.s.mark_after(self.frame[-1]) == ","), *parts]
        if link is not None:
            parts.insert(0, link._replace(head=self.verb))
        return Draft(draft.predicate, parts, self.verb)


def statements(s: Reading) -> Iterator[Statement]:
    """The main clause, and then what it reports, if each can be split within its frame."""
    root = s.root
    sources = sources_of(s)
    if not sources:
        yield Statement(s, root, s.words, [])
    elif len(sources) == 1 and s.heads[sources[0]] == root:
        yield from _within(s, root, s.phrase(sources[0]), -1)
    said = s.child(root, "ccomp")
    plain = s.lemmas[root] in SPEECH_VERBS - DENIALS and is_plain(s, root)
    if said is not None and plain and not sources and s.tags[s.first[said]][0] != "W":
        # "Some said A. Some said B" need not be the same people.
        speaker = s.subject(root)
        if speaker is None or not (is_identified(s, speaker) or s.tags[s.first[speaker]] != "DT"):
            return
        opens = s.first[said] + (s.relations[s.first[said]] == "mark")
        frame = [word for word in s.words if not opens <= word <= s.last[said]]
        if s.child(said, "mark") is None or s.forms[s.first[said]] == "that":
            yield from _within(s, said, frame, root)


def with_conjunction(s: Reading, conjunct: int) -> int:
    before = s.previous(s.first[conjunct])
    return before if s.relations[before] == "cc" else s.first[conjunct]


def outside_pairs(s: Reading, after: int, before: int) -> list[int]:
    """The words between two tokens that are in no brackets or quotation opened there."""
    return [
        word
        for word in s.between(after + 1, before - 1)
        if not any(after <= pair.opening < word < pair.closing for pair in s.pairs)
    ]


def _within(s: Reading, top: int, frame: list[int], verb: int) -> Iterator[Statement]:
    words = [word for word in s.words if word not in frame]
    if not frame or not words:
        return
    one_side = frame[-1] < words[0] or words[-1] < frame[0]
    short = _short_frame(s, frame)
    simple = sum(s.is_clause(word) for word in short if s.relations[word] != "mwe") <= 2
    quoted = s.is_quoted(top) or not s.is_whole(frame[0], frame[-1])
    if s.is_sentence(top) and one_side and simple and not quoted and len(short) <= _LONGEST_FRAME:
        yield Statement(s, top, words, frame, verb)


def _short_frame(s: Reading, frame: list[int]) -> list[int]:
    kept = set(without_asides(s, s.root)) if frame else set()
    return [word for word in frame if word in kept] or frame
