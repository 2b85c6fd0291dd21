"""Files on any fsspec file system. No name is ever taken for a glob."""

import errno
import ftplib
import io
import os
import posixpath
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from fsspec import AbstractFileSystem
from fsspec.implementations.ftp import FTPFileSystem
from fsspec.implementations.local import LocalFileSystem

from treepress.models.errors import TreepressError
from treepress.transforms.credentials import without_secrets
from treepress.transforms.urls import kind_of, local_path, locate

# The object stores whose `cp_file` returns only when the copy is whole. adlfs's merely starts it.
_COPY_AT_ONCE = {"s3", "gcs"}
_PARALLEL_REQUESTS = 16
# ftplib's errors are no `OSError`s.
_REFUSED = (OSError, ftplib.error_perm)


@dataclass(frozen=True)
class Location:
    """A file or folder at `relative` below `root`, which any worker can open."""

    root: str
    relative: str = ""

    @classmethod
    def of(cls, url: str) -> "Location":
        """The location of a path or URL, whatever the working folder of the process using it."""
        path = local_path(url)
        return cls(url if path is None else Path(path).resolve().as_posix())

    def __truediv__(self, name: str) -> "Location":
        return Location(self.root, posixpath.join(self.relative, name))

    def __str__(self) -> str:
        """The path or URL for messages, without any secret."""
        root = without_secrets(self.root) if "://" in self.root else self.root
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
            system, path = locate(self.root)
        except (ImportError, ValueError) as error:
            raise TreepressError(f"cannot open {self.top}: {error}") from error
        # Workers and other runs write here too, so a remembered listing is a wrong one.
        system.invalidate_cache()
        return system, posixpath.join(path, self.relative) if self.relative else path

    def exists(self) -> bool:
        """Raises if the store cannot tell."""
        return kind_of(*self._resolve()) is not None

    def is_file(self) -> bool:
        return kind_of(*self._resolve()) == "file"

    def modified(self) -> float:
        """When the file was written, in seconds on its store's clock."""
        system, path = self._resolve()
        if isinstance(system, FTPFileSystem):
            # It lacks `modified`, and a listing gives the time only on some servers.
            if not self.exists():
                raise FileNotFoundError(path)
            stamp = system.ftp.sendcmd(f"MDTM {path}").split()[1][:14]
            return datetime.strptime(stamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC).timestamp()
        if "sftp" in system.protocol:
            # Older releases of fsspec give its time only here.
            return float(system.info(path)["mtime"].timestamp())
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
        if isinstance(system, FTPFileSystem):
            # There each range is a transfer of its own, which has to be aborted.
            return io.BytesIO(system.cat_file(path))
        file: BinaryIO = system.open(path, "rb", cache_type="none")
        return file

    def read(self) -> bytes:
        system, path = self._resolve()
        return bytes(system.cat_file(path))

    def write(self, data: bytes) -> None:
        """Stores `data`, so that it outlasts a power cut once this returns."""
        system, path = self._resolve()
        with self._writing():
            _make_folder_for(system, path)
            if not isinstance(system, LocalFileSystem):
                with system.open(path, "wb") as file:
                    file.write(data)
                return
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
            _make_folder_for(system, target_path)
            if isinstance(system, LocalFileSystem):
                _rename(Path(path), Path(target_path))
            elif not system.async_impl and type(system).mv is not AbstractFileSystem.mv:
                system.mv(path, target_path)
            else:
                # Such a store has no rename, and fsspec's stand-in takes names for globs.
                if _COPY_AT_ONCE.intersection(system.protocol):
                    system.cp_file(path, target_path)
                else:
                    system.pipe_file(target_path, system.cat_file(path))
                system.rm_file(path)

    def remove(self) -> None:
        """Deletes the file, if it is there."""
        system, path = self._resolve()
        try:
            system.rm_file(path)
        except FileNotFoundError:
            pass
        except ftplib.error_perm:
            if self.exists():
                raise

    def remove_tree(self) -> None:
        """Deletes the folder and all below it, if it is there."""
        system, path = self._resolve()
        if isinstance(system, LocalFileSystem):
            with suppress(FileNotFoundError):
                shutil.rmtree(path)
            return
        # fsspec's `rm` would read `out[1]` as a glob, and delete below `out1`.
        found = system.find(path, withdirs=True, detail=True)
        below = {self / name.removeprefix(path).strip("/"): info for name, info in found.items()}
        self.for_each(Location.remove, [f for f, info in below.items() if info["type"] == "file"])
        folders = [folder for folder, info in below.items() if info["type"] == "directory"]
        for folder in [*sorted(folders, key=str, reverse=True), self]:
            # Azure's folders may be blobs of their own.
            (folder.remove if system.async_impl else folder.remove_if_empty)()

    def remove_if_empty(self) -> None:
        """Deletes the folder if it holds nothing. S3 and its like have no folders to delete."""
        system, path = self._resolve()
        if not system.async_impl:
            with suppress(*_REFUSED):
                system.rmdir(path)

    def for_each(self, change: Callable[["Location"], None], files: Iterable["Location"]) -> None:
        """Changes files of this store, several at once where that needs no further logins."""
        with ThreadPoolExecutor(_PARALLEL_REQUESTS) as threads:
            list((threads.map if self._resolve()[0].async_impl else map)(change, files))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each store has errors of its own.
            cause = getattr(error, "strerror", None) or error
            raise TreepressError(f"cannot write to {self.top}: {cause}") from error


def _rename(path: Path, target: Path) -> None:
    try:
        # Unlike `shutil.move`, this replaces a file in one step on Windows too.
        path.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # A table's folder may be a link to another disk.
        shutil.move(path, target)


def _make_folder_for(system: Any, path: str) -> None:
    """Disks, FTP and SFTP need a file's folder first. On an object store this would be a bucket."""
    folder = posixpath.dirname(path)
    if isinstance(system, LocalFileSystem):
        Path(folder).mkdir(parents=True, exist_ok=True)
    elif not system.async_impl and not system.isdir(folder):
        # Another worker may make any of these folders just after this one has looked for it.
        for _ in range(folder.count("/")):
            with suppress(*_REFUSED):
                system.makedirs(folder, exist_ok=True)
                return
            system.invalidate_cache()
