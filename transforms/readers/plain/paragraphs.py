"""Lays plain text out: tells the newlines that wrap a paragraph from those that end one."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from textwrap import dedent
from typing import NamedTuple

from treepress.models.records import BlockKind
from treepress.models.text.blocks import (
    HAS_STOP,
    MARKER,
    find_blocks,
    find_verbatim,
    is_like_heading,
)
from treepress.models.text.speakers import LABEL
from treepress.transforms.readers.plain.dates import date_in_line
from treepress.transforms.readers.plain.hyphens import mend_words
from treepress.transforms.readers.sources.decoding import clean_text

SENTENCE_END = HAS_STOP
# Words that no sentence, heading or title ends on.
_DANGLING = re.compile(
    r"(?:[,;&]|[A-Za-z]-|\b(?:a|an|the|of|and|or|but|to|for|from|with|by|at|in|as|that|than|its|their"
    r"|his|was|were|has|had|have|is|are|whose|which)|\b(?:Mr|Mrs|Ms|Dr|Prof|Gen|Sen|Rep|Gov)\.)$"
)
# Words that have a capital only when they open a sentence.
_OPENER = re.compile(
    r"(?:The|An?|It|He|She|We|They|There|This|These|That|In|On|At|After|As|But|When|More) [a-z\d]"
)
# Other markers, such as "(a)", stay in the text, which may refer to them.
_BULLET = re.compile(r"[•◦▪‣●·] *|(?:[-*+–]|\d\d?[.)]) +")
_HASHES = re.compile(r"#{1,6} +(?=\w)")
_RULE = re.compile(r"(?:[-=_*~#.…] ?){3,}")
_FIELD = re.compile(r"(?:title|headline|subject|date|author|source): ", re.IGNORECASE)
_PUNCTUATED = re.compile(r"""[.!?]["'”’)]*(?:\s|$)""")
# "> 5 mg" is a comparison.
_QUOTE_MARKS = re.compile(r" {0,8}(?:> ?)+")
_COMPARISON = re.compile(r" *>(?:=| ?[$£€.]?\d)")
_PLAIN_WORD = re.compile(r"""["'“‘(\[*_$£€]*[^\W_][\w'’.,&%/–—-]*["'”’)\]*_.,;:!?…]*|[-–—&>*]+""")
_PROMPT = re.compile(r"^ *(?:[$#] |>>> |//)", re.MULTILINE)
_NARROWEST_WRAP = 25
_WIDEST_WRAP = 200
_USUAL_WRAP = 60
_LONGEST_USUAL_SENTENCE = 600


class Piece(NamedTuple):
    """The text of a block. A reader that does not know its kind leaves it a `paragraph`."""

    text: str
    kind: BlockKind = "paragraph"


class _Wrap(NamedTuple):
    """A line is full when the next word takes it past `least_reach`, unless it is far too long."""

    least_reach: float
    most_length: float


def lay_out(text: str) -> list[Piece]:
    """The blocks of plain `text`. Code and tables stay as written, and any other is one line."""
    text, pieces = clean_code(text), []
    for start, end, kind in find_verbatim(text):
        if kind != "paragraph":
            pieces.append(Piece(text[start:end], kind))
            continue
        chunks = re.split(r"(?<=\n)(?=[ \t]*\n[ \t]*\S)", text[start:end])
        for own, run in groupby(pairwise(["", *chunks]), key=lambda two: _chunk_kind(*two)):
            part = "".join(chunk for _, chunk in run)
            written = [] if own == "paragraph" else [Piece(dedent(part).strip("\n"), own)]
            pieces += written or _unwrapped(clean_text(part))
    return pieces


def _chunk_kind(above: str, chunk: str) -> BlockKind:
    """Code may be indented, and a table's columns lined up by spaces. So may prose be."""
    lines = [line.expandtabs().rstrip() for line in chunk.split("\n") if line.strip(" \t-=+")]
    if not lines or MARKER.match(first := lines[0].lstrip()) or LABEL.match(first):
        return "paragraph"
    above, bare = above.rstrip(), not _PUNCTUATED.search(chunk)
    is_led = above.endswith("::") or (above.endswith(":") and bare and first[0].islower())
    is_indented = all(line.startswith("    ") for line in lines)
    if is_indented and (is_led or _PROMPT.match(first) or _plain_share(chunk) < 0.7):
        return "code"
    gaps = ({gap.end() for gap in re.finditer(r"\S {2,}", line)} for line in lines)
    has_rows = len(lines) > 2 and ("---" in chunk or (bare and not first[0].isdigit()))
    return "table" if has_rows and set.intersection(*gaps) else "paragraph"


