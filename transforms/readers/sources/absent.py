"""Why a file that an earlier run read is not listed now: was it deleted, or is it out of sight?"""

import posixpath
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from treepress.transforms.readers.sources.decoding import clean_name
from treepress.transforms.readers.sources.parts import is_web
from treepress.transforms.readers.sources.skipped import is_hidden
from treepress.transforms.urls import local_path, locate, quoted, split_chain, without_password


class Fault(NamedTuple):
    """A file or folder that gave less than it may hold, and why."""

    source: str
    reason: str


class _Folder(NamedTuple):
    """`entries` leads from a name as a source spells it to the entry's own path or URL."""

    entries: dict[str, str]
    fault: Fault | None = None


class Absences:
    """Looks at the folders above missing files, each once. It asks only the stores of `inputs`."""

    def __init__(self, inputs: Sequence[str]) -> None:
        remote = [url for url in inputs if local_path(url) is None and not is_web(url)]
        servers = ["/".join(url.split("/")[:3]) for url in remote if not split_chain(url)[1]]
        self._servers = {without_password(server): server for server in servers}
        self._folders: dict[str, _Folder] = {}

    def fault(self, source: str) -> Fault | None:
        """What hides the file `source`, or None if it was deleted or is no input any more."""
        if "://" not in source:
            return self._folder(Path(source).parent.as_posix()).fault
        shown = "/".join(source.split("/")[:3])
        if shown not in self._servers:
            return None
        folder = posixpath.dirname(source).removeprefix(shown)
        return self._folder(self._servers[shown] + quoted(folder)).fault

    def _folder(self, path: str) -> _Folder:
        if path not in self._folders:
            self._folders[path] = self._look(path)
        return self._folders[path]

    def _look(self, path: str) -> _Folder:
        shown = without_password(path)
        try:
            names = [name for name in _names_in(path) if not is_hidden(name)]
        except NotADirectoryError:
            return _Folder({})
        except FileNotFoundError:
            parent, name = posixpath.split(path)
            if name in ("", ".") or parent.endswith(":"):
                return _Folder({})
            above = self._folder(parent or ".")
            if name not in above.entries:
                return _Folder({}, above.fault)
            if above.entries[name] != path:
                return self._folder(above.entries[name])
            return _Folder({}, Fault(shown, "it is a broken link"))
        except Exception as error:  # Each store has errors of its own.
            cause = without_password(str(getattr(error, "strerror", None) or error))
            return _Folder({}, Fault(shown, f"the folder cannot be listed ({cause})"))
        # The working folder says nothing of a source that was named from another.
        if not names and path != ".":
            return _Folder({}, Fault(shown, "the folder is empty"))
        lead = "" if path == "." else path
        return _Folder({clean_name(name): posixpath.join(lead, name) for name in names})


def _names_in(folder: str) -> list[str]:
    if "://" not in folder:
        return [entry.name for entry in Path(folder).iterdir()]
    system, path = locate(folder)
    found = [entry.rstrip("/") for entry in system.ls(path or "/", detail=False)]
    return [quoted(posixpath.basename(entry)) for entry in found if entry != path]
