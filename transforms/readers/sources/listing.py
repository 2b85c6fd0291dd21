"""Turns INPUTs into parts, from names and sizes alone."""

import glob
import os
import posixpath
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath
from typing import Any, BinaryIO, NamedTuple

from treepress.models.errors import TreepressError
from treepress.transforms.credentials import without_secrets
from treepress.transforms.readers.sources.decoding import clean_name
from treepress.transforms.readers.sources.options import TABLE_FORMATS, ReadOptions
from treepress.transforms.readers.sources.parts import (
    MAX_FILE_BYTES,
    MIB,
    Part,
    is_web,
    query_suffix,
    split_suffixes,
    web_names,
)
from treepress.transforms.readers.sources.skipped import is_hidden, own_files
from treepress.transforms.urls import kind_of, local_path, locate, quoted, split_chain

PART_BYTES = 16 * MIB


class _File(NamedTuple):
    url: str
    source: str
    name: str
    size: int


def list_parts(
    inputs: Sequence[str],
    options: ReadOptions,
    exclude: Sequence[str] = (),
    part_bytes: int = PART_BYTES,
    some_may_be_empty: bool = False,
) -> list[Part]:
    """Every file that `inputs` name, once, apart from those below a folder in `exclude`."""
    excluded = tuple(canonical(folder).rstrip("/") + "/" for folder in exclude)
    parts: dict[str, Part] = {}
    empty = []
    for given in sorted(set(inputs)):
        found = _list_input(given, options, excluded)
        if not found:
            empty.append(without_secrets(given))
        for part in found:
            parts.setdefault(part.url, part)
    if empty and not (parts and some_may_be_empty):
        raise TreepressError(f"{empty[0]} holds no files, hidden ones aside; check the path")
    return [piece for url in sorted(parts) for piece in _split(parts[url], part_bytes)]


def canonical(location: str) -> str:
    """A URL as it is, or a path from the root and with forward slashes. Links are not followed."""
    if (path := local_path(location)) is None:
        return location
    return os.path.abspath(path).replace(os.path.sep, "/")  # noqa: PTH100


def _list_input(given: str, options: ReadOptions, excluded: tuple[str, ...]) -> list[Part]:
    if given == "-":
        return [_read_pipe(sys.stdin.buffer, "-", "stdin", options)]
    if not given:
        raise TreepressError("an INPUT is empty; name a file, a folder, a glob or a URL")
    url, path = canonical(given), local_path(given)
    shown = without_secrets(given)
    try:
        if path is None:
            folder, files = _list_remote(url)
        elif Path(url).is_fifo() or Path(url).is_char_device():
            with Path(url).open("rb") as pipe:
                return [_read_pipe(pipe, given, Path(url).name, options)]
        else:
            folder, files = _list_local(Path(path))
    except FileNotFoundError:
        raise TreepressError(f"{shown} does not exist or matches no file; check the path") from None
    except Exception as error:  # Each fsspec back end has errors of its own.
        raise TreepressError(f"cannot list {shown}: {without_secrets(str(error))}") from error
    inside = tuple(prefix for prefix in excluded if not (url + "/").startswith(prefix))
    return [_part(file, folder, options) for file in files if not file.url.startswith(inside)]


def _read_pipe(pipe: BinaryIO, source: str, name: str, options: ReadOptions) -> Part:
    data = pipe.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TreepressError(
            f"piped input is over the limit of {MAX_FILE_BYTES // MIB} MiB; save it as a file"
        )
    return replace(_part(_File(source, source, name, len(data)), name, options), data=data)


def _part(file: _File, folder: str, options: ReadOptions) -> Part:
    name = clean_name(file.name)
    stem, suffix_format, compression = split_suffixes(name)
    file_format = options.format or suffix_format
    if "/" in name:
        topic = name.partition("/")[0]
    elif file_format in TABLE_FORMATS:
        topic = stem
    else:
        topic = clean_name(folder) or "documents"
    source = clean_name(without_secrets(file.source))
    name += query_suffix(source)
    return Part(file.url, source, name, topic, file_format, compression, file.size)


