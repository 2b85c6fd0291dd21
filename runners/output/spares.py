"""A second copy of the `documents` table, where that is the only record of what has been told."""

import hashlib
from collections.abc import Collection

from treepress.transforms.shards import is_sound
from treepress.transforms.storage import Location

_SPARES = "_spare"


def write_spare(out: Location, name: str, file: Location) -> None:
    """Copies `file`, which is to be called `name`, unless the same copy is there."""
    content, spare = file.read(), out / _SPARES / name
    if not spare.exists() or spare.read() != content:
        spare.replace(content)


def restore(file: Location, digest: str | None) -> bool:
    """Mends a damaged file of a table, if it has a spare with the recorded `digest`."""
    spare = file.top / _SPARES / file.name
    if file.parent.name != "documents" or not spare.exists():
        return False
    if digest and hashlib.sha256(spare.read()).hexdigest() != digest:
        return False
    file.replace(spare.read())
    return is_sound(file, digest)


def remove_spares(out: Location, but: Collection[str]) -> None:
    for spare in (out / _SPARES).children():
        if spare.name not in but:
            spare.remove()
    (out / _SPARES).remove_if_empty()
