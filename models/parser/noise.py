"""Training sentences as they also come: in one case, without punctuation, or already tokenised."""

from dataclasses import replace

import numpy as np

from treepress.models.parser.analysis import LOOSE, Analysis, Words

_AS_TRANSCRIPT = 0.07
_RECASED = ((0.015, str.lower), (0.01, str.upper), (0.015, str.capitalize))
_WITHOUT_COMMAS = 0.03
_WITHOUT_LAST_STOP = 0.05
_SPACED = 0.08


def disturbed(analysis: Analysis, random: np.random.Generator) -> Analysis:
    """Most often `analysis` itself."""
    draws = iter(random.random(4 + len(_RECASED)).tolist())
    transcript = next(draws) < _AS_TRANSCRIPT
    dropped: set[int] = set()
    if transcript:
        dropped = {token for token, head in enumerate(analysis.heads) if head == LOOSE}
    if next(draws) < _WITHOUT_COMMAS:
        dropped |= {token for token, tag in enumerate(analysis.tags) if tag == ","}
    if next(draws) < _WITHOUT_LAST_STOP and analysis.tags[-1] == ".":
        dropped.add(len(analysis.tags) - 1)
    analysis = _without(analysis, dropped) if dropped else analysis
    forms, joined = analysis.words
    if next(draws) < _SPACED:
        joined = [False] * len(joined)
    for share, recase in _RECASED:
        if next(draws) < share:
            forms = [recase(form) for form in forms]
    if transcript:
        forms = [form.lower() for form in forms]
    return replace(analysis, words=Words(forms, joined))


def _without(analysis: Analysis, marks: set[int]) -> Analysis:
    kept = [token for token in range(len(analysis.tags)) if token not in marks]
    moved = {token: place for place, token in enumerate(kept)}
    forms, joined = analysis.words
    return Analysis(
        Words([forms[t] for t in kept], [joined[t] and t - 1 not in marks for t in kept]),
        [analysis.tags[token] for token in kept],
        [moved.get(analysis.heads[token], analysis.heads[token]) for token in kept],
        [analysis.relations[token] for token in kept],
        tuple(analysis.names[token] for token in kept if analysis.names),
    )
