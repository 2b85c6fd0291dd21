"""The learnt judge: how likely a deletion is to leave a broken or misleading sentence."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from treepress.models.cuts.features import ROLES, WIDTH, Cut, describe
from treepress.models.encoder.definition import Floats
from treepress.models.encoder.files import digest_of
from treepress.models.encoder.runtime import Layers, by_word
from treepress.models.english.reading import Reading
from treepress.models.errors import TreepressError
from treepress.models.parser import files
from treepress.models.parser.analysis import Words
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse

SHIPPED = Path(__file__).parent / "weights" / "judge.npz"
LABELS = ("fine", "broken", "misleading")

_LOADING = threading.Lock()


def words_of(parse: Parse) -> Words:
    return Words.of(parse.text, list(map(Span, parse.starts, parse.ends)))


class Judge:
    """Safe to share between threads. A cut's risk depends on it and its sentence alone."""

    def __init__(self, file: Path = SHIPPED) -> None:
        # ONNX Runtime takes a while to import, and the driver of a job needs only the version.
        from treepress.models.encoder.stored import unpack
        from treepress.models.parser.builtin import load_parser

        header, self._arrays = unpack(file)
        if header["trunk"] != trunk_version():
            raise TreepressError("the judge was trained on another parser; run `make weights`")
        self._read, self._layers = load_parser().read, Layers(self._arrays.pop("graph").tobytes())

    def risks(
        self, sentences: Sequence[tuple[Reading, Sequence[Cut]]]
    ) -> list[NDArray[np.float64]]:
        """For each sentence, the probability that each of its cuts, made alone, is at fault."""
        readings, states = self._read([words_of(s.parse) for s, cuts in sentences if cuts])
        outputs = iter(by_word(readings, self._layers.run(states)))
        return [
            self._risks(next(outputs), s, cuts) if cuts else np.zeros(0) for s, cuts in sentences
        ]

    def _risks(self, outputs: Floats, s: Reading, cuts: Sequence[Cut]) -> NDArray[np.float64]:
        """Sums along rows alone, since a matrix product's rounding depends on its size."""
        tokens, traits = describe(s, cuts)
        roles = outputs.reshape(len(outputs), ROLES, WIDTH)
        running = roles[:, 0].cumsum(0)
        firsts, lasts = tokens[:, 0], tokens[:, 1]
        hidden = (running[lasts] - running[firsts - 1]) / (lasts - firsts + 1)[:, None]
        hidden += roles[tokens, np.arange(1, ROLES)].sum(1) + self._arrays["traits"][traits].sum(1)
        odds = (np.maximum(hidden, 0)[:, None] * self._arrays["verdicts"]).sum(2)
        odds += self._arrays["leaning"]
        chances = np.exp(odds - odds.max(1, keepdims=True))
        return np.asarray(1 - chances[:, 0] / chances.sum(1))


def load_judge() -> Judge:
    """The shipped judge, loaded once in a process."""
    with _LOADING:
        return _shipped()


def trunk_version() -> str:
    """The judge reads the shipped parser's lower layers, whichever parser made the tree."""
    return digest_of([files.SHIPPED / files.PARSER])


@cache
def judge_version() -> str:
    return digest_of([SHIPPED])


_shipped = cache(Judge)
