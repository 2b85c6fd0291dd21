"""A trained detector and its stored form."""

import hashlib
import json
import math
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from treepress.models.errors import TreepressError

FORMAT_VERSION = 1
METHODS = ("spans", "crf-a", "crf-b", "crf-c", "crf-d", "crf-e")
_NAME = "treepress clause detector"
_REMEDY = "make one with `treepress train clauses`"


@dataclass(frozen=True)
class ClauseModel:
    """A weight for each feature of one of the `METHODS`."""

    method: str
    weights: dict[str, float]

    def to_bytes(self) -> bytes:
        """JSON with one weight a line."""
        fields = {"format": _NAME, "format_version": FORMAT_VERSION, "method": self.method}
        content = fields | {"weights": dict(sorted(self.weights.items()))}
        return json.dumps(content, indent=0).encode() + b"\n"


@lru_cache(maxsize=4)
def load_model(content: bytes | None = None) -> ClauseModel:
    """The model stored in `content`, or the shipped one."""
    try:
        stored = json.loads(_shipped() if content is None else content)
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != _NAME:
        raise TreepressError(f"the clause model is not a {_NAME}; {_REMEDY}")
    version, method, weights = (stored.get(key) for key in ("format_version", "method", "weights"))
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise TreepressError(
            f"the clause model has format {version}, and this release reads up to "
            f"{FORMAT_VERSION}; upgrade treepress"
        )
    numbers = isinstance(weights, dict) and all(
        isinstance(weight, float) and math.isfinite(weight) for weight in weights.values()
    )
    if version != FORMAT_VERSION or method not in METHODS or not numbers:
        raise TreepressError(f"the clause model is damaged; {_REMEDY}")
    return ClauseModel(stored["method"], stored["weights"])


def model_digest(content: bytes | None = None) -> str:
    """A short name that changes with the weights."""
    return hashlib.sha256(_shipped() if content is None else content).hexdigest()[:12]


def _shipped() -> bytes:
    return files("treepress.models.clauses").joinpath("weights", "detector.json").read_bytes()
