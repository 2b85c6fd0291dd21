"""What a browser would not show, or would show raised or struck through."""

import re
from collections import defaultdict
from typing import Any

import lxml.etree

from treepress.transforms.readers.pages.tree import BLOCKS, drop, text_of

_UNSEEN = lxml.etree.XPath(
    "//script | //style | //template | //svg | //noscript | //iframe | //video | //audio"
    " | //del | //s | //strike | //sup[a] | //a/sup | //*[@role='tooltip' or @role='doc-noteref']"
)
# These read an element's classes, each after a dot, and then its style.
_HIDDEN = re.compile(
    r"\.(?:sr-only|visually-?hidden|screen-?reader-(?:text|only)|show-for-sr|off-?screen|linenos?"
    r"|(?:tooltip|hover-?card|popover|rollover)\S*(?:text|content|body|block|popup))\b"
    r"|display: ?none|visibility: ?hidden|clip: ?rect\([01]|clip-path: ?inset\((?:50|100)%"
    r"|(?:left|text-indent): ?-\d{4}"
)
_STRUCK = re.compile(r"(?:\.|decoration[\w-]*:[\w ]*)line-through|\.strike-?(?:through|out) ")
_RAISED = re.compile(r"vertical-align: ?(?:super|[\d.]*[1-9])|\.(?:align-super|sup|superscript) ")
_RULE = re.compile(r"(?:^|(?<=\}))([^{}]*)\{([^{}]*)\}")
# Rules for other screens and for print, and comments.
_CONDITIONAL = re.compile(r"(?s)@[^{};@]*+\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}|/\*.*?(?:\*/|\Z)")


def keep_shown(tree: Any) -> None:
    """Takes out what is hidden or struck through, and makes a SUP of what a style raises."""
    rules: dict[str, str] = defaultdict(str)
    sheets = _CONDITIONAL.sub("", "".join(tree.xpath("//style/text()")))
    for selectors, declarations in _RULE.findall(sheets):
        for name in re.findall(r"(?:^|,)\s*(?:span)?\.([\w-]+)\s*(?=,|$)", selectors):
            rules[name] += declarations
    marks = [link for link in tree.xpath("//a[starts-with(@href, '#')]") if _is_mark(link)]
    for element in dict.fromkeys([*_UNSEEN(tree), *marks]):
        element.drop_tree()
    whole = len(text_of(tree.body))
    for element in tree.body.xpath(".//*[@style or @class or @hidden]"):
        names = element.get("class", "").split()
        is_inline = next(element.iter(*BLOCKS), None) is None
        # A block that a sheet hides is often a tab or a fold, which a click opens.
        style = "".join(f".{name} {rules[name] * is_inline} " for name in names)
        style = (style + element.get("style", "")).lower()
        is_hidden = element.get("hidden", "until-found") != "until-found" or _HIDDEN.search(style)
        # A script will show what holds much of the text.
        stays_hidden = is_hidden and (is_inline or 3 * len(text_of(element)) < whole)
        if stays_hidden or _STRUCK.search(style):
            drop(element)
        elif is_hidden:
            element.attrib.pop("hidden", None)
            element.set("style", "")
        elif is_inline and _RAISED.search(style):
            element.tag = "sup"


def _is_mark(link: Any) -> bool:
    """A footnote's number hangs on a word. One after a space is part of the sentence."""
    if not re.fullmatch(r"\d+|\[\w+\]|[*†‡¶#↩︎]+", text := text_of(link)):
        return False
    before = link.xpath("string(preceding::text()[1])")[-1:]
    return not text.isdigit() or bool(re.match(r"[\w.,;%”]", before))
