"""The SGML of DUC, TAC and Gigaword."""

import contextlib
import datetime
import html
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.dates import DATE
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END, Piece, table_piece
from treepress.transforms.readers.sources import limits
from treepress.transforms.readers.sources.decoding import (
    clean_text,
    has_undecoded_bytes,
    not_in_encoding,
)
from treepress.transforms.readers.sources.parts import MIB, Part
from treepress.transforms.readers.tables.rows import encoding_fault, table_encoding

_DOC = re.compile(r"(?=<doc[\s>])", re.IGNORECASE)
_TITLES, _DATES = "headline|head|hl|ti", "date|date_time|dd|dateline"
# In SGML an end tag may be left out.
_FIELD = re.compile(
    rf"<({_TITLES}|{_DATES}|docno|annotation|table|graphic|caption)\b[^<>]*>"
    r"(.*?)(?:</\1>|(?=</?text\b)|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_TEXT = re.compile(r"(?is)<(text|lp|leadpara)\b[^<>]*>(.*?)(?:</\1>|\Z)")
_MARKUP = re.compile(r"(?s)<!--.*?(?:-->|\Z)|<!\[CDATA\[|\]\]>|</?[A-Za-z][^<>]*>")
_WIRE_ENTITIES = {"MD": "—", "hyph": "-", "blank": " "} | dict.fromkeys(
    ("UR", "LR", "QL", "QR", "QC", "HT", "TL"), ""
)
_WIRE_ENTITY = re.compile(rf"&({'|'.join(_WIRE_ENTITIES)});")
_PLACE = r"[A-Z][A-Z.'-]+(?: [A-Z][A-Z.'-]+){0,3}(?:, [A-Z][\w. ]{1,25}){0,3}"
_DATELINE = re.compile(
    rf"{_PLACE} ?\(([\w /.-]{{2,25}})\) ?(?:—|--?|–|:) ?|{_PLACE} (?:—|--) (?=[A-Z\"])"
)


def read_newswire(part: Part, encoding: str | None) -> Iterator[Article]:
    """Each DOC. Where there are several, each has its DOCNO or `id` as `doc_id`."""
    named = encoding is not None
    _, encoding = table_encoding(part, encoding)
    articles = (_article(story, encoding, named) for story in _stories(part, encoding))
    first = list(islice(articles, 2))
    if not first:
        raise UnusableInputError("the file holds no DOC element, so it is not newswire SGML")
    for number, article in enumerate(chain(first, articles), 1):
        doc_id = None if len(first) == 1 else article.doc_id or f"{part.name}#{number}"
        yield replace(article, doc_id=doc_id)


def _stories(part: Part, encoding: str) -> Iterator[str]:
    """The source of each DOC, of which no more is kept than shows that it is too long."""
    pieces: list[str] | None = None
    with part.open() as stream:
        text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
        while chunk := text.read(MIB) + text.readline(MIB):
            rest, *stories = _DOC.split(chunk)
            if pieces is not None and sum(map(len, pieces)) <= limits.MAX_DOCUMENT_CHARACTERS:
                pieces.append(rest)
            for story in stories:
                if pieces is not None:
                    yield "".join(pieces)
                pieces = [story]
    if pieces is not None:
        yield "".join(pieces)


def _article(source: str, encoding: str, named: bool) -> Article:
    if len(source) > (limit := limits.MAX_DOCUMENT_CHARACTERS):
        return Article("", fault=f"the DOC is over the limit of {limit:,} characters; split it")
    source = _WIRE_ENTITY.sub(lambda match: _WIRE_ENTITIES[match[1]], source)
    fields = _FIELD.findall(source)

    def field(tags: str) -> str:
        return " ".join(_text(text) for tag, text in fields if re.fullmatch(tags, tag.lower()))

    opening = re.match(r"""(?i)[^>]*\sid *= *["']?([^\s"'>]+)""", source)
    doc_id = field("docno").strip() or (opening[1] if opening else "")
    if has_undecoded_bytes(source):
        return Article("", doc_id=doc_id, fault=not_in_encoding("the DOC", encoding))
    if fault := encoding_fault(source.encode(encoding, "replace"), encoding, named):
        return Article("", doc_id=doc_id, fault=fault)
    pieces = [piece for _, body in _TEXT.findall(source) for piece in _pieces(body)]
    if dateline := _DATELINE.match(pieces[0].text) if pieces else None:
        pieces[0] = Piece(pieces[0].text[dateline.end() :])
    date = _date_in_id(doc_id) or _date_in_field(field(_DATES))
    article = make_article(pieces, _plain(field(_TITLES)) or None, date, find_title=False)
    return replace(article, doc_id=doc_id, outlet=dateline[1] if dateline else None)


def _text(markup: str) -> str:
    return clean_text(html.unescape(_MARKUP.sub("", re.sub(r"(?i)</?p\b[^<>]*>", "\n\n", markup))))


def _pieces(body: str) -> Iterator[Piece]:
    parts = _FIELD.split(body)
    for above, tag, inner in zip_longest(parts[::3], parts[1::3], parts[2::3], fillvalue=""):
        yield from map(Piece, _paragraphs(_text(above)))
        if tag.lower() == "caption":
            yield Piece(_plain(_text(inner)), "caption")
        elif tag.lower() == "table":
            rows = re.split(r"(?i)<(?:tr|tablerow)\b[^<>]*>", inner)
            cells = (re.split(r"(?i)<(?:t[dh]|tablecell)\b[^<>]*>", row)[1:] for row in rows)
            table = table_piece(map(_text, row) for row in cells)
            yield table if table.text else Piece(_text(inner).strip("\n"), "table")


def _paragraphs(body: str) -> list[str]:
    """Wire text is always wrapped, so only a P tag, a blank line or an indent opens a paragraph."""
    paragraphs: list[list[str]] = []
    above = ""
    for line in body.split("\n"):
        indent = len(line) - len(line.lstrip())
        deeper = indent > len(above) - len(above.lstrip())
        if line.strip() and (not above or (deeper and _may_open(above, line))):
            paragraphs.append([])
        if above := line.rstrip():
            paragraphs[-1].append(line)
    return [plain for lines in paragraphs if (plain := _plain(" ".join(lines)))]


def _may_open(above: str, line: str) -> bool:
    return not line.lstrip()[0].islower() or SENTENCE_END.search(above[-12:]) is not None


def _plain(text: str) -> str:
    """`text` on one line, with ordinary quotes and dashes for the teleprinter's."""
    text = " ".join(text.split()).replace("'''", "'\"")
    return text.replace("``", '"').replace("''", '"').replace("`", "'").replace(" _ ", " — ")


def _date_in_id(doc_id: str) -> datetime.date | None:
    if match := re.search(r"(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)", doc_id):
        return _day(match[1], match[2], match[3])
    if match := re.match(r"LA(\d\d)(\d\d)(\d\d)-", doc_id, re.IGNORECASE):
        return _day("19" + match[3], match[1], match[2])
    if match := re.match(r"[A-Za-z]+([89]\d)(\d\d)(\d\d)-", doc_id):
        return _day("19" + match[1], match[2], match[3])
    return None


def _date_in_field(field: str) -> datetime.date | str | None:
    if match := re.match(r"\s*([89]\d)(\d\d)(\d\d)\s", field + " "):
        return _day("19" + match[1], match[2], match[3])
    if match := re.match(r"\s*(\d\d)/(\d\d)/(\d{4})", field):
        return _day(match[3], match[1], match[2])
    match = re.search(DATE, " ".join(field.split()))
    return match[0] if match else None


def _day(year: str, month: str, day: str) -> datetime.date | None:
    with contextlib.suppress(ValueError):
        return datetime.date(int(year), int(month), int(day))
    return None
