"""What can be told of a sentence before it is parsed: is it the story, and can it stand alone?"""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from treepress.models.english.lexicon.headings import FIGURES
from treepress.models.english.lexicon.notices import DOUBTFUL, NOTICE, PROMOTION, is_caption
from treepress.models.records import Article, Sentence, Span, count_words
from treepress.models.text.datelines import NAME, dateline_length
from treepress.models.text.layout import Block, Kind, read_blocks, run_in_heading
from treepress.models.text.old_speakers import find_turns, may_have_label

MIN_WORDS = 5
MAX_WORDS = 300
MAX_CHARACTERS = 4000
_LONG = 80
_LONG_DOCUMENT = 12_000
# In a long document, the first sentence of an introduction and of another section count as this far
# down a story, and none as further than the last.
_OPENING_PLACE, _SECTION_PLACE, _LAST_PLACE = 3, 10, 40
_PARTS = 8


class Standing(IntEnum):
    """How fit a sentence is for a summary, best first."""

    ALONE = 0
    LEANING = 1  # It opens on a pronoun, or is very long: parsed only if there is room.
    ASIDE = 2  # A quotation, question or fragment: used only when there is nothing else.
    SCRAP = 3  # A heading, address, formula or likely notice: likewise, after those.
    FURNITURE = 4  # A byline, caption, notice or reference: no part even of a text given whole.


class Prose(NamedTuple):
    """A sentence, less any dateline or label.

    `place` says how far down its story it stands. Each stretch of a long document has a `part`
    number above 0, and `speaker` is where a transcript names who says it. `opens` is 1 for the
    first sentence of a paragraph, and 2 for that of a section. In a long document, `kind` is its
    section's, and `told` counts the usable sentences above it.
    """

    sentence: Sentence
    standing: Standing
    place: int
    part: int
    speaker: Span | None
    is_heading: bool
    opens: int
    kind: Kind = Kind.OPENING
    told: int = 0


_CAPTION = re.compile(
    rf"(?i:{'|'.join(sorted(FIGURES))})\.?\s?[A-Z]?\d[\d.-]*[a-z]?(?:[:.](?!\d)|(?:\s[-–—|])?\s[A-Z])"
)
# An entry of a bibliography.
_REFERENCE = re.compile(
    rf"\[[A-Za-z+]{{0,8}}\d+\]\s+[A-Z]|(?:\d+\.\s+)?{NAME},\s(?:[A-Z]\.[\s-]?)+(?:,|\s?&|\s?and\b|\s?\(\d{{4}})"
)
_SCRAP = re.compile(
    r"""
      ^[A-Z][A-Za-z']+(?:\s[A-Za-z']+)?\s?:\s(?<=[A-Z]:\s)  # a desk's label
    | ^\d\d?[A-Z][a-z]  # a footnote
    | https?://|\bwww\.|\w@\w+\.\w
    | (?:\.\s?){5}  # the leaders of a table of contents
    | [=≤≥≈≠∑∏∫√∈∂∇→∗⊂⊆{}|^\\]|(?<!\w)[α-ω](?![\w-])
    """,
    re.VERBOSE,
)
# A page number, heading or label that a PDF has left at the start of a sentence.
_GLUED = re.compile(r"\d[\d.]{0,7}\s|(?:Abstract|Introduction)\s(?!of|to)|[A-Z][a-z]+:\s")
_ENDS_AS_STATEMENT = re.compile(r"(?<!\.\.)[.!](?:[\"'”’)\s]|\[\d+\])*$")
_HAS_STOP = re.compile(r"[.!?]\W*$")
_OPENS_ASIDE = re.compile(r"[\"“‘`'(\[*•]|[-_—–]|\.\.|…|[a-z]+\b")
_OPENS_LEANING = re.compile(
    r"(?:(?:But|And|However),? )?"
    r"(?i:he|she|they|it|his|her|their|its|this|that|these|those|such|i|we|our|my|you|your)\b"
    r"(?<![A-Z]{2})"
)
_OPENING_QUOTE = re.compile(r"``|“|(?:^|(?<=[\s(\[]))\"(?=\S)")
_QUOTE = re.compile(r"``|''|[“”\"]")


