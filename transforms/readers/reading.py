"""Reads one part into documents and rejects."""

import contextlib
import functools
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice

from treepress.models.errors import UnusableInputError
from treepress.models.records import Document, Reject
from treepress.transforms.readers.article import Article, make_article
from treepress.transforms.readers.dates import AmbiguousDateError, infer_order, parse_date
from treepress.transforms.readers.decoding import clean_lines, clean_name, clean_text, decode_text
from treepress.transforms.readers.failures import file_fault
from treepress.transforms.readers.language import check_english
from treepress.transforms.readers.markup import declared_encoding, read_html, read_markdown
from treepress.transforms.readers.newswire import is_newswire, read_newswire
from treepress.transforms.readers.office import read_docx, read_pdf
from treepress.transforms.readers.options import TABLE_FORMATS, ReadOptions
from treepress.transforms.readers.paragraphs import split_paragraphs
from treepress.transforms.readers.parts import MIB, Part, ZstdError
from treepress.transforms.readers.rows import column_key
from treepress.transforms.readers.tables import Columns

MAX_DOCUMENT_CHARACTERS = 50_000_000
MAX_PAGE_BYTES = 64 * MIB
# How many of a table's first rows may show the order of day and month.
_ROWS_FOR_DATE_ORDER = 10_000

_WEB_PAGE = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html)\b", re.IGNORECASE)
_JSON_ROW = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
# Formats that people keep beside their articles, and whose source would pass for text.
_UNREAD = {
    r"xls[xmb]?|ods|numbers": "a spreadsheet; export it as CSV",
    r"doc|rtf|odt|pages": "from a word processor; save it as DOCX or text",
    r"mht|mhtml|webarchive": "a web archive; save the page as HTML",
    r"zip|tar|tgz|7z|rar": "an archive; unpack it",
    r"url|webloc|lnk": "a shortcut; save the page or file that it leads to",
    r"css|js|svg": "part of a web page, not prose",
}
_DAMAGE = (
    gzip.BadGzipFile,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    ZstdError,
    UnicodeError,
)


def read_part(part: Part, options: ReadOptions) -> Iterator[Document | Reject]:
    """All that `part` holds. Only the failure of a remote store is raised."""
    try:
        with explained(part):
            if part.format in TABLE_FORMATS:
                yield from _read_table(part, options)
            else:
                yield from _read_file(part, options)
    except UnusableInputError as error:
        # Each part of a large file meets the same missing column, and one of them says so.
        if part.start == 0 or not str(error).startswith("there is no column"):
            yield _reject(part, part.topic, part.name, str(error), options)


@contextlib.contextmanager
def explained(part: Part) -> Iterator[None]:
    """Makes a missing, locked or damaged file unusable input, and lets an outage through."""
    try:
        yield
    except _DAMAGE as error:
        raise UnusableInputError(f"the file is damaged or cut short ({error})") from error
    except Exception as error:  # Each store has errors of its own.
        if reason := file_fault(part, error):
            raise UnusableInputError(reason) from error
        raise


def read_plain(text: str, sentence_per_line: bool = False) -> Article:
    """The article in plain `text`."""
    if sentence_per_line:
        return Article(clean_lines(text))
    return make_article(split_paragraphs(clean_text(text)))


def read_string(text: str, doc_id: str, options: ReadOptions) -> Document:
    """`text` as if it were the content of a text file. A date that is unclear is left out."""
    article = read_plain(text, options.sentence_per_line)
    _check_text(article.text, options)
    date = None
    with contextlib.suppress(UnusableInputError):
        date = parse_date(article.date, options.date_order)
    return Document("texts", doc_id, doc_id, article.text, article.title, date)


def _read_file(part: Part, options: ReadOptions) -> Iterator[Document | Reject]:
    articles = _articles(part, options)
    first = list(islice(articles, 2))
    if not first:
        raise UnusableInputError("the file holds no DOC element, so it is not newswire SGML")
    for number, article in enumerate(chain(first, articles), 1):
        doc_id = part.name if len(first) == 1 else article.doc_id or f"{part.name}#{number}"
        yield from _finish(article, part, part.topic, clean_name(doc_id), options, lambda: None)


