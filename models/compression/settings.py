"""What a user can ask of the compressor, and what comes back."""

from dataclasses import dataclass, field
from numbers import Integral, Real

from treepress.models.errors import TreepressError
from treepress.models.records import Span

STYLES = ("written", "spoken", "headline")
LINES = "lines"
"""The shipped model, and its one style, for the lines of a summary."""
TRAINABLE = ("tree", "leaves", "crf")
COMPRESSORS = (*TRAINABLE, "hedge")
SCORERS = ("linear", "neural")
SOLVERS = ("dp", "pulp")
RULE_SETS = ("default", "grammar", "paper", "none")
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_N_BEST = 100


@dataclass(frozen=True)
class CompressionSettings:
    """`model` is the content of a file written by `treepress train compressor`, and `encoder` a
    folder that holds the neural scorer's base model, where the hub cannot be reached.

    Each phrase in `keep` stays wherever it stands.
    """

    style: str = "written"
    compressor: str = "tree"
    scorer: str = "linear"
    solver: str = "dp"
    rules: str = "default"
    lexical: bool = True
    n_best: int = 1
    rate: float | None = None
    max_words: int | None = None
    model: bytes | None = field(default=None, repr=False)
    encoder: str | None = None
    keep: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        given = self.keep if isinstance(self.keep, list | tuple) else [self.keep]
        if not all(isinstance(each, str) and any(map(str.isalnum, each)) for each in given):
            raise TreepressError(f"keep is {self.keep!r}; give phrases with a letter or a digit")
        object.__setattr__(self, "keep", tuple(given))
        for name, choices in (
            ("style", STYLES),
            ("compressor", COMPRESSORS),
            ("scorer", SCORERS),
            ("solver", SOLVERS),
            ("rules", RULE_SETS),
        ):
            if (value := getattr(self, name)) not in choices:
                raise TreepressError(f"{name} is {value!r}; choose one of {', '.join(choices)}")
        if (
            self.scorer == "neural"
            and not self.model
            and (self.compressor != "tree" or not self.lexical)
        ):
            raise TreepressError("the neural scorer works with the lexical tree compressor only")
        if not (isinstance(self.n_best, Integral) and 1 <= self.n_best <= MAX_N_BEST):
            raise TreepressError(f"n-best is {self.n_best!r}; choose 1 to {MAX_N_BEST}")
        rate, words = self.rate, self.max_words
        if rate is not None and not (isinstance(rate, Real) and 0 < rate <= 1):
            raise TreepressError(f"rate is {rate!r}; choose a share above 0 and at most 1")
        if words is not None and not (isinstance(words, Integral) and words >= 1):
            raise TreepressError(f"max-words is {words!r}; choose a whole number, 1 or more")


@dataclass(frozen=True)
class Compression:
    """A shorter sentence. `kept` counts into the sentence, and `tokens` lists its kept words.

    `risk` is the judge's probability that the cuts have left it broken or misleading. In a line
    of a summary, `shortened` has the tokens of each full name that a line above must give.
    """

    text: str
    score: float
    kept: tuple[Span, ...]
    tokens: tuple[int, ...]
    over_limit: bool = False
    risk: float = 0.0
    shortened: tuple[tuple[int, ...], ...] = ()
