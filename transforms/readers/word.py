"""Word files, which need the `documents` extra."""

import functools
import io
import zipfile
from typing import Any

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.article import Article, make_article
from treepress.transforms.readers.decoding import clean_text
from treepress.transforms.readers.limits import MAX_TEXT_BYTES, check_length, over_limit
from treepress.transforms.readers.paragraphs import split_paragraphs
from treepress.transforms.readers.parts import MAX_FILE_BYTES

_RUNS = ".//w:r[not(ancestor::w:del | ancestor::w:moveFrom | ancestor::w:r)]"
_MOST_STYLE_BASES = 20


def read_docx(data: bytes) -> Article:
    """The paragraphs as Word shows them with tracked changes accepted, less tables and captions."""
    try:
        import docx
    except ImportError:
        raise UnusableInputError(
            "reading DOCX needs more libraries; run: pip install 'treepress[documents]'"
        ) from None
    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)).infolist())
        styled = _styled_paragraphs(docx.Document(io.BytesIO(data)))
    except UnusableInputError:
        raise
    except Exception as error:  # A damaged file can raise anything.
        raise UnusableInputError(f"the file is not a readable DOCX ({error})") from error
    title = None
    if styled and styled[0][0] in ("title", "heading 1"):
        title = " ".join(styled.pop(0)[1].split())
    prose = [text for style, text in styled if not style.startswith(("caption", "toc "))]
    return make_article([found for text in prose for found in split_paragraphs(text)], title)


def _check_size(members: list[zipfile.ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_FILE_BYTES:
        raise UnusableInputError(over_limit("the file, unpacked,", MAX_FILE_BYTES))
    if sum(m.file_size for m in members if m.filename.endswith(".xml")) > MAX_TEXT_BYTES:
        raise UnusableInputError(over_limit("the file's XML", MAX_TEXT_BYTES))


def _styled_paragraphs(document: Any) -> list[tuple[str, str]]:
    """The name of each paragraph's style, and its text."""
    styles = {style.style_id: style for style in document.styles}

    @functools.cache
    def hides(style_id: str | None) -> bool:
        style = styles.get(style_id)
        for _ in range(_MOST_STYLE_BASES):
            if not hasattr(style, "font") or style is None:
                break
            if style.font.hidden is not None:
                return bool(style.font.hidden)
            style = style.base_style
        return False

    def is_hidden(run: Any, paragraph: Any) -> bool:
        if run.rPr is not None and run.rPr.vanish is not None:
            return bool(run.rPr.vanish.val)
        return hides(run.style) or hides(paragraph.style)

    styled = []
    for paragraph in document.element.body.xpath("./w:p | ./w:sdt/w:sdtContent/w:p"):
        text = "".join(run.text for run in paragraph.xpath(_RUNS) if not is_hidden(run, paragraph))
        name = getattr(styles.get(paragraph.style), "name", None) or ""
        styled.append((name.lower(), text))
    check_length(sum(len(text) for _, text in styled))
    return [(name, cleaned) for name, text in styled if (cleaned := clean_text(text).strip())]
