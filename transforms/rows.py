"""Records as rows of the tables, with offsets into the document, and back again."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from treepress.models.records import Block, Document, Reject, Sentence, Span
from treepress.models.syntax.parse import Parse
from treepress.transforms.records import Compressed, Found, Parsed
from treepress.transforms.tables import SCHEMAS, Row

# A pipeline's result: for each table, the Beam collections that fill it.
Tables = dict[str, tuple[Any, ...]]
_NOT_CONTENT = ("topic", "doc_id", "source", "known", "item_key", "updated")


def tables(**collections: Any) -> Tables:
    """Names the collection, or list of collections, that fills each table.

    `rejects` holds `Reject` records, and every other table holds rows.
    """
    if unknown := collections.keys() - SCHEMAS.keys():
        raise ValueError(f"no table is named {', '.join(sorted(unknown))}")
    return {
        name: tuple(some) if isinstance(some, list | tuple) else (some,)
        for name, some in collections.items()
    }


def place(sentence: Sentence) -> Row:
    """The columns that name a sentence."""
    return {"topic": sentence.topic, "doc_id": sentence.doc_id, "sentence": sentence.index}


def spans(kept: Iterable[Span], offset: int) -> list[Row]:
    """Spans of a sentence that starts at `offset`, as spans of its document."""
    return [{"start": start + offset, "end": end + offset} for start, end in kept]


def document_row(document: Document) -> Row:
    row = vars(document) | {"blocks": [each._asdict() for each in document.blocks] or None}
    own = {name: value for name, value in row.items() if name not in _NOT_CONTENT}
    content = json.dumps(own, sort_keys=True, default=str)
    return {**row, "fingerprint": hashlib.sha256(content.encode()).hexdigest()[:32]}


def document_of(row: Row) -> Document:
    fields: Row = row | {"blocks": tuple(Block(**each) for each in row.get("blocks") or ())}
    return Document(**{name: value for name, value in fields.items() if name != "fingerprint"})


def sentence_row(record: Sentence | Parsed) -> Row:
    sentence = record.sentence if isinstance(record, Parsed) else record
    row = {
        **place(sentence),
        "start": sentence.start,
        "end": sentence.end,
        "text": sentence.text,
        "salience": getattr(sentence, "salience", None),
    }
    if not isinstance(record, Parsed) or not len(record.parse):
        return {**row, "parse": None, "tokens": None}
    parse = record.parse
    tokens = [
        {
            "start": sentence.start + parse.starts[token],
            "end": sentence.start + parse.ends[token],
            "tag": parse.tags[token],
            "lemma": parse.lemmas[token],
            "entity": parse.entities[token],
            "head": parse.heads[token],
            "relation": parse.relations[token],
        }
        for token in range(len(parse))
    ]
    return {**row, "parse": parse.brackets, "tokens": tokens}


def parse_of(row: Row) -> Parse:
    """The parse that a row of `sentences` holds."""
    tokens = row["tokens"]
    return Parse(
        text=row["text"],
        starts=tuple([token["start"] - row["start"] for token in tokens]),
        ends=tuple([token["end"] - row["start"] for token in tokens]),
        tags=tuple([token["tag"] for token in tokens]),
        lemmas=tuple([token["lemma"] for token in tokens]),
        entities=tuple([token["entity"] for token in tokens]),
        heads=tuple([token["head"] for token in tokens]),
        relations=tuple([token["relation"] for token in tokens]),
        brackets=row["parse"],
    )


def compression_rows(record: Compressed) -> Iterator[Row]:
    for rank, compression in enumerate(record.compressions, start=1):
        yield {
            **place(record.sentence),
            "rank": rank,
            "text": compression.text,
            "score": compression.score,
            "kept": spans(compression.kept, record.sentence.start),
            "over_limit": compression.over_limit,
            "risk": compression.risk,
        }


def clause_rows(record: Found) -> Iterator[Row]:
    offset = record.sentence.start
    for clause in record.clauses:
        yield {
            **place(record.sentence),
            "start": clause.start + offset,
            "end": clause.end + offset,
            "text": clause.text,
            "kind": clause.kind,
            "restrictive": clause.restrictive,
            "head": spans([clause.head], offset)[0],
        }


def reject_row(reject: Reject) -> Row:
    # A reject may quote the very name or text that could not be encoded.
    return {
        name: value and value.encode(errors="backslashreplace").decode()
        for name, value in asdict(reject).items()
    }
