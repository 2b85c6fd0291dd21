"""From HTML to a tree, and from a tree to blocks."""

import re
from collections.abc import Iterator
from typing import Any

import lxml.etree
import lxml.html

from treepress.models.errors import UnusableInputError
from treepress.models.records import VERBATIM, BlockKind
from treepress.transforms.readers.plain.paragraphs import Piece, is_prose, lay_out, table_piece
from treepress.transforms.readers.plain.raised import spell_raised
from treepress.transforms.readers.sources.decoding import clean_markup, clean_text
from treepress.transforms.readers.sources.limits import check_length

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_KINDS: dict[str, BlockKind] = {"li": "item", "blockquote": "quote"}
_KINDS |= dict.fromkeys((*HEADINGS, "dt", "summary"), "heading")
_KINDS |= dict.fromkeys(("caption", "figcaption"), "caption")
BLOCKS = frozenset(
    {"p", "div", "dd", "section", "article", "td", "th", "tr", "hr", "ul", "ol", "dl", "table"}
    | {"pre", "figure", "header", "footer", "main", "center", "aside", "address", "details"}
    | _KINDS.keys()
)
_PREFORMATTED = re.compile(r"<pre\b[^>]*+>.*?(?:</pre>|\Z)", re.DOTALL | re.IGNORECASE)
_LONGEST_DATUM = 300
_WIDEST_SPAN = 20


def parse_html(markup: str) -> Any:
    """The tree, which has a body even if the markup holds nothing."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    markup = _PREFORMATTED.sub(lambda code: code[0].replace("\t", "&#9;"), markup)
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


def blocks_of(root: Any) -> Iterator[tuple[Any, Piece]]:
    """Each block with the element that holds it, and with a newline for each BR."""
    around: list[tuple[Any, BlockKind]] = [(root, "paragraph")]
    words = [""]
    for event, element in (walk := lxml.etree.iterwalk(root, events=("start", "end"))):
        if element.tag in BLOCKS or element is root:
            lines = "".join(words).split("\0")
            if text := "\n".join(" ".join(clean_text(line).split()) for line in lines).strip():
                yield around[-1][0], Piece(text, around[-1][1])
            words = [""]
            if event == "start":
                around.append((element, _KINDS.get(element.tag, around[-1][1])))
            else:
                around.pop()
        mark = {"start": "“", "end": "”"}[event] * (element.tag == "q")
        if event == "end":
            text = mark + (element.tail or "")
        elif element.tag == "pre" or (element.tag == "table" and _holds_data(element)):
            walk.skip_subtree()
            yield from ((element, piece) for piece in _as_written(element) if piece.text)
            continue
        elif element.tag == "sup":
            walk.skip_subtree()
            text = spell_raised(words[-1].replace("\0", " "), element.text_content())
        else:
            text = "\0" if element.tag == "br" else mark + (element.text or "")
        words += [text] if text else []


def pieces_of(root: Any) -> list[Piece]:
    return [piece for _, block in blocks_of(root) for piece in unwrap(block)]


def unwrap(block: Piece) -> list[Piece]:
    """A BR may wrap a line as well as end a paragraph."""
    if block.kind in VERBATIM or "\n" not in block.text:
        return [block]
    if block.kind == "heading":
        return [Piece(" ".join(block.text.split()), "heading")]
    pieces = lay_out(block.text)
    return [Piece(text, block.kind if kind == "paragraph" else kind) for text, kind in pieces]


def _as_written(block: Any) -> list[Piece]:
    if block.tag == "table":
        captions = [Piece(text_of(each), "caption") for each in block.findall("caption")]
        return [*captions, table_piece(_rows(block))]
    for line in block.iter("br", "div"):
        if line.tag == "br" or "\n" not in line.text_content() + (line.tail or ""):
            line.tail = "\n" + (line.tail or "")
    text = block.text_content().rstrip().lstrip("\n")
    if block.find(".//code") is None and is_prose(text):
        return lay_out(text)
    return [Piece(text, "table" if block.get("class") == "table" else "code")]


def _rows(table: Any) -> list[list[str]]:
    """A cell that spans rows is repeated in each, and those after a wide one keep their place."""
    rows = list(table.iter("tr"))
    grid: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row.iterchildren("td", "th"):
            while column in grid[number]:
                column += 1
            spans = (re.match(r"[1-9]\d?", cell.get(name, "")) for name in ("rowspan", "colspan"))
            tall, wide = (int(span[0]) if span else 1 for span in spans)
            text = " ".join(piece.text for _, piece in blocks_of(cell))
            columns = range(column, max(column + 1, min(column + wide, _WIDEST_SPAN)))
            for cells in grid[number : number + (tall if column < _WIDEST_SPAN else 1)]:
                cells.update(dict.fromkeys(columns, "") | {column: text})
    return [[cells[column] for column in sorted(cells)] for cells in grid]


def _holds_data(table: Any) -> bool:
    """Old pages and most newsletters are laid out as tables, whose cells hold the story."""
    if table.get("role") == "presentation" or table.xpath(".//table | .//pre"):
        return False
    cells = list(table.iter("td", "th"))
    if any(cell.xpath(".//h1 | .//h2 | .//p[3]") for cell in cells):
        return False
    if table.xpath("thead | caption | .//tr[th[2]]"):
        return True
    rows = [row for row in table.iter("tr") if sum(bool(text_of(cell)) for cell in row) > 1]
    if not rows or any(len(text_of(cell)) > _LONGEST_DATUM for cell in cells):
        return False
    return len(rows) > 1 or not any(is_prose(text_of(cell)) for cell in cells)
