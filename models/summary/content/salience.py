"""How much of people's summaries a sentence is likely to hold: a linear SVR on its features."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from treepress.models.errors import TreepressError
from treepress.models.summary.content.accounts import Account
from treepress.models.summary.content.passages import Passage
from treepress.models.summary.weights import read_weights
from treepress.models.text.terms import STOP_TERMS, bigrams

FORMAT = "treepress-salience"
FORMAT_VERSION = 1
FEATURES = ("position", "length", "document_frequency")
_UNIGRAM_SHARE = 0.3
_LONG = 40


def count_accounts(accounts: Iterable[Account]) -> Counter[str]:
    """How many accounts use each stem and bigram."""
    counts: Counter[str] = Counter()
    for account in accounts:
        counts.update({name for each in account for name in (*each.stems, *bigrams(each.stems))})
    return counts


def shares_of(accounts: Sequence[Account]) -> dict[str, float]:
    """For each stem and bigram, the share of other accounts that use it too.

    What a lone document returns to is what it is about, so its sentences stand for accounts.
    """
    if len(accounts) == 1:
        accounts = [[each] for each in accounts[0]]
    counts = count_accounts(accounts).items()
    return {name: (count - 1) / (len(accounts) - 1) for name, count in counts if count > 1}


def describe(passage: Passage, shares: dict[str, float]) -> tuple[float, ...]:
    """The SVR's three features. The last is the interpolated n-gram document frequency."""
    place, stems = passage.prose.place, passage.stems
    unigrams = math.fsum(shares.get(stem, 0.0) for stem in set(stems) - STOP_TERMS)
    pairs = math.fsum(shares.get(pair, 0.0) for pair in set(bigrams(stems)))
    frequency = (_UNIGRAM_SHARE * unigrams + (1 - _UNIGRAM_SHARE) * pairs) / max(1, len(stems))
    return 1 / math.sqrt(1 + place), min(len(stems), _LONG) / _LONG, frequency


@dataclass(frozen=True)
class SalienceModel:
    """One weight for each of `FEATURES`."""

    weights: tuple[float, ...]
    intercept: float

    @property
    def version(self) -> str:
        """A digest of the numbers."""
        return hashlib.sha256(self.to_bytes()).hexdigest()[:12]

    def predict(self, features: Sequence[float]) -> float:
        """The ROUGE-2 recall to expect of the sentence alone."""
        return self.intercept + sum(w * x for w, x in zip(self.weights, features, strict=True))

    def to_bytes(self) -> bytes:
        """The model's file: plain numbers, in JSON."""
        fields = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "weights": dict(zip(FEATURES, self.weights, strict=True)),
            "intercept": self.intercept,
        }
        return json.dumps(fields, indent=2).encode() + b"\n"


@lru_cache(maxsize=4)
def load_salience(model: bytes | None = None) -> SalienceModel:
    """The model in a file's content, or the shipped one."""
    if model is None:
        model = read_weights("salience.json")
    try:
        fields = json.loads(model)
        if fields["format"] != FORMAT:
            raise ValueError(fields["format"])
        if fields["format_version"] > FORMAT_VERSION:
            raise TreepressError(
                f"the salience model has format {fields['format_version']} and this release "
                f"reads up to {FORMAT_VERSION}; upgrade treepress"
            )
        numbers = [float(fields["weights"][name]) for name in FEATURES]
        intercept = float(fields["intercept"])
        if not all(map(math.isfinite, (*numbers, intercept))):
            raise ValueError(numbers)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise TreepressError(
            "that is not a salience model; `treepress train salience` writes one"
        ) from error
    return SalienceModel(tuple(numbers), intercept)
