"""Rewrites a sentence as several, by splitting it in two for as long as that is safe."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from treepress.models.clauses.detector import find_extents
from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.judging.features import Candidate
from treepress.models.clauses.judging.judge import risk_of, veto_of
from treepress.models.clauses.judging.vetoes import MODIFIERS
from treepress.models.clauses.pronouns import has_pronoun
from treepress.models.clauses.records import SPLITS, Extent, Simplification
from treepress.models.clauses.splitting import adverbials, comments, joints, participles
from treepress.models.clauses.splitting.modifiers import post_modifiers, split_modifier
from treepress.models.clauses.splitting.split import Bond, Split, statements
from treepress.models.english.attachment import with_modifiers_on_nouns, with_work_as_name
from treepress.models.english.lexicon.reference import POINTING
from treepress.models.english.rewriting import Traced
from treepress.models.english.titles import with_titles
from treepress.models.errors import TreepressError
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse

# Few longer sentences are parsed without a mistake.
_MOST_WORDS = 60
MOST_RISK = 0.2
"""The highest risk at which a sentence is split."""
# A further split gains less, and its fault spoils the whole rewrite all the same.
_MOST_FURTHER_RISK = 0.12
# The labels hold few short sentences, and the judge overrates their risk.
_SHORT_SENTENCE, _MOST_RISK_IF_SHORT = 14, 0.4

# The loosest joints come first, so that each later rule sees a single clause.
_CLAUSE_RULES = (
    joints.split_at_stop,
    joints.split_bracketed,
    joints.split_conjuncts,
    adverbials.split_opening_clause,
    participles.split_opening_participle,
    participles.split_opening_description,
    adverbials.split_closing_clause,
    participles.split_closing_participle,
    participles.split_gerund,
    participles.split_absolute,
    comments.split_sequel,
    comments.split_examples,
    joints.split_predicates,
    adverbials.split_circumstance,
)


class _Simple(NamedTuple):
    sentence: Traced
    aside: bool


class Splitter:
    """Takes one sentence apart. `whole` is None if it is none that can be."""

    def __init__(self, parse: Parse, model: bytes | None = None) -> None:
        self._parse, self._model = parse, model
        mended = with_modifiers_on_nouns(with_work_as_name(with_titles(parse)))
        whole = Traced(mended, parse, range(len(parse)))
        usable = _is_statement(whole) and not parse.failed and len(whole.words) <= _MOST_WORDS
        self.whole = whole if usable else None
        self._is_short = len(whole.words) <= _SHORT_SENTENCE

    @cached_property
    def _modifiers(self) -> dict[Extent, float]:
        return find_extents(Chart(self._parse), self._model)

    def candidates(self, s: Traced, clauses: bool = True) -> Iterator[Candidate]:
        """For the whole or a part of it, in the order in which to try them."""
        for split in _splits(s, clauses and _is_finished(s)):
            if veto_of(split) is None:
                found = self._found(s, split.part) if split.kind in MODIFIERS else 1.0
                yield Candidate(split, s.rewritten(split.first), s.rewritten(split.second), found)

    def _found(self, s: Traced, modifier: int) -> float:
        """The detector's probability for a modifier that opens where this one does."""
        opener, head = s.origins[s.first[modifier]], s.origins[modifier]
        found = self._modifiers
        return max((found[at] for at in found if at.first == opener and head <= at.last), default=0)

    def expand(self, s: Traced, clauses: bool) -> list[_Simple]:
        most = MOST_RISK if s is self.whole else _MOST_FURTHER_RISK
        most = _MOST_RISK_IF_SHORT if self._is_short else most
        found = (each for each in self.candidates(s, clauses) if each.found)
        if (chosen := next((each for each in found if risk_of(each) <= most), None)) is None:
            return [_Simple(s, aside=False)]
        split = chosen.split
        # What "this" points back to stays one sentence, but for its asides.
        first = self.expand(chosen.first, clauses and split.bond is not Bond.POINTS_BACK)
        second = self.expand(chosen.second, clauses)
        if split.bond is Bond.ASIDE:
            return first + [_Simple(each.sentence, aside=True) for each in second]
        if not _leans(second[0].sentence):
            return first + second
        # Nothing may come between a link or a pronoun and what it refers to.
        return sorted(first + second, key=lambda each: each.aside)


def simplify(parse: Parse, model: bytes | None = None, split: str = "all") -> Simplification:
    """The sentence itself, when nothing can be split from it safely.

    `split` is one of `SPLITS`. `model` is the content of a file written by `treepress train
    clauses`, and finds the post-modifiers in place of the shipped detector.
    """
    check_split(split)
    splitter = Splitter(parse, model)
    found = splitter.expand(splitter.whole, split == "all") if splitter.whole else []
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


def _splits(s: Traced, clauses: bool) -> Iterator[Split]:
    asserted = list(statements(s)) if clauses else []
    for statement in asserted:
        for rule in _CLAUSE_RULES:
            yield from rule(statement)
    for modifier in post_modifiers(s):
        if s.last[modifier] != s.words[-1] or _is_finished(s):
            yield from split_modifier(s, modifier)
    # "This" is the last resort: the noun itself is clearer.
    for statement in asserted:
        yield from comments.split_comment(statement)


def _leans(s: Traced) -> bool:
    """Whether a sentence opens with a link or has a pronoun."""
    first = s.words[0]
    linked = s.tags[first] in ("CC", "RB") or s.forms[first] in POINTING | {"after"}
    return linked or has_pronoun(s, s.words) or s.forms[s.subject(s.root) or first] == "this"
