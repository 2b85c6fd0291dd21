"""How alike groups of documents are. Each is the mean of its documents' vectors.

Vectors hold whole numbers, small enough that 32-bit floats add their products exactly. So no
result depends on the order in which BLAS adds.
"""

from collections.abc import Sequence

import numpy as np

# A name's weight is negative.
TERM = np.dtype([("term", np.uint32), ("weight", np.int16)])
WEIGHT_SCALE, MEANING_SCALE = 4000, 400

# The documents' mean day (0 if none has one), their number, their mean `allowance`, `TERM`s, and
# an embedding. It is a plain tuple because a runner encodes those far faster than any class.
Sketch = tuple[float, int, float, bytes, bytes]

_NAMES_TO_WORDS = 1.5
_MEANING_SHARE = 0.35
# A week apart leaves 0.86 of a similarity, a month 0.71, and seven months or more the least.
_DAYS, _WHEN_FAR_APART = 250, 0.4
_FULL_LENGTH, _MOST_ALLOWANCE = 200, 1.4


def allowance(terms: int) -> float:
    """What a text's cosines are multiplied by. Short reports of one event share fewer words."""
    return round(min(max((_FULL_LENGTH / max(terms, 1)) ** 0.25, 1), _MOST_ALLOWANCE), 3)


def similarities(sketches: Sequence[Sketch]) -> np.ndarray:
    """A matrix of each pair's similarity, from about 0 to about 1."""
    days, _, allowances, terms, meanings = zip(*sketches, strict=True)
    found: np.ndarray = _by_words(terms) * np.sqrt(np.outer(allowances, allowances))
    if meanings[0]:
        vectors = np.frombuffer(b"".join(meanings), np.int8).reshape(len(sketches), -1)
        found += _MEANING_SHARE * (_products(vectors.astype(np.float32), MEANING_SCALE) - found)
    if len(set(days) - {0}) > 1:
        when = np.array(days)
        # One day's difference may be no more than a time zone's.
        apart = np.maximum(np.abs(when[:, None] - when) - 1, 0) * np.outer(when > 0, when > 0)
        found *= np.maximum(np.exp(-np.sqrt(apart / _DAYS)).round(4), _WHEN_FAR_APART)
    return found


def _by_words(packed: Sequence[bytes]) -> np.ndarray:
    """The cosine, in which shared names count only as far as other shared words bear them out."""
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
    signed = np.zeros((len(packed), columns[-1] + 1 if len(columns) else 0), np.float32)
    signed[rows[order], columns] = entries["weight"][order]
    cosines = _products(np.abs(signed), WEIGHT_SCALE)
    others = cosines - _products(np.minimum(signed, 0), WEIGHT_SCALE)
    # The second term keeps together the copies of a text that is nearly all names.
    found: np.ndarray = np.maximum(
        np.minimum(cosines, (1 + _NAMES_TO_WORDS) * others), 3 * np.minimum(cosines, 1) - 2
    )
    return found


def _products(vectors: np.ndarray, scale: int) -> np.ndarray:
    products: np.ndarray = (vectors @ vectors.T).astype(np.float64) / scale**2
    return products
