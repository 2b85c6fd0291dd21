"""Text that came out of a database or an API, where it may have been HTML."""

import ast
import contextlib
import html
import json
import re
from html.entities import html5

from treepress.models.text.blocks import find_verbatim
from treepress.transforms.readers.plain.paragraphs import Piece, clean_code, lay_out
from treepress.transforms.readers.sources.decoding import clean_lines, clean_text
from treepress.transforms.readers.sources.limits import check_length

_BLOCKS = "p|div|html|body|article|section|main|header|figure|blockquote|ul|ol|table|pre|h[1-6]"
_INLINE = "a|b|i|u|em|strong|span|mark|font|sup|sub|small|code|cite|abbr|time|s|del|strike|ins"
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?"
_OPENS_AS_HTML = re.compile(
    rf"\s*(?:<!--|<!doctype html|\[caption |<(?:{_BLOCKS}|img|meta|style)\b[^<>]*>)", re.IGNORECASE
)
_EMBEDDED = r"<(?:img|iframe|a)\s[^<>]{0,500}\b(?:src|href) ?=[^<>]*>"
# Any other tag in mid-text, and one that is not closed, is taken for the subject of the text.
_HOLDS_HTML = re.compile(
    rf"<br{_ATTRIBUTES}>|</(?:p|li|h[1-6])>|<({_INLINE}){_ATTRIBUTES}>[^<]*</\1>|[.!?]\s*<p>"
    rf"|(?:^|[.!?…\]”\"\n])\s{{0,9}}{_EMBEDDED}|{_EMBEDDED}(?:</\w+>|\s){{0,9}}$",
    re.IGNORECASE,
)
_NO_TAG = re.compile(
    rf"<(?!!--|(?:a|img|iframe)\s[^<>]*=|/?(?:{_BLOCKS}|{_INLINE}|br|hr|li|img|figcaption|t[rdh]|tbody|thead|iframe|script"
    rf"|style|o:p){_ATTRIBUTES}>)",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,30});")
_ESCAPED_HTML = re.compile(rf"\s*&lt;(?:{_BLOCKS})\b", re.IGNORECASE)
_LINE_BREAK = re.compile(r"\s*<br ?/?>\s*", re.IGNORECASE)
# Where WordPress, Drupal, Microsoft Graph and converted XML put the text of an object.
_TEXT_KEYS = ("rendered", "html", "text", "content", "value", "raw", "body", "#text", "name")

_PRINTED_FIELD = re.compile(
    r"""[{ ]'([#\w]+)': ('(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")(?=[,}])"""
)


def inner_text(value: object) -> object:
    """The text in an object such as {"rendered": "..."}, even if printed. Else `value` itself."""
    found = value
    if isinstance(value, str) and value.startswith('{"'):
        with contextlib.suppress(ValueError, RecursionError):
            found = json.loads(value)
    elif isinstance(value, str) and value.startswith("{'") and value.endswith("}"):
        # pandas writes an object to CSV as Python prints it.
        with contextlib.suppress(ValueError, SyntaxError):
            fields = reversed(_PRINTED_FIELD.findall(value))
            found = {key: ast.literal_eval(text) for key, text in fields if key in _TEXT_KEYS}
    if not isinstance(found, dict):
        return value
    return next((found[key] for key in _TEXT_KEYS if isinstance(found.get(key), str)), value)


def cell_pieces(text: str) -> list[Piece]:
    """The blocks of `text`, whether it is plain, HTML, or plain with traces of HTML."""
    check_length(len(text))
    if _ESCAPED_HTML.match(text := clean_code(text)):
        text = html.unescape(text)
    if _OPENS_AS_HTML.match(text) and "```" not in text:
        return _marked_up(text)
    parts = (Piece(text[start:end], kind) for start, end, kind in find_verbatim(text))
    found = (_marked_up(part.text) if part.kind == "paragraph" else [part] for part in parts)
    return [piece for some in found for piece in some]


def _marked_up(text: str) -> list[Piece]:
    opens = _OPENS_AS_HTML.match(text)
    if not opens and not _HOLDS_HTML.search(re.sub(r"`[^`\n]+`", "", text)):
        return lay_out(_without_entities(text))
    from treepress.transforms.readers.pages.furniture import fragment_pieces

    if not opens:
        text = _NO_TAG.sub("&lt;", text)
    if not re.search(r"<p[\s>]|<pre|<br", text, re.IGNORECASE):
        # Editors leave paragraphs to line ends, and add the tags when they show the page.
        text = re.sub(r"\n(?![^<>]{0,500}>)", "<br>", text)
    elif not opens:
        text = re.sub(r"\n *\n", "<br><br>", text)
    return fragment_pieces(text)


def cell_lines(text: str) -> str:
    """`text` with the same number of lines, and without entities."""
    check_length(len(text))
    lines = clean_lines(text).split("\n")
    plain = (_LINE_BREAK.sub(" ", _without_entities(line)) for line in lines)
    return "\n".join(clean_lines(line).replace("\n", " ") for line in plain)


def cell_title(text: str) -> str:
    """A title without entities and emphasis."""
    if _HOLDS_HTML.search(text):
        text = re.sub(rf"(?i)</?(?:{_INLINE}|p){_ATTRIBUTES}>", "", _LINE_BREAK.sub(" ", text))
    return clean_text(_without_entities(text)).strip()


def _without_entities(text: str) -> str:
    """Only whole entities count, so "?a=1&copy=2" stays as it is."""

    def spelt(match: re.Match[str]) -> str:
        known = match[1].startswith("#") or f"{match[1]};" in html5
        return html.unescape(f"&{match[1]};") if known else match[0].replace("&amp;", "&")

    return _ENTITY.sub(spelt, text)
