"""pdfminer's pages, within limits. It would unpack a stream of any size, and draw all of it."""

import io
import math
import zlib
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, count, pairwise
from typing import Any

from pdfminer import layout, pdftypes
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTPage
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream, dict_value, resolve1
from pdfminer.psparser import LIT
from pdfminer.utils import apply_matrix_pt

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.sources.limits import MAX_PAGE_BYTES, over_limit
from treepress.transforms.readers.sources.parts import MAX_FILE_BYTES

# A broadsheet's page has about 40,000, and pdfminer needs up to 1 kB for each.
MAX_PAGE_LETTERS = 250_000
_RUN_LENGTH_GAIN = 64
_LONGEST_STAMP = 100
# In points.
_ROW = 4
_THICKEST_RULE = 2.5
_REMEDY = "save its text"
_SERIALS = count()


def _serial(box: Any) -> int:
    return int(vars(box).setdefault("serial", next(_SERIALS)))


# Among boxes that are equally close, pdfminer goes by `id`, an address that differs on each run.
vars(layout)["id"] = _serial


def pdf_pages(data: bytes) -> Iterator[LTPage]:
    """Each page's level letters in the order of drawing. Each has a `base`, and may be `struck`."""
    fonts, document = PDFResourceManager(), PDFDocument(_Parser(data))
    pages = list(PDFPage.create_pages(document))
    # pdfminer passes over what it cannot find.
    stated = resolve1(dict_value(document.catalog.get("Pages")).get("Count")) or 0
    if len(pages) < stated or any(resolve1(p.attrs.get("Contents", [])) is None for p in pages):
        raise ValueError("it is damaged or cut short, and lacks pages")
    for page in pages:
        device = _Letters(fonts, page)
        angle, letters = max(device.angles.items(), key=lambda found: found[1], default=(0, 0))
        if angle in (90, 180, 270) and letters > _LONGEST_STAMP:
            page.rotate = (page.rotate + angle) % 360
            device = _Letters(fonts, page)
        yield device.get_result()


class _Letters(PDFPageAggregator):
    """Draws a page. Of its lines, which may be millions in a map, only level ones are kept."""

    def __init__(self, fonts: PDFResourceManager, page: PDFPage) -> None:
        super().__init__(fonts)
        self.angles: Counter[int] = Counter()
        self._rows: dict[int, list[Any]] = defaultdict(list)
        self._rules: set[tuple[float, float, float]] = set()
        PDFPageInterpreter(fonts, self).process_page(page)
        for note in map(resolve1, resolve1(page.annots) or ()):
            if isinstance(note, dict) and note.get("Subtype") is LIT("StrikeOut"):
                corners = resolve1(note.get("QuadPoints")) or []
                for at in range(0, len(corners), 8):
                    self._add_rule(corners[at : at + 8], is_mark=True)
        for row in self._rows.values():
            row.sort(key=_centre)
        for rule in self._rules:
            self._strike(*rule)

    def render_char(
        self, matrix: Any, font: Any, size: Any, scale: Any, rise: Any, *rest: Any
    ) -> float:
        if self.angles.total() >= MAX_PAGE_LETTERS:
            raise UnusableInputError(
                f"a page is over the limit of {MAX_PAGE_LETTERS:,} letters; {_REMEDY}"
            )
        advance = super().render_char(matrix, font, size, scale, rise, *rest)
        # A scan may be a little askew. Stamps and watermarks are turned further.
        angle = round(math.degrees(math.atan2(matrix[1] * size, matrix[0] * size)) / 30) * 30 % 360
        self.angles[angle] += 1
        letter: Any = self.cur_item._objs.pop()
        if not angle:
            letter.base, letter.struck = apply_matrix_pt(matrix, (0, rise))[1], False
            self._rows[int((letter.base + letter.size / 3) // _ROW)].append(letter)
            self.cur_item.add(letter)
        return advance

    def paint_path(self, _: Any, stroke: bool, fill: bool, __: bool, path: Any) -> None:
        starts = [at for at, step in enumerate(path) if step[0] == "m"] if stroke or fill else []
        for start, end in pairwise([*starts, len(path)]):
            self._add_rule([number for step in path[start:end] for number in step[1:]])

    def _add_rule(self, numbers: list[float], is_mark: bool = False) -> None:
        points = zip(numbers[::2], numbers[1::2], strict=False)
        xs, ys = zip(*(apply_matrix_pt(self.ctm, point) for point in points), strict=True)
        if is_mark or max(ys) - min(ys) < _THICKEST_RULE < max(xs) - min(xs):
            self._rules.add((min(xs), max(xs), (min(ys) + max(ys)) / 2))

    def _strike(self, left: float, right: float, height: float) -> None:
        """A line that runs far past the letters is one of a form or a chart."""
        rows = (self._rows.get(int(height // _ROW) + step, []) for step in (-1, 0, 1))
        crossed = [
            letter
            for row in rows
            for letter in row[bisect(row, left, key=_centre) : bisect(row, right, key=_centre)]
            if 0.12 * letter.size < height - letter.base < 0.55 * letter.size
        ]
        if sum(letter.width for letter in crossed) > 0.7 * (right - left):
            for letter in crossed:
                letter.struck = True


def _centre(letter: Any) -> float:
    return float(letter.x0 + letter.x1) / 2


class _Parser(PDFParser):
    """Makes each stream a measured one. Pictures are never read, and cost nothing."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.unpacked = 0

    def push(self, *entries: Any) -> None:
        for place, found in entries:
            super().push((place, _Stream(found, self) if isinstance(found, PDFStream) else found))


class _Stream(PDFStream):
    def __init__(self, stream: PDFStream, parser: _Parser) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self._parser = parser

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        for name, settings in self.get_filters():
            if _is_oversize(name, data):
                what = "a stream in the PDF, unpacked,"
                raise UnusableInputError(over_limit(what, MAX_PAGE_BYTES, _REMEDY))
            data = PDFStream({"Filter": [name], "DecodeParms": [settings]}, data).get_data()
        # pdfminer keeps every stream that it has read.
        self._parser.unpacked += len(data)
        if self._parser.unpacked > MAX_FILE_BYTES:
            raise UnusableInputError(over_limit("the PDF, unpacked,", MAX_FILE_BYTES))
        self.data, self.rawdata = data, None


def _is_oversize(name: object, data: bytes) -> bool:
    """Whether the filter `name` would unpack `data` past the limit."""
    if name in pdftypes.LITERALS_FLATE_DECODE:
        # This raises at damage, where pdfminer would give an empty page.
        return len(zlib.decompressobj().decompress(data, MAX_PAGE_BYTES + 1)) > MAX_PAGE_BYTES
    if name in pdftypes.LITERALS_LZW_DECODE:
        sizes = accumulate(map(len, LZWDecoder(io.BytesIO(data)).run()))
        return any(size > MAX_PAGE_BYTES for size in sizes)
    is_runs = name in pdftypes.LITERALS_RUNLENGTH_DECODE
    return is_runs and len(data) * _RUN_LENGTH_GAIN > MAX_PAGE_BYTES
