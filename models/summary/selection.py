"""Chooses a topic's summary among its candidates."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from treepress.models.errors import UnusableInputError
from treepress.models.summary.candidates import DETAIL_CHARGE
from treepress.models.summary.learnt import Learnt, load_learnt
from treepress.models.summary.needs import CALLED
from treepress.models.summary.ordering import order_lines, story_order
from treepress.models.summary.problem import Problem
from treepress.models.summary.records import Candidate, Summary
from treepress.models.summary.settings import SummarySettings

MAX_SENTENCES = 200
OPENERS = 4
# Where the charges leave more of the budget unspent, each word earns this much.
_WELL_SPENT, _THIN_WORTH = 0.8, 1.0


def select_summary(
    topic: str,
    offered: Iterable[Candidate],
    settings: SummarySettings,
    learnt: Learnt | None = None,
) -> Summary:
    """The best summary that the candidates allow, whatever their order."""
    candidates = sorted(offered, key=lambda c: (story_order(c), c.line.kept, c.line.text, -c.bonus))
    if not candidates:
        raise UnusableInputError(
            "the topic has no sentence that could be parsed; its other rejects say why"
        )
    if candidates[0].verbatim:
        return Summary(topic, tuple(each.line for each in candidates), True)
    fitting = [each for each in candidates if each.words <= settings.words]
    if not fitting:
        shortest = min(each.words for each in candidates)
        raise UnusableInputError(
            f"the budget of {settings.words} words is smaller than any sentence; the shortest "
            f"on offer has {shortest}, so raise --words"
        )
    fitting = _most_salient(_unambiguous(fitting), max(MAX_SENTENCES, settings.words // 5))
    openers = [] if settings.plain else _openers(fitting := _with_an_opener(fitting))
    problem = Problem(_understandable(fitting, openers), settings.words)
    if openers:
        problem.require_context(openers)
    problem.forbid_repeats((learnt or load_learnt()).repeats)
    choice = problem.solve()
    # A standing query gets no more than there is to say.
    rewards = [] if settings.plain or settings.only_matches else [_THIN_WORTH]
    # A long document has enough to say, though every line of it may look like a detail.
    rewards += [DETAIL_CHARGE] * any(each.of_long for each in fitting)
    for worth in rewards:
        if sum(each.words for each in choice.lines) < _WELL_SPENT * settings.words:
            problem.reward_length(worth)
            choice = problem.solve()
    return Summary(topic, order_lines(choice.lines, choice.first), choice.optimal)


def _most_salient(candidates: list[Candidate], limit: int) -> list[Candidate]:
    ranked = sorted({(-each.salience, each.source) for each in candidates})
    sources = {source for _, source in ranked[:limit]}
    return [each for each in candidates if each.source in sources]


def _unambiguous(candidates: list[Candidate]) -> list[Candidate]:
    """Without the lines that cut a name down to a surname that two people have."""
    holders = defaultdict(set)
    for name in {name for each in candidates for name in each.gives if name.startswith(CALLED)}:
        holders[name.split()[-1]].add(name)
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
