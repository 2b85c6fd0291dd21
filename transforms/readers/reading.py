"""Reads one part into documents and rejects."""

import contextlib
import functools
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from treepress.models.errors import UnusableInputError
from treepress.models.records import VERBATIM, Block, Document, Reject
from treepress.models.text.blocks import find_blocks
from treepress.transforms.credentials import PublicIds, short_digest, without_secrets
from treepress.transforms.readers.documents import read_articles
from treepress.transforms.readers.pages.cells import cell_lines, cell_pieces
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.dates import Orders, column_orders, parse_date
from treepress.transforms.readers.plain.language import check_english
from treepress.transforms.readers.sources.decoding import clean_name
from treepress.transforms.readers.sources.failures import file_fault
from treepress.transforms.readers.sources.limits import check_length
from treepress.transforms.readers.sources.options import TABLE_FORMATS, ReadOptions
from treepress.transforms.readers.sources.parts import Part, ZstdError
from treepress.transforms.readers.tables.columns import Columns

# How many of a table's first rows may show the order of day and month.
_ROWS_FOR_DATE_ORDER = 10_000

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
            read = _read_table if part.format in TABLE_FORMATS else _read_file
            yield from _without_secrets(read(part, options))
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


def read_string(text: str, doc_id: str, options: ReadOptions) -> Document:
    """`text` as if it were a table's cell. A date that is unclear is left out."""
    if options.sentence_per_line:
        article = Article(cell_lines(text))
    else:
        article = make_article(cell_pieces(text), find_title=False)
    _check_text(article, options)
    date = None
    with contextlib.suppress(UnusableInputError):
        date = parse_date(article.date, options.date_order)
    blocks = _blocks(article, options)
    return Document("texts", doc_id, doc_id, article.text, article.title, date, blocks=blocks)


def _without_secrets(records: Iterator[Document | Reject]) -> Iterator[Document | Reject]:
    ids = PublicIds()
    for record in records:
        topic, doc_id = without_secrets(record.topic or ""), record.doc_id or ""
        if isinstance(record, Reject):
            yield replace(record, topic=topic, doc_id=without_secrets(doc_id))
            continue
        url, doc_id = record.url and without_secrets(record.url), ids.of(doc_id, record.text)
        if record.item_key and doc_id != without_secrets(record.doc_id):
            record = replace(record, item_key=short_digest(doc_id))
        yield replace(record, topic=topic, doc_id=doc_id, url=url)


def _read_file(part: Part, options: ReadOptions) -> Iterator[Document | Reject]:
    for article in read_articles(part, options):
        doc_id = clean_name(article.doc_id or part.name)
        yield from _finish(article, part, part.topic, doc_id, options, dict)


def _read_table(part: Part, options: ReadOptions) -> Iterator[Document | Reject]:
    columns = Columns(options)

    @functools.cache
    def date_order() -> Orders:
        rows = islice(columns.rows(replace(part, start=0, end=None)), _ROWS_FOR_DATE_ORDER)
        return column_orders(columns.cell(row, "date") for row in rows)

    seen: dict[str, None] = {}
    empty = True
    above: dict[str, object] = {}
    broken: Reject | None = None
    for row in columns.rows(part):
        if broken:
            yield broken
        empty, broken = False, None
        seen.update(dict.fromkeys(row.cells))
        position = f"#{row.number}" if row.number > 0 else f"@{-row.number}"
        doc_id = columns.label(row, "id") or part.name + position
        topic = columns.label(row, "topic") or part.topic
        try:
            article = columns.article(row)
        except UnusableInputError as error:
            broken = _reject(part, topic, doc_id, f"{row.place}: {error}", options)
            continue
        above = row.cells
        for record in _finish(article, part, topic, doc_id, options, date_order):
            if isinstance(record, Reject):
                record = replace(record, reason=f"{row.place}: {record.reason}")
            yield record
    if broken:
        yield replace(broken, after=short_digest(repr(above)))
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
    date_order: Callable[[], Orders],
) -> Iterator[Document | Reject]:
    try:
        if article.fault:
            raise UnusableInputError(article.fault)
        _check_text(article, options)
    except UnusableInputError as error:
        yield _reject(part, topic, doc_id, str(error), options)
        return
    date = None
    try:
        date = parse_date(article.date, options.date_order, date_order)
    except UnusableInputError as error:
        reason = f"{error} (the document was kept, without a date)"
        yield replace(_reject(part, topic, doc_id, reason, options), stage="date")
    title, url, outlet = (
        clean_name(name or "").strip() or None
        for name in (article.title, article.url, article.outlet)
    )
    fields = article.text, title, date, article.query, url, outlet
    document = Document(topic, doc_id, part.source, *fields, blocks=_blocks(article, options))
    yield replace(document, item_key=article.item_key, updated=article.updated)


def _blocks(article: Article, options: ReadOptions) -> tuple[Block, ...]:
    return article.blocks or find_blocks(article.text, options.sentence_per_line)


def _check_text(article: Article, options: ReadOptions) -> None:
    """Raises unless the text can be a document's. Code and tables have no language."""
    text, blocks = article.text, article.blocks
    if not text.strip():
        raise UnusableInputError("the document is empty: it holds no prose")
    check_length(len(text))
    if not options.sentence_per_line and not options.any_language:
        prose = (text[start:end] for start, end, kind in blocks if kind not in VERBATIM)
        check_english("\n\n".join(prose) if blocks else text)


def _reject(part: Part, topic: str, doc_id: str, reason: str, options: ReadOptions) -> Reject:
    reason = without_secrets(clean_name(reason))
    return Reject(doc_id if options.each else topic, doc_id, part.source, "read", reason)
