"""Files on any fsspec file system. No name is ever taken for a glob."""

import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import fsspec
from fsspec.implementations.local import LocalFileSystem

from treepress.models.errors import TreepressError

_CREDENTIALS = re.compile(r"(?<=://)[^/@]*:[^/@]*@")


@dataclass(frozen=True)
class Location:
    """A file or folder at `relative` below `root`, which any worker can open."""

    root: str
    relative: str = ""

    @classmethod
    def of(cls, url: str) -> "Location":
        """The location of a path or URL, whatever the working folder of the process using it."""
        return cls(url if "://" in url else str(Path(url).expanduser().resolve()))

    def __truediv__(self, name: str) -> "Location":
        return Location(self.root, posixpath.join(self.relative, name))

    def __str__(self) -> str:
        """The path or URL for messages, without any password."""
        root = _CREDENTIALS.sub("", self.root)
        return posixpath.join(root, self.relative) if self.relative else root

    @property
    def top(self) -> "Location":
        return Location(self.root)

    @property
    def parent(self) -> "Location":
        """The folder that holds this one, but never one above `root`."""
        return Location(self.root, posixpath.dirname(self.relative))

    @property
    def name(self) -> str:
        return posixpath.basename(str(self))

    def _resolve(self) -> tuple[Any, str]:
        if "://" not in self.root:
            return LocalFileSystem(), str(self)
        try:
            system, path = fsspec.core.url_to_fs(self.root)
        except (ImportError, ValueError) as error:
            raise TreepressError(f"cannot open {self.top}: {error}") from error
        # Workers and other runs write here too, so a remembered listing is a wrong one.
        system.invalidate_cache()
        return system, posixpath.join(path, self.relative) if self.relative else path

    def exists(self) -> bool:
        system, path = self._resolve()
        return bool(system.exists(path))

    def is_file(self) -> bool:
        system, path = self._resolve()
        return bool(system.isfile(path))

    def modified(self) -> float:
        """When the file was written, in seconds on its store's clock."""
        system, path = self._resolve()
        return float(system.modified(path).timestamp())

    def children(self) -> list["Location"]:
        """What this folder holds, by name; nothing if it does not exist."""
        system, path = self._resolve()
        try:
            found = [entry.rstrip("/") for entry in system.ls(path, detail=False)]
        except (FileNotFoundError, NotADirectoryError):
            return []
        return [self / posixpath.basename(entry) for entry in sorted(found) if entry != path]

    def open(self) -> BinaryIO:
        """The file, for reading. Only the ranges that are asked for are fetched."""
        system, path = self._resolve()
        file: BinaryIO = system.open(path, "rb", cache_type="none")
        return file

    def read(self) -> bytes:
        system, path = self._resolve()
        return bytes(system.cat_file(path))

    def write(self, data: bytes) -> None:
        """Stores `data`, so that it outlasts a power cut once this returns."""
        system, path = self._resolve()
        with self._writing():
            if not isinstance(system, LocalFileSystem):
                with system.open(path, "wb") as file:
                    file.write(data)
                return
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            with Path(path).open("wb") as local:
                local.write(data)
                local.flush()
                os.fsync(local.fileno())

    def replace(self, data: bytes) -> None:
        """Stores `data`, but if that fails leaves the file as it was."""
        local = None if "://" in self.root else Path(str(self))
        if local and local.exists() and not local.is_file():
            # A pipe or a device has no content to lose, and must stay what it is.
            with self._writing():
                local.write_bytes(data)
            return
        # The next attempt takes the same name, so a killed one leaves nothing for long.
        if self.relative:
            draft = self.parent / f".{self.name}.part"
        elif local:
            draft = Location(str(local.parent), f".{local.name}.part")
        else:
            draft = Location(f"{self.root}.part")
        try:
            draft.write(data)
            if local and local.exists():
                shutil.copymode(local, str(draft))
            draft.move(self)
        except BaseException:
            with suppress(Exception):
                draft.remove()
            raise

    def move(self, target: "Location") -> None:
        """Renames the file. `target` appears whole or not at all."""
        (system, path), (_, target_path) = self._resolve(), target._resolve()
        with target._writing():
            if isinstance(system, LocalFileSystem):
                Path(target_path).parent.mkdir(parents=True, exist_ok=True)
                system.mv(path, target_path)
            elif system.async_impl:
                # An object store has no rename, but copies an object in one step.
                system.cp_file(path, target_path)
                system.rm_file(path)
            else:
                system.makedirs(posixpath.dirname(target_path), exist_ok=True)
                system.mv(path, target_path)

    def remove(self) -> None:
        """Deletes the file, if it is there."""
        system, path = self._resolve()
        with suppress(FileNotFoundError):
            system.rm_file(path)

    def remove_tree(self) -> None:
        """Deletes the folder and all below it, if it is there."""
        system, path = self._resolve()
        with suppress(FileNotFoundError):
            system.rm(path, recursive=True)

    def remove_if_empty(self) -> None:
        """Deletes the folder if it holds nothing. An object store has no folders to delete."""
        system, path = self._resolve()
        if not system.async_impl:
            with suppress(OSError):
                system.rmdir(path)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each store has errors of its own.
            cause = getattr(error, "strerror", None) or error
            raise TreepressError(f"cannot write to {self.top}: {cause}") from error
