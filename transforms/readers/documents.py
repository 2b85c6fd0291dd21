"""The articles in a file that is no table. A format's library is imported at its first file."""

from collections.abc import Iterator
from dataclasses import replace

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.formats import check_suffix, find_format
from treepress.transforms.readers.pages.interstitials import refuse_interstitial
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.paragraphs import lay_out
from treepress.transforms.readers.sources.decoding import clean_lines, decode_markup, decode_text
from treepress.transforms.readers.sources.limits import (
    MAX_FEED_BYTES,
    MAX_PAGE_BYTES,
    MAX_TEXT_BYTES,
    MIB,
    check_length,
)
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.readers.sources.parts import Part, is_web


def read_plain(text: str, sentence_per_line: bool = False) -> Article:
    """The article in plain `text`."""
    check_length(len(text))
    if sentence_per_line:
        return Article(clean_lines(text))
    return make_article(lay_out(text))


def read_articles(part: Part, options: ReadOptions) -> Iterator[Article]:
    """Each article of `part`. One without a `doc_id` is the only one, and takes the name."""
    check_suffix(part)
    head = part.head(MIB)
    if not head:
        raise UnusableInputError("the file is empty")
    if len(head) < MIB:
        # Most files are this small, and are not opened again.
        part = replace(part, data=head, compression=None)
    encoding = options.encoding
    found = find_format(part, head, options)
    if found in ("eml", "mbox", "warc") and b"\0" in head[:8]:
        # An editor has saved the whole file as UTF-16 or UTF-32.
        data, encoding = decode_text(part.content(), encoding).encode(), None
        part = replace(part, data=data, compression=None)
    match found:
        case "pdf":
            from treepress.transforms.readers.office.pdf_layout import read_pdf

            yield read_pdf(part.content())
        case "docx":
            from treepress.transforms.readers.office.word import read_docx

            yield read_docx(part.content())
        case "html":
            from treepress.transforms.readers.pages.page import read_page

            address = part.source if is_web(part.url) else None
            page = read_page(decode_markup(part.content(MAX_PAGE_BYTES), encoding), address)
            yield page if options.format else refuse_interstitial(page)
        case "newswire":
            from treepress.transforms.readers.newswire import read_newswire

            yield from read_newswire(part, encoding)
        case "feed":
            from treepress.transforms.readers.pages.feeds import read_feed

            # An item that `?section=1` and `?section=2` both hold is one document.
            markup = decode_markup(part.content(MAX_FEED_BYTES), encoding)
            yield from read_feed(markup, part.file_name)
        case "eml" | "mbox":
            from treepress.transforms.readers.mail.messages import read_mail

            yield from read_mail(part, encoding, found == "mbox")
        case "warc":
            from treepress.transforms.readers.pages.crawls import read_crawl

            yield from read_crawl(part, encoding)
        case "subtitles":
            from treepress.transforms.readers.subtitles import read_subtitles

            yield read_subtitles(_text(part, encoding))
        case "markdown" if not options.sentence_per_line:
            from treepress.transforms.readers.pages.markdown import read_markdown

            yield read_markdown(_text(part, encoding))
        case _:
            yield read_plain(_text(part, encoding), options.sentence_per_line)


def _text(part: Part, encoding: str | None) -> str:
    text = decode_text(part.content(MAX_TEXT_BYTES), encoding)
    check_length(len(text))
    return text
