"""Each kind of compressor, as the objective that it gives a sentence."""

from collections.abc import Callable, Sequence

import numpy as np

from treepress.models.compression.crf import KeepTagger
from treepress.models.compression.expanded import ExpandedTree, Ints, expand
from treepress.models.compression.features import Features
from treepress.models.compression.hedge import trim
from treepress.models.compression.model import Style
from treepress.models.compression.objective import UNIT, Objective
from treepress.models.syntax.outline import Outline

Scorer = Callable[[Outline], Objective]


def to_units(scores: Sequence[float] | np.ndarray) -> Ints:
    """Scores as the whole numbers that the solvers add."""
    return np.rint(np.asarray(scores, dtype=np.float64) * UNIT).astype(np.int64)


def make_scorer(compressor: str, lexical: bool, style: Style) -> Scorer:
    """The taggers score single words, so that they obey the same rules and limits as the rest."""
    if compressor == "crf":
        tagger = KeepTagger(style.tagger, lexical)
        return lambda outline: _by_word(tagger.log_odds(outline))

    def hedge(outline: Outline) -> Objective:
        kept = trim(outline, round(style.rate * len(outline.words)))
        return _by_word([1 if word in kept else -1 for word in outline.words])

    def perceptron(outline: Outline) -> Objective:
        tree = expand(outline) if compressor == "tree" else expand(outline).leaves_only()
        return Features(outline, tree, lexical).objective(style.weights)

    return hedge if compressor == "hedge" else perceptron


def _by_word(scores: Sequence[float]) -> Objective:
    leaves = np.arange(len(scores) + 2)[np.newaxis]
    return Objective(ExpandedTree(leaves, [], [], [], [], []), to_units([0, *scores, 0]))
