"""A document's paragraphs and sections, as far as its plain text shows them."""

import re
from enum import IntEnum
from typing import NamedTuple

from treepress.models.english.lexicon import headings
from treepress.models.records import Sentence, count_words
from treepress.models.summary.records import Article

_LONGEST_HEADING = 12
_LONGEST_TELLING_HEADING = 4
_UNLIKE_A_HEADING = re.compile(r"^[a-z\"“‘(\[]|[.!,;…][\"'”’)\]]*$|[=<>{}|]|\. \.|\.\.")
_NUMBERING = re.compile(r"(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*[.)]?\s+")
# "Abstract. We show", "Summary: The"
_RUN_IN = re.compile(r"([A-Z][A-Za-z]+)\s*(?:[.:—–]\s*(?=[A-Z]|$))")


class Kind(IntEnum):
    """What a section is to its document."""

    OVERVIEW = 0
    OPENING = 1
    BODY = 2
    APPARATUS = 3


class Block(NamedTuple):
    """A paragraph, with the number and kind of its section. A heading is part of its own."""

    sentences: list[Sentence]
    section: int
    kind: Kind
    is_heading: bool


def read_blocks(article: Article) -> list[Block]:
    """Each paragraph, in order. What stands before the first heading is an opening."""
    blocks = []
    section, kind = 0, Kind.OPENING
    for sentences in _paragraphs(article):
        text = article.document.text[sentences[0].start : sentences[-1].end]
        if is_heading := len(sentences) <= 2 and _is_heading(text):
            # A table of contents names the other sections, and each of its lines ends in a page.
            if not (kind is Kind.APPARATUS and text[-1].isdigit()):
                section, kind = section + 1, _kind(text)
        elif (label := _RUN_IN.match(text)) and _kind(label[1]) is Kind.OVERVIEW:
            section, kind = section + 1, Kind.OVERVIEW
        blocks.append(Block(sentences, section, kind, is_heading))
    return blocks


def run_in_heading(text: str) -> int:
    """The length of an opening such as "Abstract: ", or 0."""
    label = _RUN_IN.match(text)
    return label.end() if label and _kind(label[1]) is Kind.OVERVIEW else 0


def _paragraphs(article: Article) -> list[list[Sentence]]:
    paragraphs: list[list[Sentence]] = []
    end = 0
    for sentence in article.sentences:
        if not paragraphs or article.document.text.count("\n", end, sentence.start) > 1:
            paragraphs.append([])
        paragraphs[-1].append(sentence)
        end = sentence.end
    return paragraphs


def _is_heading(text: str) -> bool:
    return (
        len(text) < 20 * _LONGEST_HEADING
        and count_words(text) <= _LONGEST_HEADING
        and not _UNLIKE_A_HEADING.search(text)
        and any(map(str.isalpha, text))
    )


def _kind(heading: str) -> Kind:
    numbering = _NUMBERING.match(heading)
    words = re.findall(r"[a-z]+", heading[numbering.end() if numbering else 0 :].lower())
    if not words or len(words) > _LONGEST_TELLING_HEADING:
        return Kind.BODY
    # "Works cited" and "Table of contents" are, and "Consumer price index" is not.
    if words[-1] in headings.APPARATUS and (len(words) == 1 or words[-1] != "index"):
        return Kind.APPARATUS
    if not headings.OVERVIEWS.isdisjoint(words):
        return Kind.OVERVIEW
    return Kind.OPENING if words[0] in headings.OPENINGS else Kind.BODY
