"""From a PDF's lines to its paragraphs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from treepress.models.errors import UnusableInputError
from treepress.models.text.blocks import is_like_heading
from treepress.transforms.readers.office.pdf_lines import Line, pdf_lines
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.dates import date_in_line
from treepress.transforms.readers.plain.paragraphs import (
    SENTENCE_END,
    Piece,
    dangles,
    is_prose,
    join_lines,
    table_piece,
)

_PAGE_NUMBER = re.compile(
    r"(?:page )?[-– ]*(?:\d{1,4}|(?-i:[ivx]{1,5}))(?: ?(?:of|/) ?\d+)?[-– ]*", re.IGNORECASE
)
_BULLET = re.compile(r"[•◦▪‣●·\uf0b7\uf0a7] *")
_LIST_MARK = re.compile(r"(?:[-*+–]|\d\d?[.)]) +")
# A wide gap also follows the number, bullet or speaker of a paragraph.
_LABEL = re.compile(r".{1,4}[.)]|\d+(?:\.\d+)+\.?|.*:|\W|o")
_INITIALS = re.compile(r"\b(?:[A-Z]\.){1,3}$")
# The share of a page's height, at the top and the bottom, where running heads stand.
_MARGIN = 0.1
# How many footnotes, captions and the like may stand between the halves of a sentence.
_MOST_INTERRUPTIONS = 12
_SHORTEST_FULL_LINE = 20


@dataclass(frozen=True)
class _Placed:
    """A line, and how much room its column has left beside it."""

    line: Line
    room: float


def read_pdf(data: bytes) -> Article:
    """The text of a PDF in reading order, without page numbers and running heads."""
    lines = _whole_lines(_unnumbered(pdf_lines(data)))
    if not lines:
        raise UnusableInputError("the PDF holds no text, as a scan does; run OCR on it first")
    leading, usual = _leading(lines), _usual_size(lines)
    # A typescript is all in the type that other documents keep for code.
    has_code = sum(len(line.text) * line.monospaced for line in lines) < 0.9 * sum(
        len(line.text) for line in lines
    )
    paragraphs: list[list[_Placed]] = []
    current: list[_Placed] = []
    verbatim: dict[Line, Piece] = {}
    for piece, run in _verbatim(_without_running_heads(lines, leading, usual), has_code):
        if piece:
            verbatim[run[0]], current = piece, []
            paragraphs.append([_Placed(run[0], math.inf)])
        for placed in () if piece else _placed(run):
            if not (current and _goes_on(current[-1], placed.line, leading)):
                stands_out = _stands_out(placed.line, usual)
                current = [] if stands_out else _interrupted(paragraphs, placed.line)
            if not current:
                paragraphs.append(current)
            current.append(placed)
    texts = join_lines([[placed.line.text for placed in paragraph] for paragraph in paragraphs])
    firsts = (paragraph[0].line for paragraph in paragraphs)
    return make_article(
        verbatim.get(line) or _piece(text, _stands_out(line, usual))
        for line, text in zip(firsts, texts, strict=True)
    )


def _stands_out(line: Line, usual: int) -> bool:
    return line.bold or line.size > 1.1 * usual


def _piece(text: str, stands_out: bool) -> Piece:
    mark = _BULLET.match(text) or _LIST_MARK.match(text)
    words = text[mark.end() :] if mark else text
    if stands_out and is_like_heading(words):
        return Piece(words, "heading")
    return Piece(words, "item" if mark else "paragraph")


def _verbatim(lines: list[Line], has_code: bool) -> Iterator[tuple[Piece | None, list[Line]]]:
    """Each run of lines, and the listing or table that it is, if it is one."""

    def kind(line: Line) -> str:
        if has_code and line.monospaced:
            return "code"
        is_row = len(line.cells) > 1 + bool(_LABEL.fullmatch(line.cells[0][2]))
        return "table" if is_row else ""

    plain: list[Line] = []
    for name, alike in groupby(lines, kind):
        run = list(alike)
        # An address or a command may happen to fill a line of a sentence.
        within = plain and _is_below(plain[-1], run[0]) and not _is_apart(plain[-1], run[0], 1.1)
        within = within and len(run) == 1 and not plain[-1].text.endswith((":", "."))
        if name and not within and (piece := _listing(run) if name == "code" else _table(run)):
            yield from ((None, plain), (piece, run))
            plain = []
        else:
            plain += run
    yield None, plain


def _listing(lines: list[Line]) -> Piece | None:
    left = min(line.left for line in lines)
    text = "\n".join(
        " " * min(round((line.left - left) / line.size / 0.6), 80) + line.text for line in lines
    )
    return None if is_prose(text) else Piece(text, "code")


def _table(lines: list[Line]) -> Piece | None:
    """The rows, if each cell stands in just one column of the fullest row."""
    columns = max((line.cells for line in lines), key=len)
    rows = [[""] * len(columns) for _ in lines]
    for row, line in zip(rows, lines, strict=True):
        for left, right, text in line.cells:
            gaps = [max(start - right, left - end) for start, end, _ in columns]
            column = gaps.index(min(gaps))
            if row[column] or sum(gap < 0 for gap in gaps) > 1:
                return None
            row[column] = text
    return table_piece(rows) if len(rows) > 1 else None


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Bills and court papers number their lines in the margin."""
    numbered = {line for line in lines if len(line.cells) == 2 and line.cells[0][2].isdigit()}
    running = [line for line in numbered if line.cells[1][2][0].islower() and len(line.text) > 30]
    if len(running) < max(2, len(lines) / 5):
        return lines
    return [
        line._replace(text=line.cells[1][2], left=line.cells[1][0], cells=line.cells[1:])
        if line in numbered
        else line
        for line in lines
    ]


