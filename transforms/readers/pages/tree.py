"""From HTML to a tree, and from a tree to paragraphs."""

import re
from typing import Any

import lxml.etree
import lxml.html

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.plain.paragraphs import is_prose, split_paragraphs
from treepress.transforms.readers.sources.decoding import clean_markup, clean_text
from treepress.transforms.readers.sources.limits import check_length

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# HTML's block elements, and those of trafilatura's own markup.
BLOCKS = frozenset(
    {"p", "div", "li", "dt", "dd", "blockquote", "section", "article", "td", "th", "tr", "hr"}
    | {"ul", "ol", "dl", "table", "pre", "figure", "header", "footer", "main", "center", "aside"}
    | {"address", "details", "summary", *HEADINGS, "head", "item", "list", "quote", "cell"}
)
_UNSEEN = lxml.etree.XPath(
    "//script | //style | //template | //svg | //noscript | //iframe | //video | //audio"
    " | //del | //s | //strike | //sup[a] | //a/sup"
    " | //span[contains(@class, 'sr-only') or contains(@class, 'visually-hidden')]"
)
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_SPACES = re.compile(r"[ \n]+")
_BLOCK_END, _LINE_END = "\0", "\1"
_LONGEST_DATUM = 300


def parse_html(markup: str) -> Any:
    """The tree, which has a body even if the markup holds nothing."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        tree = lxml.html.document_fromstring(clean_markup(markup).encode(), parser=parser)
    except lxml.etree.ParserError:
        tree = lxml.html.Element("html")
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise UnusableInputError(
            "the HTML is nested too deeply, past the limit of 2,048 levels; save the page as text"
        )
    if tree.find("body") is None:
        tree.append(lxml.html.Element("body"))
    check_length(int(tree.xpath("string-length(body) - string-length(body//script)")))
    return tree


def keep_prose(tree: Any) -> None:
    """Takes out code, tables of data and what is not shown, and spells out what markup says."""
    for element in _UNSEEN(tree):
        element.drop_tree()
    # 10<sup>6</sup> is not 106.
    for element in list(tree.iter("sup", "q")):
        text = element.text_content()
        spelt = text.translate(_RAISED) if element.tag == "sup" else f"“{text}”"
        element.clear(keep_tail=True)
        element.text = spelt
        element.drop_tag()
    for block in list(tree.iter("pre")):
        _unwrap_preformatted(block)
    for table in [table for table in tree.iter("table") if _holds_data(table)]:
        drop(table)
    for element in tree.iter("table", "thead", "tbody", "tfoot", "tr", "td", "th"):
        element.tag = "div"


def drop(element: Any) -> None:
    """Removes `element` without joining the text on either side of it."""
    if element.tag in BLOCKS:
        element.clear(keep_tail=True)
        element.tag = "div"
    elif element.getparent() is not None:
        element.drop_tree()


def text_of(element: Any) -> str:
    """All the text below `element`, on one line."""
    return " ".join("".join(element.itertext()).split())


def blocks_of(root: Any) -> list[str]:
    """The text of each block, with a newline for each BR."""
    pieces = []
    for event, element in lxml.etree.iterwalk(root, events=("start", "end")):
        if element.tag in BLOCKS:
            pieces.append(_BLOCK_END)
        if event == "end":
            pieces.append(element.tail or "")
        else:
            pieces.append(_LINE_END if element.tag in ("br", "lb") else element.text or "")
    blocks = (
        "\n".join(_SPACES.sub(" ", clean_text(line)).strip() for line in block.split(_LINE_END))
        for block in "".join(pieces).split(_BLOCK_END)
    )
    return [block.strip() for block in blocks if block.strip()]


def paragraphs_of(root: Any) -> list[str]:
    """Each paragraph, heading and list item. A BR may wrap a line as well as end a paragraph."""
    return [
        paragraph
        for block in blocks_of(root)
        for paragraph in (split_paragraphs(block) if "\n" in block else [block])
    ]


def _unwrap_preformatted(block: Any) -> None:
    for line_break in block.iter("br"):
        line_break.text = "\n"
    text = clean_text(block.text_content())
    is_code = block.find("code") is not None or not is_prose(text)
    drop(block)
    for paragraph in () if is_code else split_paragraphs(text):
        lxml.etree.SubElement(block, "p").text = paragraph


def _holds_data(table: Any) -> bool:
    """Old pages and most newsletters are laid out as tables, whose cells hold the story."""
    if table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    cells = list(table.iter("td", "th"))
    if any(cell.xpath(".//h1 | .//h2") or len(cell.findall(".//p")) > 2 for cell in cells):
        return False
    if table.xpath("thead | caption | .//tr[th[2]]"):
        return True
    rows = [row for row in table.iter("tr") if sum(bool(text_of(cell)) for cell in row) > 1]
    if not rows or any(len(text_of(cell)) > _LONGEST_DATUM for cell in cells):
        return False
    return len(rows) > 1 or not any(is_prose(text_of(cell)) for cell in cells)
