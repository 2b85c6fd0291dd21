"""Turns INPUTs into parts, from names and sizes alone."""

import glob
import os
import posixpath
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple
from urllib.parse import unquote, urlsplit

from treepress.models.errors import TreepressError
from treepress.transforms.readers.decoding import clean_name
from treepress.transforms.readers.options import TABLE_FORMATS, ReadOptions
from treepress.transforms.readers.parts import (
    MAX_FILE_BYTES,
    MIB,
    Part,
    is_web,
    locate,
    split_suffixes,
)

PART_BYTES = 16 * MIB

# Dot files, and what Office, Windows, macOS, editors and Spark leave beside the user's files.
_HIDDEN = re.compile(
    r"\..*|~\$.*|.*~|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|Icon\r"
    r"|_SUCCESS|_temporary|_(common_)?metadata|_(started|committed)_\d+",
    re.IGNORECASE | re.DOTALL,
)
# Where a browser puts the scripts and pictures of the page saved beside it.
_PAGE_ASSETS = re.compile(r"(.+?)(?:_files|\.files|_fichiers|-Dateien|_archivos|_bestanden)")
_CREDENTIALS = re.compile(r"(?<=://)[^/@]*:[^/@]*@")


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
) -> list[Part]:
    """Every file that `inputs` name, once, apart from those below a folder in `exclude`."""
    excluded = tuple(_canonical(folder).rstrip("/") + "/" for folder in exclude)
    parts: dict[str, Part] = {}
    for given in sorted(set(inputs)):
        for part in _list_input(given, options, excluded):
            parts.setdefault(part.url, part)
    return [piece for url in sorted(parts) for piece in _split(parts[url], part_bytes)]


def _canonical(location: str) -> str:
    if "://" in location and not location.startswith("file://"):
        return location
    return os.path.abspath(os.path.expanduser(location.removeprefix("file://")))  # noqa: PTH100, PTH111


def _list_input(given: str, options: ReadOptions, excluded: tuple[str, ...]) -> list[Part]:
    if given == "-":
        return [_read_pipe(sys.stdin.buffer, "-", "stdin", options)]
    if not given:
        raise TreepressError("an INPUT is empty; name a file, a folder, a glob or a URL")
    url = _canonical(given)
    shown = _CREDENTIALS.sub("", given)
    try:
        if "://" in url:
            folder, files = _list_remote(url)
        elif Path(url).is_fifo() or Path(url).is_char_device():
            with Path(url).open("rb") as pipe:
                return [_read_pipe(pipe, given, Path(url).name, options)]
        else:
            folder, files = _list_local(os.path.expanduser(given.removeprefix("file://")))  # noqa: PTH111
    except FileNotFoundError:
        raise TreepressError(f"{shown} does not exist or matches no file; check the path") from None
    except Exception as error:  # Each fsspec back end has errors of its own.
        cause = _CREDENTIALS.sub("", str(error))
        raise TreepressError(f"cannot list {shown}: {cause}") from error
    inside = tuple(prefix for prefix in excluded if not (url + "/").startswith(prefix))
    parts = [_part(file, folder, options) for file in files if not file.url.startswith(inside)]
    if not parts:
        raise TreepressError(f"{shown} holds no files, hidden ones aside; check the path")
    return parts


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
    source = clean_name(_CREDENTIALS.sub("", file.source))
    return Part(file.url, source, name, topic, file_format, compression, file.size)


def _split(part: Part, part_bytes: int) -> list[Part]:
    whole = part.compression or part.data is not None or is_web(part.url)
    if whole or part.format not in ("jsonl", "parquet") or part.size <= part_bytes:
        return [part]
    return [
        replace(part, start=start, end=min(start + part_bytes, part.size))
        for start in range(0, part.size, part_bytes)
    ]


def _before_wildcards(pattern: str) -> str:
    return posixpath.dirname(re.split(r"[*?[]", pattern, maxsplit=1)[0])