def _whole_lines(lines: list[Line]) -> list[Line]:
    """Where pdfminer has laid a page out, a wide gap leaves a line in pieces."""
    whole: list[Line] = []
    for line in lines:
        last = whole[-1] if whole else None
        level = last and last.page == line.page and abs(last.base - line.base) < line.size / 3
        if last and level and 0 <= line.left - last.right < 2 * line.size:
            text = f"{last.text} {line.text}"
            whole[-1] = line._replace(
                text=text, left=last.left, cells=((last.left, line.right, text),)
            )
        else:
            whole.append(line)
    return whole


def _leading(lines: list[Line]) -> float:
    """The usual step between the lines of a paragraph, as a multiple of their size."""
    steps = sorted(
        (line.base - above.base) / line.size
        for above, line in pairwise(lines)
        if _is_below(above, line) and line.text[0].islower()
    )
    return min(steps[len(steps) // 2], 3) if steps else 1.3


def _is_below(above: Line, line: Line) -> bool:
    """Whether `line` is further down the same column."""
    beside = line.left < above.right and above.left < line.right
    return above.page == line.page and line.base > above.base and beside


def _is_apart(above: Line, line: Line, leading: float) -> bool:
    return abs(line.base - above.base) > 1.3 * leading * max(above.size, line.size)


def _is_alike(one: Line, other: Line) -> bool:
    return one.bold == other.bold and abs(one.size - other.size) < 0.12 * one.size


def _usual_size(lines: list[Line]) -> int:
    sizes: Counter[int] = Counter()
    for line in lines:
        sizes[round(line.size)] += len(line.text)
    return sizes.most_common(1)[0][0]


def _without_running_heads(lines: list[Line], leading: float, usual: int) -> list[Line]:
    pages: dict[tuple[str, int], set[int]] = defaultdict(set)
    outer = [
        line
        for _, page in groupby(lines, lambda line: line.page)
        for line in _outer_lines(list(page), leading)
        if line.size < 1.2 * usual or _in_margin(line)
    ]

    def pattern(line: Line) -> tuple[str, int]:
        # "Chapter 2" in large type is a heading, though "Chapter 1" stood in the same place.
        text = line.text if line.size >= 1.2 * usual else re.sub(r"\d+", "0", line.text)
        return text, round(line.size)

    for line in outer:
        pages[pattern(line)].add(line.page)
    heads = {
        line
        for line in outer
        if _PAGE_NUMBER.fullmatch(line.text)
        or (len(pages[pattern(line)]) > 1 and (_in_margin(line) or not _has_ended(line)))
    }
    body = [line for line in lines if line not in heads]
    # A head that stands on only one page shows itself by cutting a sentence in two.
    lone = {line for line in outer if _in_margin(line) and not line.text[0].islower()}
    for above, line, below in zip(body, body[1:], body[2:], strict=False):
        cuts = above.page < below.page and not _has_ended(above) and below.text[0].islower()
        if cuts and line in lone and line.right - line.left < 0.8 * (above.right - above.left):
            heads.add(line)
    return [line for line in lines if line not in heads]


def _in_margin(line: Line) -> bool:
    return not _MARGIN < line.base / line.height < 1 - _MARGIN


def _outer_lines(page: list[Line], leading: float) -> list[Line]:
    """The few lines at the top and at the bottom that a gap or their type sets apart."""
    ordered = sorted(page, key=lambda line: line.base)
    outer: list[Line] = []
    for inwards in (ordered, ordered[::-1]):
        edge: list[Line] = []
        for line, inner in zip(inwards[:6], [*inwards[1:7], None], strict=False):
            if not _in_margin(line) and abs(line.base - inwards[0].base) > line.size / 2:
                break
            edge.append(line)
            if inner is None or _is_apart(line, inner, leading) or not _is_alike(line, inner):
                outer += edge
    return outer


def _placed(lines: list[Line]) -> list[_Placed]:
    placed = []
    for number, line in enumerate(lines):
        near = lines[max(0, number - 4) : number + 5]
        column = [
            o.right for o in near if abs(o.left - line.left) < 4 * line.size and _is_alike(o, line)
        ]
        placed.append(_Placed(line, max(column, default=line.right) - line.right))
    return placed


def _has_ended(line: Line) -> bool:
    return SENTENCE_END.search(line.text[-12:]) is not None and not dangles(line.text)


def _is_full(above: _Placed, line: Line) -> bool:
    """Whether the first word of `line` would not have fitted after `above`."""
    letter = (line.right - line.left) / len(line.text)
    word = len(line.text.split(maxsplit=1)[0])
    return len(above.line.text) >= _SHORTEST_FULL_LINE and above.room < (word + 3) * letter


def _goes_on(placed: _Placed, line: Line, leading: float) -> bool:
    """Whether `line` is the next of the paragraph that has got as far as `placed`."""
    above, ended = placed.line, _has_ended(placed.line)
    if _BULLET.match(line.text) or (date_in_line(line.text) and not line.text.endswith(".")):
        return False
    if _LIST_MARK.match(line.text) and (ended or not _is_full(placed, line)):
        return False
    adjoins = _is_below(above, line) and not _is_apart(above, line, leading)
    runs_on = line.text[0].islower() or dangles(above.text)
    if not _is_alike(above, line):
        # OCR gives each line a size of its own.
        return runs_on and not ended and (adjoins or abs(above.size - line.size) < line.size / 6)
    if adjoins:
        indented = line.left - above.left > line.size / 2
        return runs_on or (_is_full(placed, line) and not (ended and indented))
    if ended:
        return (
            _INITIALS.search(above.text) is not None
            and not _is_below(above, line)
            and _is_full(placed, line)
        )
    return runs_on or (_is_full(placed, line) and not _is_below(above, line))


def _interrupted(paragraphs: list[list[_Placed]], line: Line) -> list[_Placed]:
    """The paragraph that `line` takes up again after footnotes or a caption, if there is one."""
    only_small_print, in_body = True, 0
    for later, paragraph in pairwise(reversed(paragraphs[-_MOST_INTERRUPTIONS - 1 :])):
        only_small_print = only_small_print and later[0].line.size < 0.95 * line.size
        last = paragraph[-1]
        in_body += _is_alike(later[0].line, line)
        if line.page - last.line.page > 2 or in_body > 2:
            break
        if _is_alike(last.line, line) and not _has_ended(last.line) and _is_full(last, line):
            moved_on = only_small_print and not _is_below(last.line, line)
            if (line.text[0].islower() or moved_on) and not last.line.text.endswith(":"):
                return paragraph
    return []
