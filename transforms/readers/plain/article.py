"""A document as its format gives it, and the title and date lines at the top of plain text."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from treepress.models.english.lexicon.headings import DESKS
from treepress.models.records import VERBATIM, Block
from treepress.models.text.blocks import name_paragraphs
from treepress.models.text.speakers import LABEL
from treepress.transforms.readers.plain.dates import DATE, WEEKDAY, date_in_line
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END, Piece

_HEAD_PARAGRAPHS = 4
_LONGEST_TITLE = 25
_LABELLED_TITLE = re.compile(r"(?i:title|headline|subject): +(.+)")
_DATE_THEN_PROSE = re.compile(rf"{WEEKDAY}({DATE}) *(?=[A-Z][a-z]* [a-z])")
_BYLINE_AND_DATE = re.compile(r"By [^|·•]{3,60}?(?: [|·•–—-] |, )(.+)")
_INNER_STOP = re.compile(r"[a-z]{4}[.!?] +[^\sa-z]")
_ENDS_IN_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,}$")
# Headlines drop their articles and report in the present tense.
_SOUNDS_LIKE_PROSE = re.compile(
    r"^(?:The|An?|It|He|She|We|They|There|I) .*\b(?:was|were|had|has|have|\w{3,}ed)\b"
    r"|\bsaid\b"
)
_IS_NO_TITLE = re.compile(r"[,:;]$|^(?:Do not|Don['’]t|Never|Always|Please|You must) [a-z]")
_TITLE_SEPARATOR = re.compile(r"( [-–—|·•»:/]+ |: )")


@dataclass(frozen=True)
class Article:
    """`date` is as the file spells it. `doc_id` is None unless the file names it.

    One of a file's many articles that cannot be read has a `fault`, and costs no more than itself.
    """

    text: str
    title: str | None = None
    date: object = None
    doc_id: str | None = None
    query: str | None = None
    url: str | None = None
    outlet: str | None = None
    fault: str | None = None
    item_key: str | None = None
    updated: datetime.datetime | None = None
    blocks: tuple[Block, ...] = ()


def join_pieces(
    pieces: Iterable[Piece | str], title: str | None = None, date: object = None
) -> Article:
    """The article that holds all of `pieces`. A string is a paragraph."""
    kept = [piece for piece in map(_piece, pieces) if piece.text.strip()]
    text, blocks, start = "\n\n".join(piece.text for piece in kept), [], 0
    for words, kind in kept:
        blocks.append(Block(start, start + len(words), kind))
        start += len(words) + 2
    return Article(text, title, date, blocks=name_paragraphs(text, blocks))


def make_article(
    pieces: Iterable[Piece | str],
    title: str | None = None,
    date: object = None,
    find_title: bool = True,
) -> Article:
    """The article without the lines that give its title and date, known already or not.

    Without `find_title`, a first line is the title only if a label or a date line says so.
    """
    body = [piece for piece in map(_piece, pieces) if piece.text.strip()]
    date_line = _take_date(body) if len(body) > 1 else None
    if len(body) > 1 and body[0].kind in ("paragraph", "heading"):
        first, labelled = body[0].text, _LABELLED_TITLE.fullmatch(body[0].text)
        if title is not None:
            if first.casefold().split() == title.casefold().split():
                del body[0]
        elif labelled and len(first.split()) <= 2 * _LONGEST_TITLE:
            title, body = labelled[1], body[1:]
        elif (find_title or date_line) and _is_title(body[0], body[1:24], date_line is not None):
            title, body = first, body[1:]
    return join_pieces(body, title, date or date_line)


def _piece(piece: Piece | str) -> Piece:
    return Piece(piece) if isinstance(piece, str) else piece


def web_address(link: object, base: str | None = None) -> str | None:
    """`link` in full, if it is an http or https address."""
    if not isinstance(link, str) or not link.strip():
        return None
    try:
        url = urljoin(base or "https:", link.strip())
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.hostname else None


def outlet_among(names: Iterable[str], url: str | None) -> str | None:
    """The first of a site's names that is no mere section, or one that its address bears out."""
    host = set(map(_squashed, (urlsplit(url or "").hostname or "").split(".")))
    fit = []
    for name in names:
        pieces = re.split(r" [-–—|·•»>:/]+ |: ", name)
        own = [
            each for each in pieces if not DESKS.issuperset(each.replace(".", "").lower().split())
        ]
        fit += [each for each in pieces if _squashed(each) in host - DESKS]
        fit += [name] if own == pieces else own
    # "The Kelmouth Post" is better than "kelmouthpost".
    return min(fit, key=lambda name: (name.islower(), _squashed(name) not in host), default=None)


def without_outlet(title: str, outlets: Iterable[str | None]) -> str:
    """`title` without an outlet's name at either end."""
    names = set(map(_squashed, filter(None, outlets)))
    pieces = _TITLE_SEPARATOR.split(title)
    for at in (-1, -3):
        if len(pieces) > 1 - at and pieces[at - 1] != ": " and _squashed(pieces[at]) in names:
            del pieces[at - 1 :]
    if len(pieces) > 1 and _squashed(pieces[0]) in names:
        del pieces[:2]
    return "".join(pieces)


def _squashed(name: str) -> str:
    """The same for "The Kelmouth Post" and "www.kelmouthpost.com"."""
    return re.sub(r"^(?:www\.|the ?)+|(?:\.[a-z]{2,7}){1,2}$|\W", "", name.strip().lower())


def _take_date(body: list[Piece]) -> str | None:
    """Removes the date line from `body`, looking no further than the first prose."""
    for index, (line, kind) in enumerate(body[:_HEAD_PARAGRAPHS]):
        if kind in (*VERBATIM, "item", "turn"):
            break
        byline = _BYLINE_AND_DATE.fullmatch(line)
        if date := date_in_line(byline[1] if byline else line) or date_in_line(line):
            del body[index]
            return date
        if match := _DATE_THEN_PROSE.match(line):
            body[index] = Piece(line[match.end() :])
            return match[1]
        if line.endswith(".") and not _ENDS_IN_INITIALS.search(line[-12:]):
            break
    return None


def _is_title(first: Piece, following: list[Piece], dated: bool) -> bool:
    line, words = first.text, first.text.split()
    if first.kind == "heading" or (LABEL.match(line) and LABEL.match(following[0].text)):
        return first.kind == "heading"
    if len(words) > _LONGEST_TITLE or _IS_NO_TITLE.search(line) or words[0].islower():
        return False
    # In a text with no full stops, the lack of one says nothing.
    if not dated and not any(SENTENCE_END.search(other.text[-12:]) for other in following):
        return False
    capitalised = len(words) > 2 and not any(word.islower() and len(word) > 4 for word in words)
    capitalised = capitalised and sum(word[0].isupper() for word in words) > 0.7 * len(words)
    if SENTENCE_END.search(line):
        stop = line.rstrip("\"'”’»)]").endswith((".", "…")) and not _ENDS_IN_INITIALS.search(line)
        return not stop and (dated or capitalised)
    return dated or capitalised or not (_INNER_STOP.search(line) or _SOUNDS_LIKE_PROSE.search(line))
