"""Finds the files of a corpus that is given as a file or a folder."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from treepress.models.errors import UnusableInputError
from treepress.transforms.storage import Location


def corpus_files(given: str, suffixes: Sequence[str]) -> list[str]:
    """`given` itself, or the files below it that have one of the suffixes, packed or not."""
    location = Location.of(given)
    if not location.exists():
        raise UnusableInputError(f"{given} does not exist")
    if location.is_file():
        return [given]
    if found := sorted(_walk(location, set(suffixes))):
        return found
    named = " or ".join(suffix for suffix in suffixes if suffix != ".conll")
    raise UnusableInputError(f"{given} holds no {named} file")


def _walk(folder: Location, suffixes: set[str]) -> Iterator[str]:
    for child in folder.children():
        if child.name.startswith("."):
            continue
        if not child.is_file():
            yield from _walk(child, suffixes)
        elif suffixes & set(PurePosixPath(child.name.lower()).suffixes[-2:]):
            yield str(child)
