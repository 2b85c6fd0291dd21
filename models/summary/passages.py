"""A sentence as the concepts see it, before any is parsed: stems, and how each was written."""

import re
import unicodedata
from typing import NamedTuple

from treepress.models.text.prose import Prose, Standing
from treepress.models.text.terms import WORD, stem

QUOTED, AFTER_MARK, CAPITAL, NUMBER = 1, 2, 4, 8
_PIECE = re.compile(rf"({WORD.pattern})|(``|''|[“”\"])|[,;:()—–]| - |--")


class Passage(NamedTuple):
    """`marks` holds the sum of those flags for each stem."""

    place: int
    stems: tuple[str, ...]
    marks: bytes
    standing: Standing = Standing.ALONE
    part: int = 0
    opens: int = 0

    @classmethod
    def of_text(cls, text: str) -> "Passage":
        stems: list[str] = []
        marks = bytearray()
        quoted = after_mark = 0
        for word, quote in _PIECE.findall(unicodedata.normalize("NFC", text)):
            if word:
                kind = (
                    NUMBER if word[0].isdigit() else CAPITAL * (word[0].isupper() and bool(stems))
                )
                stems.append(stem(word.lower()))
                marks.append(quoted | after_mark | kind)
                after_mark = 0
            elif quote:
                quoted = QUOTED * (quote in ("``", "“") or (quote == '"' and not quoted))
            else:
                after_mark = AFTER_MARK
        return cls(0, tuple(stems), bytes(marks))


def passage_of(prose: Prose) -> Passage:
    _, stems, marks, *_ = Passage.of_text(prose.sentence.text)
    return Passage(prose.place, stems, marks, prose.standing, prose.part, prose.opens)
