"""Rewrites a sentence as several, by splitting it in two until no rule applies."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from treepress.models.clauses.detector import find_extents
from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.records import SPLITS, Extent, Simplification
from treepress.models.clauses.splitting.adverbials import split_closing_clause, split_opening_clause
from treepress.models.clauses.splitting.coordination import (
    split_at_stop,
    split_bracketed,
    split_conjuncts,
    split_predicates,
)
from treepress.models.clauses.splitting.modifiers import (
    post_modifiers,
    split_comment,
    split_modifier,
)
from treepress.models.clauses.splitting.participles import (
    split_absolute,
    split_closing_participle,
    split_examples,
    split_gerund,
    split_opening_description,
    split_opening_participle,
)
from treepress.models.clauses.splitting.pronouns import has_pronoun
from treepress.models.clauses.splitting.split import Bond, Split, Statement, statements
from treepress.models.english.attachment import with_modifiers_on_nouns, with_work_as_name
from treepress.models.english.lexicon.reference import POINTING
from treepress.models.english.rewriting import Traced
from treepress.models.english.titles import with_titles
from treepress.models.errors import TreepressError
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse

_Rule = Callable[[Statement], Split | None]

# Few longer sentences are parsed without a mistake.
_MOST_WORDS = 60

# The loosest joints come first, so that each later rule sees a single clause.
_CLAUSE_RULES: Sequence[_Rule] = (
    split_at_stop,
    split_bracketed,
    split_conjuncts,
    split_opening_clause,
    split_opening_participle,
    split_opening_description,
    split_closing_clause,
    split_closing_participle,
    split_gerund,
    split_absolute,
    split_comment,
    split_examples,
    split_predicates,
)


class _Simple(NamedTuple):
    sentence: Traced
    aside: bool


def simplify(parse: Parse, model: bytes | None = None, split: str = "all") -> Simplification:
    """The sentence itself, when nothing can be split from it safely.

    `split` is one of `SPLITS`. `model` is the content of a file written by `treepress train
    clauses`; with one, only the post-modifiers that it finds are split.
    """
    check_split(split)
    whole = Traced(
        with_modifiers_on_nouns(with_work_as_name(with_titles(parse))), parse, range(len(parse))
    )
    found = []
    if _is_statement(whole) and not parse.failed and len(whole.words) <= _MOST_WORDS:
        allowed = None if model is None else find_extents(Chart(parse), model)
        rules = _CLAUSE_RULES if split == "all" and _is_finished(whole) else ()
        found = _expand(whole, rules, allowed)
    if len(found) < 2:
        return Simplification((parse.text,), ((Span(0, len(parse.text)),),))
    texts = tuple(each.sentence.text() for each in found)
    return Simplification(texts, tuple(each.sentence.spans() for each in found))


def check_split(split: str) -> None:
    if split not in SPLITS:
        raise TreepressError(f"split must be {' or '.join(map(repr, SPLITS))}, not {split!r}")


def _is_statement(s: Traced) -> bool:
    """Whether it has a subject and a tense, asks nothing, and closes all that it opens."""
    if s.root < 0 or not s.is_sentence(s.root) or s.is_question():
        return False
    if s.first_verb(s.root) == s.words[0]:
        return False
    if not _is_finished(s) and s.tags[s.words[-1]] in ("CC", "DT", "IN", "TO", "PRP$"):
        return False
    closed = all(pair.opening >= 0 and pair.closing < len(s.tokens) for pair in s.pairs)
    return closed and s.mark_after(s.words[-1]) in (".", ")", "]")


def _is_finished(s: Traced) -> bool:
    """Without a stop it is a headline or is cut short, and its end is no clause to stand alone."""
    return any(token[-1] in ".!…" for token in s.tokens[s.words[-1] :])


def _expand(s: Traced, rules: Sequence[_Rule], allowed: list[Extent] | None) -> list[_Simple]:
    split = next(filter(None, _splits(s, rules, allowed)), None)
    if split is None:
        return [_Simple(s, aside=False)]
    # What "this" points back to stays one sentence, but for its asides.
    own_rules = () if split.bond is Bond.POINTS_BACK else rules
    first = _expand(s.rewritten(split.first), own_rules, allowed)
    second = _expand(s.rewritten(split.second), rules, allowed)
    if split.bond is Bond.ASIDE:
        return first + [_Simple(each.sentence, aside=True) for each in second]
    if not _leans(second[0].sentence):
        return first + second
    # Nothing may come between a link or a pronoun and what it refers to.
    return sorted(first + second, key=lambda each: each.aside)


def _splits(
    s: Traced, rules: Sequence[_Rule], allowed: list[Extent] | None
) -> Iterator[Split | None]:
    for statement in statements(s) if rules else ():
        for rule in rules:
            yield rule(statement)
    for modifier in post_modifiers(s):
        if s.last[modifier] == s.words[-1] and not _is_finished(s):
            continue
        origin, opener = s.origins[modifier], s.origins[s.first[modifier]]
        if allowed is None or any(first == opener and origin <= last for first, last in allowed):
            yield split_modifier(s, modifier)


def _leans(s: Traced) -> bool:
    """Whether a sentence opens with a link or has a pronoun."""
    first = s.words[0]
    linked = s.tags[first] in ("CC", "RB") or s.forms[first] in POINTING | {"after"}
    return linked or has_pronoun(s, s.words) or s.forms[s.subject(s.root) or first] == "this"
