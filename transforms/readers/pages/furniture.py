"""What stands in and around a story without being part of it: menus, captions, promotions."""

import re
from typing import Any

import lxml.etree

from treepress.models.english.lexicon.notices import CREDIT, LONGEST_NOTICE, PROMOTION
from treepress.models.records import VERBATIM
from treepress.transforms.readers.pages.styles import keep_shown
from treepress.transforms.readers.pages.tree import BLOCKS, drop, parse_html, pieces_of, text_of
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END, Piece
from treepress.transforms.readers.sources.failures import contained

_BY_TAG = lxml.etree.XPath(
    "//body//*[self::nav or self::aside or self::footer or self::figcaption or self::dialog"
    " or self::button[not(../text()[normalize-space()])] or self::select"
    " or self::figure[not(.//blockquote | .//table | .//pre)]"
    " or self::header[parent::body and not(.//h1)]"
    " or @role='navigation' or @role='dialog' or @role='banner']"
)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_CAPTION_NAMES = frozenset({"caption", "captions", "credit", "credits", "cutline", "figcaption"})
_PROMOTION_NAMES = frozenset(
    {"promo", "newsletter", "signup", "subscribe", "advert", "advertisement", "sponsored"}
    | {"sharedaddy", "feedflare", "preheader"}
)
_TEASER_NAMES = frozenset({"related", "recommended", "trending", "latest"})
# Blogs name a post's subjects in its classes, and a wrapper may say what it holds.
_DESCRIBING = re.compile(r"\b(?:tag|category|topic|has|with|no)-[\w-]+")
# WordPress exports a captioned picture in square brackets.
_SHORTCODE = re.compile(r"\[caption\b.{0,2000}?\[/caption\]", re.DOTALL)
_SMALL_OR_SLANTED = lxml.etree.XPath(
    "descendant-or-self::*[self::em or self::i or self::small or contains(@class, 'small')]"
)


@contained()
def fragment_pieces(fragment: str) -> list[Piece]:
    """The blocks of HTML that is a story and no more, as feeds and content systems give it."""
    tree = parse_html(_SHORTCODE.sub("", fragment))
    drop_furniture(tree)
    return without_notices(pieces_of(tree.body))


def drop_furniture(tree: Any) -> None:
    """Removes what is not shown, and what its tag, class or place puts outside the story."""
    keep_shown(tree)
    for element in _BY_TAG(tree):
        drop(element)
    whole = len(text_of(tree.body))
    named = [element for element in tree.body.iterdescendants() if _is_named_furniture(element)]
    # Whatever its name, an element with much of the text is the story, or its wrapper.
    small = [element for element in (*named, *_captions(tree.body)) if _is_small(element, whole)]
    # A newsletter may give its own name to every block.
    lost = {text.strip() for element in small for text in element.itertext()}
    if sum(map(len, lost)) < 0.85 * whole:
        for element in small:
            drop(element)
    links = [block for block in tree.body.iter("p", "li", "div") if _is_only_a_link(block)]
    if sum(len(text_of(block)) for block in links) < len(text_of(tree.body)):
        for block in links:
            drop(block)


def without_notices(pieces: list[Piece]) -> list[Piece]:
    """`pieces` without credits and promotions, unless there is nothing else."""
    return [
        Piece(text, kind)
        for text, kind in pieces
        if len(text) > LONGEST_NOTICE
        or kind in VERBATIM
        or not (CREDIT.search(text) or PROMOTION.match(text))
    ] or pieces


def _is_small(element: Any, whole: int) -> bool:
    size = len(text_of(element))
    if element.xpath("self::article[.//h1] | .//article//h1 | .//*[@itemprop='articleBody']"):
        return False
    return size < whole / 3 or (
        size < min(LONGEST_NOTICE, 0.8 * whole) and len(element.findall(".//p")) < 2
    )


def _has_own_text(element: Any) -> bool:
    return bool(element.xpath("text()[normalize-space()]"))


def _is_named_furniture(element: Any) -> bool:
    names = _DESCRIBING.sub("", " ".join(element.get(key, "") for key in ("class", "id")))
    words = {word.lower() for word in _NAME_WORD.findall(names)}
    is_teaser = words & _TEASER_NAMES and element.find(".//a") is not None
    if not is_teaser and not words & (_CAPTION_NAMES | _PROMOTION_NAMES):
        return False
    if element.tag in BLOCKS:
        return True
    # A link or a span of any name may be part of a sentence.
    parent = element.getparent()
    if words & _CAPTION_NAMES and parent.find(".//img") is not None:
        return True
    return parent.tag in BLOCKS and not _has_own_text(parent)


def _captions(body: Any) -> list[Any]:
    """Short text that comes straight after a picture, in small or slanted type."""
    return [
        after
        for picture in body.xpath(".//*[(self::img or img or */img) and not(normalize-space())]")
        if not (picture.tail or "").strip()
        for after in picture.xpath("following-sibling::*[position() < 3][not(self::br)][1]")
        if after.tag in ("p", "div") or not (after.tag in BLOCKS or (after.tail or "").strip())
        if len(words := text_of(after)) < LONGEST_NOTICE
        if any(text_of(inner) == words for inner in _SMALL_OR_SLANTED(after))
    ]


def _is_only_a_link(block: Any) -> bool:
    """A headline that leads to another page. A whole sentence may be a link to its source."""
    if any(child.tag in BLOCKS for child in block) or _has_own_text(block):
        return False
    links = block.xpath(".//a[@href and not(starts-with(@href, '#'))]")
    words = text_of(block) if len(links) == 1 else ""
    return bool(words) and text_of(links[0]) == words and not SENTENCE_END.search(words[-12:])
