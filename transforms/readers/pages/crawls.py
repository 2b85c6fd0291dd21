"""WARC, in which crawlers store pages, and WET, which holds the pages' text."""

import io
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.pages.furniture import without_notices
from treepress.transforms.readers.pages.page import read_page
from treepress.transforms.readers.plain.article import Article, make_article, web_address
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END, Piece, lay_out
from treepress.transforms.readers.sources.decoding import clean_text, decode_markup
from treepress.transforms.readers.sources.limits import MAX_PAGE_BYTES, check_length, over_limit
from treepress.transforms.readers.sources.parts import Part, read_up_to
from treepress.transforms.readers.sources.records import split_records

_VERSION = re.compile(rb"WARC/\d\.\d+\s*")
_LENGTH = re.compile(rb"(?im)^content-length: *(\d+)")
_CHARSET = re.compile(r"(?i)charset *= *[\"']?([\w-]+)")
_INNER_STOP = re.compile(r" [a-z]{3,}[.!?][\"”]?[ \[]")
_PAGE_TYPES = ("text/html", "application/xhtml+xml")
_NEWER_PACKINGS = ("br", "zstd")
_LONGEST_LABEL = 20
_STRIPPED = len(b"\r\n")

# It warns of every address that holds a space.
logging.getLogger("warcio").setLevel(logging.ERROR)


class _MisframedError(Exception):
    """A record does not end where its Content-Length says."""


class _Records(WARCIterator):  # type: ignore[misc]
    # warcio would print this warning, and go on.
    INC_RECORD = ""


def read_crawl(part: Part, encoding: str | None) -> Iterator[Article]:
    """Each page that was fetched, with its address as `doc_id`. Other records are passed over."""
    count = pages = 0
    for count, article in enumerate(_articles(part, encoding), 1):
        if article is not None:
            pages += 1
            yield replace(article, doc_id=article.url or f"{part.name}#{count}")
    if not pages:
        raise UnusableInputError(f"the archive holds no web page among its {count:,} records")


def _articles(part: Part, encoding: str | None) -> Iterator[Article | None]:
    done = 0
    try:
        with part.open() as stream:
            for article in _read_records(stream, encoding):
                yield article
                done += 1
    except _MisframedError:
        # Some crawlers count lengths wrongly, and any change of line ends spoils them all.
        records = split_records(part, _opens_record, 2 * MAX_PAGE_BYTES, newline="")
        for number, record in enumerate(islice(records, done, None), done + 1):
            try:
                yield from _read_records(_reframed(record), encoding)
            except _MisframedError:
                yield Article("", fault=f"record {number} is not WARC, or is damaged or cut short")


def _opens_record(line: bytes, below: bytes) -> bool:
    return bool(_VERSION.fullmatch(line)) and below.lower().startswith((b"warc-", b"content-"))


def _reframed(record: bytes) -> io.BytesIO:
    """`record` with the length that it has. Its bytes may be packed, so they stay as they are."""
    if not re.match(rb"[^\r\n]*\r?\n", record):
        record = record.replace(b"\r", b"\n")
    head, block = (*re.split(rb"\r?\n\r?\n", record, maxsplit=1), b"")[:2]
    declared = _LENGTH.search(head)
    if not declared or not _is_whole(block.replace(b"\r\n", b"\n"), int(declared[1])):
        raise _MisframedError
    head = _LENGTH.sub(b"Content-Length: %d" % len(block), head)
    return io.BytesIO(head + b"\r\n\r\n" + block + b"\r\n\r\n")


def _is_whole(block: bytes, declared: int) -> bool:
    """Whether `block`, which has lost its CRs, lacks no more than the line ends of a file's end."""
    is_http = block.startswith(b"HTTP/")
    header_lines = block.partition(b"\n\n")[0].count(b"\n") + 2 if is_http else 0
    # Either the HTTP headers alone had CRs, or every line did.
    lost = (header_lines, block.count(b"\n"))
    lacking = declared - len(block)
    ended = block.endswith(b"\n\n") or block[-20:].rstrip().lower().endswith(b"</html>")
    return ended or lacking <= _STRIPPED or any(0 <= lacking - crs <= _STRIPPED for crs in lost)


