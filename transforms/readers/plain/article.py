"""A document as its format gives it, and the title and date lines at the top of plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from treepress.transforms.readers.plain.dates import DATE, WEEKDAY, date_in_line
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END

_HEAD_PARAGRAPHS = 4
_LONGEST_TITLE = 25
_LABELLED_TITLE = re.compile(r"(?i:title|headline|subject): +(.+)|# +(.+)")
_DATE_THEN_PROSE = re.compile(rf"{WEEKDAY}({DATE}) *(?=[A-Z][a-z]* [a-z])")
_BYLINE_AND_DATE = re.compile(r"By [^|·•]{3,60}?(?: [|·•–—-] |, )(.+)")
_INNER_STOP = re.compile(r"[a-z]{4}[.!?] +[A-Z]")
_ENDS_IN_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,}$")
# Headlines drop their articles and report in the present tense.
_SOUNDS_LIKE_PROSE = re.compile(
    r"^(?:The|An?|It|He|She|We|They|There|I) .*\b(?:was|were|had|has|have|\w{3,}ed)\b"
    r"|\bsaid\b"
)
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


def make_article(
    paragraphs: list[str], title: str | None = None, date: object = None, find_title: bool = True
) -> Article:
    """The article without the lines that give its title and date, known already or not."""
    head, body = paragraphs[:_HEAD_PARAGRAPHS], paragraphs[_HEAD_PARAGRAPHS:]
    date_line = _take_date(head) if len(paragraphs) > 1 else None
    if head and len(head) + len(body) > 1:
        labelled = _LABELLED_TITLE.fullmatch(head[0]) if find_title else None
        if title is not None:
            if head[0].casefold().split() == title.casefold().split():
                del head[0]
        elif labelled and len(head[0].split()) <= 2 * _LONGEST_TITLE:
            title = labelled[1] or labelled[2]
            del head[0]
        elif find_title and _is_title(head[0], head[1:] + body[:20], date_line is not None):
            title = head.pop(0)
    return Article("\n\n".join(head + body), title, date or date_line)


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


def _take_date(head: list[str]) -> str | None:
    """Removes the date line from `head`, looking no further than the first prose."""
    for index, line in enumerate(head):
        byline = _BYLINE_AND_DATE.fullmatch(line)
        if date := date_in_line(byline[1] if byline else line) or date_in_line(line):
            del head[index]
            return date
        if match := _DATE_THEN_PROSE.match(line):
            head[index] = line[match.end() :]
            return match[1]
        if line.endswith(".") and not _ENDS_IN_INITIALS.search(line[-12:]):
            break
    return None


def _is_title(line: str, following: list[str], dated: bool) -> bool:
    words = line.split()
    if len(words) > _LONGEST_TITLE or line.endswith((",", ":", ";")) or words[0].islower():
        return False
    # In a text with no full stops, the lack of one says nothing.
    if not dated and not any(SENTENCE_END.search(other[-12:]) for other in following):
        return False
    capitalised = len(words) > 2 and not any(word.islower() and len(word) > 4 for word in words)
    capitalised = capitalised and sum(word[0].isupper() for word in words) > 0.7 * len(words)
    if SENTENCE_END.search(line):
        stop = line.rstrip("\"'”’»)]").endswith((".", "…")) and not _ENDS_IN_INITIALS.search(line)
        return not stop and (dated or capitalised)
    return dated or capitalised or not (_INNER_STOP.search(line) or _SOUNDS_LIKE_PROSE.search(line))