def read_prose(article: Article) -> list[Prose]:
    """Each sentence of a document, in order."""
    text = article.document.text
    blocks = read_blocks(article)
    turns = find_turns(article, len(blocks))
    bare = not any(_HAS_STOP.search(each.text[-20:]) for each in article.sentences)
    is_long = len(text) > _LONG_DOCUMENT
    read: list[Prose] = []
    speaker = None
    for block in blocks:
        is_furniture, quoting = _is_furniture(block, text), False
        is_formality = block.kind is Kind.FORMALITY and len(text) > _LONG_DOCUMENT // 3
        opens = 2 if not read or read[-1].is_heading else 1
        if speaker and may_have_label(block.sentences[0].text):
            speaker = None
        for sentence in block.sentences:
            if turn := turns.get(sentence.index):
                speaker, skipped = turn.name, turn.start - sentence.start
            elif sentence.index <= 3 and (dateline := dateline_length(sentence.text, text)):
                skipped = dateline
            else:
                skipped = run_in_heading(sentence.text) if sentence is block.sentences[0] else 0
            only_label = skipped == len(sentence.text)
            if skipped and not only_label:
                rest = sentence.text[skipped:]
                sentence = replace(sentence, start=sentence.start + skipped, text=rest)
            began_quoting, quoting = quoting, _ends_quoting(sentence.text, quoting)
            standing = _standing(sentence.text, began_quoting or quoting, bare)
            is_heading = block.is_heading and not (turn or bare)
            if is_furniture or only_label:
                standing = Standing.FURNITURE
            elif is_heading or is_formality or (is_long and _GLUED.match(sentence.text)):
                standing = max(standing, Standing.SCRAP)
            read.append(Prose(sentence, standing, 0, 0, speaker, is_heading, opens))
            opens = 0
    return list(_placed(read, [block for block in blocks for _ in block.sentences], len(text)))


def _placed(read: list[Prose], blocks: list[Block], length: int) -> Iterator[Prose]:
    """News says most at its start. A report does in its overviews, and as each section opens."""
    has_overview = any(block.kind is Kind.OVERVIEW for block in blocks)
    is_long = length > (_LONG_DOCUMENT // 3 if has_overview else _LONG_DOCUMENT)
    count = told = section = 0
    for each, block in zip(read, blocks, strict=True):
        if not is_long:
            yield each._replace(place=told)
        else:
            if block.section != section:
                count, section = 0, block.section
            if block.kind is Kind.OVERVIEW:
                place = min(told, 1) + count // 4
            else:
                place = min(_SECTION_PLACE + 2 * count, _LAST_PLACE)
                if block.kind is Kind.OPENING:
                    place = min(place, _OPENING_PLACE + count)
                # A paper's abstract, or a talk's opening, need not be headed so.
                if block.kind is Kind.OPENING or not has_overview:
                    place = min(place, 1 + told // 2)
            part = 1 + _PARTS * each.sentence.start // length
            yield each._replace(place=place, part=part, kind=block.kind, told=told)
        count += each.standing <= Standing.ASIDE
        told += each.standing <= (Standing.LEANING if is_long else Standing.ASIDE)


def is_overlong(text: str) -> bool:
    """Whether a sentence is too long to be one."""
    return len(text) > MAX_CHARACTERS or count_words(text) > MAX_WORDS


def _is_furniture(block: Block, document: str) -> bool:
    """Whether all of a paragraph is a caption, a reference or the like."""
    text = document[block.sentences[0].start : block.sentences[-1].end]
    opens_so = _CAPTION.match(text) or _REFERENCE.match(text[:200])
    return block.kind >= Kind.LIST or bool(opens_so) or is_caption(text)


def _ends_quoting(text: str, quoting: bool) -> bool:
    marks = [mark.start() for mark in _QUOTE.finditer(text)]
    return bool(_OPENING_QUOTE.match(text, marks[-1])) if marks else quoting


def _standing(text: str, part_of_quotation: bool, bare: bool) -> Standing:
    """A `bare` document has no stops, so that the lack of one says nothing."""
    is_statement = _ENDS_AS_STATEMENT.search(text[-20:])
    if is_overlong(text):
        return Standing.ASIDE if is_statement else Standing.SCRAP
    words = count_words(text)
    text = " ".join(text.split())
    if NOTICE.search(text) or PROMOTION.match(text):
        return Standing.FURNITURE
    if _SCRAP.search(text) or DOUBTFUL.search(text) or (words < MIN_WORDS and not is_statement):
        return Standing.SCRAP
    if (
        part_of_quotation
        or words < MIN_WORDS
        or (_OPENS_ASIDE.match(text) and not (bare and text[0].isalpha()))
        or text.isupper()
        or not (is_statement or bare)
        or len(_QUOTE.findall(text)) % 2
        or text.count("(") != text.count(")")
    ):
        return Standing.ASIDE
    return Standing.LEANING if words > _LONG or _OPENS_LEANING.match(text) else Standing.ALONE
