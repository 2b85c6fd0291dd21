"""What the steps hand to each other. Offsets in a parse, compression or clause count into the
sentence; the tables shift them into the document."""

from dataclasses import dataclass

from treepress.models.clauses.records import Clause, Simplification
from treepress.models.compression.settings import Compression
from treepress.models.records import Document, Sentence
from treepress.models.summary.records import Candidate
from treepress.models.syntax.parse import Parse


@dataclass(frozen=True)
class Segmented:
    """A document and its sentences, in order."""

    document: Document
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Parsed:
    """A sentence and its parse."""

    sentence: Sentence
    parse: Parse


@dataclass(frozen=True)
class Compressed:
    """A sentence and its compressions, best first."""

    sentence: Sentence
    compressions: tuple[Compression, ...]


@dataclass(frozen=True)
class Proposed(Compressed):
    """A sentence, its compressions, and the candidates made of them and of itself."""

    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Found:
    """A sentence and the post-modifiers found in it."""

    sentence: Sentence
    clauses: tuple[Clause, ...]


@dataclass(frozen=True)
class Simplified:
    """A sentence and the sentences that replace it."""

    sentence: Sentence
    simplification: Simplification
