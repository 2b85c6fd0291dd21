"""pdfminer's pages, within limits. It would unpack a stream of any size, and draw all of it."""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, count
from typing import Any

from pdfminer import layout, pdftypes
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTPage
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.sources.limits import MAX_PAGE_BYTES, over_limit
from treepress.transforms.readers.sources.parts import MAX_FILE_BYTES

# A broadsheet's page has about 40,000, and pdfminer needs up to 1 kB for each.
MAX_PAGE_LETTERS = 250_000
_RUN_LENGTH_GAIN = 64
_REMEDY = "save its text"
_SERIALS = count()


def _serial(box: Any) -> int:
    return int(vars(box).setdefault("serial", next(_SERIALS)))


# Among boxes that are equally close, pdfminer goes by `id`, an address that differs on each run.
vars(layout)["id"] = _serial


def pdf_pages(data: bytes) -> Iterator[LTPage]:
    """Each page's letters, in the order of drawing."""
    fonts = PDFResourceManager()
    for page in PDFPage.create_pages(PDFDocument(_Parser(data))):
        device = _Letters(fonts)
        PDFPageInterpreter(fonts, device).process_page(page)
        yield device.get_result()


class _Letters(PDFPageAggregator):
    _count = 0

    def render_char(self, *arguments: Any, **named: Any) -> float:
        self._count += 1
        if self._count > MAX_PAGE_LETTERS:
            raise UnusableInputError(
                f"a page is over the limit of {MAX_PAGE_LETTERS:,} letters; {_REMEDY}"
            )
        return super().render_char(*arguments, **named)

    def paint_path(self, *_: Any, **__: Any) -> None:
        """A map may have millions of lines, and none is text."""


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
        # pdfminer makes what it can of a damaged stream.
        with suppress(zlib.error):
            return len(zlib.decompressobj().decompress(data, MAX_PAGE_BYTES + 1)) > MAX_PAGE_BYTES
    if name in pdftypes.LITERALS_LZW_DECODE:
        sizes = accumulate(map(len, LZWDecoder(io.BytesIO(data)).run()))
        return any(size > MAX_PAGE_BYTES for size in sizes)
    is_runs = name in pdftypes.LITERALS_RUNLENGTH_DECODE
    return is_runs and len(data) * _RUN_LENGTH_GAIN > MAX_PAGE_BYTES
