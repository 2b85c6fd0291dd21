"""The sentences that `labels/cuts.jsonl` labels, and the other labelled cuts in DATA."""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from other_texts import SOURCES, paragraphs

from treepress.models.records import Span

LABELS = Path(__file__).parent / "labels" / "cuts.jsonl"
_NAMES = {"f": "fine", "b": "broken", "m": "misleading"}
_HELD_OUT_ONE_IN = 10


class Row(NamedTuple):
    """`clauses` has a label for each kind of clause, with the offset of its predicate."""

    source: str
    text: str
    deletions: list[tuple[Span, str]]
    clauses: dict[tuple[str, int], str]


@cache
def documents(data: Path, source: str) -> dict[str, str]:
    """The texts of one source, by the ids that the labels use."""
    if source == "basil":
        return {row["id"]: row["text"] for row in rows_of(data / "stories" / "basil.jsonl")}
    if source in SOURCES:
        return paragraphs(source)
    if source == "running.train":
        return {row["id"]: row["text"] for row in rows_of(data / "running/train.articles.jsonl")}
    if source.startswith(("ewt.", "gum.")):
        with gzip.open(data / "treebanks" / f"{source}.conllu.gz", "rt", encoding="utf-8") as file:
            lines = [line for line in file if line.startswith("# text = ")]
        return {str(number): line.partition("=")[2].strip() for number, line in enumerate(lines)}
    if source == "nq":
        return {
            f"{number}.{place}": passage["text"]
            for number, row in enumerate(rows_of(data / "questions" / "nq.dev.jsonl"))
            for place, passage in enumerate(row["passages"])
        }
    return {
        str(row["id"]): row["text"] for row in rows_of(data / "compression" / f"{source}.jsonl")
    }


def labelled(data: Path) -> Iterator[Row]:
    for row in rows_of(data / "cuts" / "gum.train.jsonl"):
        deletions = [(Span(p["start"], p["end"]), p["label"]) for p in row["phrases"]]
        yield Row("gum", row["text"], deletions, {})
    for row in rows_of(LABELS):
        yield Row(
            row["source"],
            documents(data, row["source"])[row["id"]][slice(*row["sentence"])],
            [(Span(start, end), _NAMES[label]) for start, end, label in row["cuts"]],
            {(kind, top): _NAMES[label] for kind, top, label in row.get("clauses", ())},
        )


def is_held_out(text: str) -> bool:
    """Whether a sentence is kept from training, to measure the judge and set its prices."""
    return zlib.crc32(text.encode()) % _HELD_OUT_ONE_IN == 0


def rows_of(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]
