"""Where the parser's weights are, and which version they are."""

from functools import cache
from pathlib import Path

from treepress.models.encoder.files import digest_of

SHIPPED = Path(__file__).parent / "weights"
PIECES, PARSER, SENTENCES = "pieces.npz", "parser.npz", "sentences.npz"

# Stored parses are reused only under the same version. Raise this with any change in this package
# that can alter a parse or a sentence boundary.
_CODE_VERSION = 2


@cache
def weights_version() -> str:
    """It changes with any of the shipped weights, and with the code that reads them."""
    return f"{_CODE_VERSION}.{digest_of(SHIPPED / name for name in (PIECES, PARSER, SENTENCES))}"
