"""What passes between the steps of a summary. Spans count into the document."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from treepress.models.records import Sentence, Span, count_words

SAME_NEWS_DAYS = 2
"""Documents dated this close together tell the same day's news."""
UNKNOWN_DAYS = 10_000
"""How far apart documents are taken to be when some have no date."""


@dataclass(frozen=True)
class Scored(Sentence):
    """A sentence, less any dateline, and the ROUGE-2 recall that the SVR expects of it."""

    salience: float


class Appraisal(NamedTuple):
    """The chances that a sentence says nothing, that it is important, and that it could open."""

    trivial: float = 0.0
    important: float = 0.0
    opening: float = 0.0


@dataclass(frozen=True)
class Asked:
    """The `query`, the chance that a sentence answers it, and the `title` of its document."""

    query: str
    relevance: float
    title: str


@dataclass(frozen=True)
class Pick(Scored):
    """A pre-selected sentence, with all that later steps need to know of its topic."""

    date: datetime.date | None
    place: int
    """How far down its story it stands."""
    part: int
    """Which stretch of a long document it is in, or 0."""
    speaker: tuple[str, Span] | None
    weights: dict[str, float]
    """Each concept that a compression could hold, in words of a salient sentence. One that is
    no news weighs less than nothing."""
    expected: frozenset[str]
    """Its concepts that other lines are likely to cover."""
    rarity: dict[str, float]
    appraisal: Appraisal
    asked: Asked | None
    familiar: tuple[str, ...]
    """Its stems that most documents use."""
    mentioned: tuple[str, ...]
    """Its stems that its own document used shortly before."""
    surnames: tuple[str, ...]
    """Its words that end a longer name somewhere."""
    short_names: tuple[str, ...]
    """Those of them that its document also uses without the word that they follow here."""
    opens_document: bool
    cut_off: bool
    """Whether its document, which has stops elsewhere, ends in the middle of it."""
    days_apart: int
    """From the topic's first document to its last."""
    only_account: bool
    """Whether the topic has one document, copies aside."""
    verbatim: bool
    """Whether all of that document fits the budget."""
    all_fits: bool = False
    """Whether all of several documents does, so that nothing need be left out for being slight."""


@dataclass(frozen=True)
class Line:
    """A sentence of a summary, cut from sentence number `sentence` of its document."""

    text: str
    doc_id: str
    sentence: int
    kept: tuple[Span, ...]


class Gist(NamedTuple):
    """What tells whether two sentences say the same.

    `rarity` weighs each content word, and `claims` names who does what, as "earthquake strike".
    """

    doc_id: str
    date: datetime.date | None
    place: int
    rarity: dict[str, float]
    pairs: frozenset[str]
    claims: frozenset[str]


@dataclass(frozen=True)
class Candidate:
    """A line that a summary may use.

    Beside the `concepts` that it covers it is worth `bonus`, and `opening` more as the first line.
    It can be understood only after lines that between them have all of its `needs` in their
    `gives`. `gist` is that of its whole sentence. One `of_long` documents was charged for detail.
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
    verbatim: bool = False
    of_long: bool = False

    @property
    def words(self) -> int:
        """What the line costs in the budget."""
        return count_words(self.line.text)

    @property
    def source(self) -> tuple[str, int]:
        """The document and sentence that it was cut from."""
        return self.line.doc_id, self.line.sentence


@dataclass(frozen=True)
class Summary:
    """`optimal` is false when the solver reached its work limit before proving its choice best."""

    topic: str
    lines: tuple[Line, ...]
    optimal: bool
    title: str | None = None

    @property
    def text(self) -> str:
        """The summary, one sentence a line."""
        return "\n".join(line.text for line in self.lines)

    @property
    def words(self) -> int:
        """How much of the budget it uses."""
        return count_words(self.text)
