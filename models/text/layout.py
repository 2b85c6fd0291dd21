"""A document's paragraphs and sections, as far as its plain text shows them."""

import re
from enum import IntEnum
from typing import NamedTuple

from treepress.models.english.lexicon import headings
from treepress.models.records import Article, Sentence, count_words

_LONGEST_HEADING = 12
_LONGEST_TELLING_HEADING = 4
_UNLIKE_A_HEADING = re.compile(r"^[^A-ZÀ-Þ\d]|[.!,;:…][\"'”’)\]]*$|\]$|[=<>{}|_$#]|\. \.|\.\.|\w\(")
_NUMBERING = re.compile(
    r"(?:(?:Chapter|Appendix)\s)?(?:\d\d?|[A-Z]|[IVX]+)((?:\.\d+)*)[.)]?\s+(?=[A-Z])"
)
_PROSE = re.compile(r"[a-z]\W? [a-z].*[^\s.]\.[\"”’)\]]*$", re.DOTALL)
# Where so many headings have numbers, a line with none is a table's cell or a figure's label.
_NUMBERED = 5
_FRONT_SHARE = 0.03
# In this stretch, a label such as "Abstract:" belongs to an example.
_MIDDLE = 0.2, 0.7
# "Abstract. We show", "Summary: The"
_RUN_IN = re.compile(r"([A-Z][A-Za-z]+)\s*(?:[.:—–]\s*(?=[A-Z]|$))")


class Kind(IntEnum):
    """What a section is to its document."""

    OVERVIEW = 0
    OPENING = 1
    BODY = 2
    FORMALITY = 3
    LIST = 4
    CONTENTS = 5


class Block(NamedTuple):
    """A paragraph, with the number and kind of its section. A heading is part of its own."""

    sentences: list[Sentence]
    section: int
    kind: Kind
    is_heading: bool


def read_blocks(article: Article) -> list[Block]:
    """Each paragraph, in order. What stands before the first heading is an opening."""
    paragraphs = _paragraphs(article)
    texts = [article.document.text[each[0].start : each[-1].end] for each in paragraphs]
    like_headings = [*map(_is_heading, texts)]
    numbered = [
        like and bool(_NUMBERING.match(t)) for like, t in zip(like_headings, texts, strict=True)
    ]
    only_numbered = sum(numbered) >= _NUMBERED
    blocks: list[Block] = []
    section, kind = 0, Kind.OPENING
    for sentences, text, like, has_number in zip(
        paragraphs, texts, like_headings, numbered, strict=True
    ):
        sure = has_number or not only_numbered or kind is Kind.OVERVIEW
        if kind is Kind.CONTENTS:
            # It names the other sections, so only prose ends it. The last heading was that prose's.
            if _PROSE.search(text[-80:]):
                above = texts[len(blocks) - 1]
                headed = blocks[-1].is_heading and _kind(above) is not Kind.CONTENTS
                section, kind = section + 1, _kind(above) if headed else Kind.BODY
                if headed:
                    blocks[-1] = blocks[-1]._replace(section=section, kind=kind)
        elif like and (sure or _kind(text) is not Kind.BODY):
            section, kind = section + 1, _kind(text)
        elif run_in_heading(text) and not _MIDDLE[0] < len(blocks) / len(texts) < _MIDDLE[1]:
            section, kind = section + 1, Kind.OVERVIEW
        elif kind is Kind.OVERVIEW and _run_in_kind(text) >= Kind.FORMALITY:
            section, kind = section + 1, _run_in_kind(text)
        blocks.append(Block(sentences, section, kind, like))
    return _with_front_matter(blocks, texts)


def _with_front_matter(blocks: list[Block], texts: list[str]) -> list[Block]:
    """Before its table of contents a book has its edition and licence, and perhaps an abstract."""
    front = next((n for n, each in enumerate(blocks) if each.kind is Kind.CONTENTS), 0)
    if sum(map(len, texts[:front])) > _FRONT_SHARE * sum(map(len, texts)):
        return blocks
    return [
        each._replace(kind=Kind.FORMALITY) if n < front and each.kind is not Kind.OVERVIEW else each
        for n, each in enumerate(blocks)
    ]


def run_in_heading(text: str) -> int:
    """The length of an opening such as "Abstract: ", or 0."""
    label = _RUN_IN.match(text)
    return label.end() if label and _run_in_kind(text) is Kind.OVERVIEW else 0


def _run_in_kind(text: str) -> Kind:
    label = _RUN_IN.match(text)
    return _kind(label[1]) if label else Kind.BODY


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
    # "4.2 Overview of drivers" sums up no more than a part.
    if not words or len(words) > _LONGEST_TELLING_HEADING or (numbering and numbering[1]):
        return Kind.BODY
    if words in (["contents"], ["table", "of", "contents"]):
        return Kind.CONTENTS
    # "Works cited" is one, and "Consumer price index" is not.
    if words[-1] in headings.LISTS and (len(words) == 1 or words[-1] == "cited" or "and" in words):
        return Kind.LIST
    if words[-1] in headings.FORMALITIES:
        return Kind.FORMALITY
    if words[0] in headings.OVERVIEWS or words[-1] in headings.OVERVIEWS:
        return Kind.OVERVIEW
    return Kind.OPENING if words[0] in headings.OPENINGS else Kind.BODY
