"""Web pages and Markdown."""

import codecs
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
from treepress.transforms.readers.paragraphs import SENTENCE_END

MAX_MARKDOWN_DEPTH = 100

# HTML's block elements, and those of trafilatura's own markup.
_BLOCKS = frozenset(
    {"p", "div", "li", "dt", "dd", "blockquote", "section", "article", "td", "th", "tr", "hr"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "head", "item", "list", "quote", "cell"}
)
_NOT_PROSE = frozenset({"script", "style", "pre", "table", "figure", "template", "svg"})
_FURNITURE = (
    "//nav | //aside | //footer | //figcaption | //button | //dialog | //noscript | //pre"
    " | //*[@hidden] | //*[@role='navigation' or @role='dialog' or @role='banner']"
    " | //body/header[not(.//h1)]"
)
_UNSEEN = (
    "//del | //s | //strike | //sup[a] | //a/sup"
    " | //span[contains(@class, 'sr-only') or contains(@class, 'visually-hidden')]"
)
_INLINE = ("span", "time", "button", "label", "abbr", "data", "cite", "mark", "small", "code", "a")
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_FRONT_MATTER = re.compile(r"\s*---[ ]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ ]*(?:\n|$)", re.DOTALL)
_CHARSET = re.compile(
    rb"\s*<.*?\bmeta\b[^<>]*?charset *= *[\"']?([\w-]+)", re.IGNORECASE | re.DOTALL
)
# Pages declare these whatever they hold, and detection tells them apart better.
_DETECTED = ("ascii", "cp1252", "iso8859-1", "mac-roman")
_SPACES = re.compile(r"[ \n]+")
_BREAK = "\0"


def declared_encoding(data: bytes) -> str | None:
    """The encoding that a web page names, if it is one that detection does not try.

    A page that was saved again as UTF-8 often keeps its old label.
    """
    if not (found := _CHARSET.match(data[:4096])):
        return None
    try:
        name = codecs.lookup(found[1].decode()).name
        data.decode(name)
    except (LookupError, UnicodeError):
        return None
    is_utf8 = data.decode(errors="ignore").encode() == data
    return None if is_utf8 or name.startswith("utf") or name in _DETECTED else name


def read_html(page: str) -> Article:
    """The main text of a web page, without menus, adverts, captions and comments."""
    # Importing trafilatura takes a second, which jobs with no web pages are spared.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura

    tree = _parse(page)
    if tree is None:
        return Article("")
    metadata = trafilatura.extract_metadata(
        tree,
        # A wider search takes copyright years for dates, and the default limit is today.
        date_config={"extensive_search": False, "original_date": True, "max_date": "2200-01-01"},
    )
    _spell_out(tree)
    _protect_sentences(tree)
    names = [" ".join(name.text_content().split()) for name in tree.xpath("//h1 | /*/head/title")]
    for element in tree.xpath(_FURNITURE):
        element.drop_tree()
    found: Any = trafilatura.bare_extraction(tree, include_comments=False, config=_settings())
    paragraphs = _paragraphs(found.body) if found else []
    # A page's own title often adds the site's name to the headline.
    headlines = [
        line
        for line in paragraphs[: min(3, len(paragraphs) - 1)]
        if any(line in name and len(line) > len(name) / 3 for name in names)
    ]
    for line in headlines:
        paragraphs.remove(line)
    return make_article(paragraphs, max(headlines, key=len, default=metadata.title), metadata.date)


def _spell_out(tree: Any) -> None:
    """Puts into the text what markup says about it: 10<sup>6</sup> is not 106."""
    for element in tree.xpath(_UNSEEN):
        element.drop_tree()
    for element in list(tree.iter("sup", "q")):
        text = element.text_content()
        spelt = text.translate(_RAISED) if element.tag == "sup" else f"“{text}”"
        element.clear(keep_tail=True)
        element.text = spelt
        element.drop_tag()


def _protect_sentences(tree: Any) -> None:
    """trafilatura drops elements by name and class even in mid-sentence, and short DIVs."""
    in_sentence = set()
    for parent in list(tree.iter()):
        if parent in in_sentence or parent.tag == "p" or parent.xpath("text()[normalize-space()]"):
            in_sentence.update(parent.iterchildren(*_INLINE, "b", "i", "em", "strong"))
        if parent in in_sentence:
            # Links stay links, since a block of them is how a menu is known.
            parent.attrib.clear()
            parent.tag = "a" if parent.tag == "a" else "span"
        prose = [
            child
            for child in parent.iterchildren("div")
            if not any(inner.tag in _BLOCKS for inner in child)
            and SENTENCE_END.search(child.text_content().strip()[-12:])
        ]
        for child in prose if len(prose) > 1 else ():
            child.tag = "p"


def read_markdown(text: str) -> Article:
    """The prose of a Markdown file. Front matter or an opening heading gives the title."""
    text = clean_text(text.replace("\t", "    "))
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        try:
            loaded = yaml.load(front[1], yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError):  # Most often a colon in a title without quotes.
            loaded = dict(line.partition(": ")[::2] for line in front[1].split("\n"))
        if isinstance(loaded, dict):
            fields = {key.lower(): value for key, value in loaded.items() if isinstance(value, str)}
            text = text[front.end() :]
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_DEPTH})
    tokens = markdown.enable(["table", "strikethrough"]).parse(text)
    # Past its limit, the parser drops text without a word.
    if any(token.level >= MAX_MARKDOWN_DEPTH - 1 for token in tokens):
        raise UnusableInputError(
            f"the Markdown is nested past the limit of {MAX_MARKDOWN_DEPTH} levels; flatten it"
        )
    page = markdown.renderer.render(tokens, markdown.options, {})
    paragraphs = fragment_paragraphs(page)
    title = fields.get("title")
    if not title and paragraphs and re.match(r"<h[1-6]>", page):
        title = paragraphs.pop(0)
    return make_article(paragraphs, title or None, fields.get("date"))


def fragment_paragraphs(fragment: str) -> list[str]:
    """All the prose in a piece of HTML that has no boilerplate."""
    tree = _parse(fragment)
    if tree is None:
        return []
    _spell_out(tree)
    return _paragraphs(tree.body, _NOT_PROSE)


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
