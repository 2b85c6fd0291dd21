"""What can be said of weights files without loading them."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from treepress.models.errors import TreepressError

_PACKAGE = Path(__file__).parent.parent


def digest_of(files: Iterable[Path]) -> str:
    """A short name for the files' contents."""
    digest = hashlib.sha256()
    for file in files:
        try:
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
        except OSError as error:
            raise unusable(file, f"cannot be read ({error.strerror})") from error
    return digest.hexdigest()[:12]


def unusable(file: Path, fault: str) -> TreepressError:
    """The error for a weights file that has this fault."""
    remedy = "install treepress again" if file.is_relative_to(_PACKAGE) else "train it again"
    return TreepressError(f"the weights file {file} {fault}; {remedy}")
