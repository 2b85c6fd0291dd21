"""Who speaks each sentence of a transcript."""

import re
from collections import Counter
from typing import NamedTuple

from treepress.models.records import Article, Span

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:\.\d+)?[\])]?"
_WORD = r"[^\W\d_a-z][\w.'’-]{0,30}"
_NAME = rf"(?P<name>{_WORD}(?:,?[ ](?:{_WORD}|\d\d?|de|van|von|al)){{0,4}}?|[a-z]{{2,20}}(?=:))"
_ROLE = r"(?:,[ ][^a-z:]{1,60}|[ ]?\([^():]{1,40}\))?"
# "ANN LEE, HOST:", "[00:12] Ann:", "**Ann Lee:**", "Ann Lee 0:12" and "[Ann Lee]".
_LABEL = re.compile(
    rf"""(?:>>\s*)?(?:{_TIME}\s+(?:[-–]\s+)?)?(?:\*\*|(?P<bracket>\[))?{_NAME}
    (?(bracket)\]:?|{_ROLE}(?:(?:\s+{_TIME})?(?:\*\*)?[ ]?:(?:\*\*)?|\s+{_TIME}(?=\s+[A-Z]|$)))
    (?:\s+|$)""",
    re.VERBOSE,
)
_ANY_LABEL = re.compile(r"(?:\S+\s){0,2}\S+:\s")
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
        if (label := _LABEL.match(sentence.text))
    }
    names = Counter(article.document.text[slice(*turn.name)] for turn in turns.values())
    capitals = [name for name in names if name.isupper()]
    if len(capitals) > 1:
        enough = sum(names[name] for name in capitals) >= _LABELLED_SHARE_IN_CAPITALS * paragraphs
        if enough:
            return turns
    recurs = len(turns) > len(names) or len(turns) == paragraphs > 1
    return turns if recurs and len(turns) >= _LABELLED_SHARE * paragraphs else {}


def may_have_label(text: str) -> bool:
    """Whether a paragraph may be another speaker's, under a label that is no turn's."""
    return bool(_ANY_LABEL.match(text[:100]))
