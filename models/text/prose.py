"""Each sentence of a document: who says it, how fit it is for a summary, and what it leans on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from treepress.models.english.lexicon import headings, notices
from treepress.models.records import VERBATIM, Article, Block, BlockKind, Sentence, Span
from treepress.models.text.blocks import HAS_STOP, MARKER, TABLE_RULE, find_blocks
from treepress.models.text.datelines import dateline_length
from treepress.models.text.sections import Kind, run_in_heading, section_kinds, sentence_kinds
from treepress.models.text.speakers import LABEL
from treepress.models.text.standing import QUOTE, Standing, standing_of

LONG_DOCUMENT = 12_000


class Prose(NamedTuple):
    """A sentence, less any dateline, byline, list marker or label.

    `told` counts the usable sentences above it, and `place` says how far down its story it stands.
    Each stretch of a long document has a `part` number above 0. `speaker` is where a transcript
    names who says it. `opens` is 1 for the first sentence of a block, and 2 for that of a section.
    `kind` is its section's, or an overview if it states a decision, and `block` is its block's.

    `heading` is the index of the sentence that heads its section, unless it is a heading itself.
    `lead_in` is that of the sentence that introduces its list, code or table, or for a row below a
    table's header, of the header.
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
    block: BlockKind = "paragraph"
    heading: int | None = None
    lead_in: int | None = None


# A page number, heading or label that a PDF has left at the start of a sentence.
_GLUED = re.compile(r"\d[\d.]{0,7}\s(?![a-z])|(?:Abstract|Introduction)\s(?!of|to)|[A-Z][a-z]+:\s")
_OPENING_QUOTE = re.compile(r"``|“|(?:^|(?<=[\s(\[]))\"(?=\S)")
_ANY_LABEL = re.compile(r"(?:\S+\s){0,2}\S+:\s")
_INTRODUCES = re.compile(r"(?:[:—–]|--|:-)$| (?:following|as follows|below(?! \d))\b")
_ITEM_END = re.compile(r";(?: and)?$")


def read_prose(article: Article) -> list[Prose]:
    """Each sentence of a document, in order."""
    text = article.document.text
    grouped = list(_by_block(article))
    blocks = [block for block, _ in grouped]
    kinds = list(section_kinds(text, blocks))
    # A paper with an abstract is a report at a length at which news is not.
    sums_up = (Kind.OVERVIEW, "heading") in zip(kinds, (b.kind for b in blocks), strict=True)
    # So is a ruling, a bill or a transcript.
    rules = any(headings.DECIDING.match(each.text) for each in article.sentences)
    listed = 2 * sum(each.kind in ("turn", "item") for each in blocks) > len(blocks)
    is_long = len(text) > LONG_DOCUMENT // (3 if sums_up or rules or listed else 1)
    parts = len(article.sentences).bit_length()
    has_stops = any(HAS_STOP.search(each.text) for each in article.sentences)
    read: list[Prose] = []
    speaker = heading = None
    told = sections = in_section = 0
    for (block, sentences), kind, lead_in in zip(grouped, kinds, _lead_ins(grouped), strict=True):
        is_heading = block.kind == "heading"
        label = LABEL.match(text, block.start, block.end) if block.kind == "turn" else None
        if block.kind in ("turn", "heading") or (speaker and _ANY_LABEL.match(text, block.start)):
            speaker = label and Span(*label.span("name"))
        opens = 2 if not read or read[-1].is_heading else 1
        if is_heading:
            heading, sections, in_section = None, sections + bool(in_section), 0
        if kind is Kind.OVERVIEW and read and read[-1].kind is not kind:
            in_section = 0
        least = _least_standing(text, block, kind, is_long)
        is_framing = heading is None or block is blocks[-1]
        if is_framing and notices.is_site_notice(text[block.start : block.end]):
            least = max(least, Standing.FURNITURE)
        found = _read_block(text, block, sentences, has_stops, told < 2)
        owns = sentence_kinds(sentences, kind, (is_long or rules) and block.kind != "turn")
        for (sentence, standing), own in zip(found, owns, strict=True):
            if is_long and kind is not Kind.OVERVIEW and _GLUED.match(sentence.text):
                standing = max(standing, Standing.SCRAP)
            stated = own is not kind or headings.DECIDING.match(sentence.text)
            decides = own is Kind.OVERVIEW and stated
            if decides and standing is Standing.ASIDE and not QUOTE.search(sentence.text):
                standing = Standing.LEANING
            place, part = told, 0
            if is_long:
                # A report says most in its overviews, and as each section opens.
                start = 1 + sections + 2 * parts * (sums_up and kind is not Kind.OPENING)
                start = min(told, 1) if own is Kind.OVERVIEW else start
                place = start if decides else start + in_section
                part = 1 + parts * sentence.start // len(text)
            standing = max(standing, least, Standing.ASIDE if own is Kind.DISSENT else least)
            where = place, part, speaker, is_heading, opens, own, told
            read.append(Prose(sentence, standing, *where, block.kind, heading, lead_in))
            # The first row that is no rule is a table's header.
            if opens and not (block.kind == "table" and standing is Standing.FURNITURE):
                lead_in, opens = sentence.index if block.kind == "table" else lead_in, 0
            told += standing <= Standing.ASIDE
            in_section += standing <= Standing.ASIDE
        if is_heading:
            heading = sentences[0].index
    return read