def table_piece(rows: Iterable[Iterable[str]]) -> Piece:
    """A table that was not written as text, in rows such as "| Adult | 500 mg |"."""
    cells = ([" ".join(clean_text(cell).split()) for cell in row] for row in rows)
    return Piece("\n".join(f"| {' | '.join(row)} |" for row in cells if any(row)), "table")


def clean_code(text: str) -> str:
    """As `clean_text`, but for tabs, which a program may need."""
    return "\t".join(map(clean_text, text.split("\t")))


def _unwrapped(text: str) -> list[Piece]:
    lines = _single_spaced(_unquoted([line.rstrip() for line in text.split("\n")]))
    lines = ["" if _RULE.fullmatch(line.strip()) else line for line in lines]
    punctuated = len(_PUNCTUATED.findall(text)) * _LONGEST_USUAL_SENTENCE > len(text)
    wrap, turns = _find_wrap(lines, punctuated), _turns(lines)
    paragraphs: list[list[str]] = []
    in_list = False
    for above, line in pairwise(["", *lines]):
        if not (words := line.lstrip()):
            continue
        # A dash or a number may also happen to open a line in mid-sentence.
        may_open = in_list or not above or above.endswith((":", "—", "--")) or _ends_sentence(above)
        refers = above.endswith(("section", "paragraph", "clause")) and words[0] == "("
        marked = bool(MARKER.match(words)) and not refers and (may_open or words[0] in "•◦▪‣●·")
        runs_on = refers or (above in turns and LABEL.fullmatch(above))
        if marked or not above or words in turns or _HASHES.match(words) or _HASHES.match(above):
            continues = False
        elif runs_on or (in_list and _indent(line) > _indent(above)):
            continues = True
        else:
            continues = _continues(above, line, wrap, punctuated, len(paragraphs[-1]) == 1)
        if continues:
            paragraphs[-1].append(words)
        else:
            in_list = marked
            paragraphs.append([words])
    return list(_unmarked(join_lines(paragraphs)))


def _turns(lines: list[str]) -> set[str]:
    """The lines that open a speaker's turn."""
    text = "\n".join(lines)
    blocks = find_blocks(text, by_line=True) if ":" in text or ">" in text else ()
    return {text[start:end] for start, end, kind in blocks if kind == "turn"}


def _unmarked(paragraphs: list[str]) -> Iterator[Piece]:
    """A number opens a heading where no item stands beside it."""
    marks = [None, *map(_BULLET.match, paragraphs), None]
    for above, mark, below, text in zip(marks, marks[1:], marks[2:], paragraphs, strict=False):
        if mark := _HASHES.match(text) or mark:
            words = text[mark.end() :]
            alone = text[0].isdigit() and not any(m and m[0][0].isdigit() for m in (above, below))
            heads = text[0] == "#" or (alone and is_like_heading(words))
            yield Piece(words, "heading" if heads else "item")
        else:
            yield Piece(text)


def join_lines(paragraphs: list[list[str]]) -> list[str]:
    """Each paragraph on one line, with the words mended that a line's end broke."""
    return mend_words([joined for lines in paragraphs if (joined := _join(lines).strip())])


def is_prose(text: str) -> bool:
    """Whether `text`, which is set as code is, reads as sentences."""
    sample = text[:5000]
    is_plain = len(sample.split()) > 2 and _plain_share(sample) >= 0.9 and not sample.islower()
    return is_plain and bool(_PUNCTUATED.search(sample)) and not _PROMPT.search(sample)


def _plain_share(text: str) -> float:
    words = text.split()
    return sum(_PLAIN_WORD.fullmatch(word) is not None for word in words) / len(words)


def _unquoted(lines: list[str]) -> list[str]:
    """`lines` without the marks of quoted mail, and with a blank line where their depth changes."""
    marks = [_QUOTE_MARKS.match(line) for line in lines]
    if not any(marks):
        return lines
    plain, depth = [], 0
    for line, mark, below in zip(lines, marks, [*marks[1:], None], strict=True):
        if mark and not depth and not below and _COMPARISON.match(line):
            mark = None
        above, depth = depth, mark[0].count(">") if mark else 0
        words = line[mark.end() :] if mark else line
        # Mail programs wrap quoted lines again, and leave the last words unmarked.
        if depth != above and not words[:1].islower():
            plain.append("")
        plain.append(words)
    return plain


