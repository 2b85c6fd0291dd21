"""Turns what training learnt into the files that `stored.py` reads."""

from collections.abc import Mapping

import numpy as np

from treepress.models.encoder.definition import OUTPUT, PLACES, SHAPES, WORDS, Weights
from treepress.models.encoder.graph import export
from treepress.models.encoder.runtime import WordTable
from treepress.models.encoder.stock import Stock
from treepress.models.encoder.stored import pack


def pack_pieces(name: str, base: Stock) -> bytes:
    table = WordTable.in_8_bits(base.weights[WORDS])
    header = {"base": base.digest, "tokenizer": base.tokenizer.to_str()}
    return pack(name, header, {"rows": table.rows, "steps": table.steps})


def pack_network(name: str, base: Stock, learnt: Weights, header: Mapping[str, object]) -> bytes:
    arrays: dict[str, np.ndarray] = {"graph": np.frombuffer(export(learnt, base.heads), np.uint8)}
    if PLACES in learnt:
        arrays["places"], arrays["shapes"] = (
            learnt[n].astype(np.float16) for n in (PLACES, SHAPES)
        )
    arrays |= {
        key: array
        for key, array in learnt.items()
        if not key.startswith(("embeddings.", "encoder.", OUTPUT))
    }
    return pack(name, {**header, "base": base.digest}, arrays)
