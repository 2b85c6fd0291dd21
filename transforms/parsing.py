"""How a job gets sentences and parses."""

from dataclasses import dataclass

from treepress.transforms.parse_store import ParseStore
from treepress.transforms.parser.handle import ParserHandle


@dataclass(frozen=True)
class Parsing:
    """The parser to use, whether lines are sentences, and where earlier parses are kept."""

    parser: ParserHandle
    sentence_per_line: bool = False
    store: ParseStore | None = None