def _by_block(article: Article) -> Iterator[tuple[Block, list[Sentence]]]:
    """The blocks in which sentences start, with those sentences."""
    blocks = article.document.blocks or find_blocks(article.document.text)
    waiting = list(reversed(article.sentences))
    for block in blocks:
        sentences = []
        while waiting and (waiting[-1].start < block.end or block is blocks[-1]):
            sentences.append(waiting.pop())
        if sentences:
            yield block, sentences


def _lead_ins(grouped: Sequence[tuple[Block, list[Sentence]]]) -> Iterator[int | None]:
    """For each block. The form of an item's marker shows which of nested lists it is in."""
    lists: dict[str, int] = {}
    above = None
    for block, sentences in grouped:
        if block.kind == "item":
            marker = MARKER.match(sentences[0].text)
            form = re.sub(r"\d+", "0", re.sub("[a-z]+", "a", marker["mark"])) if marker else ""
            form = re.sub("[A-Z]+", "A", form) or ":" * sentences[-1].text.endswith(":")
            if above and _INTRODUCES.search(above.text):
                lists[form] = above.index
            yield lists.get(form)
        elif block.kind in VERBATIM:
            yield above.index if above else None
        else:
            lists.clear()
            yield None
        above = None if block.kind in (*VERBATIM, "heading") else sentences[-1]


def _least_standing(text: str, block: Block, kind: Kind, is_long: bool) -> Standing:
    """The best that its block and section allow a sentence."""
    if block.kind in VERBATIM:
        return Standing.ALONE
    if block.kind == "caption" or kind >= Kind.LIST or notices.REFERENCE.match(text, *block[:2]):
        return Standing.FURNITURE
    if block.kind == "heading" or (kind is Kind.FORMALITY and is_long):
        return Standing.SCRAP
    is_aside = block.kind == "quote" or kind is Kind.FORMALITY
    return Standing.ASIDE if is_aside else Standing.ALONE


def _read_block(
    text: str, block: Block, sentences: list[Sentence], has_stops: bool, at_top: bool
) -> Iterator[tuple[Sentence, Standing]]:
    """Each sentence without what only leads into it, and its standing on its own."""
    opening = {"item": MARKER, "turn": LABEL}.get(block.kind)
    label = opening.match(text, block.start, block.end) if opening else None
    needs_capital = has_stops and block.kind != "turn"
    needs_stop = needs_capital and block.kind != "item"
    quoting = False
    for sentence in sentences:
        words = sentence.text
        if block.kind in VERBATIM:
            is_rule = block.kind == "table" and TABLE_RULE.fullmatch(words)
            yield sentence, Standing.FURNITURE if is_rule else Standing.VERBATIM
            continue
        if label and label.end() > sentence.start:
            skipped = label.end() - sentence.start
        elif sentence is sentences[0] and block.kind == "paragraph":
            byline = notices.BYLINE.match(words)
            skipped = byline.end() if byline else run_in_heading(words)
            skipped += dateline_length(words[skipped:], text) if at_top else 0
        else:
            skipped = 0
        words = _ITEM_END.sub("", words[skipped:]) if block.kind == "item" else words[skipped:]
        if not words:
            yield sentence, Standing.FURNITURE
            continue
        if len(words) < len(sentence.text):
            start = sentence.start + skipped
            sentence = replace(sentence, start=start, end=start + len(words), text=words)
        began_quoting = quoting
        if marks := [mark.start() for mark in QUOTE.finditer(words)]:
            quoting = bool(_OPENING_QUOTE.match(words, marks[-1]))
        standing = standing_of(words, began_quoting or quoting, needs_stop, needs_capital)
        is_lone = len(sentences) == 1 and block.kind == "paragraph"
        # Amid reports of the past, the present tense describes a picture. A date makes that sure.
        if is_lone and notices.describes_picture(words) and " said" in text:
            is_dated = notices.DATED.search(words)
            standing = max(standing, Standing.FURNITURE if is_dated else Standing.SCRAP)
        yield sentence, standing
