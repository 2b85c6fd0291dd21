"""All that grouping needs of a document, so that its text need not travel with it."""

import hashlib
import json
import math
import zlib
from typing import NamedTuple

import numpy as np

from treepress.models.encoder.stock_models import load_embedder
from treepress.models.records import Document
from treepress.models.stories.names import Founder, founder_of
from treepress.models.stories.settings import StorySettings
from treepress.models.stories.similarity import MEANING_SCALE
from treepress.models.stories.wording import Wording


class Profile(NamedTuple):
    """`terms` are hashes of stems, as 32-bit integers. `weights` has a 32-bit float for each.

    That of a name or a figure is negative. `length` is the logarithm of the number of stems, and
    `meaning` an embedding in 8 bits, or empty.
    """

    key: bytes
    founder: Founder
    day: int | None
    length: float
    terms: bytes
    weights: bytes
    meaning: bytes


def profile_of(settings: StorySettings, document: Document) -> Profile:
    """Under a user's own similarity, the weights still lack the feed's document frequencies."""
    wording, day, length, meaning = Wording(document), None, math.inf, b""
    if settings.finds_events:
        names = wording.names()
        weights = {term: -w if term in names else w for term, w in wording.weights.items()}
        weights |= {figure: -w for figure, w in wording.figures().items()}
        day = document.date.toordinal() if document.date else None
        length = round(math.log(len(wording.counts) or 1), 3)
        if settings.embedder:
            (vector,) = load_embedder(settings.embedder).embed([wording.opening])
            meaning = np.rint(vector * MEANING_SCALE).clip(-127, 127).astype(np.int8).tobytes()
    else:
        weights = {term: 1 + math.log(count) for term, count in wording.counts.items()}
    hashes = np.array([zlib.crc32(term.encode()) for term in weights], np.uint32)
    terms, first = np.unique(hashes, return_index=True)
    key = hashlib.sha256(json.dumps([document.topic, document.doc_id]).encode()).digest()[:12]
    founder = founder_of(document, wording)
    packed = np.array(list(weights.values()), np.float32)[first].tobytes()
    return Profile(key, founder, day, length, terms.tobytes(), packed, meaning)
