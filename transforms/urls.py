"""From a URL to an fsspec file system, with the marks in a file's name left as they are."""

import inspect
import os
from typing import Any

import fsspec

# fsspec has no way to quote what it takes for syntax, so these noncharacters stand in for it.
_CHAIN, _QUERY = "\ufdd0", "\ufdd1"


def local_path(location: str) -> str | None:
    """The path that `location` names on this machine, or None if it is another store's URL."""
    if "://" in location and not location.startswith("file://"):
        return None
    path = location.removeprefix("file://")
    if os.path.splitdrive(path[1:])[0] and path.startswith("/"):
        # As in file:///C:/news.
        path = path[1:]
    return os.path.expanduser(path)  # noqa: PTH111


def quoted(name: str) -> str:
    """The name of a file that a store listed, as part of a URL for `locate`."""
    return name.replace("::", _CHAIN).replace("?", _QUERY)


def split_chain(url: str) -> tuple[str, str]:
    """The first link of a chain such as `zip://news::s3://bucket/all.zip`, and the rest of it.

    `::` joins links only after a file system that wraps another. Elsewhere it is part of a name.
    """
    first, chain, rest = url.partition("::")
    if chain:
        system = fsspec.get_filesystem_class(first.partition("://")[0])
        taken = {name for kind in system.__mro__ for name in _parameters(kind)}
        if taken & {"fo", "target_protocol"}:
            return first, chain + rest
    return url, ""


def _parameters(kind: Any) -> list[str]:
    return list(inspect.signature(kind.__init__).parameters)


def kind_of(system: Any, path: str) -> str | None:
    """Whether `path` is a "file" or a "directory", or None if nothing is there.

    fsspec's `exists`, `isfile` and `isdir` take any error for a no.
    """
    try:
        return str(system.info(path)["type"])
    except (FileNotFoundError, NotADirectoryError):
        return None


def locate(url: str) -> tuple[Any, str]:
    """The file system that holds `url`, and the path on it."""
    first, rest = split_chain(url)
    system, path = fsspec.core.url_to_fs(first.replace("::", _CHAIN) + rest)
    return system, path.replace(_CHAIN, "::").replace(_QUERY, "?")
