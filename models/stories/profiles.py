"""All that grouping needs of a document, so that its text need not travel with it."""

import hashlib
import json
import zlib
from typing import NamedTuple

import numpy as np

from treepress.models.encoder.stock_models import load_embedder
from treepress.models.records import Document
from treepress.models.stories.names import Founder, founder_of
from treepress.models.stories.settings import StorySettings
from treepress.models.stories.similarity import MEANING_SCALE, allowance
from treepress.models.stories.wording import Wording


class Profile(NamedTuple):
    """`terms` are hashes of stems, as 32-bit integers. `weights` has a 32-bit float for each.

    A name's weight is negative. `meaning` is an embedding in 8 bits, or empty.
    """

    key: bytes
    founder: Founder
    day: int | None
    allowance: float
    terms: bytes
    weights: bytes
    meaning: bytes


def profile_of(settings: StorySettings, document: Document) -> Profile:
    """Under a user's own similarity, the weights still lack the feed's document frequencies."""
    wording, day, allowed, meaning = Wording(document), None, 1.0, b""
    if settings.finds_events:
        names = wording.names()
        weights = np.array([-w if term in names else w for term, w in wording.weights.items()])
        day = document.date.toordinal() if document.date else None
        allowed = allowance(len(weights))
        if settings.embedder:
            (vector,) = load_embedder(settings.embedder).embed([wording.opening])
            meaning = np.rint(vector * MEANING_SCALE).clip(-127, 127).astype(np.int8).tobytes()
    else:
        weights = 1 + np.log(list(wording.counts.values()))
    hashes = np.array([zlib.crc32(term.encode()) for term in wording.counts], np.uint32)
    terms, first = np.unique(hashes, return_index=True)
    key = hashlib.sha256(json.dumps([document.topic, document.doc_id]).encode()).digest()[:12]
    founder = founder_of(document, wording)
    packed = weights[first].astype(np.float32).tobytes()
    return Profile(key, founder, day, allowed, terms.tobytes(), packed, meaning)
