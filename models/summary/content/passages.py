"""A sentence as it is known before any is parsed: its words, and how each was written."""

import datetime
import re
import unicodedata
from typing import NamedTuple

from treepress.models.english.lexicon.function_words import NUMBERS
from treepress.models.records import Article
from treepress.models.text.prose import Prose, read_prose
from treepress.models.text.terms import WORD, stem

QUOTED, AFTER_MARK, CAPITAL, NUMBER = (1 << bit for bit in range(4))
_PIECE = re.compile(rf"({WORD.pattern})|(``|''|[“”\"])|(?<!\d)[,:]|[,:](?!\d)|[;()—–]| - |--")


class Spelling(NamedTuple):
    """Words in lower case, their stems, and the sum of those flags for each."""

    words: tuple[str, ...]
    stems: tuple[str, ...]
    marks: bytes


class Passage(NamedTuple):
    """A sentence, with its document's date."""

    prose: Prose
    date: datetime.date | None
    words: tuple[str, ...]
    stems: tuple[str, ...]
    marks: bytes

    @property
    def source(self) -> tuple[str, int]:
        return self.prose.sentence.doc_id, self.prose.sentence.index


def spell(text: str) -> Spelling:
    words: list[str] = []
    marks = bytearray()
    quoted = after_mark = 0
    for word, quote in _PIECE.findall(unicodedata.normalize("NFC", text)):
        if word:
            kind = CAPITAL * (word[0].isupper() and bool(words))
            if word[0].isdigit() or word.lower() in NUMBERS:
                kind = NUMBER
            words.append(word.lower())
            marks.append(quoted | after_mark | kind)
            after_mark = 0
        elif quote:
            quoted = QUOTED * (quote in ("``", "“") or (quote == '"' and not quoted))
        else:
            after_mark = AFTER_MARK
    return Spelling(tuple(words), tuple(map(stem, words)), bytes(marks))


def read_passages(article: Article) -> list[Passage]:
    """Each sentence of a document, in order."""
    date = article.document.date
    return [Passage(each, date, *spell(each.sentence.text)) for each in read_prose(article)]