def _read_records(stream: Any, encoding: str | None) -> Iterator[Article | None]:
    records = _Records(_Guarded(stream))
    try:
        for record in records:
            kind = _page_type(record)
            body = read_up_to(record.content_stream(), MAX_PAGE_BYTES + 1) if kind else b""
            records.read_to_end()
            following = records.next_line or b"WARC/1.0"
            is_short = getattr(record.raw_stream, "limit", 1)
            if records.err_count or is_short or not _VERSION.fullmatch(following):
                raise _MisframedError
            yield _article(record, kind, body, encoding) if kind else None
    except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError):
        # warcio raises the last when a record lacks a header that it must have.
        raise _MisframedError from None


class _Guarded:
    """warcio takes an EOFError for the end of the archive, and gzip means by it a truncation."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def read(self, size: int) -> bytes:
        try:
            return bytes(getattr(self._stream, "read1", self._stream.read)(size))
        except EOFError as error:
            raise UnusableInputError(f"the file is damaged or cut short ({error})") from error


def _page_type(record: Any) -> str | None:
    """The Content-Type of a record that holds a page, or a page's text."""
    if record.rec_type == "response" and record.http_headers:
        kind = str(record.http_headers.get_header("Content-Type") or "text/html")
        status = record.http_headers.get_statuscode()
        is_page = status == "200" and kind.lower().startswith((*_PAGE_TYPES, "text/plain"))
    else:
        kind = str(record.content_type or "text/plain")
        is_page = record.rec_type == "conversion" or (
            record.rec_type == "resource" and kind.lower().startswith(_PAGE_TYPES)
        )
    # wget stores the robots.txt that it asks for first.
    address = record.rec_headers.get_header("WARC-Target-URI") or ""
    return kind if is_page and not address.endswith("/robots.txt") else None


def _article(record: Any, kind: str, body: bytes, encoding: str | None) -> Article:
    address = web_address(record.rec_headers.get_header("WARC-Target-URI"))
    packing = record.http_headers and record.http_headers.get_header("Content-Encoding")
    try:
        if len(body) > MAX_PAGE_BYTES:
            raise UnusableInputError(over_limit("the page", MAX_PAGE_BYTES))
        # Many crawlers unpack the page and keep the header.
        if (packing or "").lower() in _NEWER_PACKINGS and b"<html" not in body[:4096].lower():
            raise UnusableInputError(
                f"the page was stored packed with {packing!r}; crawl it again with gzip only"
            )
        # warcio gives the chunks as they are, sizes and all, if one has another size than it says.
        if "chunked" in str(record.http_headers).lower() and re.search(rb"\n0\s*\Z", body[-20:]):
            raise UnusableInputError("the page's chunks are damaged, as a change of line ends does")
        label = _CHARSET.search(kind)
        text = decode_markup(body, encoding, label[1] if label else None)
        if kind.lower().startswith(_PAGE_TYPES):
            return replace(read_page(text, address), url=address)
        check_length(len(text))
        is_wet = record.rec_type == "conversion"
        return replace(_extracted(text) if is_wet else make_article(lay_out(text)), url=address)
    except UnusableInputError as error:
        return Article("", url=address, fault=str(error))


def _extracted(text: str) -> Article:
    """WET has the page's title, and then a line for each block, menus and all."""
    lines = [line for raw in clean_text(text).split("\n") if (line := " ".join(raw.split()))]
    if not any(map(_is_sentence, lines)):
        return Article("\n\n".join(lines))
    title = None if _is_sentence(lines[0]) else lines.pop(0)
    runs = [(prose, list(run)) for prose, run in groupby(lines, _is_sentence)]
    # A short line or two between sentences is a heading, and more are a menu.
    kept = [
        line
        for number, (prose, run) in enumerate(runs)
        if prose or (0 < number < len(runs) - 1 and len(run) < 3)
        for line in run
    ]
    # The page's title often adds the site's name to the headline.
    opening = runs[0][1] if title and not runs[0][0] else []
    headlines = [line for line in opening if title and line in title and len(line) > len(title) / 3]
    title = max(headlines, key=len, default=title and title.partition(" | ")[0])
    return make_article(without_notices([*map(Piece, kept)]), title, find_title=False)


def _is_sentence(line: str) -> bool:
    has_stop = SENTENCE_END.search(line[-12:]) or _INNER_STOP.search(line)
    return bool(has_stop) or len(line.split()) > _LONGEST_LABEL
