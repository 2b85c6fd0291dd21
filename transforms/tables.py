"""The schema of each table in an output folder. docs/tables.md says what the columns mean."""

from typing import Any

import pyarrow as pa

FORMAT_VERSION = 1

Row = dict[str, Any]

_TEXT, _INTEGER = pa.string(), pa.int64()
_SPAN = pa.struct([("start", _INTEGER), ("end", _INTEGER)])
_SPANS = pa.list_(_SPAN)
_BLOCK = pa.struct([("start", _INTEGER), ("end", _INTEGER), ("kind", _TEXT)])
_DOCUMENT = [("topic", _TEXT), ("doc_id", _TEXT)]
_SENTENCE = [*_DOCUMENT, ("sentence", _INTEGER)]
_EXTRACT = [("start", _INTEGER), ("end", _INTEGER), ("text", _TEXT)]
_TOKEN = pa.struct(
    [
        ("start", _INTEGER),
        ("end", _INTEGER),
        ("tag", _TEXT),
        ("lemma", _TEXT),
        ("entity", _TEXT),
        ("head", _INTEGER),
        ("relation", _TEXT),
    ]
)
_LINE = pa.struct([("text", _TEXT), ("doc_id", _TEXT), ("sentence", _INTEGER), ("kept", _SPANS)])

SCHEMAS: dict[str, pa.Schema] = {
    "documents": pa.schema(
        [
            *_DOCUMENT,
            ("source", _TEXT),
            ("title", _TEXT),
            ("date", pa.date32()),
            ("text", _TEXT),
            ("query", _TEXT),
            ("fingerprint", _TEXT),
            ("url", _TEXT),
            ("outlet", _TEXT),
            ("blocks", pa.list_(_BLOCK)),
            ("known", pa.bool_()),
            ("item_key", _TEXT),
            ("updated", pa.timestamp("ms", "UTC")),
        ]
    ),
    "sentences": pa.schema(
        [
            *_SENTENCE,
            *_EXTRACT,
            ("salience", pa.float64()),
            ("parse", _TEXT),
            ("tokens", pa.list_(_TOKEN)),
        ]
    ),
    "compressions": pa.schema(
        [
            *_SENTENCE,
            ("rank", _INTEGER),
            ("text", _TEXT),
            ("score", pa.float64()),
            ("kept", _SPANS),
            ("over_limit", pa.bool_()),
            ("risk", pa.float64()),
        ]
    ),
    "clauses": pa.schema(
        [*_SENTENCE, *_EXTRACT, ("kind", _TEXT), ("restrictive", pa.bool_()), ("head", _SPAN)]
    ),
    "simplifications": pa.schema(
        [*_SENTENCE, ("texts", pa.list_(_TEXT)), ("kept", pa.list_(_SPANS))]
    ),
    "summaries": pa.schema(
        [
            ("topic", _TEXT),
            ("summary", _TEXT),
            ("words", _INTEGER),
            ("optimal", pa.bool_()),
            ("lines", pa.list_(_LINE)),
            ("title", _TEXT),
            ("shortfall", _TEXT),
        ]
    ),
    "rejects": pa.schema(
        [*_DOCUMENT, ("source", _TEXT), ("stage", _TEXT), ("reason", _TEXT), ("after", _TEXT)]
    ),
}
