"""The three compression corpora, split and parsed the same way for every script here."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

from treepress.models.compression.pairs import Example
from treepress.models.parser.protocol import Parser
from treepress.transforms.corpora.compressions import make_examples
from treepress.transforms.readers.files import read_rows

_FILES = {
    ("written", True): "written.train",
    ("written", False): "written.test",
    ("spoken", True): "broadcast.train",
    ("spoken", False): "broadcast.train",
    ("headline", True): "google.train",
    ("headline", False): "google.dev",
}


def load(data: Path, style: str, training: bool, parser: Parser) -> list[Example]:
    """A style's training sentences, or those that it is measured on."""
    name = _FILES[style, training]
    rows = [row for _, row in read_rows(str(data / "compression" / f"{name}.jsonl"), ["text"])]
    if style == "spoken":
        rows = [row for row in rows if _is_held_out(row) != training]
    texts = [row["text"] for row in rows]
    parses = dict(zip(texts, parser.parse_all(texts), strict=True))
    return make_examples(name, rows, parses.__getitem__, partial(print, file=sys.stderr))


def _is_held_out(row: dict[str, Any]) -> bool:
    """The broadcast corpus has no test set, so stories whose number divides by four are one."""
    return int(row["id"].split(".")[-2]) % 4 == 0
