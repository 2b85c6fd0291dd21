"""How alike groups of documents are. Each is the mean of its documents' vectors.

Vectors hold whole numbers, small enough that 32-bit floats add their products exactly. So no
result depends on the order in which BLAS adds.
"""

import math
from collections.abc import Sequence

import numpy as np

# The weight of a name or a figure is negative, and only those have a `scarcity`.
TERM = np.dtype([("term", np.uint32), ("weight", np.int16), ("scarcity", np.uint8)])
WEIGHT_SCALE, MEANING_SCALE, SCARCITY_SCALE = 4000, 400, 100

# The documents' mean day (0 if none has one), their number, their mean `length`, `TERM`s, and
# an embedding. It is a plain tuple because a runner encodes those far faster than any class.
Sketch = tuple[float, int, float, bytes, bytes]

_NAMES_TO_WORDS = 1.5
_MEANING_SHARE = 0.35
# A week apart leaves 0.86 of a similarity, a month 0.71, and seven months or more the least.
_DAYS, _WHEN_FAR_APART = 250, 0.4
# Short reports of one event share fewer words, so their cosines are raised.
_FULL_LENGTH, _MOST_ALLOWANCE = math.log(200), 1.4
_SHORT, _LONG = math.log(12), math.log(40)
# The weight of a rare word that a text has once, in its opening.
_RARE_NAME = 14
_SCARCE_NAME_WITH_MEANING, _SCARCE_NAME_ALONE = 0.15, 0.35
# By the part of the cosine that names make, what is added to the cosine of meanings. With no name
# in common, two fires are two events. With many, the embeddings are alike for the names' sake.
_NAMES, _FOR_NAMES = (0, 0.13, 0.18, 0.75, 1), (-0.13, 0, 0, -0.44, 0)


def brevity(length: float) -> float:
    """1 for a title and a sentence, falling to 0 for a text with enough words to be judged by."""
    return round(min(max((_LONG - length) / (_LONG - _SHORT), 0), 1), 3)


def scarcity(weights: np.ndarray, holders: np.ndarray, feed_size: int) -> np.ndarray:
    """It is greatest for a name that is rare in English, and that at most three of many hold."""
    rare = (-weights / _RARE_NAME).clip(0, 1) ** 4
    among_many = np.sqrt(np.log10(feed_size / holders).round(6).clip(0, 1))
    found: np.ndarray = SCARCITY_SCALE * rare * among_many * 2 / np.maximum(holders - 1.0, 2)
    return found


def similarities(sketches: Sequence[Sketch]) -> np.ndarray:
    """A matrix of each pair's similarity, from about 0 to about 1."""
    days, _, lengths, terms, meanings = zip(*sketches, strict=True)
    cosines, names, scarce = _shared(terms)
    # Shared names count only as far as other shared words bear them out. The second term keeps
    # together the copies of a text that is nearly all names.
    found: np.ndarray = np.maximum(
        np.minimum(cosines, (1 + _NAMES_TO_WORDS) * (cosines - names)),
        3 * np.minimum(cosines, 1) - 2,
    )
    allowances = np.exp((_FULL_LENGTH - np.array(lengths)) / 4).clip(1, _MOST_ALLOWANCE).round(3)
    found *= np.sqrt(np.outer(allowances, allowances))
    if meanings[0]:
        vectors = np.frombuffer(b"".join(meanings), np.int8).reshape(len(sketches), -1)
        meaning = _products(vectors.astype(np.float32), MEANING_SCALE)
        found += _MEANING_SHARE * (meaning - found)
        short = meaning + _SCARCE_NAME_WITH_MEANING * scarce + np.interp(names, _NAMES, _FOR_NAMES)
    else:
        short = found + _SCARCE_NAME_ALONE * scarce
    brevities = np.array([brevity(length) for length in lengths])
    found += (brevities[:, None] + brevities) / 2 * (short - found)
    if len(set(days) - {0}) > 1:
        when = np.array(days)
        # One day's difference may be no more than a time zone's.
        apart = np.maximum(np.abs(when[:, None] - when) - 1, 0) * np.outer(when > 0, when > 0)
        found *= np.maximum(np.exp(-np.sqrt(apart / _DAYS)).round(4), _WHEN_FAR_APART)
    return found


def _shared(packed: Sequence[bytes]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair's cosine, the part of it that names make, and how scarce those are, up to 1."""
    entries = np.frombuffer(b"".join(packed), TERM)
    rows = np.arange(len(packed)).repeat([len(each) // TERM.itemsize for each in packed])
    order = entries["term"].argsort()
    terms = entries["term"][order]
    # Only a term that two of them hold gets a column.
    again = np.zeros(len(terms) + 1, bool)
    again[1:-1] = terms[1:] == terms[:-1]
    shared = again[:-1] | again[1:]
    columns = (~again[:-1][shared]).cumsum()
    order = order[shared]
    signed, scarce = np.zeros((2, len(packed), columns[-1] + 1 if len(columns) else 0), np.float32)
    signed[rows[order], columns] = entries["weight"][order]
    scarce[rows[order], columns] = entries["scarcity"][order]
    return (
        _products(np.abs(signed), WEIGHT_SCALE),
        _products(np.minimum(signed, 0), WEIGHT_SCALE),
        np.minimum(_products(scarce, SCARCITY_SCALE), 1),
    )


def _products(vectors: np.ndarray, scale: int) -> np.ndarray:
    products: np.ndarray = (vectors @ vectors.T).astype(np.float64) / scale**2
    return products
