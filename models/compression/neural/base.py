"""The pretrained BERT encoder that an adapter adjusts, and how a sentence is fed to it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load
from tokenizers import Tokenizer

from treepress.models.errors import TreepressError
from treepress.models.syntax.outline import Outline

WINDOW = 128
_OVERLAP = 48
_PLAIN_QUOTES = {"``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "’": "'", "`": "'"}

Weights = dict[str, NDArray[np.float32]]

LINEAR_LAYERS = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


class Window(NamedTuple):
    """Word pieces for the encoder. The word at index `words[i]` starts at piece `places[i]`."""

    pieces: list[int]
    words: list[int]
    places: list[int]


@dataclass(frozen=True)
class BaseEncoder:
    """Get one from `load_base`."""

    weights: Weights
    tokenizer: Tokenizer
    layers: int
    heads: int
    digest: str

    def windows(self, outline: Outline) -> list[Window]:
        """Overlapping windows over a sentence. Each word is read where it has most context."""
        tokens = [_PLAIN_QUOTES.get(token, token.replace("’", "'")) for token in outline.tokens]
        first = self.tokenizer.encode(tokens, is_pretokenized=True)
        encodings = [first, *first.overflowing]
        best: dict[int, tuple[int, int, int]] = {}
        for number, encoding in enumerate(encodings):
            owners = encoding.word_ids
            for place, token in enumerate(owners):
                if token is not None and token != owners[place - 1]:
                    found = min(place, len(owners) - place), number, place
                    best[token] = max(found, best.get(token, found))
        windows = [Window(encoding.ids, [], []) for encoding in encodings]
        for index, word in enumerate(outline.words):
            if word in best:
                _, number, place = best[word]
                windows[number].words.append(index)
                windows[number].places.append(place)
        return windows


@cache
def load_base(name: str) -> BaseEncoder:
    """The encoder in the folder `name`, or the one of that name on the Hugging Face hub."""
    try:
        config = json.loads(_locate(name, "config.json").read_bytes())
        content = _locate(name, "model.safetensors").read_bytes()
        weights = load(content)
        tokenizer = Tokenizer.from_buffer(_locate(name, "tokenizer.json").read_bytes())
    except (OSError, ValueError, SafetensorError) as error:
        raise TreepressError(
            f"cannot load the encoder {name} ({str(error).splitlines()[0]}); connect to the "
            "network, or give --encoder a folder with config.json, tokenizer.json and "
            "model.safetensors"
        ) from error
    if config.get("model_type") != "bert" or "embeddings.word_embeddings.weight" not in weights:
        raise TreepressError(f"the encoder {name} is not a plain BERT model, as MiniLM is")
    tokenizer.no_padding()
    tokenizer.enable_truncation(WINDOW, stride=_OVERLAP)
    return BaseEncoder(
        {key: array.astype(np.float32) for key, array in weights.items()},
        tokenizer,
        config["num_hidden_layers"],
        config["num_attention_heads"],
        hashlib.sha256(content).hexdigest(),
    )


def _locate(name: str, file: str) -> Path:
    if Path(name).is_dir():
        return Path(name, file)
    # A file that is already here is used without asking the hub whether it has changed.
    cached = try_to_load_from_cache(name, file)
    return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))
