"""The blocks of plain text, and the kind of each paragraph that its reader could not name."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from treepress.models.english.lexicon import headings
from treepress.models.english.lexicon.notices import is_caption
from treepress.models.records import Block, BlockKind, Span
from treepress.models.text.speakers import find_turns

_LONGEST_HEADING = 12
HAS_STOP = re.compile(r"""[.!?…]["'”’»)\]]*+$""")
TABLE_RULE = re.compile(r"[ |+:]*[-=][-= |+:]*")
_DIVISION = r"(?:SEC\.|Sec\.|SECTION|Section|ARTICLE|Article|§)\s?\d+[A-Za-z]?\."
# A bill's clause has a catchline after its marker: "(a) In General.--".
MARKER = re.compile(
    rf"""(?P<mark>[•◦▪‣●·]\s*|(?:[-*+–](?:[ ]\[[ xX]\])?|\d{{1,3}}[.)]|[a-h]\.|{_DIVISION}
    |(?:``)?(?:\(?(?:\d{{1,3}}|[A-Za-z]|[ivx]{{2,5}}|[IVX]{{2,5}})\))+
    |\d\d?(?:\.\d\d?)+(?:\.|(?=\s+(?![MBT]r?illion)[A-Z][a-z ])))\s+)
    (?:[A-Z][^.\n]{{0,100}}\.[ ]?(?:--|[—–])\s*)?""",
    re.VERBOSE,
)
# A fence that is never closed runs to the end, as in Markdown. A lone "~~~" is only a rule.
_VERBATIM = re.compile(
    r"""(?P<code>^[ \t]*(?P<ticks>`{3,}+)[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=ticks)`*[ \t]*$|\Z)
      | (?<![^\n]\n)^[ \t]*~~~[ ]?[\w+-]*\n(?:(?!~~~).*\n)+?[ \t]*~~~[ \t]*$)
    | ^(?:[ ]*\+[-=+]+\+[ ]*\n)?[ ]*\|.*\|[ ]*(?:\n[ ]*[|+].*[|+][ ]*$)+
    | ^(?=.*\|).+\n[ |]*+:?-+:?[ ]*\|[-:| ]*(?:\n(?=.*\|).+)+""",
    re.VERBOSE | re.MULTILINE,
)
_LINE = r"\S(?:[^\n]*\S)?"
_PARAGRAPH = re.compile(rf"{_LINE}(?:[^\S\n]*\n[^\S\n]*{_LINE})*")
_HEADED_DIVISION = re.compile(rf"{_DIVISION} [^a-z\n]+")


def find_blocks(text: str, by_line: bool = False) -> tuple[Block, ...]:
    """The blocks of a text that no reader has laid out. With `by_line`, each line is one."""
    if by_line:
        lines = [Block(*line, "paragraph") for line in line_spans(text)]
        kinds = {block.start: block.kind for block in name_paragraphs(text, lines)}
        return tuple(line._replace(kind=kinds[line.start]) for line in lines)
    found = []
    for start, end, kind in find_verbatim(text):
        paragraphs = (Block(*each.span(), kind) for each in _PARAGRAPH.finditer(text, start, end))
        found += list(paragraphs) if kind == "paragraph" else [Block(start, end, kind)]
    return name_paragraphs(text, found)


def line_spans(text: str) -> list[Span]:
    """Each line that is not blank, without the spaces around it."""
    return [Span(*line.span()) for line in re.finditer(_LINE, text)]


def find_verbatim(text: str) -> Iterator[Block]:
    """Each fence and ruled table, and as one `paragraph` all that lies between two of them."""
    done = 0
    has_marks = "|" in text or "```" in text or "~~~" in text
    for found in _VERBATIM.finditer(text) if has_marks else ():
        yield Block(done, found.start(), "paragraph")
        done = found.start() + len(found[0].rstrip())
        yield Block(found.start(), done, "code" if found["code"] else "table")
    yield Block(done, len(text), "paragraph")


def name_paragraphs(text: str, blocks: Sequence[Block]) -> tuple[Block, ...]:
    """`blocks`, with the turns, headings, items and captions among its plain paragraphs known."""
    plain = [block for block in blocks if block.kind == "paragraph"]
    turns = find_turns(text, plain)
    # In a text with no stops, the lack of one says nothing.
    punctuated = any(HAS_STOP.search(text, start, end) for start, end, _ in blocks)
    # A manual that marks its headings has many short lines that only lead into its code.
    may_head = punctuated and not {"heading", "code"} <= {block.kind for block in blocks}
    named = []
    for block in blocks:
        opened = turns.get(block.start, [])
        for start, end in pairwise([*sorted({block.start, *opened}), block.end]):
            words, kind = text[start:end].rstrip(), block.kind
            if start in opened:
                kind = "turn"
            elif kind == "paragraph":
                kind = _kind(words, may_head and block is not blocks[-1])
            named.append(Block(start, start + len(words), kind))
    return tuple(named)


def is_like_heading(text: str) -> bool:
    """Whether `text` is short, has no stop, and does not read as a sentence."""
    is_short = len(text.split(maxsplit=_LONGEST_HEADING)) <= _LONGEST_HEADING
    return is_short and not headings.UNLIKE_A_HEADING.search(text)


def _kind(text: str, may_head: bool) -> BlockKind:
    if headings.CAPTION.match(text) or is_caption(text):
        return "caption"
    if may_head and (is_like_heading(text) or _HEADED_DIVISION.fullmatch(text)):
        return "heading"
    return "item" if MARKER.match(text) else "paragraph"
