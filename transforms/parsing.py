"""How a job gets sentences and parses."""

import importlib
from dataclasses import dataclass

from treepress.transforms.parse_store import ParseStore
from treepress.transforms.parser.handle import ParserHandle


@dataclass(frozen=True)
class Parsing:
    """The parser to use, whether lines are sentences, and where earlier parses are kept."""

    parser: ParserHandle
    sentence_per_line: bool = False
    store: ParseStore | None = None


def load_client() -> None:
    """Imports the parser's client, which takes seconds that no stage should be charged for."""
    importlib.import_module("treepress.transforms.parser.connection")
