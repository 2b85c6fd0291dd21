"""Who speaks each sentence of a transcript."""

import re
from collections import Counter
from typing import NamedTuple

from treepress.models.records import Span
from treepress.models.summary.records import Article

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:\.\d+)?[\])]?"
_NAME = r"[A-ZÀ-Þ][\w.'’-]*"
_LABEL = re.compile(
    rf"""(?:>>\s*)?(?:{_TIME}\s+)?
    (?P<name>{_NAME}(?:[ ](?:{_NAME}|\d\d?|de|van|von|al)){{0,4}})
    (?:,[ ][^a-z:]{{1,60}}|[ ]?\([^():]{{1,40}}\))?(?:[ ]{_TIME})?[ ]?:(?:\s+|$)""",
    re.VERBOSE,
)
# A manual has its "Note:" and "WARNING:" too, but in fewer of its paragraphs.
_LABELLED_SHARE, _LABELLED_SHARE_IN_CAPITALS = 0.3, 0.1


class Turn(NamedTuple):
    """Where the speaker's name stands, and where the words start after the label."""

    name: Span
    start: int


def find_turns(article: Article, paragraphs: int) -> dict[int, Turn]:
    """By the number of its first sentence, each turn. What is no transcript has none."""
    turns = {
        sentence.index: Turn(
            Span(*label.span("name")).shifted(sentence.start), sentence.start + label.end()
        )
        for sentence in article.sentences
        if ":" in sentence.text[:120] and (label := _LABEL.match(sentence.text))
    }
    names = Counter(article.document.text[slice(*turn.name)] for turn in turns.values())
    capitals = [name for name in names if name.isupper()]
    if len(capitals) > 1:
        enough = sum(names[name] for name in capitals) >= _LABELLED_SHARE_IN_CAPITALS * paragraphs
        if enough:
            return turns
    recurs = len(turns) > len(names)
    return turns if recurs and len(turns) >= _LABELLED_SHARE * paragraphs else {}
