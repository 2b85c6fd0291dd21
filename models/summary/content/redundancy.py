"""Whether two lines say the same, in whatever words: the one test for repeats and for `--since`."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from treepress.models.english.lexicon.meaning import NEGATIONS
from treepress.models.summary.content.meanings import meanings
from treepress.models.summary.content.passages import CAPITAL, NUMBER
from treepress.models.summary.content.worth import DIGITS, logistic
from treepress.models.summary.records import Floats, Gist
from treepress.models.summary.weights import read_weights
from treepress.models.text.terms import DAY_TERMS, SAYING_TERMS, content, terms

_NEGATIONS = frozenset(terms(each)[-1] for each in NEGATIONS if "-" not in each)


def describe(rows: Sequence[Gist], columns: Sequence[Gist]) -> dict[str, Floats]:
    """For each feature, its value by row and column. The order of a pair does not matter."""
    features, forward = {}, _shares(rows, columns)
    for name, backward in (forward if rows is columns else _shares(columns, rows)).items():
        features[f"most_{name}"] = np.maximum(forward[name], backward.T)
        features[f"least_{name}"] = np.minimum(forward[name], backward.T)

    def same(key: Callable[[Gist], Hashable]) -> Floats:
        return _overlap(rows, columns, lambda gist: [key(gist)])

    places = np.maximum.outer([each.place for each in rows], [each.place for each in columns])
    rivals = same(lambda gist: gist.date) * (1 - (together := same(lambda gist: gist.doc_id)))
    return features | {
        "words": np.log1p(_overlap(rows, columns, lambda gist: content(gist.stems))),
        "figures": np.minimum(_overlap(rows, columns, _figures), 1),
        "other_figures": _differ(rows, columns, _figures),
        "other_names": _differ(rows, columns, _names),
        "one_document": together,
        "days": np.log1p(np.nan_to_num(abs(np.subtract.outer(_days(rows), _days(columns))))),
        "rivals": rivals,
        "leads": rivals / np.sqrt(1 + places),
    }


def _shares(rows: Sequence[Gist], columns: Sequence[Gist]) -> dict[str, Floats]:
    """How much of each row is in each column, by several measures."""
    words = {s: w for gist in rows for s, w in zip(gist.stems, gist.words, strict=True)}
    numbers = {stem: number for number, stem in enumerate(words)}
    rarity, facts, names = np.zeros((3, len(rows), len(words)))
    for row, gist in enumerate(rows):
        at = [numbers[stem] for stem in gist.stems]
        rarity[row, at], facts[row, at] = gist.rarity, gist.facts
        names[row, at] = [mark & CAPITAL > 0 for mark in gist.marks]
    vectors, held = meanings([*words.values()]), np.zeros((len(columns), len(words)))
    near = held.copy()
    others = {word: None for gist in columns for word in _telling(gist)}
    places, likeness = {w: at for at, w in enumerate(others)}, meanings([*others]) @ vectors.T
    for column, gist in enumerate(columns):
        held[column, [numbers[stem] for stem in gist.stems if stem in numbers]] = 1
        near[column] = likeness[[places[word] for word in _telling(gist)]].max(axis=0, initial=0)

    def share(weights: Floats, found: Floats) -> Floats:
        return np.asarray(weights @ found.T / (weights.sum(axis=1, keepdims=True) + 1e-6))

    near, common = np.maximum(near, held), rarity * (1 - names)
    pairs = _overlap(rows, columns, lambda g: (p for p in pairwise(g.stems) if content(p)))
    return {
        "stems": share(rarity, held),
        "meaning": share(rarity, near),
        "common": share(common, near**2),
        "facts": share(facts * (rarity > 0), near**2),
        "pairs": pairs / np.array([[max(1, len(each.stems))] for each in rows]),
    }


def _days(gists: Sequence[Gist]) -> list[float]:
    return [each.date.toordinal() if each.date else np.nan for each in gists]


def _telling(gist: Gist) -> list[str]:
    return [word for word, rarity in zip(gist.words, gist.rarity, strict=True) if rarity]


def _figures(gist: Gist) -> set[str]:
    return {stem for stem, mark in zip(gist.stems, gist.marks, strict=True) if mark & NUMBER}


def _names(gist: Gist) -> set[str]:
    return {stem for stem, mark in zip(gist.stems, gist.marks, strict=True) if mark & CAPITAL}


def _differ(
    rows: Sequence[Gist], columns: Sequence[Gist], items: Callable[[Gist], set[str]]
) -> Floats:
    """Whether each of two has such items, and they share none."""
    both = np.outer([bool(items(each)) for each in rows], [bool(items(each)) for each in columns])
    return np.asarray(both & (_overlap(rows, columns, items) == 0), float)


def _overlap(
    rows: Sequence[Gist], columns: Sequence[Gist], items: Callable[[Gist], Iterable[Hashable]]
) -> Floats:
    """How many items each two share."""
    holders: dict[Hashable, list[int]] = {}
    for column, gist in enumerate(columns):
        for item in set(items(gist)):
            holders.setdefault(item, []).append(column)
    shared = ([at for item in set(items(gist)) for at in holders.get(item, ())] for gist in rows)
    return np.array([np.bincount(each, minlength=len(columns)) for each in shared], float)


def chances(rows: Sequence[Gist], columns: Sequence[Gist]) -> Floats:
    """By row and column, the chance that the two say the same."""
    if not (rows and columns):
        return np.zeros((len(rows), len(columns)))
    weights, features = _model(), describe(rows, columns)
    odds = sum(weights[name] * each for name, each in features.items())
    # Lines of one form, as a bill or a log has, are told apart by their names and figures.
    differ = features["other_names"] * features["other_figures"]
    return logistic(np.asarray(weights[""] + odds)).round(DIGITS) * (1 - differ)


def says_the_same(rows: Sequence[Gist], columns: Sequence[Gist]) -> Floats:
    return np.asarray(chances(rows, columns) > _model()["most_chance"])


def is_old_news(gist: Gist, alike: Iterable[Gist], known: set[str]) -> bool:
    """Whether a line changes nothing in one of the earlier lines that say the same.

    A figure, a negation, or one word that is not `known`, such as "acquitted", may be all the news.
    """

    def claim(gist: Gist) -> tuple[bool, set[str]]:
        return _NEGATIONS.isdisjoint(gist.stems), _figures(gist)

    plain, figures = claim(gist)
    return content(gist.stems) - DAY_TERMS - SAYING_TERMS <= known and any(
        plain == also_plain and figures <= others for also_plain, others in map(claim, alike)
    )


def is_revised(gist: Gist, alike: Iterable[Gist]) -> bool:
    """Whether one of the lines that say the same is later, and has other figures in its place."""
    figures = _figures(gist)
    later = (_figures(e) for e in alike if gist.date and e.date and e.date > gist.date)
    return any(figures - others and others - figures for others in later)


@cache
def _model() -> dict[str, float]:
    return dict(json.loads(read_weights("redundancy.json")))
