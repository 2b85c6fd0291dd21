"""What stands in and around a story without being part of it: menus, captions, promotions."""

import re
from typing import Any

import lxml.etree

from treepress.models.english.lexicon.notices import CREDIT, LONGEST_NOTICE, PROMOTION
from treepress.transforms.readers.pages.tree import BLOCKS, HEADINGS, drop, text_of
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END

_BY_TAG = lxml.etree.XPath(
    "//body//*[self::nav or self::aside or self::footer or self::figcaption or self::dialog"
    " or self::button[not(../text()[normalize-space()])] or self::select or @hidden"
    " or self::figure[not(.//blockquote)] or self::header[parent::body and not(.//h1)]"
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
_SHORTCODE = re.compile(r"\[caption\b.{0,2000}?\[/caption\]", re.DOTALL)
_ASIDE_STYLES = ("em", "i", "small")


def without_shortcodes(markup: str) -> str:
    """WordPress exports a captioned picture in square brackets."""
    return _SHORTCODE.sub("", markup)


def drop_furniture(tree: Any) -> None:
    """Removes what tags, class names and places mark as no part of the story."""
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


def without_notices(paragraphs: list[str]) -> list[str]:
    """`paragraphs` without credits and promotions, unless there is nothing else."""
    return [
        paragraph
        for paragraph in paragraphs
        if len(paragraph) > LONGEST_NOTICE
        or not (CREDIT.search(paragraph) or PROMOTION.match(paragraph))
    ] or paragraphs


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
    found = []
    for picture in body.iter("img"):
        while picture.getnext() is None and not (picture.tail or "").strip():
            if (picture := picture.getparent()) is body or text_of(picture):
                break
        after = picture.getnext()
        if after is not None and after.tag == "br" and not (after.tail or "").strip():
            picture, after = after, after.getnext()
        if after is None or picture is body or text_of(picture) or (picture.tail or "").strip():
            continue
        words = text_of(after)
        styled = any(
            text_of(inner) == words
            for inner in after.iter()
            if inner.tag in _ASIDE_STYLES or "small" in inner.get("class", "").split()
        )
        whole = after.tag in BLOCKS or not (after.tail or "").strip()
        if styled and whole and len(words) < LONGEST_NOTICE and after.tag not in HEADINGS:
            found.append(after)
    return found


def _is_only_a_link(block: Any) -> bool:
    """A headline that leads to another page. A whole sentence may be a link to its source."""
    if any(child.tag in BLOCKS for child in block) or _has_own_text(block):
        return False
    links = block.xpath(".//a[@href and not(starts-with(@href, '#'))]")
    words = text_of(block) if len(links) == 1 else ""
    return bool(words) and text_of(links[0]) == words and not SENTENCE_END.search(words[-12:])
