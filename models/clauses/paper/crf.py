"""The IOB2 tagger of Dornescu et al. 2014, section 3.2.

Each feature set adds to the one before: A has words, lemmas and tags, B adds RC1's tags, C adds
DAPR's, and D adds the labelled signs. E, our own, adds the parse.
"""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pycrfsuite

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.parse_rules import parsed_modifiers
from treepress.models.clauses.paper.baselines import dapr, rc1
from treepress.models.clauses.paper.signs import find_signs
from treepress.models.clauses.records import Extent, outermost

_TAGS = "OBI"
TRAINING = {"c1": 0.1, "c2": 0.3, "max_iterations": 100}


def train_crf(
    examples: Iterable[tuple[Chart, Sequence[Extent]]], feature_set: str
) -> dict[str, float]:
    """Weights named `TAG feature`, and `TAG>TAG` for transitions.

    They are plain numbers because CRFsuite does not check its own binary format when it reads it.
    """
    trainer = pycrfsuite.Trainer(params=TRAINING, verbose=False)
    for chart, gold in examples:
        trainer.append(token_features(chart, feature_set), iob2(gold, chart.size))
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "model"))
        trainer.train(path)
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            model = tagger.info()
    weights = {f"{tag} {name}": weight for (name, tag), weight in model.state_features.items()}
    return weights | {f"{a}>{b}": weight for (a, b), weight in model.transitions.items()}


def tag_modifiers(chart: Chart, feature_set: str, weights: Mapping[str, float]) -> list[Extent]:
    """The chunks on the best path, by Viterbi's algorithm."""
    paths = {"": (0.0, "")}
    for features in token_features(chart, feature_set):
        paths = {
            tag: max(
                (score + weights.get(f"{before}>{tag}", 0.0) + own, path + tag)
                for before, (score, path) in paths.items()
            )
            for tag in _TAGS
            for own in [sum(weights.get(f"{tag} {name}", 0.0) for name in features)]
        }
    return [extent for chunk in chunks(max(paths.values())[1]) if (extent := chart.trimmed(*chunk))]


def iob2(extents: Iterable[Extent], size: int) -> list[str]:
    """One tag a token for the outermost extents."""
    tags = ["O"] * size
    for first, last in outermost(extents):
        tags[first : last + 1] = ["B"] + ["I"] * (last - first)
    return tags


def chunks(tags: Sequence[str]) -> list[Extent]:
    """The extents that tags mark. As in conlleval, an I after an O opens one."""
    found: list[Extent] = []
    for token, tag in enumerate(tags):
        if tag == "I" and found and found[-1].last == token - 1:
            found[-1] = Extent(found[-1].first, token)
        elif tag != "O":
            found.append(Extent(token, token))
    return found


def token_features(chart: Chart, feature_set: str) -> list[list[str]]:
    """The names of each token's features."""
    size = chart.size
    rows = [_chunking_features(chart, token) for token in range(size)]
    columns: dict[str, list[str]] = {}
    if feature_set >= "B":
        columns["rc1"] = iob2(rc1(chart), size)
    if feature_set >= "C":
        columns["dapr"] = iob2(dapr(chart), size)
    if feature_set >= "D":
        columns["sign"] = ["O"] * size
        for first, last, label in find_signs(chart):
            columns["sign"][first : last + 1] = [label] * (last - first + 1)
    if feature_set >= "E":
        columns["parsed"] = iob2(parsed_modifiers(chart), size)
        columns["relation"] = list(chart.parse.relations)
        columns["opens"] = ["O"] * size
        for (first, _), node in sorted(chart.constituents.items()):
            columns["opens"][first] = f"{chart.parents[node].label}/{node.label}"
        for token, row in enumerate(rows):
            parsed = columns["parsed"][token]
            row.append(f"parsed+tags={parsed}|{chart.tag(token - 1)}|{chart.tags[token]}")
            row.append(f"parsed+opens={parsed}|{columns['opens'][token]}")
    for name, column in columns.items():
        for token, row in enumerate(rows):
            row.append(f"{name}={column[token]}")
            row.append(f"{name}-1={column[token - 1] if token else ''}|{column[token]}")
    return rows


def _chunking_features(chart: Chart, token: int) -> list[str]:
    # CRFsuite's dump of a model, which the weights are read from, is split at white space.
    before2, before, word, after, after2 = (
        "_".join(chart.word(token + step).split()) for step in range(-2, 3)
    )
    tags = [chart.tag(token + step) for step in range(-2, 3)]
    return [
        "bias",
        f"lemma={'_'.join(chart.lemmas[token].split())}",
        *(f"w{i}={w}" for i, w in enumerate((before2, before, word, after, after2))),
        f"w12={before}|{word}",
        f"w23={word}|{after}",
        *(f"t{i}={tag}" for i, tag in enumerate(tags)),
        *(f"t{i}+={'|'.join(tags[i : i + 2])}" for i in range(4)),
        *(f"t{i}++={'|'.join(tags[i : i + 3])}" for i in range(3)),
    ]
