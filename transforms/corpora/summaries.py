"""People's summaries, and the topics that they summarize, for training and scoring."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from treepress.models.errors import UnusableInputError
from treepress.models.records import Article, Reject, Span
from treepress.transforms.readers.duplicates import duplicate_key, resolve_duplicates
from treepress.transforms.readers.files import read_rows, read_text
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.readers.sources.options import TABLE_FORMATS, ReadOptions
from treepress.transforms.readers.sources.parts import Part, split_suffixes
from treepress.transforms.work.segment import split_blocks

_TEXT_COLUMNS = ("summary", "summaries", "reference", "references", "text")


class Matched(NamedTuple):
    """Each topic's summaries, and the names of the files or rows that belong to no topic."""

    texts: dict[str, list[str]]
    strays: list[str]

    def mismatches(self, topics: Collection[str]) -> Iterator[str]:
        """A line for the user on each kind of thing that was left out."""
        for kind, names in (
            ("Topics with no reference", sorted(set(topics) - self.texts.keys())),
            ("References of no topic", self.strays),
        ):
            if names:
                more = ", ..." if names[3:] else ""
                yield f"{kind}, left out: {len(names):,} ({', '.join(names[:3])}{more})."


def read_summaries(location: str, topics: Collection[str] | None = None) -> Matched:
    """The summaries in a table, in a folder for each topic, or in files named after their topics.

    `storm/a.txt`, `storm.txt` and `Storm.A.100` all belong to the topic `storm`. With no `topics`
    to match, a file's topic is its folder, or else its name without the suffix.
    """
    known = {_plain(topic): topic for topic in sorted(topics or ())}
    for topic in sorted(topics or ()):
        known.setdefault(_plain(split_suffixes(topic)[0]), topic)
    texts, strays = defaultdict(list), []
    for part in list_parts([location], ReadOptions(), part_bytes=1 << 60):
        is_table = part.format in TABLE_FORMATS
        for name, text in _rows(part) if is_table else [(part.name, read_text(part.url))]:
            if not text.strip():
                raise UnusableInputError(f"{part.source}: the summary for {name} is empty")
            if topics is None:
                owner = name if is_table else split_suffixes(name.partition("/")[0])[0]
                texts[owner].append(text)
            elif name in topics:
                texts[name].append(text)
            elif match := next(filter(known.__contains__, _owners(name, is_table)), None):
                texts[known[match]].append(text)
            else:
                strays.append(name)
    if not texts:
        raise UnusableInputError(
            f"no summary in {location} belongs to a topic such as {min(topics or [''])!r}; name "
            "each file or its folder after its topic, or use a table of `topic` and `summary`"
        )
    return Matched(dict(texts), strays)


def _plain(name: str) -> str:
    return name.strip().casefold()


def _owners(name: str, whole: bool) -> list[str]:
    """The topics that a name could belong to, longest first."""
    plain = _plain(name)
    ends = [] if whole else [mark.start() for mark in re.finditer(r"[/._ -]", plain)]
    return [plain, *(plain[:end] for end in reversed(ends))]


def _rows(part: Part) -> Iterator[tuple[str, str]]:
    for number, row in read_rows(part.url, ["topic"]):
        column = next((name for name in _TEXT_COLUMNS if name in row), None)
        if column is None:
            raise UnusableInputError(
                f"{part.source}: row {number} has no column named {' or '.join(_TEXT_COLUMNS)}"
            )
        cell = row[column]
        for text in cell if isinstance(cell, list) else [cell]:
            yield str(row["topic"]).strip(), str(text or "")


def read_topics(
    inputs: Sequence[str], options: ReadOptions, segment: Callable[[str], list[Span]]
) -> tuple[dict[str, list[Article]], list[Reject]]:
    """Each topic's articles, read in this process, and what could not be read."""
    groups, rejects = defaultdict(list), []
    for part in list_parts(inputs, options):
        for record in read_part(part, options):
            if isinstance(record, Reject):
                rejects.append(record)
            else:
                groups[duplicate_key(record, options)].append(record)
    topics = defaultdict(list)
    for _, group in sorted(groups.items()):
        for each in resolve_duplicates(group, options):
            if isinstance(each, Reject):
                rejects.append(each)
                continue
            topics[each.topic].append(Article(each, split_blocks(each, segment)))
    return dict(topics), rejects
