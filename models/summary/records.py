"""What passes between the steps of a summary. Spans count into the document."""

import datetime
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treepress.models.compression.settings import Compression
from treepress.models.records import Sentence, Span, count_words
from treepress.models.summary.prices import Traits

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Scored(Sentence):
    """A sentence, less any dateline, and the score by which it is pre-selected."""

    salience: float


class Worth(NamedTuple):
    """What the model makes of a sentence. The first four have a number for each word."""

    facts: tuple[float, ...]
    """The word's part in the weight of the facts that it helps to state, of 50 in its topic."""
    cited: tuple[float, ...]
    """The chance that a person's summary has this word and the next."""
    outcome: tuple[float, ...]
    """The chance that it helps to say how things stand at the end."""
    stale: tuple[float, ...]
    """The chance that a later article overtakes what it says."""
    trivial: float
    """The chance that no good summary would hold the sentence."""
    opening: float
    """The chance that it says what the story is."""


class Gist(NamedTuple):
    """What tells whether two lines say the same. The tuples have an item for each word."""

    doc_id: str
    date: datetime.date | None
    place: int
    words: tuple[str, ...]
    stems: tuple[str, ...]
    marks: tuple[int, ...]
    rarity: tuple[float, ...]
    facts: tuple[float, ...]

    def of(self, kept: list[int]) -> "Gist":
        """That of the line that keeps these words."""
        columns: tuple[Any, ...] = self[3:]
        return Gist(*self[:3], *[tuple([each[at] for at in kept]) for each in columns])


@dataclass(frozen=True)
class Line:
    """A sentence of a summary, cut from sentence number `sentence` of its document."""

    text: str
    doc_id: str
    sentence: int
    kept: tuple[Span, ...]


@dataclass(frozen=True)
class Asked:
    """The `query`, the `title` of a sentence's document, and the chance that it is the answer."""

    query: str
    title: str
    relevance: float = 1.0
    likely: bool = True
    above: tuple[Line, ...] = ()
    """The heading, lead-in, header, term or question that is written before it, once for all."""
    quoted: Line | None = None
    """Its line, if it is not to be cut."""
    as_written: frozenset[int] = frozenset()
    """The numbers of those of these sentences that are code or rows."""


class Setting(NamedTuple):
    """What all the lines of a topic share."""

    last_day: datetime.date | None
    one_day: bool
    """Whether all the documents are known to be of one day."""
    word_price: float
    """What a word is worth in a first draft of the summary."""
    names: frozenset[str]
    only_account: bool
    """Whether the topic has one document, copies aside."""
    all_fits: bool
    """Whether all that it says fits the budget, so that nothing need be left out as slight."""
    is_update: bool
    words: int
    """The budget."""

    @property
    def verbatim(self) -> bool:
        return self.only_account and self.all_fits


@dataclass(frozen=True)
class Pick(Scored):
    """A pre-selected sentence, with all that later steps need to know of its topic."""

    setting: Setting
    gist: Gist
    worth: Worth
    weights: dict[str, float]
    """Each concept that a compression could hold. One that is no news weighs less than nothing."""
    expected: frozenset[str]
    """Its concepts that other lines are likely to cover."""
    speaker: tuple[str, Span] | None
    asked: Asked | None
    familiar: frozenset[str]
    """Its stems that most documents use."""
    mentioned: frozenset[str]
    """Its stems that its own document used shortly before."""
    surnames: frozenset[str]
    """Its words that end a longer name somewhere."""
    opens_document: bool
    in_long: bool
    cut_off: bool
    """Whether its document, which has stops elsewhere, ends in the middle of it."""


@dataclass(frozen=True)
class Candidate:
    """A line that a summary may use.

    Beside the `concepts` that it covers it is worth `bonus`, which its `traits` are part of, and
    `opening` more as the first line. It can be understood only after lines that between them have
    all of its `needs` in their `gives`.
    """

    line: Line
    date: datetime.date | None
    salience: float
    concepts: dict[str, float]
    bonus: float = 0.0
    opening: float = 0.0
    needs: frozenset[str] = frozenset()
    gives: frozenset[str] = frozenset()
    gist: Gist | None = None
    traits: Traits = field(default_factory=Traits)
    verbatim: bool = False
    asked: Asked | None = None

    @property
    def above(self) -> tuple[Line, ...]:
        return self.asked.above if self.asked else ()

    @property
    def words(self) -> int:
        """What the line costs in the budget."""
        return count_words(self.line.text)

    @property
    def words_alone(self) -> int:
        """What it costs with all that stands above it."""
        return self.words + sum(count_words(each.text) for each in self.above)

    @property
    def source(self) -> tuple[str, int]:
        """The document and sentence that it was cut from."""
        return self.line.doc_id, self.line.sentence


class Offer(NamedTuple):
    """A sentence's compressions, best first, and the candidates made of them and of itself."""

    compressions: tuple[Compression, ...]
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Summary:
    """`optimal` is false when the solver reached its work limit before proving its choice best."""

    topic: str
    lines: tuple[Line, ...]
    optimal: bool
    title: str | None = None
    shortfall: str | None = None
    """Why it has under half its budget, though its input is much longer."""

    @property
    def text(self) -> str:
        """The summary, one sentence a line."""
        return "\n".join(line.text for line in self.lines)

    @property
    def words(self) -> int:
        """How much of the budget it uses."""
        return count_words(self.text)
