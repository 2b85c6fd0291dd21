"""A whole web page. trafilatura finds the story, in a tree that is first made easy for it."""

import copy
import functools
import re
import warnings
from collections import Counter
from dataclasses import replace
from itertools import takewhile
from typing import Any

import lxml.html

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.pages.furniture import drop_furniture, without_notices
from treepress.transforms.readers.pages.metadata import read_metadata
from treepress.transforms.readers.pages.tree import (
    BLOCKS,
    keep_prose,
    paragraphs_of,
    parse_html,
    text_of,
)
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END
from treepress.transforms.readers.sources.failures import contained

_INLINE = ("span", "time", "button", "label", "abbr", "data", "cite", "mark", "small", "code", "a")
_EMPHASIS = ("b", "i", "em", "strong")
_LINKED_HEADING = (
    ".//*[self::h1 or self::h2 or self::h3 or self::h4]"
    "[(.//a | ancestor::a)[not(starts-with(@href, '#'))]]"
)
# The comment that browsers and SingleFile put at the top of a page that they save.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|with SingleFile\s+url: )(https?://\S+)")
_LEVELS_TO_A_TWIN = 4
_LONGEST_LABEL = 25


@contained()
def read_page(page: str, address: str | None = None) -> Article:
    """The story on a page that came from `address`, without menus, captions and comments."""
    _settings()
    tree = parse_html(page)
    if not address and (saved := _SAVED_FROM.search(page, 0, 2000)):
        address = saved[1]
    try:
        about = read_metadata(tree, address)
        keep_prose(tree)
        drop_furniture(tree)
        _protect_sentences(tree)
        paragraphs = without_notices(_story(tree))
    except RecursionError:
        raise UnusableInputError(
            "the HTML is nested too deeply, past the limit of about 1,000 levels around its text; "
            "save the page as text"
        ) from None
    # A page's own title often adds a section or the site's name to the headline.
    headlines = [
        line
        for line in paragraphs[: min(3, len(paragraphs) - 1)]
        if any(line in name and len(line) > len(name) / 3 for name in about.headlines)
    ]
    for line in headlines:
        paragraphs.remove(line)
    if len(paragraphs) > 1 and paragraphs[0] == about.outlet:
        del paragraphs[0]
    article = make_article(paragraphs, max(headlines, key=len, default=about.title), about.date)
    return replace(article, url=about.url, outlet=about.outlet)


def _story(tree: Any) -> list[str]:
    """trafilatura takes one container, and a story may be in several."""
    weights: Counter[Any] = Counter()
    for paragraph in tree.iter("p"):
        weights[paragraph.getparent()] += len(text_of(paragraph))
    if not weights:
        return _extract(tree)
    ((main, _),) = weights.most_common(1)
    articles = _sibling_articles(main)
    if len(articles) < 2:
        _join_twins(main, weights)
        return _extract(tree)
    within = [paragraph for article in articles for paragraph in _extract(_as_page(article))]
    known = set(within)
    whole = _extract(tree)
    above = takewhile(lambda line: line not in known, whole) if known & set(whole) else ()
    return [*above, *within]


def _sibling_articles(main: Any) -> list[Any]:
    """The ARTICLE around `main` and those beside it, apart from teasers and comments."""
    own = next(iter(main.xpath("ancestor-or-self::article[1]")), None)
    if own is None:
        return []
    half = len(text_of(own)) / 2
    return [
        article
        for article in own.getparent().iterchildren("article")
        if any(_has_sentences(text_of(paragraph)) for paragraph in article.iter("p"))
        and "comment" not in article.get("class", "").replace("commentary", "")
        and (article is own or not article.xpath(_LINKED_HEADING) or len(text_of(article)) > half)
    ]


def _join_twins(main: Any, weights: Counter[Any]) -> None:
    """Sites cut a story into blocks of one class, to put adverts between them."""
    name = main.get("class", "").split()
    if not name or main.tag == "body":
        return
    *_, top = [main, *main.iterancestors()][: _LEVELS_TO_A_TWIN + 1]
    story = main.xpath("ancestor::article[1]")
    depth = main.xpath("count(ancestor::*)")
    first, *others = (
        element
        for element in top.iter(main.tag)
        if element in weights
        and element.get("class", "").split() == name
        and element.xpath("ancestor::article[1]") == story
        and element.xpath("count(ancestor::*)") == depth
    )
    for twin in others if story else ():
        twin.attrib.clear()
        twin.tail = None
        first.append(twin)


def _as_page(element: Any) -> Any:
    page = lxml.html.Element("html")
    page.append(body := lxml.html.Element("body"))
    body.append(alone := copy.deepcopy(element))
    alone.tail = None
    return page


def _extract(tree: Any) -> list[str]:
    import trafilatura

    found: Any = trafilatura.bare_extraction(tree, include_comments=False, config=_settings())
    return paragraphs_of(found.body) if found else []


def _protect_sentences(tree: Any) -> None:
    """trafilatura drops elements by name and class even in mid-sentence, and text outside a P."""
    in_sentence = set()
    for parent in list(tree.iter()):
        has_text = bool(parent.xpath("text()[normalize-space()]"))
        if has_text or parent in in_sentence or parent.tag == "p":
            in_sentence.update(parent.iterchildren(*_INLINE, *_EMPHASIS))
        if parent in in_sentence:
            # Links stay links, since a block of them is how a menu is known.
            parent.attrib.clear()
            parent.tag = "a" if parent.tag == "a" else "span"
        prose = [
            child
            for child in parent.iterchildren("div")
            if not any(inner.tag in BLOCKS for inner in child) and _has_sentences(text_of(child))
        ]
        for child in prose if has_text or len(prose) + len(parent.findall("p")) > 1 else ():
            child.tag = "p"
        if has_text and parent.tag in ("div", "section", "article", "main", "body"):
            _wrap_loose_text(parent)


def _has_sentences(text: str) -> bool:
    return SENTENCE_END.search(text[-12:]) is not None or len(text.split()) > _LONGEST_LABEL


def _wrap_loose_text(parent: Any) -> None:
    """Makes a P of each run of sentences that stands between the blocks in `parent`."""
    if not any(child.tag in BLOCKS for child in parent):
        return
    for before in [None, *(child for child in parent if child.tag in BLOCKS)]:
        following = iter(parent) if before is None else before.itersiblings()
        run = list(takewhile(lambda child: child.tag not in BLOCKS, following))
        opening = (parent.text if before is None else before.tail) or ""
        words = opening + "".join(child.text_content() + (child.tail or "") for child in run)
        if not _has_sentences(words.strip()):
            continue
        paragraph = lxml.html.Element("p")
        paragraph.text = opening
        paragraph.extend(run)
        if before is None:
            parent.text = None
            parent.insert(0, paragraph)
        else:
            before.tail = None
            before.addnext(paragraph)


@functools.cache
def _settings() -> Any:
    """Below its least size trafilatura takes all the text on the page, so a brief needs none."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        from trafilatura.settings import DEFAULT_CONFIG

    settings = copy.deepcopy(DEFAULT_CONFIG)
    settings["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"
    return settings
