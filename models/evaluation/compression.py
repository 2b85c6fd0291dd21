"""How close compressions come to people's. Each figure is a mean over sentences."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean

from treepress.models.compression.pairs import Example
from treepress.models.english.rendering import render
from treepress.models.errors import UnusableInputError
from treepress.models.evaluation.bootstrap import Estimate, mean_interval
from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse

Reparse = Callable[[str], Parse]


def evaluate(
    examples: Sequence[Example], outputs: Sequence[Sequence[int]], reparse: Reparse | None = None
) -> dict[str, Estimate]:
    """Scores the word tokens kept of each example. Several references count as their mean.

    With `reparse`, each output and reference is parsed anew and their relations are compared
    (Riezler et al. 2003), so that a word that has lost its head counts against the output.
    """
    scores: dict[str, list[float]] = {"rate": [], "people_rate": [], "word_f1": []}
    for example, kept in zip(examples, outputs, strict=True):
        outline, references = Outline(example.parse), example.references
        scores["rate"].append(len(kept) / len(outline.words))
        scores["people_rate"].append(fmean(map(len, references)) / len(outline.words))
        ours, *theirs = ([outline.lower[w] for w in words] for words in (kept, *references))
        scores["word_f1"].append(fmean(f1(ours, words) for words in theirs))
        if reparse:
            texts = (render(example.parse, words)[0] for words in (kept, *references))
            found, *wanted = (_relations(text, reparse) for text in texts)
            scores.setdefault("relation_f1", []).append(fmean(f1(found, each) for each in wanted))
    return {name: mean_interval(values) for name, values in scores.items()}


def f1(found: Iterable[Hashable], wanted: Iterable[Hashable]) -> float:
    """The harmonic mean of precision and recall between two bags."""
    ours, theirs = Counter(found), Counter(wanted)
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def _relations(text: str, reparse: Reparse) -> list[tuple[str, str, str]]:
    try:
        parse = reparse(text)
    except UnusableInputError:
        return []
    outline = Outline(parse)
    lower = [*outline.lower, ""]
    return [(lower[outline.heads[w]], parse.relations[w], lower[w]) for w in outline.words]
