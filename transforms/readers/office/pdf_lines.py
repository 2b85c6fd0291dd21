"""The lines of a PDF, in reading order, with their places and type."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from treepress.models.errors import UnusableInputError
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
_BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx", re.IGNORECASE)


class Line(NamedTuple):
    """Lengths are in points. `base` counts down from the top of a page of this `height`."""

    text: str
    page: int
    height: float
    left: float
    right: float
    base: float
    size: float
    bold: bool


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
    rows = rows_of(letters)
    # Programs draw text in the order of reading, which is surer than a guess from its places.
    upwards = sum(below.y0 > above.y1 for above, below in pairwise(rows))
    if max(upwards - 1, sum(map(_spans_columns, rows))) > len(rows) / 2:
        layout = LTLayoutContainer(page.bbox)
        layout.extend(letters)
        layout.analyze(LAParams())
        rows = list(_find(layout, LTTextLine))
    return [line for row in rows if (line := _line(row, number, page.height))]


def _spans_columns(row: Any) -> bool:
    ink = [letter for letter in row if letter.get_text().strip()]
    return 0 < sum(b.x0 - a.x1 > 1.5 * a.size for a, b in pairwise(ink)) < 3


def _find(item: Any, kind: type) -> Iterator[Any]:
    if isinstance(item, kind):
        yield item
    elif isinstance(item, Iterable):
        for inner in item:
            yield from _find(inner, kind)


def _line(row: Any, page: int, height: float) -> Line | None:
    """None for text that is turned on its side, as stamps and watermarks are."""
    letters = [letter for letter in row if getattr(letter, "upright", False)]
    text = " ".join(clean_text(row.get_text().replace("\xad\n", "-")).split())
    if not letters or not text:
        return None
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    middle = sorted(letters, key=lambda letter: letter.size)[len(letters) // 2]
    bold = all(_BOLD.search(name) for name in {str(letter.fontname) for letter in letters})
    return Line(text, page, height, row.x0, row.x1, height - middle.y0, middle.size or 1, bold)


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

    for number, line in enumerate(lines if unnamed else ()):
        spelling = _GLYPH.sub("", _GLYPH_IN_WORD.sub(spelt, line.text))
        lines[number] = line._replace(text=" ".join(spelling.split()))
    return [line for line in lines if line.text]


def _is_word(word: str) -> bool:
    return is_common_word(word) or is_common_word(word.removesuffix("s"))
