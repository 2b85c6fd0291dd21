"""RSS and Atom."""

import html
import io
import re
from calendar import timegm
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

import feedparser

from treepress.models.errors import UnusableInputError
from treepress.transforms.credentials import short_digest, without_secrets
from treepress.transforms.readers.pages.cells import cell_pieces, cell_title
from treepress.transforms.readers.plain.article import (
    Article,
    make_article,
    outlet_among,
    web_address,
    without_outlet,
)
from treepress.transforms.readers.plain.paragraphs import Piece, lay_out
from treepress.transforms.readers.sources.decoding import clean_markup
from treepress.transforms.readers.sources.failures import contained

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_ROOT = re.compile(
    r"<!--.*?(?:-->|\Z)|<((?:\w+:)?(?:rss|feed|RDF))[\s>]", re.DOTALL | re.IGNORECASE
)
_ITEM_END = re.compile(r"</(?:\w+:)?(?:item|entry)\s*>", re.IGNORECASE)
# feedparser would give a picture's title and caption as the item's own.
_OF_MEDIA = re.compile(r"(</?media:)(title|description)\b")
# An ampersand that opens no entity. feedparser would make "AT&T;" of "AT&T", and "©" of "&copy=".
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_TAG = re.compile(r"</|<(?:br|img)\b")
_ESCAPED_TAG = re.compile(r"&(?:amp;){0,3}lt;(?:/[a-z]|br ?/?&|img |p&)")
_CUT_OFF = re.compile(r" ?\[(?:…|\.\.\.)\]$|(?<=[.!?…]) ?(?i:continue reading|read more)\W*$")


def read_feed(text: str, name: str) -> Iterator[Article]:
    """Each item of the feed in the file `name`."""
    root = next((found for found in _ROOT.finditer(text) if found[1]), None)
    if root is None:
        raise UnusableInputError("the file is not RSS or Atom; name its format with --format")
    # Without its prolog, the feed can define no entity and name no other file.
    text = _OF_MEDIA.sub(r"\1own\2", clean_markup(text[root.start() :]))
    text = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text)
    is_whole = re.search(rf"</{root[1]}\s*>", text) is not None
    if not is_whole:
        text = text[: max((end.end() for end in _ITEM_END.finditer(text)), default=0)]
    # Given a string, feedparser would fetch or open what the string names.
    with contained():
        source = io.BytesIO(text.encode())
        feed = feedparser.parse(source, sanitize_html=False, resolve_relative_uris=False)
    links = Counter(item.get("link") for item in feed.entries)
    for number, item in enumerate(feed.entries, 1):
        try:
            article = _article(item, feed.feed)
        except UnusableInputError as error:
            article = Article("", fault=str(error))
        # An id that outlasts the item's place in the feed lets --update know it again.
        guid = item.get("id") or (article.url if links[item.get("link")] == 1 else None)
        doc_id = guid if guid and ":" in guid else f"{name}#{guid or number}"
        known_by = without_secrets(f"{guid} {article.url}") if guid else article.text
        times = filter(None, map(dict(item).get, ("published_parsed", "updated_parsed")))
        updated = max((_EPOCH + timedelta(seconds=timegm(time)) for time in times), default=None)
        yield replace(article, doc_id=doc_id, item_key=short_digest(known_by), updated=updated)
    if not is_whole:
        raise EOFError("the feed has no closing tag")
    if not feed.entries:
        raise UnusableInputError("the feed is empty: it has no items")


@contained()
def _article(item: Any, feed: Any) -> Article:
    # Aggregators name each item's own outlet.
    outlet = cell_title(item.get("source", {}).get("title") or feed.get("title", ""))
    title = cell_title(item.get("title") or item.get("media_owntitle") or "")
    title = " ".join(without_outlet(title, [outlet]).split())
    bodies = [*item.get("content", ()), item.get("summary_detail") or {}]
    pieces = max(map(_pieces, bodies), key=lambda found: sum(len(each.text) for each in found))
    if not pieces and isinstance(caption := item.get("media_owndescription"), str):
        pieces = _pieces({"type": "html", "value": caption})
    if pieces:
        cut = _CUT_OFF.sub(lambda end: "…" * ("[" in end[0]), pieces[-1].text)
        pieces[-1] = pieces[-1]._replace(text=cut)
    if " ".join(each.text for each in pieces).split() in ([], f"{title} {outlet}".split()):
        pieces = [Piece(title)]
    date = item.get("published") or dict(item).get("updated") or item.get("created")
    link = item.get("feedburner_origlink") or item.get("link")
    is_guid = item.get("guidislink") and link == item.get("id")
    url = web_address(link, None if is_guid else web_address(feed.get("link")))
    return replace(
        make_article(pieces, title or None, date, find_title=False),
        url=url,
        outlet=outlet_among([outlet], url),
    )


def _pieces(body: Any) -> list[Piece]:
    kind, text = body.get("type", ""), body.get("value", "")
    if not isinstance(text, str) or not ("text" in kind or "html" in kind):
        return []
    # Many feeds escape their markup twice, and some call it plain text.
    while "<" not in text and _ESCAPED_TAG.search(text):
        text = html.unescape(text)
    return lay_out(text) if kind == "text/plain" and not _TAG.search(text) else cell_pieces(text)
