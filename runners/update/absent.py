"""Why a file that an earlier run read is not listed now: was it deleted, or is it out of sight?"""

import posixpath
import re
from collections.abc import Container, Iterator, Sequence
from glob import has_magic
from pathlib import Path
from typing import NamedTuple

from fsspec.utils import glob_translate

from treepress.transforms.credentials import without_secrets
from treepress.transforms.readers.sources.decoding import clean_name
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.parts import Part, is_web
from treepress.transforms.readers.sources.skipped import is_hidden
from treepress.transforms.urls import local_path, locate, quoted, split_chain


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
        self._servers = {without_secrets(server): server for server in servers}
        self._inputs = [canonical(url).rstrip("/") for url in inputs]
        shown = [without_secrets(url) for url in self._inputs if not is_web(url)]
        self._named = set(shown)
        self._globs = [re.compile(_glob_pattern(url)) for url in shown if has_magic(url)]
        self._folders: dict[str, _Folder] = {}

    def fault(self, source: str) -> Fault | None:
        """What hides the file `source`, or None if it was deleted or is no input any more."""
        if "://" not in source:
            folder = self._folder(Path(source).parent.as_posix())
        elif (shown := "/".join(source.split("/")[:3])) in self._servers:
            path = posixpath.dirname(source).removeprefix(shown)
            folder = self._folder(self._servers[shown] + quoted(path))
        else:
            return None
        # Globs and the stores' own listings pass over a folder that fails once.
        name = posixpath.basename(source)
        if folder.entries.keys() & {name, quoted(name)} and self._is_input(canonical(source)):
            return Fault(source, "it is there, but the listing of INPUT left it out")
        return folder.fault

    def unlisted_folder(self, parts: Sequence[Part]) -> Fault | None:
        """A folder of the inputs that gave none of `parts`."""
        files = {part.url for part in parts}
        listed = files | {folder for url in files for folder in _upwards(url)}
        tops = {_top(url, listed) for url in self._inputs}
        inside = {folder for folder in listed - files if tops.intersection(_upwards(folder))}
        below = {path for folder in inside for path in self._folder(folder).entries.values()}
        for path in sorted((tops | below) - listed):
            if (found := self._folder(path)).fault or found.entries:
                return found.fault or Fault(without_secrets(path), "the folder gave no file")
        return None

    def _is_input(self, place: str) -> bool:
        paths = set(_upwards(place))
        return bool(paths & self._named) or any(g.match(p) for g in self._globs for p in paths)

    def _folder(self, path: str) -> _Folder:
        if path not in self._folders:
            self._folders[path] = self._look(path)
        return self._folders[path]

    def _look(self, path: str) -> _Folder:
        shown = without_secrets(path)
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
            cause = without_secrets(str(getattr(error, "strerror", None) or error))
            return _Folder({}, Fault(shown, f"the folder cannot be listed ({cause})"))
        # The working folder says nothing of a source that was named from another.
        if not names and path != ".":
            return _Folder({}, Fault(shown, "the folder is empty"))
        lead = "" if path == "." else path
        return _Folder({clean_name(name): posixpath.join(lead, name) for name in names})


def _glob_pattern(glob: str) -> str:
    # fsspec refuses `**` inside a name, which Python takes for `*`.
    return str(glob_translate(re.sub(r"(?<=[^/*])\*+|\*+(?=[^/*])", "*", glob)))


def _upwards(path: str) -> Iterator[str]:
    """`path` and each folder above it."""
    yield path
    while path := path.rpartition("/")[0]:
        yield path


def _top(url: str, listed: Container[str]) -> str:
    """An INPUT, or the folder that its glob starts from."""
    return next((path for path in _upwards(url) if path in listed or not has_magic(path)), "/")


def _names_in(folder: str) -> list[str]:
    if "://" not in folder:
        return [entry.name for entry in Path(folder).iterdir()]
    system, path = locate(folder)
    found = [entry.rstrip("/") for entry in system.ls(path or "/", detail=False)]
    return [quoted(posixpath.basename(entry)) for entry in found if entry != path]
