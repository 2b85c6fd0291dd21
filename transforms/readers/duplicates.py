"""Makes a topic and a `doc_id` name one document, whatever order the documents come in."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from treepress.models.records import Document, Reject
from treepress.transforms.readers.sources.options import ReadOptions


def duplicate_key(document: Document, options: ReadOptions) -> str:
    """Equal for the documents that `resolve_duplicates` must see together."""
    return document.doc_id if options.each else json.dumps([document.topic, document.doc_id])


def resolve_duplicates(
    documents: Iterable[Document], options: ReadOptions
) -> Iterator[Document | Reject]:
    """One of the documents that share a key for each topic, and a reject for every other.

    Items of feeds that share a guid but not a link are all kept, under longer ids. With `each`, a
    document's topic becomes its id, led by its old topic if the id alone is taken.
    """
    versions: defaultdict[tuple[str, str | None], list[Document]] = defaultdict(list)
    for document in documents:
        versions[document.topic, document.item_key].append(document)
    in_topic = Counter(topic for topic, _ in versions)
    for (topic, item_key), alike in versions.items():
        # Of those that are as late, `max` gives the first.
        alike.sort(key=_precedence)
        winner = max(alike, key=_lateness)
        alike.remove(winner)
        doc_id = winner.doc_id
        if item_key and in_topic[topic] > 1:
            doc_id = item_id(doc_id, item_key)
        if options.each:
            topic = doc_id if len(in_topic) == 1 else f"{topic}/{doc_id}"
        yield replace(winner, topic=topic, doc_id=doc_id)
        reason = (
            f"duplicate id {doc_id!r}: a document in {winner.source} has it too and was "
            "kept; give each document of a topic its own id"
        )
        yield from (Reject(topic, doc_id, loser.source, "read", reason) for loser in alike)


def item_id(guid: str, item_key: str) -> str:
    """The id of a feed's item whose `guid` another has too."""
    return f"{guid}~{item_key}"


def _lateness(document: Document) -> tuple[date, float]:
    if document.updated:
        return document.updated.date(), document.updated.timestamp()
    return document.date or date.min, 0


def _precedence(document: Document) -> tuple[str, ...]:
    rest = (document.title, document.date, document.query, document.url, document.outlet)
    return document.source, document.text, *map(repr, rest)
