"""What passes between the steps of a summary. Spans count into the document."""

import datetime
from dataclasses import dataclass

from treepress.models.records import Document, Sentence, Span, count_words


@dataclass(frozen=True)
class Article:
    """A document with its sentences, in order."""

    document: Document
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Scored(Sentence):
    """A sentence, less any dateline, and the ROUGE-2 recall that the SVR expects of it."""

    salience: float


@dataclass(frozen=True)
class Pick(Scored):
    """A pre-selected sentence, with all that later steps need to know of its topic.

    `weights` holds each concept that a compression could contain, in units of the worth of one
    word of a salient sentence. `focus` holds the share of the query that each of its stems
    answers. `familiar` holds its stems that most documents use, `mentioned` those that its own
    document used shortly before, and `surnames` its words that end a longer name somewhere.
    `only_account` says that the topic has one document, copies aside.
    """

    date: datetime.date | None
    weights: dict[str, float]
    focus: dict[str, float]
    familiar: tuple[str, ...]
    mentioned: tuple[str, ...]
    surnames: tuple[str, ...]
    opens_document: bool
    spans_days: bool
    only_account: bool


@dataclass(frozen=True)
class Line:
    """A sentence of a summary, cut from sentence number `sentence` of its document."""

    text: str
    doc_id: str
    sentence: int
    kept: tuple[Span, ...]


@dataclass(frozen=True)
class Candidate:
    """A line that a summary may use.

    Beside the `concepts` that it covers it is worth `bonus`, in the same units. It can be
    understood only after lines that between them have all of its `needs` in their `gives`. `claims`
    names who does what in it, as "earthquake strike".
    """

    line: Line
    date: datetime.date | None
    salience: float
    concepts: dict[str, float]
    bonus: float = 0.0
    needs: frozenset[str] = frozenset()
    gives: frozenset[str] = frozenset()
    opens_document: bool = False
    claims: frozenset[str] = frozenset()

    @property
    def words(self) -> int:
        """What the line costs in the budget."""
        return count_words(self.line.text)

    @property
    def can_open(self) -> bool:
        """Whether it was written to open a story, and still assumes nothing."""
        return self.opens_document and not self.needs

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

    @property
    def text(self) -> str:
        """The summary, one sentence a line."""
        return "\n".join(line.text for line in self.lines)

    @property
    def words(self) -> int:
        """How much of the budget it uses."""
        return count_words(self.text)
