"""Fetches CoreNLP's jars, and the three models that are needed out of its two model jars."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from treepress.transforms.parser.corenlp.failures import ParserError, without_credentials
from treepress.transforms.parser.corenlp.properties import (
    CORENLP_VERSION,
    ENTITY_MODEL,
    PARSER_MODEL,
    TAGGER,
)

FOLDER_VARIABLE = "TREEPRESS_CORENLP_DIR"
MIRROR_VARIABLE = "TREEPRESS_MAVEN_MIRROR"

# Called with the bytes fetched so far and the bytes to fetch in all.
Progress = Callable[[int, int], None]

_CORENLP = ("stanford-corenlp", "edu.stanford.nlp", CORENLP_VERSION)


@dataclass(frozen=True)
class ParserFile:
    """A Maven jar or, if a classifier is given, the member `path` of that jar."""

    path: str
    size: int
    sha256: str
    artifact: tuple[str, str, str]
    classifier: str | None = None


PARSER_FILES = (
    ParserFile(
        f"stanford-corenlp-{CORENLP_VERSION}.jar",
        9_118_725,
        "f813ce4ed7319d79225f2a520d40733075c6b3500dd0b81ee069229e461aab43",
        _CORENLP,
    ),
    ParserFile(
        "protobuf-java-3.25.5.jar",
        1_875_414,
        "8540247fad9e06baefa8fb45eb313802d019f485f14300e0f9d6b556ed88e753",
        ("protobuf-java", "com.google.protobuf", "3.25.5"),
    ),
    ParserFile(
        TAGGER,
        13_547_114,
        "25d3f63ba8b7e6c83156ac3869f5ef611df4398c44434775f284c1984484868c",
        _CORENLP,
        "models",
    ),
    ParserFile(
        ENTITY_MODEL,
        32_340_590,
        "b474b216183022f4d24f6006e4b8e084642f645525337378e5582f0e8768a9fe",
        _CORENLP,
        "models",
    ),
    ParserFile(
        PARSER_MODEL,
        63_744_771,
        "13dfed586c82005dea0cc8b0f1cae5687ba8959e2ccae86fd52d7bd5c3763e06",
        _CORENLP,
        "models-english",
    ),
)


def parser_folder() -> Path:
    """Where the parser's files are kept. The folder and the jars in it make a class path."""
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(named).expanduser().absolute()
    return user_cache_path("treepress") / f"corenlp-{CORENLP_VERSION}"


def fetch_parser(
    progress: Progress | None = None, files: Sequence[ParserFile] = PARSER_FILES
) -> Path:
    """The parser's folder, after fetching whatever is missing or damaged.

    A whole folder is only read, so it may be read-only and the machine offline.
    """
    folder = parser_folder()
    try:
        if all(_is_whole(folder, file) for file in files):
            return folder
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            missing = [file for file in files if not _is_whole(folder, file)]
            done, total = 0, sum(file.size for file in missing)
            for file in missing:
                for size in _store(file, folder / file.path):
                    done += size
                    if progress:
                        progress(done, total)
    except OSError as error:
        raise ParserError(
            f"Cannot keep the parser's files in {folder} ({error.strerror}): "
            f"set {FOLDER_VARIABLE} to a folder that can be written and has 120 MB free."
        ) from error
    return folder


def _is_whole(folder: Path, file: ParserFile) -> bool:
    path = folder / file.path
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def _store(file: ParserFile, target: Path) -> Iterator[int]:
    """Writes `target`, which appears only once it is whole. Yields the size of each block."""
    url = _url(file)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    digest = hashlib.sha256()
    try:
        with partial.open("wb") as stream:
            for block in _download(url, file):
                stream.write(block)
                digest.update(block)
                yield len(block)
        if digest.hexdigest() != file.sha256:
            raise ParserError(
                f"{target.name} from {without_credentials(url)} has the wrong checksum: "
                f"try again, or set {MIRROR_VARIABLE} to another Maven repository."
            )
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _url(file: ParserFile) -> str:
    from apache_beam.utils.subprocess_server import JavaJarServer

    repository = os.environ.get(MIRROR_VARIABLE) or JavaJarServer.MAVEN_CENTRAL_REPOSITORY
    url: str = JavaJarServer.path_to_maven_jar(
        *file.artifact, repository=repository.rstrip("/"), classifier=file.classifier
    )
    return url


def _download(url: str, file: ParserFile) -> Iterator[bytes]:
    import aiohttp
    import fsspec

    options = {}
    if url.startswith(("http://", "https://")):
        timeout = aiohttp.ClientTimeout(sock_connect=15, sock_read=60)
        options["client_kwargs"] = {"trust_env": True, "timeout": timeout}
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(fsspec.open(url, **options))
            if file.classifier:
                # The remote file seeks by HTTP ranges, so only the index and one member travel.
                jar = stack.enter_context(zipfile.ZipFile(stream))
                stream = stack.enter_context(jar.open(file.path))
            while block := stream.read(1 << 20):
                yield block
    except (
        OSError,
        EOFError,
        KeyError,
        ValueError,
        aiohttp.ClientError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise ParserError(
            f"Cannot download the parser from {without_credentials(url)}: check the network, "
            f"or set {MIRROR_VARIABLE} to a Maven mirror that serves byte ranges, "
            f"or {FOLDER_VARIABLE} to a copy of the folder that `treepress setup` fills."
        ) from error
