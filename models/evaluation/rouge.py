"""ROUGE-1, ROUGE-2 and ROUGE-SU4 (Lin 2004), as ROUGE-1.5.5 counts them with `-m -u -f A`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from treepress.models.text.terms import stem

METRICS = ("ROUGE-1", "ROUGE-2", "ROUGE-SU4")
_TOKEN = re.compile(r"[a-z0-9]+")
_LONGEST_SKIP = 4


class Overlap(NamedTuple):
    """How much a summary and its references share, each from 0 to 1."""

    recall: float
    precision: float
    f1: float


class References:
    """People's summaries of a topic. `limit` cuts them, and each scored text, to so many words."""

    def __init__(self, texts: Sequence[str], limit: int | None = None) -> None:
        self._limit = limit
        tokens = [_tokens(text, limit) for text in texts]
        self._units = {metric: [_units(metric, each) for each in tokens] for metric in METRICS}

    def score(self, text: str, metric: str = "ROUGE-2") -> Overlap:
        """The overlap of `text` with the references, whose matches are pooled before dividing."""
        units = _units(metric, _tokens(text, self._limit))
        references = self._units[metric]
        hits = sum((units & reference).total() for reference in references)
        if not hits:
            return Overlap(0.0, 0.0, 0.0)
        recall = hits / sum(reference.total() for reference in references)
        precision = hits / (units.total() * len(references))
        return Overlap(recall, precision, 2 * recall * precision / (recall + precision))


def _tokens(text: str, limit: int | None) -> list[str]:
    kept = unicodedata.normalize("NFC", " ".join(text.split()[:limit]))
    return [stem(token) for token in _TOKEN.findall(kept.lower())]


def _units(metric: str, tokens: list[str]) -> Counter[tuple[str, ...]]:
    if metric == "ROUGE-1":
        return Counter(zip(tokens, strict=True))
    # For SU4 the script counts every word but the last as a unigram.
    units: Counter[tuple[str, ...]] = Counter()
    if metric == "ROUGE-SU4":
        units.update(zip(tokens[:-1], strict=True))
    for skip in range(_LONGEST_SKIP + 1 if metric == "ROUGE-SU4" else 1):
        units.update(zip(tokens, tokens[skip + 1 :], strict=False))
    return units
