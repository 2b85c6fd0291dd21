"""Chooses a topic's summary among its candidates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, groupby

import numpy as np

from treepress.models.errors import UnusableInputError
from treepress.models.summary.content.redundancy import is_old_news, is_revised, says_the_same
from treepress.models.summary.lines.needs import ANY_LINE, CALLED, SPEAKER, THING, document
from treepress.models.summary.records import Candidate, Gist, Line, Summary
from treepress.models.summary.selection.ordering import order_lines, story_order
from treepress.models.summary.selection.problem import Problem
from treepress.models.summary.settings import SummarySettings

MAX_SENTENCES = 200
OPENERS = 4
MOST_STALE = 0.25
_WELL_SPENT = 0.9


def select_summary(topic: str, offered: Iterable[Candidate], settings: SummarySettings) -> Summary:
    """The best summary that the candidates allow, whatever their order."""
    candidates = in_story_order(offered)
    if candidates[0].verbatim:
        return Summary(topic, _without_repeats(candidates), True)
    candidates = _with_an_opener(_unambiguous(_current(affordable(candidates, settings.words))))
    choice = _problem(candidates, settings.words).solve()
    # An update or a query gets no more than there is to say.
    is_thin = sum(each.words for each in choice.lines) < _WELL_SPENT * settings.words
    if is_thin and not (candidates[0].asked or settings.since):
        # Any line is then worth its words, but none that was chosen is cut to make room.
        least = {each.source: each.words for each in choice.lines}
        whole = [each for each in candidates if each.words >= least.get(each.source, 0)]
        problem = _problem(_leniently(whole), settings.words)
        problem.reward_length(max(0, *(-each.bonus / each.words for each in whole)))
        choice = problem.solve()
    return Summary(topic, order_lines(choice.lines, choice.first), choice.optimal)


def _problem(candidates: list[Candidate], budget: int) -> Problem:
    openers = _openers(candidates)
    candidates = _understandable(candidates, openers)
    problem = Problem(candidates, budget)
    problem.require_context(openers)
    problem.forbid(_repeats(candidates))
    return problem


def _leniently(candidates: list[Candidate]) -> list[Candidate]:
    """Once the subject of one document or of undated notes is known, "the court" or "we" is clear.

    In news it may be another day's court.
    """
    if len({c.line.doc_id for c in candidates}) > 1 and any(c.date for c in candidates):
        return candidates
    slight = THING, SPEAKER, document("")
    return [
        replace(c, needs=frozenset(ANY_LINE if n.startswith(slight) else n for n in c.needs))
        for c in candidates
    ]


def in_story_order(offered: Iterable[Candidate]) -> list[Candidate]:
    candidates = sorted(offered, key=lambda c: (story_order(c), c.line.kept, c.line.text, -c.bonus))
    if not candidates:
        raise UnusableInputError(
            "the topic has no sentence that could be parsed: it offers only code, tables or marks, "
            "or its other rejects say why"
        )
    return candidates


def affordable(candidates: list[Candidate], budget: int) -> list[Candidate]:
    """Those that fit the budget, of as many of the most salient sentences as the ILP can take."""
    fitting = [each for each in candidates if each.words_alone <= budget]
    if not fitting:
        raise UnusableInputError(
            f"the budget of {budget} words is smaller than any sentence; the shortest on offer "
            f"has {min(each.words_alone for each in candidates)}, so raise --words or --rate"
        )
    ranked = sorted({(-each.salience, each.source) for each in fitting})
    sources = {source for _, source in ranked[: max(MAX_SENTENCES, budget // 5)]}
    return [each for each in fitting if each.source in sources]


def _without_repeats(candidates: list[Candidate]) -> tuple[Line, ...]:
    """A text that fits the budget, less its captions and what it says twice."""
    candidates = [each for each in candidates if not each.needs] or candidates
    gists = _gists(candidates)
    alike, lines = says_the_same(gists, gists), []
    for at, (candidate, gist) in enumerate(zip(candidates, gists, strict=True)):
        earlier = [*compress(gists[:at], alike[at])]
        if not is_old_news(gist, earlier, {stem for each in earlier for stem in each.stems}):
            lines.append(candidate.line)
    return tuple(lines)


def _gists(candidates: Sequence[Candidate]) -> list[Gist]:
    return [each.gist or Gist("", None, 0, (), (), (), (), ()) for each in candidates]


def _repeats(candidates: list[Candidate]) -> Iterator[list[int]]:
    """Groups in which any two say the same, or are of one sentence. Every such pair is in one."""
    gists = _gists(candidates)
    _, sentences = np.unique([str(each.source) for each in candidates], return_inverse=True)
    together = sentences[:, None] == sentences
    rivals = (says_the_same(gists, gists) > 0) | together
    left = rivals & ~together
    np.fill_diagonal(rivals, False)
    for first in range(len(candidates)):
        while left[first].any():
            group, common, wanted = [first], rivals[first].copy(), left[first].astype(int)
            while common.any():
                group.append(int(np.where(common, wanted, -1).argmax()))
                common &= rivals[group[-1]]
                wanted += left[group[-1]]
            left[np.ix_(group, group)] = False
            yield sorted(group)


def _current(candidates: list[Candidate]) -> list[Candidate]:
    """Without the lines that are likely stale, or that a later day gives with other figures."""
    gists = _gists(candidates)
    return [
        each
        for each, gist, alike in zip(candidates, gists, says_the_same(gists, gists), strict=True)
        if each.traits.stale < MOST_STALE
        and not (each.traits.stale and is_revised(gist, compress(gists, alike)))
    ] or candidates


def _unambiguous(candidates: list[Candidate]) -> list[Candidate]:
    """Without the lines that cut a name down to a surname that two people have."""
    holders = defaultdict(set)
    for name in {name for each in candidates for name in each.gives if name.startswith(CALLED)}:
        if len(words := name.removeprefix(CALLED).split()) == 2:
            holders[words[1]].add(name)
    shared = {name for names in holders.values() if len(names) > 1 for name in names}
    return [each for each in candidates if shared.isdisjoint(each.needs)] or candidates


def _with_an_opener(candidates: list[Candidate]) -> list[Candidate]:
    """Where every line assumes something, what the best of them assumes is taken as known."""
    if any(not each.needs for each in candidates):
        return candidates
    first = min(
        candidates,
        key=lambda c: (any(n.startswith(CALLED) for n in c.needs), len(c.needs), -c.opening),
    )
    return [replace(each, needs=each.needs - first.needs) for each in candidates]


def _openers(candidates: list[Candidate]) -> list[Candidate]:
    """The lines that assume nothing, of the few sentences that best say what happened."""
    free = sorted((each for each in candidates if not each.needs), key=lambda each: -each.opening)
    sources = list(dict.fromkeys(each.source for each in free))[:OPENERS]
    return [each for each in free if each.source in sources]


def _understandable(candidates: list[Candidate], openers: list[Candidate]) -> list[Candidate]:
    """The candidates whose needs an opener or some earlier sentence could meet."""
    known = {name for each in openers for name in each.gives}
    usable = []
    for _, group in groupby(candidates, key=lambda each: each.source):
        met = [each for each in group if each.needs <= known]
        known.update(name for each in met for name in each.gives)
        usable += met
    return usable
