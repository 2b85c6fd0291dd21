"""Pretrained encoders, from a folder or the Hugging Face hub."""

import hashlib
import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load
from tokenizers import BertWordPieceTokenizer, Tokenizer

from treepress.models.encoder.definition import OUTPUT, PLACES, WORDS, Weights
from treepress.models.encoder.hub import hub_client
from treepress.models.errors import TreepressError

SEGMENTS = "embeddings.token_type_embeddings.weight"
_KEPT = re.compile(r"(?:(?:ro)?berta?\.)?((?:embeddings|encoder)\..*\.(?:weight|bias))")
_HEAD = re.compile(r"(?:bert\.)?((?:pooler|classifier)\..*)")


@dataclass(frozen=True)
class Stock:
    """An encoder's weights. One that tags words has an output layer, and `labels` for its rows.

    `others` holds what only a pair of texts needs: the segments' embeddings, and any classifier.
    """

    weights: Weights
    tokenizer: Tokenizer
    heads: int
    digest: str
    labels: tuple[str, ...] = ()
    others: Weights = field(default_factory=dict)

    def lowest(self, layers: int) -> "Stock":
        """The same with no more than this many layers."""
        kept = {
            name: array
            for name, array in self.weights.items()
            if not name.startswith("encoder.") or int(name.split(".")[2]) < layers
        }
        return replace(self, weights=kept)

    def above(self, layers: int) -> "Stock":
        """What is left without the embeddings and this many layers, numbered afresh."""
        kept = {}
        for name, array in self.weights.items():
            if name.startswith("encoder.") and (layer := int(name.split(".")[2])) >= layers:
                kept[name.replace(str(layer), str(layer - layers), 1)] = array
        return replace(self, weights=kept)


def load_stock(name: str, flag: str = "--encoder") -> Stock:
    """The encoder in the folder `name`, or the one of that name on the hub. `flag` gave it."""
    try:
        config = json.loads(_locate(name, "config.json").read_bytes())
        content = _locate(name, "model.safetensors").read_bytes()
        stored = load(content)
        # A classifier with one output ranks whole texts.
        tags = len(stored.get("classifier.bias", ())) > 1
        labels = tuple(config["id2label"].values()) if tags else ()
        tokenizer = _cased_tokenizer(name) if labels else _tokenizer(name)
    except (OSError, ValueError, SafetensorError) as error:
        raise TreepressError(
            f"cannot load the encoder {name} ({str(error).splitlines()[0]}); connect to the "
            f"network, or give {flag} a folder with config.json, tokenizer.json and "
            "model.safetensors"
        ) from error
    weights = {
        kept[1]: array.astype(np.float32)
        for key, array in stored.items()
        if (kept := _KEPT.fullmatch(key))
    }
    if config.get("model_type") not in ("bert", "roberta") or WORDS not in weights:
        raise TreepressError(f"the encoder {name} is not a plain BERT model, as MiniLM is")
    others = {kept[1]: stored[key] for key in stored if (kept := _HEAD.fullmatch(key))}
    others[SEGMENTS] = weights.pop(SEGMENTS)
    # RoBERTa counts places from 2. Most texts are one segment.
    first = 2 if config["model_type"] == "roberta" else 0
    weights[PLACES] = weights[PLACES][first:] + others[SEGMENTS][0]
    if labels:
        weights |= {f"{OUTPUT}.{part}": stored[f"classifier.{part}"] for part in ("weight", "bias")}
    tokenizer.no_padding()
    tokenizer.no_truncation()
    digest = hashlib.sha256(content).hexdigest()
    return Stock(weights, tokenizer, config["num_attention_heads"], digest, labels, others)


def _tokenizer(name: str) -> Tokenizer:
    return Tokenizer.from_buffer(_locate(name, "tokenizer.json").read_bytes())


def _cased_tokenizer(name: str) -> Tokenizer:
    """Name taggers are cased, and often come with a list of pieces and no tokenizer.json."""
    pieces = _locate(name, "vocab.txt").read_text("utf-8").splitlines()
    numbers = {piece: number for number, piece in enumerate(pieces)}
    return Tokenizer.from_str(BertWordPieceTokenizer(numbers, lowercase=False).to_str())


def _locate(name: str, file: str) -> Path:
    if Path(name).is_dir():
        return Path(name, file)
    hub = hub_client()
    # A file that is already here is used without asking the hub whether it has changed.
    cached = hub.try_to_load_from_cache(name, file)
    return Path(cached if isinstance(cached, str) else hub.hf_hub_download(name, file))
