"""Makes a topic and a `doc_id` name one document, whatever order the documents come in."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from treepress.models.records import Document, Reject
from treepress.transforms.readers.sources.options import ReadOptions


def duplicate_key(document: Document, options: ReadOptions) -> str:
    """Equal for the documents that `resolve_duplicates` must see together."""
    return document.doc_id if options.each else json.dumps([document.topic, document.doc_id])


def resolve_duplicates(
    documents: Iterable[Document], options: ReadOptions
) -> Iterator[Document | Reject]:
    """One of the documents that share a key for each topic, and a reject for every other.

    With `each`, a document's topic becomes its id, led by its old topic if the id alone is taken.
    """
    kept: dict[str, Document] = {}
    sources: Counter[tuple[str, str]] = Counter()
    for document in documents:
        sources[document.topic, document.source] += 1
        kept[document.topic] = min(kept.get(document.topic, document), document, key=_precedence)

    def topic(document: Document) -> str:
        if not options.each:
            return document.topic
        return document.doc_id if len(kept) == 1 else f"{document.topic}/{document.doc_id}"

    for document in kept.values():
        sources[document.topic, document.source] -= 1
        yield replace(document, topic=topic(document))
    for old_topic, source in sorted(sources.elements()):
        winner = kept[old_topic]
        reason = (
            f"duplicate id {winner.doc_id!r}: a document in {winner.source} has it too and was "
            "kept; give each document of a topic its own id"
        )
        yield Reject(topic(winner), winner.doc_id, source, "read", reason)


def _precedence(document: Document) -> tuple[str, ...]:
    rest = (document.title, document.date, document.query)
    return document.source, document.text, *map(repr, rest)
