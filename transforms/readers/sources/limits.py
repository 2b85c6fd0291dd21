"""The limits on size that several readers share."""

from treepress.models.errors import UnusableInputError

MIB = 1 << 20
MAX_DOCUMENT_CHARACTERS = 50_000_000
# Room for the longest document in UTF-16. Python may hold text in four times its bytes.
MAX_TEXT_BYTES = 96 * MIB
MAX_PAGE_BYTES = 64 * MIB
# Their libraries need ten times as much memory.
MAX_MESSAGE_BYTES = 64 * MIB
MAX_FEED_BYTES = 40 * MIB
MAX_ROW_BYTES = 128 * MIB


def check_length(characters: int) -> None:
    """Raises if no document may be so long. Readers ask before they do any work on a text."""
    if characters > MAX_DOCUMENT_CHARACTERS:
        raise UnusableInputError(
            f"the document has {characters:,} characters and the limit is "
            f"{MAX_DOCUMENT_CHARACTERS:,}; split it"
        )


def over_limit(what: str, limit: int, remedy: str = "split it") -> str:
    """The reason to give for something of more than `limit` bytes."""
    return f"{what} is over the limit of {limit // MIB} MiB; {remedy}"
