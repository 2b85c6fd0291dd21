"""Names each story after its earliest document, so that later ones do not change the name."""

import datetime
import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from treepress.models.records import Document
from treepress.models.stories.wording import Wording

_NAME_WORDS = 3
_SHORTEST_MARK = 4
# A counter, or a long id in hexadecimal: those that begin with a clock sort as they are written.
_NUMBER = re.compile("[0-9a-f]{8,}|[0-9]+")

# A document's topic and id, as it came.
Member = tuple[str, str]


class Founder(NamedTuple):
    """A document, with the `words` that would name a story that it began."""

    date: datetime.date | None
    source: str
    topic: str
    doc_id: str
    words: str


def founder_of(document: Document, wording: Wording) -> Founder:
    first, *rest = wording.key_words(_NAME_WORDS) or ["untitled"]
    words = " ".join([first.capitalize() if rest and first.islower() else first, *rest])
    return Founder(document.date, document.source, document.topic, document.doc_id, words)


def seniority(founder: Founder) -> tuple[Any, ...]:
    """Sorts the earliest first. Undated documents count as new.

    Within a day, only names tell what came first: feeds count their files and rows upwards.
    """
    names = founder.source, founder.doc_id, founder.topic
    padded = (_NUMBER.sub(lambda number: number[0].zfill(8), name) for name in names)
    return founder.date or datetime.date.max, *padded, *names


def settle_names(
    _: str, stories: Iterable[tuple[Founder, list[Member]]]
) -> Iterator[tuple[str, tuple[str, str]]]:
    """For stories with the same words, each member's id with its old topic and its story's name.

    The earliest keeps the words alone, so that a later story never takes a name away.
    """
    taken: set[str] = set()
    for founder, members in sorted(stories, key=lambda story: seniority(story[0])):
        suffix = next(each for each in _suffixes(founder) if each not in taken)
        taken.add(suffix)
        yield from ((doc_id, (topic, founder.words + suffix)) for topic, doc_id in members)


def rename(doc_id: str, found: Iterable[Document | tuple[str, str]]) -> Iterator[Document]:
    """The documents of one id, under their stories. An id that old topics share is led by each."""
    names = dict(each for each in found if not isinstance(each, Document))
    for each in found:
        if isinstance(each, Document):
            unique = f"{each.topic}/{doc_id}" if len(names) > 1 else doc_id
            yield replace(each, topic=names[each.topic], doc_id=unique)


def _suffixes(founder: Founder) -> Iterator[str]:
    yield ""
    if founder.date:
        yield f" ({founder.date})"
    mark = hashlib.sha256(json.dumps([founder.topic, founder.doc_id]).encode()).hexdigest()
    yield from (f" ({mark[:length]})" for length in range(_SHORTEST_MARK, len(mark)))
