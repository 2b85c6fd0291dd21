"""Trained encoders' files: NumPy archives of plain arrays, each with a JSON header."""

import io
import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from treepress.models.encoder.dividing import divided
from treepress.models.encoder.files import read_sealed, sealed, unusable
from treepress.models.encoder.pieces import Speller
from treepress.models.encoder.runtime import Encoder, Layers, WordTable

FORMAT = "treepress-encoder"
FORMAT_VERSION = 1


class Stored(NamedTuple):
    """One trained network, ready to run, and what else its file holds."""

    speller: Speller
    encoder: Encoder
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]


def pack(name: str, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    """The content of the file `name`."""
    header = {"format": FORMAT, "format_version": FORMAT_VERSION, "name": name, **header}
    text = np.frombuffer(json.dumps(header, sort_keys=True).encode(), np.uint8)
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, header=text, **arrays)
    return sealed(content.getvalue())


def load(file: Path, pieces: Path) -> Stored:
    """The network in `file`, with the table of word pieces that it was trained on."""
    return _load(*unpack(file), file, pieces)


def load_divided(file: Path, pieces: Path) -> tuple[Stored, Layers]:
    """The same, as an encoder of the trunk's layers and the layers above it."""
    header, arrays = unpack(file)
    trunk, rest = divided(arrays["graph"].tobytes())
    arrays["graph"] = np.frombuffer(trunk, np.uint8)
    return _load(header, arrays, file, pieces), Layers(rest)


def _load(
    header: dict[str, Any], arrays: dict[str, np.ndarray], file: Path, pieces: Path
) -> Stored:
    base, speller, words = load_pieces(pieces)
    if header["base"] != base:
        raise unusable(file, f"was not trained with {pieces}")
    places, shapes = (arrays.pop(name).astype(np.float32) for name in ("places", "shapes"))
    encoder = Encoder(arrays.pop("graph").tobytes(), words, places, shapes)
    return Stored(speller, encoder, header, arrays)


@lru_cache(maxsize=2)
def load_pieces(file: Path) -> tuple[str, Speller, WordTable]:
    header, arrays = unpack(file)
    speller = Speller(Tokenizer.from_str(header["tokenizer"]))
    return header["base"], speller, WordTable(arrays["rows"], arrays["steps"])


def unpack(file: Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """A file's header and arrays."""
    with np.load(io.BytesIO(read_sealed(file))) as archive:
        arrays = dict(archive)
    header = json.loads(arrays.pop("header").tobytes())
    kind, version = (header["format"], header["name"]), header["format_version"]
    if kind != (FORMAT, file.name):
        raise unusable(file, "holds something else")
    if version != FORMAT_VERSION:
        raise unusable(file, f"has format {version}, and this release reads {FORMAT_VERSION}")
    return header, arrays
