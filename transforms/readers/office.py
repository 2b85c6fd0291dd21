"""PDF and Word files, which need the `documents` extra."""

import io
import logging
import re
import unicodedata
import zipfile
from collections import Counter
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.article import Article, make_article
from treepress.transforms.readers.decoding import clean_text
from treepress.transforms.readers.paragraphs import SENTENCE_END, split_paragraphs
from treepress.transforms.readers.parts import MAX_FILE_BYTES, MIB

_NEEDS_EXTRA = "reading {} needs more libraries; run: pip install 'treepress[documents]'"
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d+(?: ?(?:of|/) ?\d+)?[-– ]*", re.IGNORECASE)
_BROKEN_WORD = re.compile(r"\b([A-Za-z]+)-\n([a-z]+)")
# The share of a page's height, at the top and the bottom, where running heads stand.
_MARGIN = 0.1


def read_pdf(data: bytes) -> Article:
    """The text of a PDF in reading order, without page numbers and running heads."""
    boxes = _pdf_boxes(data)
    if not boxes:
        raise UnusableInputError("the PDF holds no text, as a scan does; run OCR on it first")
    repeats = Counter(re.sub(r"\d+", "0", text) for text, in_margin in boxes if in_margin)
    blocks: list[str] = []
    for text, in_margin in boxes:
        if in_margin and (repeats[re.sub(r"\d+", "0", text)] > 1 or _PAGE_NUMBER.fullmatch(text)):
            continue
        # A sentence may run on into the next column or page.
        unfinished = bool(blocks) and not SENTENCE_END.search(blocks[-1][-12:])
        runs_on = unfinished and (text[0].islower() or (len(blocks) > 2 and "\n" in blocks[-1]))
        blocks += ["\n" if runs_on else "\n\n", text]
    whole = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), "".join(blocks))
    return make_article(split_paragraphs(_mend_words(whole)))


def _mend_words(text: str) -> str:
    """Drops a hyphen at a line's end, unless the rest of the text shows it to be the word's own."""
    known = set(re.findall(r"[a-z]+(?:-[a-z]+)*", _BROKEN_WORD.sub(" ", text).lower()))

    def mend(match: re.Match[str]) -> str:
        left, right = match[1].lower(), match[2]
        compound = f"{left}-{right}" in known or ({left, right} <= known and len(left) > 3)
        hyphen = "-" if compound and left + right not in known else ""
        return f"{match[1]}{hyphen}{right}"

    return _BROKEN_WORD.sub(mend, text)


def _pdf_boxes(data: bytes) -> list[tuple[str, bool]]:
    """Each block of text, and whether it stands in the top or bottom margin."""
    try:
        from pdfminer.high_level import extract_pages
        from pdfminer.layout import LTTextContainer
        from pdfminer.pdfdocument import PDFEncryptionError
    except ImportError:
        raise UnusableInputError(_NEEDS_EXTRA.format("PDF")) from None
    # It warns about every odd font and colour.
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        return [
            (text, box.y1 < _MARGIN * page.height or box.y0 > (1 - _MARGIN) * page.height)
            for page in extract_pages(io.BytesIO(data))
            for box in page
            if isinstance(box, LTTextContainer)
            and (text := re.sub(" +", " ", clean_text(box.get_text())).replace(" \n", "\n").strip())
        ]
    except PDFEncryptionError:
        raise UnusableInputError("the PDF needs a password; save a copy without one") from None
    except Exception as error:  # A damaged file can raise anything.
        raise UnusableInputError(f"the file is not a readable PDF ({error})") from error


def read_docx(data: bytes) -> Article:
    """The paragraphs of a Word file with tracked changes accepted, without tables and captions."""
    try:
        import docx
    except ImportError:
        raise UnusableInputError(_NEEDS_EXTRA.format("DOCX")) from None
    try:
        if sum(m.file_size for m in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_FILE_BYTES:
            raise ValueError(f"it unpacks to over {MAX_FILE_BYTES // MIB} MiB")
        document = docx.Document(io.BytesIO(data))
        body: Any = document.element.body
        names = {style.style_id: (style.name or "").lower() for style in document.styles}
        styled = [
            (names.get(paragraph.style, ""), text)
            for paragraph in body.xpath("./w:p | ./w:sdt/w:sdtContent/w:p")
            if (text := clean_text(_accepted_text(paragraph)).strip())
        ]
    except Exception as error:  # A damaged file can raise anything.
        raise UnusableInputError(f"the file is not a readable DOCX ({error})") from error
    title = None
    if styled and styled[0][0] in ("title", "heading 1"):
        title = " ".join(styled.pop(0)[1].split())
    prose = [text for style, text in styled if not style.startswith(("caption", "toc "))]
    return make_article(split_paragraphs("\n\n".join(prose)), title)


def _accepted_text(paragraph: Any) -> str:
    runs = paragraph.xpath(".//w:r[not(ancestor::w:del | ancestor::w:moveFrom | ancestor::w:r)]")
    return "".join(run.text for run in runs)
