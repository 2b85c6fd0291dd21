"""Sentences with people's compressions of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from treepress.models.compression.pairs import Example, align
from treepress.models.errors import TreepressError, UnusableInputError
from treepress.models.syntax.parse import Parse
from treepress.transforms.readers.files import read_rows

_COLUMNS = ("summaries", "compressions", "summary", "compression")


def parse_pairs(
    urls: Sequence[str], parse: Callable[[str], Parse], note: Callable[[str], None]
) -> list[Example]:
    """The usable pairs of these tables. All are read before any is parsed, so as to fail early."""
    tables = {url: [row for _, row in read_rows(url, ["text"])] for url in urls}
    return [each for url, rows in tables.items() for each in make_examples(url, rows, parse, note)]


def _pair(row: dict[str, Any]) -> tuple[str, list[str]]:
    """A row's `text` and its compressions, which are a list or a single text."""
    text = row.get("text")
    cell: object = next((row[name] for name in _COLUMNS if row.get(name)), [])
    cells = cell if isinstance(cell, list) else [cell]
    return text if isinstance(text, str) else "", [c for c in cells if isinstance(c, str)]


def make_examples(
    name: str,
    rows: Iterable[dict[str, Any]],
    parse: Callable[[str], Parse],
    note: Callable[[str], None],
) -> list[Example]:
    """Parses and aligns `rows`, and tells `note` how many could not be used, and why."""
    examples = []
    skipped: Counter[str] = Counter()
    for text, compressions in map(_pair, rows):
        if not compressions:
            skipped["rows with no text in `summaries` or `summary`"] += 1
            continue
        try:
            parsed = parse(text)
        except UnusableInputError:
            skipped["rows whose `text` is missing or cannot be parsed"] += 1
            continue
        references = tuple(kept for each in compressions if (kept := align(parsed, each)))
        skipped["compressions that do more than delete words"] += len(compressions) - len(
            references
        )
        if references:
            examples.append(Example(parsed, references))
    reasons = [f"{count:,} {reason}" for reason, count in skipped.items() if count]
    if not examples:
        raise TreepressError(
            f"{name} has no usable pair: it holds {', '.join(reasons) or 'no rows'}"
        )
    for reason in reasons:
        note(f"{name}: skipped {reason}")
    return examples