def _list_local(given: str) -> tuple[str, list[_File]]:
    """The name of the folder that loose files are in, and the files."""
    path = Path(given)
    if path.is_file():
        base, found = path.parent, [path]
    elif path.is_dir():
        base, found = path, _visible(path, _walk(path))
    else:
        base = Path(_before_wildcards(given))
        matches = [Path(match) for match in glob.glob(given, recursive=True)]  # noqa: PTH207
        if not matches:
            raise FileNotFoundError(given)
        below = {
            file for match in matches for file in (_walk(match) if match.is_dir() else [match])
        }
        found = _visible(base, below)
    files = [
        _File(
            _canonical(str(file)),
            str(file),
            file.relative_to(base).as_posix(),
            file.stat().st_size if file.exists() else 0,
        )
        for file in found
    ]
    return Path(_canonical(str(base))).name, files


def _walk(top: Path) -> Iterator[Path]:
    """Regular files, and broken links so that they are reported. Linked folders are followed."""
    pending = [(top, frozenset[Path]())]
    while pending:
        folder, above = pending.pop()
        if (real := folder.resolve()) in above:
            continue
        for entry in folder.iterdir():
            if _HIDDEN.fullmatch(entry.name):
                continue
            if entry.is_dir():
                pending.append((entry, above | {real}))
            elif entry.is_file() or not entry.exists():
                yield entry


def _visible(base: Path, files: Iterable[Path]) -> list[Path]:
    return [base / name for name in _own_files([f.relative_to(base).as_posix() for f in files])]


def _own_files(names: list[str]) -> list[str]:
    """`names` without hidden files, the assets of saved pages and the output of earlier runs."""
    present = set(names)

    def skipped(folder: str) -> bool:
        page = _PAGE_ASSETS.fullmatch(folder)
        return f"{folder}/_manifest.json" in present or bool(
            page and {f"{page[1]}.html", f"{page[1]}.htm"} & present
        )

    kept = []
    for name in names:
        steps = name.split("/")
        folders = ("/".join(steps[:depth]) for depth in range(1, len(steps)))
        if not any(map(_HIDDEN.fullmatch, steps)) and not any(map(skipped, folders)):
            kept.append(name)
    return kept


def _list_remote(url: str) -> tuple[str, list[_File]]:
    if is_web(url):
        address = urlsplit(url)
        folder, name = posixpath.split(unquote(address.path).rstrip("/"))
        host = address.hostname or ""
        return posixpath.basename(folder) or host, [_File(url, url, name or host, 0)]
    filesystem, path = locate(url)
    filesystem.invalidate_cache()
    if filesystem.isfile(path):
        folder, name = posixpath.split(path)
        return posixpath.basename(folder), [_File(url, url, name, filesystem.size(path))]
    # In a chain such as zip://news::s3://bucket/all.zip, only the first link has the path.
    first, chain, rest = url.partition("::")
    if glob.has_magic(path) and not filesystem.exists(path):
        base, prefix = _before_wildcards(path), re.split(r"[*?[]", first, maxsplit=1)[0]
        prefix = prefix[: prefix.rindex("/") + 1]
        found: dict[str, Any] = {}
        for match, info in filesystem.glob(path, detail=True).items():
            is_folder = info["type"] == "directory"
            found.update(filesystem.find(match, detail=True) if is_folder else {match: info})
    else:
        base, prefix = path, first.removesuffix("/") + "/"
        found = filesystem.find(path, detail=True)
    if not found:
        raise FileNotFoundError(url)
    sizes = {
        name.removeprefix(base).lstrip("/"): info["size"]
        for name, info in found.items()
        if info["type"] == "file" and not name.endswith("/")
    }
    urls = {name: prefix + name + chain + rest for name in _own_files(list(sizes))}
    files = [_File(address, address, name, sizes[name]) for name, address in urls.items()]
    return posixpath.basename(base.rstrip("/")), files
