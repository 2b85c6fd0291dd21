"""The lines of a PDF, in reading order, with their places and type."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.office.fonts import MONOSPACED, joined_runs
from treepress.transforms.readers.plain.hyphens import is_common_word
from treepress.transforms.readers.plain.paragraphs import is_prose
from treepress.transforms.readers.sources.decoding import clean_text
from treepress.transforms.readers.sources.limits import check_length

_LIGATURE = re.compile("[\ufb00-\ufb06]")
# How pdfminer spells a glyph whose font does not say what letter it is.
_GLYPH = re.compile(r"\(cid:\d+\)")
_GLYPH_IN_WORD = re.compile(rf"(?<![A-Za-z])([A-Za-z]*)({_GLYPH.pattern})(?=([A-Za-z]*))")
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "ft", "tt")
_AFTER_APOSTROPHE = ("s", "t", "re", "ve", "ll", "d", "m")
_ANY_GAP = 1000
# In letters.
_NARROWEST_COLUMN = 15
_LONGEST_WATERMARK = 40
_BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx", re.IGNORECASE)


class Line(NamedTuple):
    """Lengths are in points. `base` counts down from the top of a page of this `height`.

    `cells` has the left, right and text of each stretch between wide gaps.
    """

    text: str
    page: int
    height: float
    left: float
    right: float
    base: float
    size: float
    bold: bool
    monospaced: bool
    cells: tuple[tuple[float, float, str], ...]


def pdf_lines(data: bytes) -> list[Line]:
    """Every line that holds text."""
    try:
        from pdfminer.pdfdocument import PDFEncryptionError

        from treepress.transforms.readers.office.pdf_pages import pdf_pages
    except ImportError:
        raise UnusableInputError(
            "reading PDF needs more libraries; run: pip install 'treepress[documents]'"
        ) from None
    # It warns about every odd font and colour.
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    lines: list[Line] = []
    characters = 0
    try:
        for number, page in enumerate(pdf_pages(data)):
            found = _page_lines(page, number)
            check_length(characters := characters + sum(len(line.text) for line in found))
            lines += found
    except UnusableInputError:
        raise
    except PDFEncryptionError:
        raise UnusableInputError("the PDF needs a password; save a copy without one") from None
    except Exception as error:  # A damaged file can raise anything.
        raise UnusableInputError(f"the file is not a readable PDF ({error})") from error
    return _with_glyphs_spelt(lines)


def _page_lines(page: Any, number: int) -> list[Line]:
    from pdfminer.layout import LAParams, LTChar, LTFigure, LTLayoutContainer, LTTextLine

    def rows_of(letters: list[Any]) -> list[Any]:
        """Lines in the order of drawing, however far justification spreads their words."""
        rows = page.group_objects(LAParams(char_margin=_ANY_GAP), letters) if letters else ()
        return list(rows)

    size = sum(isinstance(item, LTChar) for item in page)
    letters = []
    for item in page:
        inner = list(_find(item, LTChar))
        # OCR programs put a page's text in a form object, and charts their labels.
        is_form = isinstance(item, LTFigure) and len(inner) <= size
        if not is_form or is_prose(" ".join(row.get_text() for row in rows_of(inner))):
            letters += inner
    rows = rows_of(letters := _without_watermark(letters))
    # Programs draw text in the order of reading, which is surer than a guess from its places.
    upwards = sum(below.y0 > above.y1 for above, below in pairwise(rows))
    if max(upwards - 1, sum(map(_spans_columns, rows))) > len(rows) / 2:
        layout = LTLayoutContainer(page.bbox)
        layout.extend(letters)
        layout.analyze(LAParams())
        rows = list(_find(layout, LTTextLine))
    return [line for row in rows if (line := _line(row, number, page.height))]


def _without_watermark(letters: list[Any]) -> list[Any]:
    """One that is not turned has huge letters, which are pale or have text across them."""
    usual = sorted(letter.size for letter in letters)[len(letters) // 2] if letters else 0
    huge = [letter for letter in letters if letter.size > 3 * usual][:_LONGEST_WATERMARK]

    def is_pale(letter: Any) -> bool:
        colour = letter.graphicstate.ncolor
        shades = colour if isinstance(colour, tuple) and len(colour) == 3 else (colour,)
        return all(isinstance(shade, float) and 0.55 < shade < 1 for shade in shades)

    def is_crossed(big: Any) -> bool:
        inside = (one for one in letters if big.x0 < one.x0 and one.x1 < big.x1)
        return any(0.1 < (one.base - big.base) / big.size < 0.6 for one in inside)

    sizes = {round(letter.size) for letter in huge if is_pale(letter) or is_crossed(letter)}
    return [letter for letter in letters if round(letter.size) not in sizes]


def _cells(row: Any) -> list[list[Any]]:
    """The letters and spaces of `row`, parted at its wide gaps."""
    cells: list[list[Any]] = []
    last = None
    for item in row:
        if item.get_text().strip():
            if last is None or item.x0 - last.x1 > 1.5 * last.size:
                cells.append([])
            last = item
        if cells:
            cells[-1].append(item)
    return cells


def _spans_columns(row: Any) -> bool:
    cells = _cells(row)
    return 1 < len(cells) < 4 and min(map(len, cells)) > _NARROWEST_COLUMN


def _find(item: Any, kind: type) -> Iterator[Any]:
    if isinstance(item, kind):
        yield item
    elif isinstance(item, Iterable):
        for inner in item:
            yield from _find(inner, kind)


def _line(row: Any, page: int, height: float) -> Line | None:
    letters = [letter for letter in row if hasattr(letter, "base")]
    middle = sorted(letters, key=lambda letter: letter.size)[len(letters) // 2]
    cells = tuple(
        (cell[0].x0, max(getattr(item, "x1", 0) for item in cell), text)
        for cell in _cells(row)
        if (text := _text(cell, middle))
    )
    fonts = Counter(str(letter.fontname) for letter in letters)
    bold = all(map(_BOLD.search, fonts))
    monospaced = sum(fonts[name] for name in fonts if MONOSPACED.search(name)) > 0.95 * len(letters)
    place = row.x0, row.x1, height - middle.y0, middle.size or 1
    text = " ".join(text for *_, text in cells)
    return Line(text, page, height, *place, bold, monospaced, cells) if text else None


def _text(items: list[Any], level: Any) -> str:
    """A letter is raised if it is above the last `level` one. A scan's lines may climb."""
    runs: list[tuple[bool, str]] = []
    for item in items:
        text, is_raised = item.get_text(), False
        if text.strip():
            lift = (item.base - level.base) / (level.size or 1)
            adjoins = runs and runs[-1][1].strip()
            is_raised = lift > (0.15 if item.size < 0.9 * level.size else 0.25 if adjoins else 1)
            level = level if is_raised or (lift < -0.1 and item.size < 0.9 * level.size) else item
        runs.append((is_raised, "" if getattr(item, "struck", False) else text))
    text = " ".join(clean_text(joined_runs(runs).replace("\xad\n", "-")).split())
    return _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _with_glyphs_spelt(lines: list[Line]) -> list[Line]:
    """An unnamed glyph is most often a ligature, which the words that hold it give away."""
    text = "\n".join(line.text for line in lines)
    rest, unnamed = _GLYPH.subn("", text)
    if unnamed > len(rest) / 4:
        raise UnusableInputError(
            "the PDF's fonts do not say which letters they draw; run OCR on it first"
        )
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for left, glyph, right in _GLYPH_IN_WORD.findall(text) if unnamed else ():
        if left and right in _AFTER_APOSTROPHE and is_common_word(left):
            votes[glyph]["’"] += 1
        if len(left + right) > 1 and not (is_common_word(left + right) and len(left + right) > 4):
            votes[glyph].update(pair for pair in _LIGATURES if _is_word(left + pair + right))

    def spelt(match: re.Match[str]) -> str:
        left, glyph, right = match.groups()
        if (left or right) and votes[glyph]:
            return left + votes[glyph].most_common(1)[0][0]
        if not left and not right and match.start() == 0:
            return "•"
        return left + ("\ufffd" if left and right else "")

    def respelt(text: str) -> str:
        return " ".join(_GLYPH.sub("", _GLYPH_IN_WORD.sub(spelt, text)).split())

    for number, line in enumerate(lines if unnamed else ()):
        cells = tuple((left, right, respelt(text)) for left, right, text in line.cells)
        lines[number] = line._replace(text=respelt(line.text), cells=cells)
    return [line for line in lines if line.text]


def _is_word(word: str) -> bool:
    return is_common_word(word) or is_common_word(word.removesuffix("s"))
