"""Weights files, each of which ends in the SHA-256 of the rest, so that damage shows."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from treepress.models.errors import TreepressError

_PACKAGE = Path(__file__).parent.parent
_SEAL = hashlib.sha256().digest_size


def sealed(content: bytes) -> bytes:
    return content + hashlib.sha256(content).digest()


def read_sealed(file: Path) -> bytes:
    """All of a file that is whole."""
    try:
        content = file.read_bytes()
    except OSError as error:
        raise unusable(file, f"cannot be read ({error.strerror})") from error
    if hashlib.sha256(memoryview(content)[:-_SEAL]).digest() != content[-_SEAL:]:
        raise unusable(file, "is damaged")
    return content


def digest_of(files: Iterable[Path]) -> str:
    """A short name for the contents of files that are whole."""
    return hashlib.sha256(b"".join(read_sealed(file)[-_SEAL:] for file in files)).hexdigest()[:12]


def unusable(file: Path, fault: str) -> TreepressError:
    """The error for a weights file that has this fault."""
    remedy = "install treepress again" if file.is_relative_to(_PACKAGE) else "train it again"
    return TreepressError(f"the weights file {file} {fault}; {remedy}")
