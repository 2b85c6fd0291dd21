"""How a story is headed and a line is credited, in the digest and in the report alike."""

import datetime
import re
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from treepress.transforms.tables import Row

_WEB_ADDRESS = re.compile(r"https?://[^\x00-\x1f\x7f]+", re.IGNORECASE)
# What RFC 3986 allows. Anything else could end a link early in a page or a mail reader.
_ALLOWED = "%/:?#[]@!$&'()*+,;="


@dataclass(frozen=True)
class Credit:
    """Where a line comes from. `link` is an http(s) address of printable ASCII."""

    outlet: str
    date: datetime.date | None
    link: str | None


def credit_of(document: Row) -> Credit:
    """With no outlet, the link's host names it, or else the document's id."""
    link = web_link(document["url"])
    host = link and urlsplit(document["url"].strip()).hostname
    outlet = one_line(document["outlet"] or "") or one_line(host or document["doc_id"])
    return Credit(outlet, document["date"], link)


def headline_of(summary: Row) -> str:
    """The story's title, or else the topic's name."""
    return one_line(summary["title"] or "") or one_line(summary["topic"])


def since_in_words(since: str | None) -> str | None:
    """A manifest's `--since`, to follow "new since"."""
    return "the last run" if since == "last" else since


def web_link(url: str | None) -> str | None:
    """`url` in a form that is safe to link to, unless it is no web address."""
    url = (url or "").strip()
    try:
        if _WEB_ADDRESS.fullmatch(url) and urlsplit(url).hostname:
            return quote(url, safe=_ALLOWED)
    except ValueError:
        pass
    return None


def one_line(text: str) -> str:
    """A line break would let a user's text start a heading, or a command to a mail program."""
    return " ".join(text.split())
