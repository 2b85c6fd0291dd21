"""A sentence with people's compressions of it, aligned word by word."""

import re
from dataclasses import dataclass

from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse

_RUN = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Example:
    """`references` holds the word tokens that each person kept."""

    parse: Parse
    references: tuple[tuple[int, ...], ...]


def align(parse: Parse, compression: str) -> tuple[int, ...] | None:
    """The word tokens that `compression` keeps, or None if it does more than delete.

    The two are compared as runs of letters and digits, so tokenisation, case and a/an do not
    matter. Where a word could come from two places, the alignment with the fewest cuts wins,
    and then the later: "[The firm said] the plant shut", not "The [firm said the] plant shut".
    """
    outline = Outline(parse)
    owner = {
        offset: word
        for word in outline.words
        for offset in range(parse.starts[word], parse.ends[word])
    }
    runs = list(_RUN.finditer(parse.text))
    source = [_plain(run.group()) for run in runs]
    # For each source run that the latest word could be: the cuts so far, and the runs used.
    paths: dict[int, tuple[int, tuple[int, ...]]] = {-1: (0, ())}
    for wanted in map(_plain, _RUN.findall(compression)):
        paths = {
            place: min(options, key=_preference)
            for place, run in enumerate(source)
            if run == wanted
            and (
                options := [
                    (cuts + (place != last + 1), (*used, place))
                    for last, (cuts, used) in paths.items()
                    if last < place
                ]
            )
        }
    if not paths or -1 in paths:
        return None
    _, used = min(paths.values(), key=_preference)
    kept = {owner[i] for place in used for i in range(*runs[place].span()) if i in owner}
    for word in outline.words:
        # A symbol has no letters to match. "$" goes with the next word, and "%" with the last.
        token = outline.tokens[word]
        anchor = word + 1 if parse.tags[word] in ("$", "#") else word - 1
        if not _RUN.search(token) and _straight(token) in _straight(compression) and anchor in kept:
            kept.add(word)
    return tuple(sorted(kept)) or None


def _plain(run: str) -> str:
    return "a" if run.lower() == "an" else run.lower()


def _straight(text: str) -> str:
    return text.replace("’", "'")


def _preference(path: tuple[int, tuple[int, ...]]) -> tuple[int, int]:
    cuts, used = path
    return cuts, -sum(used)
