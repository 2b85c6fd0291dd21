"""What a change of type says, in PDF and Word alike."""

import re
from collections.abc import Iterable
from itertools import groupby

from treepress.transforms.readers.plain.paragraphs import Piece
from treepress.transforms.readers.plain.raised import spell_raised

MONOSPACED = re.compile(r"(?i)courier|consol|menlo|monaco|mono(?!type)|nimbusmon|[ms]f?tt\d|code")


def joined_runs(runs: Iterable[tuple[bool, str]]) -> str:
    """The text of `runs`, each of which is raised or not."""
    texts = [""]
    for is_raised, alike in groupby(filter(lambda run: run[1], runs), lambda run: run[0]):
        text = "".join(text for _, text in alike)
        texts.append(spell_raised(texts[-1], text) if is_raised else text)
    return "".join(texts)


def joined_code(pieces: Iterable[Piece]) -> list[Piece]:
    """`pieces`, with the lines of each listing in one."""
    joined: list[Piece] = []
    for is_code, run in groupby(pieces, lambda piece: piece.kind == "code"):
        alike = list(run)
        listing = "\n".join(piece.text for piece in alike).strip("\n")
        joined += [Piece(listing, "code")] if is_code else alike
    return joined