def _single_spaced(lines: list[str]) -> list[str]:
    """`lines` without the blank lines that double spacing puts inside a wrapped paragraph."""
    filled = [number for number, line in enumerate(lines) if line]
    steps = [below - above for above, below in pairwise(filled)]
    if not steps or steps.count(1) > len(steps) / 4:
        return lines
    lengths = sorted(len(lines[number]) for number in filled)
    least = max(_NARROWEST_WRAP, 0.7 * lengths[len(lengths) * 9 // 10])
    cuts = [
        below - above
        for above, below in pairwise(filled)
        if below - above > 1 and len(lines[above]) >= least and _is_cut(lines[above], lines[below])
    ]
    if len(cuts) < len(steps) / 5 or not any(map(_ends_sentence, lines)):
        return lines
    spacing = sorted(cuts)[len(cuts) // 2]
    single = [lines[filled[0]]]
    for step, number in zip(steps, filled[1:], strict=True):
        single += ["", lines[number]] if step > spacing else [lines[number]]
    return single


def _is_cut(above: str, line: str) -> bool:
    """Whether `above` plainly stops in mid-sentence."""
    if len(above) > _WIDEST_WRAP or _ends_sentence(above):
        return False
    if line.lstrip()[0].islower() or dangles(above):
        return True
    # Capitals hide where a sentence opens, but a heading is shorter than the line below it.
    full = len(above) >= _NARROWEST_WRAP and _reach(above, line) > len(line)
    return full and above.isupper() and line.isupper()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _ends_sentence(line: str) -> bool:
    return SENTENCE_END.search(line[-12:]) is not None


def dangles(line: str) -> bool:
    """Whether `line` ends on a word, or half a word, that no sentence or heading ends on."""
    end = line[-12:]
    if end.isupper() and not end.endswith(" A"):
        end = end.lower() if not end.endswith(".") else end.title()
    return _DANGLING.search(end) is not None


def _reach(above: str, line: str) -> int:
    """How long `above` would be with the first word of `line`."""
    return len(above) + 1 + len(line.split(maxsplit=1)[0])


def _find_wrap(lines: list[str], punctuated: bool) -> _Wrap | None:
    """How the text is wrapped, judged by the lines that plainly stop in mid-sentence."""
    cuts = sorted(
        (len(above), _reach(above, line))
        for above, line in pairwise(lines)
        if above and line and _is_cut(above, line)
    )
    in_capitals = all(not line or line.isupper() for line in lines)
    if not cuts or (in_capitals and not punctuated and len(cuts) < 3):
        return None
    width = cuts[len(cuts) * 9 // 10][0]
    # In a transcript with no stops every line seems cut, and only even lengths show a wrap.
    if not punctuated and cuts[len(cuts) // 4][1] < 0.85 * width:
        return None
    # A program wraps only when the next word does not fit; people and typesetters are looser.
    exact = len(cuts) >= 5 and all(reach > width for _, reach in cuts)
    return _Wrap(width if exact else 0.85 * width, 1.3 * width)


def _continues(above: str, line: str, wrap: _Wrap | None, punctuated: bool, first: bool) -> bool:
    """Whether `line` goes on from `above`, which is the `first` of its paragraph or not."""
    words = line.lstrip()
    if date_in_line(words):
        return words.endswith(".") and not _ends_sentence(above)
    if words[0].islower() and not _is_brand(words):
        if punctuated:
            return True
    elif dangles(above):
        return True
    if first and (date_in_line(above) or _FIELD.match(above)):
        return False
    reach = _reach(above, line)
    full = wrap is not None and wrap.least_reach < reach and len(above) <= wrap.most_length
    if _ends_sentence(above):
        return full and _indent(line) <= _indent(above)
    if first and _OPENER.match(words):
        return False
    if wrap is None:
        longest = max(len(above), len(line))
        return punctuated and len(above) >= _USUAL_WRAP and longest < min(reach, _WIDEST_WRAP // 2)
    return full or (punctuated and not first)


def _is_brand(words: str) -> bool:
    """Whether the first word is one such as eBay, which opens sentences in lower case."""
    return words[1:2].isupper()


def _join(lines: list[str]) -> str:
    """A line that ends on a word's hyphen keeps its newline, for `mend_words`."""
    return "".join(
        line + ("\n" if line.endswith("-") and line[-2:-1].isalnum() else " ") for line in lines
    ).rstrip()
