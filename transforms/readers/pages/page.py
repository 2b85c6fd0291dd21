"""A whole web page. trafilatura finds the story, and the page's own blocks give its words."""

import copy
import functools
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import lxml.etree

from treepress.models.errors import UnusableInputError
from treepress.models.records import VERBATIM
from treepress.transforms.readers.pages.furniture import drop_furniture, without_notices
from treepress.transforms.readers.pages.metadata import read_metadata
from treepress.transforms.readers.pages.tree import HEADINGS, blocks_of, parse_html, unwrap
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END, Piece
from treepress.transforms.readers.sources.failures import contained

# React streams a page as a stand-in, and later a hidden part to put in its place.
_STAND_IN = re.compile(r"(?s)<!--\$\?-->(<template [^>]*></template>).{0,9999}?<!--/\$-->")
_HAS_OWN_HEADLINE = ".//h1 | .//*[self::h2 or self::h3][.//a[not(starts-with(@href, '#'))]]"
# The comment that browsers and SingleFile put at the top of a page that they save.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|with SingleFile\s+url: )(https?://\S+)")


@contained()
def read_page(page: str, address: str | None = None) -> Article:
    """The story on a page that came from `address`, without menus, captions and comments."""
    _settings()
    tree = parse_html(_STAND_IN.sub(r"\1", page))
    places = {each.get("id", "").rpartition(":")[2]: each for each in tree.iter("template")}
    for part in tree.xpath("//div[@hidden and contains(@id, 'S:')]"):
        place = places.get(part.get("id").rpartition(":")[2])
        if place is not None and part not in place.iterancestors():
            part.attrib.clear()
            place.addnext(part)
    if not address and (saved := _SAVED_FROM.search(page, 0, 2000)):
        address = saved[1]
    try:
        about = read_metadata(tree, address)
        drop_furniture(tree)
        pieces = without_notices([each for block in _story(tree) for each in unwrap(block)])
    except RecursionError:
        raise UnusableInputError(
            "the HTML is nested too deeply, past the limit of about 1,000 levels around its text; "
            "save the page as text"
        ) from None
    # A page's own title often adds a section or the site's name to the headline.
    headlines = [
        piece
        for piece in pieces[: min(3, len(pieces) - 1)]
        if any(piece.text in name and len(piece.text) > len(name) / 3 for name in about.headlines)
    ]
    for piece in headlines:
        pieces.remove(piece)
    if len(pieces) > 1 and pieces[0].text == about.outlet:
        del pieces[0]
    title = max((piece.text for piece in headlines), key=len, default=about.title)
    return replace(make_article(pieces, title, about.date), url=about.url, outlet=about.outlet)


def _story(tree: Any) -> Iterator[Piece]:
    """The blocks that trafilatura takes, whole, and others in containers of the same names.

    It drops words in mid-sentence by their class, and reads only one of a story's containers.
    """
    import trafilatura

    blocks, containers = list(blocks_of(tree.body)), _containers(tree)
    # It would spell out each span of a table's cells, however large.
    lxml.etree.strip_attributes(tree, "rowspan", "colspan")
    found: Any = trafilatura.bare_extraction(tree, include_comments=False, config=_settings())
    parts = [_word_pairs(" ".join(each.itertext())) for each in found.body.iter()] if found else []
    taken, short = Counter(parts[0] if parts else ()), set(map(tuple, parts))
    chosen, weights = [], Counter[int]()
    for element, piece in blocks:
        pairs = Counter(order := _word_pairs(piece.text))
        is_taken = 2 * (shared := pairs & taken).total() >= len(order) > 3 or tuple(order) in short
        if is_taken:
            taken.subtract(shared)
            weights[containers[element]] += len(piece.text)
        chosen.append(is_taken)
    main = max(weights, key=weights.__getitem__, default=None)
    begun = follows = False
    for (element, piece), is_taken in zip(blocks, chosen, strict=True):
        tells = SENTENCE_END.search(piece.text) or (begun and piece.kind != "paragraph")
        is_like = containers[element] == main and bool(tells)
        if follows := is_taken or is_like or (follows and piece.kind in VERBATIM):
            begun = True
            yield piece


def _word_pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(["", *re.findall(r"[^\W\d_]+|\d", text.lower())]))


def _containers(tree: Any) -> dict[Any, int]:
    """For each element a number, which those within containers of the same names share."""
    found = {tree: 0}
    for element in tree.iterdescendants():
        name = re.sub(r"\d+", "", element.get("class") or element.get("id", ""))
        if element.tag in ("article", "section", "main", "td"):
            # An article with a headline of its own is another story.
            is_apart = element.tag == "article" and element.xpath(_HAS_OWN_HEADLINE)
            name += f"{element.tag} {len(found) if is_apart else ''}"
        above = found[element.getparent()]
        found[element] = hash((above, name)) if name and element.tag not in HEADINGS else above
    return found


@functools.cache
def _settings() -> Any:
    """Below its least size trafilatura takes all the text on the page, so a brief needs none."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        from trafilatura.settings import DEFAULT_CONFIG

    settings = copy.deepcopy(DEFAULT_CONFIG)
    settings["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"
    return settings
