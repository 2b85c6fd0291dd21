"""The sentences that `labels/cuts.jsonl` labels, and the other labelled cuts in DATA."""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from treepress.models.records import Span

LABELS = Path(__file__).parent / "labels" / "cuts.jsonl"
_NAMES = {"f": "fine", "b": "broken", "m": "misleading"}
_HELD_OUT_ONE_IN = 10

Deletions = list[tuple[Span, str]]


@cache
def documents(data: Path, source: str) -> dict[str, str]:
    """The texts of one source, by the ids that the labels use."""
    if source == "basil":
        return {row["id"]: row["text"] for row in rows_of(data / "stories" / "basil.jsonl")}
    if source == "ewt.train":
        with gzip.open(data / "treebanks" / "ewt.train.conllu.gz", "rt", encoding="utf-8") as file:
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


def labelled(data: Path) -> Iterator[tuple[str, str, Deletions]]:
    """Each sentence's source, its text, and its labelled deletions."""
    for row in rows_of(data / "cuts" / "gum.train.jsonl"):
        yield "gum", row["text"], [(Span(p["start"], p["end"]), p["label"]) for p in row["phrases"]]
    for row in rows_of(LABELS):
        text = documents(data, row["source"])[row["id"]][slice(*row["sentence"])]
        yield row["source"], text, [(Span(a, b), _NAMES[label]) for a, b, label in row["cuts"]]


def is_held_out(text: str) -> bool:
    """Whether a sentence is kept from training, to measure the judge and set its prices."""
    return zlib.crc32(text.encode()) % _HELD_OUT_ONE_IN == 0


def rows_of(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]
