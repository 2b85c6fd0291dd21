"""The SGML of DUC, TAC and Gigaword."""

import contextlib
import datetime
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from html.parser import HTMLParser
from itertools import chain, islice

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.dates import DATE
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END
from treepress.transforms.readers.sources import limits
from treepress.transforms.readers.sources.decoding import (
    clean_text,
    has_undecoded_bytes,
    not_in_encoding,
)
from treepress.transforms.readers.sources.parts import MIB, Part
from treepress.transforms.readers.tables.rows import encoding_fault, table_encoding

_DOC = re.compile(r"(?=<doc[\s>])", re.IGNORECASE)
_FIELDS = {
    **dict.fromkeys(("text", "lp", "leadpara"), "text"),
    **dict.fromkeys(("headline", "head", "hl", "ti"), "title"),
    **dict.fromkeys(("date", "date_time", "dd", "dateline"), "date"),
    **dict.fromkeys(("annotation", "table", "graphic", "caption"), "other"),
    "docno": "id",
}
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
    story = _Story()
    # html.parser raises at a marked section that it does not know.
    source = re.sub(r"<!\[(?!CDATA\[)", "&lt;![", source)
    story.feed(_WIRE_ENTITY.sub(lambda match: _WIRE_ENTITIES[match[1]], source))
    story.close()
    doc_id = story.field("id").strip()
    if has_undecoded_bytes(source):
        return Article("", doc_id=doc_id, fault=not_in_encoding("the DOC", encoding))
    if fault := encoding_fault(source.encode(encoding), encoding, named):
        return Article("", doc_id=doc_id, fault=fault)
    paragraphs = _paragraphs(story.field("text"))
    if dateline := _DATELINE.match(paragraphs[0]) if paragraphs else None:
        paragraphs[0] = paragraphs[0][dateline.end() :]
    article = make_article(
        [paragraph for paragraph in paragraphs if paragraph],
        _plain(story.field("title")) or None,
        _date_in_id(doc_id) or _date_in_field(story.field("date")),
        find_title=False,
    )
    return replace(article, doc_id=doc_id, outlet=dateline[1] if dateline else None)


class _Story(HTMLParser):
    """Collects the fields of one DOC."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces: dict[str, list[str]] = defaultdict(list)
        self._open: list[str] = []

    def field(self, name: str) -> str:
        return clean_text("".join(self._pieces[name]))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "doc":
            self._pieces["id"] = [dict(attrs).get("id") or ""]
        elif tag == "docno":
            self._pieces["id"] = []
        if tag in _FIELDS:
            self._open.append(tag)
        if tag in _FIELDS or tag == "p":
            self.handle_data("\n\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == "p":
            self.handle_data("\n\n")
        while tag in self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open:
            self._pieces[_FIELDS[self._open[-1]]].append(data)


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