def _split(part: Part, part_bytes: int) -> list[Part]:
    whole = part.compression or part.data is not None or is_web(part.url)
    if whole or part.format not in ("jsonl", "parquet") or part.size <= part_bytes:
        return [part]
    return [
        replace(part, start=start, end=min(start + part_bytes, part.size))
        for start in range(0, part.size, part_bytes)
    ]


def split_pattern(pattern: PurePath, is_folder: Callable[[str], bool]) -> tuple[str, str]:
    """The folder that a glob starts from, and the rest. A folder that exists is no wildcard."""
    base = type(pattern)()
    for step in pattern.parts[:-1]:
        if glob.has_magic(step) and not is_folder(str(base / step)):
            break
        base /= step
    return str(base), pattern.relative_to(base).as_posix()


def _list_local(path: Path) -> tuple[str, list[_File]]:
    """The name of the folder that loose files are in, and the files."""
    if path.is_dir():
        base, sizes = path, dict(_walk(path, ""))
        names = own_files(sizes)
    elif os.path.lexists(path):
        base, sizes = path.parent, dict(_walk(path.parent, path.name))
        names = list(sizes)
    else:
        start, pattern = split_pattern(path, os.path.isdir)
        base = Path(start)
        matches = glob.glob(pattern, root_dir=base, recursive=True)  # noqa: PTH207
        if not matches:
            raise FileNotFoundError(path)
        sizes = dict(file for match in matches for file in _walk(base, Path(match).as_posix()))
        names = own_files(sizes)
    files = []
    for name in names:
        source = str(base / name)
        files.append(_File(canonical(source), source, name, sizes[name]))
    return posixpath.basename(canonical(str(base))), files


def _walk(base: Path, top: str) -> Iterator[tuple[str, int]]:
    """The names and sizes of the regular files from `top` down. Linked folders are followed.

    A broken link or a locked folder counts as a file, so that it becomes a reject.
    """
    pending = [(top, frozenset[Path]())]
    while pending:
        name, above = pending.pop()
        path = base / name
        try:
            facts = path.stat()
            if stat.S_ISREG(facts.st_mode):
                yield name, facts.st_size
            elif stat.S_ISDIR(facts.st_mode) and (real := path.resolve()) not in above:
                below = [entry.name for entry in path.iterdir() if not is_hidden(entry.name)]
                above |= {real}
                pending += [(posixpath.join(name, entry), above) for entry in below]
        except OSError:
            if not name:
                raise
            yield name, 0


def _list_remote(url: str) -> tuple[str, list[_File]]:
    if is_web(url):
        folder, name = web_names(without_secrets(url))
        return folder, [_File(url, url, name, 0)]
    filesystem, path = locate(url)
    filesystem.invalidate_cache()
    if (kind := kind_of(filesystem, path)) == "file":
        folder, name = posixpath.split(path)
        return posixpath.basename(folder), [_File(url, url, name, filesystem.size(path))]
    # In a chain such as zip://news::s3://bucket/all.zip, only the first link has the path.
    first, rest = split_chain(url)
    if glob.has_magic(path) and kind is None:
        start, pattern = split_pattern(PurePosixPath(path), lambda p: bool(kind_of(filesystem, p)))
        base, prefix = "" if start == "." else start, first.rstrip("/").removesuffix(pattern)
        matches = filesystem.glob(posixpath.join(glob.escape(base), pattern), detail=True)
        found: dict[str, Any] = {}
        for match, info in matches.items():
            is_folder = info["type"] == "directory"
            found.update(filesystem.find(match, detail=True) if is_folder else {match: info})
    else:
        base, prefix = path, first.removesuffix("/") + "/"
        found = filesystem.find(path, detail=True)
    if not found and kind != "directory":
        raise FileNotFoundError(url)
    sizes = {
        name.removeprefix(base).lstrip("/"): info["size"]
        for name, info in found.items()
        if info["type"] != "directory" and not name.endswith("/")
    }
    files = [
        _File(prefix + quoted(name) + rest, prefix + name + rest, name, sizes[name])
        for name in own_files(sizes)
    ]
    return posixpath.basename(base.rstrip("/")), files
