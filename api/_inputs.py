"""A call's inputs as documents, and what had to be left out of them."""

import os
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from treepress._results import LeftOut, Line
from treepress.models.errors import TreepressError, UnusableInputError
from treepress.models.records import Document, Reject, Sentence, Span
from treepress.models.sorting import natural_key
from treepress.transforms.readers.duplicates import duplicate_key, resolve_duplicates
from treepress.transforms.readers.reading import read_part, read_string
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.records import Segmented
from treepress.transforms.storage import Location
from treepress.transforms.work.base import Work
from treepress.transforms.work.segment import Segment

_TOPIC = "texts"
# The readers' libraries load at first use, and keep settings and parsers in globals.
_READING_FILES = threading.Lock()


class Origin(NamedTuple):
    """The index of an input, and for a path the id that the commands give to a document in it."""

    number: int
    doc_id: str | None = None


class Inputs:
    """The documents of `count` inputs, as one topic. `any_missing` says that one had no value."""

    def __init__(
        self, texts: object, sentence_per_line: bool = False, any_language: bool = False
    ) -> None:
        self._options = ReadOptions(sentence_per_line=sentence_per_line, any_language=any_language)
        self._documents: list[Document] = []
        self._origins: dict[str | None, Origin] = {}
        self._rejects: list[LeftOut] = []
        self._index = texts.keys() if hasattr(texts, "keys") else None
        self.count = 0
        self.any_missing = False
        for number, value in enumerate(_values(texts)):
            self.count += 1
            self._read(number, value)

    @property
    def rejects(self) -> tuple[LeftOut, ...]:
        """All that has been left out so far, in the order of the inputs."""
        return tuple(sorted(self._rejects, key=attrgetter("document")))

    def failure(self) -> TreepressError:
        """The error for a call that has nothing to return."""
        return TreepressError("; ".join(self.rejects[:3]) or "there are no texts")

    def line_up_with(self, numbers: list[int]) -> bool:
        """Whether results that came from these inputs would, as a column, fall on their rows.

        A lone text is no column, and pandas matches the rows of a Series by their labels.
        """
        rows = list(range(self.count))
        if self._index is None:
            return self.count == 1 or numbers == rows
        return numbers == rows == list(self._index)

    def segmented(self) -> Iterator[Segmented]:
        """Each usable document with its sentences."""
        return self.run(Segment(self._options.sentence_per_line), self._documents)

    def run(self, work: Work, elements: Iterable[Any]) -> Iterator[Any]:
        """What a pipeline's step would give for `elements`. Its rejects are noted."""
        for result in work.attempt_all(elements):
            if isinstance(result, Reject):
                if result.doc_id is None:
                    # The topic as a whole has failed.
                    raise UnusableInputError(result.reason)
                self._leave_out(self._origins[result.doc_id], result.reason)
            else:
                yield result

    def line(
        self, source: Sentence, text: str, kept: Iterable[Span], over_limit: bool = False
    ) -> Line:
        """A line of output, traced to its input. `kept` counts into the sentence."""
        number, doc_id = self._origins[source.doc_id]
        return Line(text, source.text, tuple(kept), number, source.index, over_limit, doc_id)

    def _read(self, number: int, value: object) -> None:
        if isinstance(value, str):
            try:
                self._add(Origin(number), read_string(value, str(number), self._options))
            except UnusableInputError as error:
                self._leave_out(Origin(number), str(error))
        elif isinstance(value, os.PathLike):
            for record in _read_path(value, self._options):
                if isinstance(record, Reject):
                    self._leave_out(Origin(number, record.doc_id or record.source), record.reason)
                else:
                    self._add(Origin(number, record.doc_id), record)
        elif _is_missing(value):
            self.any_missing = True
            self._leave_out(Origin(number), "the document is empty: its value is missing")
        elif isinstance(value, float):
            self._leave_out(Origin(number), "it is a number, not a str")
        else:
            raise TypeError(f"text {number} is a {type(value).__name__}, not a str or a Path")

    def _add(self, origin: Origin, document: Document) -> None:
        """Ids settle ties in a summary, so a file's documents keep theirs unless it is taken."""
        doc_id = document.doc_id
        while doc_id in self._origins:
            doc_id += f" {len(self._origins)}"
        self._origins[doc_id] = origin
        self._documents.append(replace(document, topic=_TOPIC, doc_id=doc_id))

    def _leave_out(self, origin: Origin, reason: str) -> None:
        place = f"text {origin.number}" + (f" ({origin.doc_id})" if origin.doc_id else "")
        mark = "," if reason.startswith("sentence ") else ":"
        reason = reason.replace("--any-language", "any_language=True")
        self._rejects.append(LeftOut(f"{place}{mark} {reason}", origin.number))


def read_model(path: str | os.PathLike[str] | None) -> bytes | None:
    """The content of the file that a `model` keyword names."""
    if path is None:
        return None
    file = Location.of(os.fspath(path))
    try:
        return file.read()
    except OSError as error:
        raise TreepressError(
            f"cannot read the model {file} ({error.strerror or error}); "
            "name a file that `treepress train` wrote"
        ) from error


def _values(texts: object) -> Iterable[object]:
    if isinstance(texts, str | os.PathLike) or _is_missing(texts):
        return [texts]
    # A mapping or a data frame would give its keys. A pandas Series has keys and one dimension.
    keyed = hasattr(texts, "keys") and getattr(texts, "ndim", None) != 1
    if keyed or isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise TypeError(
            f"texts is a {type(texts).__name__}; pass a str or a Path, or several in a list"
        )
    return texts


def _is_missing(value: object) -> bool:
    """NaN and NaT differ from themselves, and pandas's NA refuses to say whether it does."""
    if isinstance(value, Iterable):
        return False
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True


def _read_path(path: os.PathLike[str], options: ReadOptions) -> list[Document | Reject]:
    """What `ReadDocuments` gives for a path, in document order."""
    name = os.fspath(path)
    found: list[Document | Reject] = []
    alike: dict[str, list[Document]] = {}
    with _READING_FILES:
        for part in list_parts(["./-" if name == "-" else name], options):
            for record in read_part(part, options):
                if isinstance(record, Reject):
                    found.append(record)
                else:
                    alike.setdefault(duplicate_key(record, options), []).append(record)
    for documents in alike.values():
        found += resolve_duplicates(documents, options)
    return sorted(found, key=lambda r: (natural_key(r.topic or ""), natural_key(r.doc_id or "")))
