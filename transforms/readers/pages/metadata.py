"""What a web page says of itself: its headline, date, address and outlet."""

import copy
import html
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from treepress.transforms.readers.pages.tree import text_of
from treepress.transforms.readers.plain.article import outlet_among, web_address, without_outlet

# A wider search takes copyright years for dates, and the default limit is today.
_DATE_SEARCH = {"extensive_search": False, "original_date": True, "max_date": "2200-01-01"}
_OTHER_STORIES = "//body//nav | //body//aside | //body/header[not(.//h1)] | //body/footer"
_OUTLET_TAGS = ("og:site_name", "application-name", "publisher", "dc.publisher")
_SECTIONS = re.compile(r"(?: \| [^ |]+(?: [^ |]+)?){1,4}$")
_ADDRESS_OR_HANDLE = re.compile(r"@|https?://|www\.")


class Metadata(NamedTuple):
    """`headlines` are the names that the page's text may repeat."""

    title: str | None
    headlines: list[str]
    date: str | None
    url: str | None
    outlet: str | None


def read_metadata(tree: Any, address: str | None) -> Metadata:
    """`address` is where the page came from, if that is known."""
    import trafilatura

    url = _url(tree, address)
    names = _site_names(tree)
    outlet = outlet_among(names, url)
    story = copy.deepcopy(tree)
    for element in story.xpath(_OTHER_STORIES):
        element.drop_tree()
    found = trafilatura.extract_metadata(story, url, date_config=dict(_DATE_SEARCH))
    sites = [*names, outlet, found.sitename, urlsplit(url or "").hostname]
    headlines = [text_of(name) for name in tree.xpath("//h1 | /*/head/title")]
    titles = [without_outlet(name, sites) for name in (found.title, *headlines) if name]
    titles = [title for title in titles if title and title not in names]
    title = _SECTIONS.sub("", titles[0]) if titles else None
    return Metadata(title, titles, found.date, url, outlet)


def _tags(tree: Any, name: str) -> list[str]:
    return [
        " ".join(tag.get("content", "").split())
        for tag in tree.iter("meta")
        if name in (tag.get("property", "").lower(), tag.get("name", "").lower())
    ]


def _url(tree: Any, address: str | None) -> str | None:
    links = tree.iter("link")
    named = [link.get("href") for link in links if link.get("rel", "").lower() == "canonical"]
    named += _tags(tree, "og:url")
    for thing in _linked_data(tree):
        if "headline" in thing:
            page = thing.get("mainEntityOfPage")
            named += [thing.get("url"), page.get("@id") if isinstance(page, dict) else page]
    named += [*_tags(tree, "twitter:url"), address]
    base = next(filter(None, map(web_address, [*named, *tree.xpath("//base/@href")])), None)
    urls = [url for name in named if (url := web_address(name, base))]
    # Some templates give every page the address of the home page.
    return min(urls, key=lambda url: url.rstrip("/").count("/") < 3, default=None)


def _site_names(tree: Any) -> list[str]:
    things = list(_linked_data(tree))
    by_id = {str(thing.get("@id")): thing for thing in things if "name" in thing}
    publishers = []
    for publisher in (found for thing in things for found in _listed(thing.get("publisher"))):
        if isinstance(publisher, dict):
            publisher = publisher.get("name") or by_id.get(str(publisher.get("@id")), {}).get(
                "name"
            )
        publishers.append(publisher)
    publishers += [thing.get("name") for thing in things if thing.get("@type") == "WebSite"]
    publishers += tree.xpath("//*[@itemprop='publisher']//*[@itemprop='name']/@content")
    site, *others = (_tags(tree, name) for name in _OUTLET_TAGS)
    return [
        html.unescape(name).partition(" | ")[0].strip()
        for name in (*site, *publishers, *(name for some in others for name in some))
        if isinstance(name, str) and not _ADDRESS_OR_HANDLE.match(name)
    ]


def _linked_data(tree: Any) -> Iterator[dict[str, Any]]:
    """The things that the page describes in JSON-LD."""
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        try:
            described = json.loads(script, strict=False)
        except (ValueError, RecursionError):
            continue
        for thing in _listed(described):
            if isinstance(thing, dict):
                graph = _listed(thing.get("@graph"))
                yield from (inner for inner in (thing, *graph) if isinstance(inner, dict))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
