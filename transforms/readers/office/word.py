"""Word files, which need the `documents` extra."""

import functools
import io
import zipfile
from typing import Any, BinaryIO, cast

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.paragraphs import split_paragraphs
from treepress.transforms.readers.sources.decoding import clean_text
from treepress.transforms.readers.sources.limits import MAX_TEXT_BYTES, check_length, over_limit
from treepress.transforms.readers.sources.parts import read_up_to

# lxml needs about 200 bytes for each.
MAX_TAGS = 3_000_000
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
        styled = _styled_paragraphs(docx.Document(_xml_only(data)))
    except UnusableInputError:
        raise
    except Exception as error:  # A damaged file can raise anything.
        raise UnusableInputError(f"the file is not a readable DOCX ({error})") from error
    title = None
    if styled and styled[0][0] in ("title", "heading 1"):
        title = " ".join(styled.pop(0)[1].split())
    prose = [text for style, text in styled if not style.startswith(("caption", "toc "))]
    return make_article([found for text in prose for found in split_paragraphs(text)], title)


def _xml_only(data: bytes) -> io.BytesIO:
    """The file with its XML measured and unpacked, and with pictures and the like left empty."""
    tags = 0
    with (
        zipfile.ZipFile(io.BytesIO(data)) as given,
        zipfile.ZipFile(xml := io.BytesIO(), "w") as to,
    ):
        members = {member.filename: member for member in given.infolist()}
        wanted = {name for name in members if name.lower().endswith((".xml", ".rels"))}
        if sum(members[name].file_size for name in wanted) > MAX_TEXT_BYTES:
            raise UnusableInputError(over_limit("the file's XML", MAX_TEXT_BYTES))
        for name, member in members.items():
            content = _unpacked(given, member) if name in wanted else b""
            tags += content.count(b"<") - content.count(b"</") + content.count(b"=")
            if tags > MAX_TAGS:
                raise UnusableInputError(
                    f"the file is over the limit of {MAX_TAGS:,} tags and attributes; split it"
                )
            to.writestr(name, content)
    return xml


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """zipfile keeps to a member's stated size only for Word's two methods, and in small reads."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("it is packed in a way that Word does not read")
    with archive.open(member) as stream:
        return read_up_to(cast(BinaryIO, stream), member.file_size)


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