def _articles(part: Part, options: ReadOptions) -> Iterator[Article]:
    suffix = part.name.rpartition(".")[2].lower() if "." in part.name else ""
    for suffixes, kind in _UNREAD.items():
        if part.format is None and re.fullmatch(suffixes, suffix):
            raise UnusableInputError(f"the file is {kind}")
    data = part.content(MAX_PAGE_BYTES) if part.format == "html" else part.content()
    if not data:
        raise UnusableInputError("the file is empty")
    if part.format == "pdf" or (part.format is None and data.startswith(b"%PDF-")):
        yield read_pdf(data)
    elif part.format == "docx":
        yield read_docx(data)
    else:
        text = decode_text(data, options.encoding or declared_encoding(data))
        guess = options.format is None and part.format in (None, "text")
        if part.format == "newswire" or (guess and is_newswire(text)):
            yield from read_newswire(text)
        elif part.format == "html" or (guess and _WEB_PAGE.match(text[:2000])):
            yield read_html(text)
        elif part.format is None and (suffix == "xml" or text[:100].lstrip().startswith("<?xml")):
            raise UnusableInputError(
                "the file is XML, but not newswire; convert it to JSONL or CSV"
            )
        elif part.format is None and (table := _table_format(text[:2000], options)):
            raise UnusableInputError(
                f"the text looks like {table.upper()}; pass --format {table}, "
                "or --format text if it is prose"
            )
        elif part.format == "markdown" and not options.sentence_per_line:
            yield read_markdown(text)
        else:
            yield read_plain(text, options.sentence_per_line)


def _table_format(opening: str, options: ReadOptions) -> str | None:
    """The format of a table that came with no suffix, as down a pipe, and would pass for prose."""
    if _JSON_ROW.match(opening):
        return "json" if opening.lstrip().startswith("[") else "jsonl"
    header = re.split("[\r\n]", opening.lstrip(), maxsplit=1)[0]
    names = [column_key(cell.strip('"')) for cell in re.split("[,;|\t]", header)]
    if (
        len(names) > 1
        and not re.search("[,;|] ", header)
        and column_key(options.text_column or "text") in names
    ):
        return "tsv" if "\t" in header else "csv"
    return None


def _read_table(part: Part, options: ReadOptions) -> Iterator[Document | Reject]:
    columns = Columns(options)

    @functools.cache
    def date_order() -> str | None:
        rows = islice(columns.rows(replace(part, start=0, end=None)), _ROWS_FOR_DATE_ORDER)
        return infer_order(columns.cell(row, "date") for row in rows)

    seen: dict[str, None] = {}
    empty = True
    for row in columns.rows(part):
        empty = False
        seen.update(dict.fromkeys(row.cells))
        position = f"#{row.number}" if row.number > 0 else f"@{-row.number}"
        doc_id = columns.label(row, "id") or part.name + position
        topic = columns.label(row, "topic") or part.topic
        try:
            article = columns.article(row)
        except UnusableInputError as error:
            yield _reject(part, topic, doc_id, f"{row.place}: {error}", options)
            continue
        for record in _finish(article, part, topic, doc_id, options, date_order):
            if isinstance(record, Reject):
                record = replace(record, reason=f"{row.place}: {record.reason}")
            yield record
    if part.end is None:
        if empty:
            raise UnusableInputError("the table is empty: it has no rows")
        for reason in columns.absent(seen) if seen else ():
            yield _reject(part, part.topic, part.name, reason, options)


def _finish(
    article: Article,
    part: Part,
    topic: str,
    doc_id: str,
    options: ReadOptions,
    date_order: Callable[[], str | None],
) -> Iterator[Document | Reject]:
    try:
        _check_text(article.text, options)
    except UnusableInputError as error:
        yield _reject(part, topic, doc_id, str(error), options)
        return
    date = None
    try:
        try:
            date = parse_date(article.date, options.date_order)
        except AmbiguousDateError:
            date = parse_date(article.date, date_order())
    except UnusableInputError as error:
        reason = f"{error} (the document was kept, without a date)"
        yield replace(_reject(part, topic, doc_id, reason, options), stage="date")
    title = clean_name(article.title) if article.title else None
    yield Document(topic, doc_id, part.source, article.text, title, date, article.query)


def _check_text(text: str, options: ReadOptions) -> None:
    """Raises unless `text` can be a document's."""
    if not text.strip():
        raise UnusableInputError("the document is empty: it holds no prose")
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise UnusableInputError(
            f"the document has {len(text):,} characters and the limit is "
            f"{MAX_DOCUMENT_CHARACTERS:,}; split it"
        )
    if not options.sentence_per_line and not options.any_language:
        check_english(text)


def _reject(part: Part, topic: str, doc_id: str, reason: str, options: ReadOptions) -> Reject:
    return Reject(
        doc_id if options.each else topic, doc_id, part.source, "read", clean_name(reason)
    )
