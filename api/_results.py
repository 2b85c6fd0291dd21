"""What the Python functions return. `str` gives plain text, and a notebook shows the deletions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from typing import Any, Self, overload

from treepress.models.records import Span

Texts = str | PathLike[str] | Iterable[str | PathLike[str] | None]

_MOST_SHOWN = 100


class LeftOut(str):
    """Says what was left out, and why. `document` is the index of its input."""

    document: int

    def __new__(cls, text: str, document: int) -> Self:
        self = super().__new__(cls, text)
        self.document = document
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.document)


@dataclass(frozen=True)
class Line:
    """A sentence of output. It was cut from `source`, into which `kept` counts.

    `source` is sentence number `sentence` of text number `document`, both from 0. Where that
    input was a path, `doc_id` names the document in it.
    """

    text: str
    source: str = field(repr=False)
    kept: tuple[Span, ...] = field(repr=False)
    document: int
    sentence: int
    over_limit: bool = field(default=False, repr=False)
    doc_id: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return _table([Rewrite(self.source, (self,))], ())


@dataclass(frozen=True)
class Rewrite:
    """What became of one sentence: the `lines` that replace it, and the next best compressions."""

    source: str
    lines: tuple[Line, ...]
    alternatives: tuple[Line, ...] = ()

    @property
    def text(self) -> str:
        """The sentence's replacement."""
        return " ".join(line.text for line in self.lines)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return _table([self], ())


@dataclass(frozen=True)
class Rewrites(Sequence[Rewrite]):
    """A `Rewrite` for each sentence, in order. `rejects` says what was left out, and why."""

    sentences: tuple[Rewrite, ...]
    rejects: tuple[LeftOut, ...] = ()
    _by_text: tuple[str | None, ...] = field(default=(), repr=False, compare=False)
    _fits_rows: bool = field(default=True, repr=False, compare=False)

    @property
    def by_text(self) -> list[str | None]:
        """One string for each input, in order, or None where it was missing or unusable."""
        return list(self._by_text)

    @property
    def text(self) -> str:
        """All the output, one sentence a line."""
        return "\n".join(line.text for rewrite in self for line in rewrite.lines)

    @overload
    def __getitem__(self, index: int) -> Rewrite: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Rewrite, ...]: ...
    def __getitem__(self, index: int | slice) -> Rewrite | tuple[Rewrite, ...]:
        return self.sentences[index]

    def __len__(self) -> int:
        return len(self.sentences)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """What NumPy makes of any sequence. pandas asks for it to make a column or a Series."""
        import numpy as np

        if not self._fits_rows:
            raise ValueError(
                f"these {len(self):,} sentences do not line up with the rows of the "
                f"{len(self._by_text):,} texts that they came from; use .by_text, as in "
                "df['short'] = result.by_text, or list(result) for the sentences"
            )
        return np.array(self.sentences, dtype=dtype)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return _table(self.sentences, self.rejects)


@dataclass(frozen=True)
class Summary:
    """`optimal` is false if the solver reached its work limit before proving its choice best."""

    lines: tuple[Line, ...]
    optimal: bool
    rejects: tuple[LeftOut, ...] = ()
    _by_text: tuple[str | None, ...] = field(default=(), repr=False, compare=False)
    shortfall: str | None = None
    """Why it has under half its budget, though its input is much longer."""

    @property
    def by_text(self) -> list[str | None]:
        """For each input, in order, one string of its lines in their source's order, or None."""
        return list(self._by_text)

    @property
    def text(self) -> str:
        """The summary, one sentence a line."""
        return "\n".join(line.text for line in self.lines)

    @property
    def words(self) -> int:
        """How much of the budget it uses."""
        return len(self.text.split())

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return _table([Rewrite(line.source, (line,)) for line in self.lines], self.rejects)


def _table(rewrites: Sequence[Rewrite], rejects: Sequence[str]) -> str:
    cell = '<td style="text-align: left; vertical-align: top; white-space: pre-wrap">{}</td>'.format
    rows = []
    for rewrite in rewrites[:_MOST_SHOWN]:
        texts = [escape(line.text) for line in rewrite.lines]
        texts += [f"<small>or: {escape(line.text)}</small>" for line in rewrite.alternatives]
        rows.append(f"<tr>{cell('<br>'.join(texts))}{cell(''.join(_struck(rewrite)))}</tr>")
    notes = [f"Left out: {reject}" for reject in rejects[:_MOST_SHOWN]]
    if len(rewrites) > _MOST_SHOWN:
        notes.insert(0, f"The first {_MOST_SHOWN} of {len(rewrites):,} sentences are shown.")
    head = f"<tr>{cell('<b>Result</b>')}{cell('<b>Source</b>')}</tr>"
    table = f"<table>{head}{''.join(rows)}</table>" if rows else "<p>There are no lines.</p>"
    below = "".join(f"<p><small>{escape(note)}</small></p>" for note in notes)
    # Without these classes, Jupyter sets the text between two prices as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}{below}</div>'


def _struck(rewrite: Rewrite) -> Iterator[str]:
    source, done = rewrite.source, 0
    kept = sorted(span for line in rewrite.lines for span in line.kept)
    for start, end in [*kept, Span(len(source), len(source))]:
        gap = source[done:start]
        deleted = any(map(str.isalnum, gap))
        yield f'<del style="opacity: 0.55">{escape(gap)}</del>' if deleted else escape(gap)
        yield escape(source[max(done, start) : end])
        done = max(done, end)
