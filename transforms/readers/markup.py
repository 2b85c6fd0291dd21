"""Web pages and Markdown."""

import copy
import re
import warnings
from typing import Any

import lxml.etree
import lxml.html
import yaml
from markdown_it import MarkdownIt

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.article import Article, make_article
from treepress.transforms.readers.decoding import clean_text

# HTML's block elements, and those of trafilatura's own markup.
_BLOCKS = frozenset(
    {"p", "div", "li", "dt", "dd", "blockquote", "section", "article", "td", "th", "tr", "hr"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "head", "item", "list", "quote", "cell"}
)
_NOT_PROSE = frozenset({"script", "style", "pre", "table", "figure", "template", "svg"})
_FURNITURE = (
    "//nav | //aside | //footer | //figcaption | //button | //dialog | //noscript | //pre"
    " | //*[@hidden] | //sup[a] | //*[@role='navigation' or @role='dialog' or @role='banner']"
    " | //body/header[not(.//h1)]"
)
_FRONT_MATTER = re.compile(r"\s*---[ ]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ ]*(?:\n|$)", re.DOTALL)
_SPACES = re.compile(r"[ \n]+")
_BREAK = "\0"


def read_html(page: str) -> Article:
    """The main text of a web page, without menus, adverts, captions and comments."""
    # Importing trafilatura takes a second, which jobs with no web pages are spared.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura

    tree = _parse(page)
    if tree is None:
        return Article("")
    headings = [" ".join(heading.text_content().split()) for heading in tree.iter("h1")]
    metadata = trafilatura.extract_metadata(
        tree,
        # A wider search takes copyright years for dates, and the default limit is today.
        date_config={"extensive_search": False, "original_date": True, "max_date": "2200-01-01"},
    )
    for element in tree.xpath(_FURNITURE):
        element.drop_tree()
    found: Any = trafilatura.bare_extraction(tree, include_comments=False, config=_settings())
    paragraphs = _paragraphs(found.body) if found else []
    title = clean_text(metadata.title) if metadata.title else None
    # A page's own title often adds the site's name to the headline.
    title = next((clean_text(h) for h in headings if h and h in paragraphs[:3]), title)
    if title in paragraphs[:3]:
        paragraphs.remove(title)
    return make_article(paragraphs, title, metadata.date)


def read_markdown(text: str) -> Article:
    """The prose of a Markdown file. Front matter or an opening heading gives the title."""
    text = clean_text(text.replace("\t", "    "))
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        try:
            loaded = yaml.load(front[1], yaml.BaseLoader)
        except yaml.YAMLError:  # Most often a colon in a title without quotes.
            loaded = dict(line.partition(": ")[::2] for line in front[1].split("\n"))
        if isinstance(loaded, dict):
            fields = {key.lower(): value for key, value in loaded.items() if isinstance(value, str)}
            text = text[front.end() :]
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    paragraphs = fragment_paragraphs(page)
    title = fields.get("title")
    if not title and paragraphs and re.match(r"<h[1-6]>", page):
        title = paragraphs.pop(0)
    return make_article(paragraphs, title or None, fields.get("date"))


def fragment_paragraphs(fragment: str) -> list[str]:
    """All the prose in a piece of HTML that has no boilerplate."""
    tree = _parse(fragment)
    return [] if tree is None else _paragraphs(tree.body, _NOT_PROSE)


def _settings() -> Any:
    """Below its least size trafilatura takes all the text on the page, so a brief needs none."""
    from trafilatura.settings import DEFAULT_CONFIG

    settings = copy.deepcopy(DEFAULT_CONFIG)
    settings["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"
    return settings


def _parse(page: str) -> Any:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        tree = lxml.html.document_fromstring(clean_text(page).encode(), parser=parser)
    except lxml.etree.ParserError:
        return None
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise UnusableInputError("the HTML is nested too deeply to read; save the page as text")
    return tree if tree.find("body") is not None else None


def _paragraphs(root: Any, skipped: frozenset[str] = frozenset()) -> list[str]:
    pieces = []
    walk = lxml.etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS or element.tag in skipped:
            pieces.append(_BREAK)
        if event == "end":
            pieces.append(element.tail or "")
        elif element.tag in skipped:
            walk.skip_subtree()
        else:
            pieces.append("\1" if element.tag in ("br", "lb") else element.text or "")
    # One line break may fall in mid-sentence; two end a paragraph.
    text = re.sub(r"\x01\s*\x01|\x01(?=\s*[A-Z])(?<![a-z,]\x01)", _BREAK, "".join(pieces))
    blocks = (
        _SPACES.sub(" ", clean_text(block.replace("\1", " "))) for block in text.split(_BREAK)
    )
    return [block.strip() for block in blocks if block.strip()]
