"""Finds what follows and modifies a noun."""

from collections.abc import Iterable

from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.parse_rules import kind_of
from treepress.models.clauses.finding.ranker import rank_modifiers
from treepress.models.clauses.heads import noun_of
from treepress.models.clauses.records import Clause, Extent
from treepress.models.clauses.stored import load_model, model_digest
from treepress.models.english.noun_phrases import is_age
from treepress.models.syntax.parse import Parse

# Raise this when a rule or the judge of splits changes what is found or how it is rewritten.
_RULES_VERSION = 5


def detector_version(model: bytes | None = None) -> str:
    """What a manifest records about the detector. Refuses a model that cannot be read."""
    return f"{load_model(model).method}-{_RULES_VERSION}-{model_digest(model)}"


def find_clauses(parse: Parse, model: bytes | None = None) -> list[Clause]:
    """The sentence's noun post-modifiers, nested ones too, from left to right.

    `model` is the content of a file written by `treepress train clauses`.
    """
    if parse.failed:
        return []
    chart = Chart(parse)
    return as_clauses(chart, find_extents(chart, model))


def find_extents(chart: Chart, model: bytes | None = None) -> dict[Extent, float]:
    """`find_clauses` in tokens, each with its probability, or 1 where there is none."""
    detector = load_model(model)
    if detector.method == "spans":
        found = rank_modifiers(chart, detector.weights)
        # A user's model follows the user's idea of a modifier, so no rule overrides it.
        return _as_in_news(chart, found) if model is None else found
    from treepress.models.clauses.paper.crf import tag_modifiers

    return dict.fromkeys(tag_modifiers(chart, detector.method[-1].upper(), detector.weights), 1.0)


def as_clauses(chart: Chart, extents: Iterable[Extent]) -> list[Clause]:
    """Each extent in characters, with its kind and its head."""
    clauses = []
    for extent in sorted(extents):
        if chart.word_before(extent.first) >= 0:
            start, end = chart.parse.span(*extent)
            text, head = chart.parse.text[start:end], chart.parse.span(*_head(chart, extent))
            kind, restrictive = kind_of(chart, extent), not chart.set_off(extent.first)
            clauses.append(Clause(start, end, text, kind, restrictive, head))
    return clauses


def _as_in_news(chart: Chart, found: dict[Extent, float]) -> dict[Extent, float]:
    """The treebanks hold few ages, and disagree on whether "Texas" modifies "Austin"."""
    ages = {
        word: Extent(chart.first[word], chart.last[word])
        for word in chart.having("appos", "amod")
        if chart.tags[word] == "CD" and is_age(chart, word) and chart.is_aside(word)
        if chart.tags[chart.heads[word]][0] == "N" and not chart.is_time(chart.heads[word])
    }
    others = [each for each in found if each.first not in ages and not _is_address(chart, each)]
    return dict.fromkeys(ages.values(), 1.0) | {each: found[each] for each in others}


def _is_address(chart: Chart, extent: Extent) -> bool:
    words = chart.between(chart.word_before(extent.first), extent.last)
    return chart.word(extent.first - 1) == "," and {chart.entities[w] for w in words} == {
        "LOCATION"
    }


def _head(chart: Chart, extent: Extent) -> Extent:
    """The noun phrase that a modifier hangs on, up to its first modifier that is set off."""
    before = chart.word_before(extent.first)
    top = chart.top(extent)
    noun = chart.heads[top]
    if not 0 <= noun <= before or chart.tags[noun][0] == "V":
        noun = before
    elif chart.first[top] == extent.first and (agreeing := noun_of(chart, top)) is not None:
        noun = agreeing
    below = chart.dependents[noun]
    later = [chart.first[word] for word in below if word > noun and chart.is_set_off(word)]
    # A predicate's subject and copula hang on it too, and are no part of its noun phrase.
    copula = chart.child(noun, "cop")
    first = chart.first[noun] if copula is None or copula > noun else chart.word_after(copula)
    return Extent(first, max(noun, chart.word_before(min([extent.first, *later]))))
