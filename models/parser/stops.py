"""The places in a paragraph where punctuation may end a sentence, and how sure each is."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from treepress.models.english.lexicon.abbreviations import (
    BEFORE_NUMBERS,
    LEADING,
    TITLES,
    is_abbreviation,
)
from treepress.models.english.lexicon.function_words import FUNCTION_WORDS
from treepress.models.parser.tokens import ADDRESS, BARE_FOOTNOTE, CLOSERS, CODE, FOOTNOTE


class Doubt(Enum):
    """How much a mark says. The value is the least probability, judged from the words around it,
    at which a sentence ends there."""

    NONE = 0.0
    SLIGHT = 0.03
    """The mark is seldom there for any other reason, as in "in March.Its owner"."""
    SOME = 0.15
    EVEN = 0.6
    """The mark would be there anyway, as in "rope, nails, etc. Deliveries"."""
    STRONG = 0.95
    """It would be there anyway, and seldom ends a sentence, as in "the U.S. Senate"."""


class Stop(NamedTuple):
    """A mark at `mark`. With its quotes and footnotes it runs to `end`."""

    mark: int
    end: int
    doubt: Doubt


_LONGEST_ASIDE = 200
_WHOLE = re.compile(f"{CODE}|{ADDRESS}", re.VERBOSE)
_MAY_HOLD_WHOLES = re.compile(r"[`/\\@]|www\.")
_ASIDE = re.compile(
    rf"(?<=[\w,] )\([^()]{{1,{_LONGEST_ASIDE}}}(?=[^()]\))|\[[^\[\]]{{1,{_LONGEST_ASIDE}}}(?=\])"
)
_MARK = re.compile(r"[.?!…]+(?: \.(?!\w))*")
_CLOSER = re.compile(rf"[{re.escape(CLOSERS)}*_]| (?:''|[”’»)\"](?= |$))")
_FOOTNOTES = re.compile(rf"(?: ?{FOOTNOTE})*")
_BARE_FOOTNOTE = re.compile(rf"{BARE_FOOTNOTE}(?= [\"“]?[A-Z]|$)")
_WORD_BEFORE = re.compile(r"[^\W_]+(?:[.'’][^\W_]+)*$")
_NEXT = re.compile(r" ?[\"'`“‘„«(\[*_]{0,3} ?(\w*)(\.?)")
_ENUMERATOR = re.compile(r"\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{1,4}|[IVX]{1,4}")
_CAPITALISED = re.compile(r"\b[A-Z]\S* $")
_IDENTIFIER = re.compile(r"\w*(?:[(_]|\.\w|(?<!\b[A-Z])(?<!Ma)[a-z][A-Z])")
_BEFORE_ITEM = re.compile(r"(?:[:;,]|\b(?:and|or)) $")
_BRACKETED_ITEM = re.compile(r"(?:[:;,]|\b(?:and|or|to)) \((\d{1,2})\)$")
_ANSWERED = re.compile(r" [A-Z](?:[a-z]| )")
# How far a rule looks to either side of a mark, in characters.
_SIGHT = 40
_LONGEST_ABBREVIATION = 7


def find_stops(paragraph: str) -> Iterator[Stop]:
    """`paragraph` has single spaces, and none at its ends. Its end is not among the stops."""
    covered = [found.span() for found in _ASIDE.finditer(paragraph)]
    wholes = _WHOLE.finditer(paragraph) if _MAY_HOLD_WHOLES.search(paragraph) else ()
    covers = covered, [found.span() for found in wholes]
    opening = counted = quotes = item = 0
    for mark in _MARK.finditer(paragraph):
        start = mark.start()
        if start < opening or any(_is_inside(spans, start) for spans in covers):
            continue
        quotes += paragraph.count('"', counted, start)
        counted = start
        end = _end_of(paragraph, mark.end(), in_quote=quotes % 2 == 1)
        if end == len(paragraph):
            return
        before = _WORD_BEFORE.search(paragraph, max(opening, start - _SIGHT), start)
        word = before[0] if before else ""
        lead = paragraph[max(opening, start - _SIGHT) : start - len(word)]
        alone = not any(map(str.isalnum, lead))
        answers = alone and word == "No" and _ANSWERED.match(paragraph, end)
        if (
            alone
            and start - opening < _SIGHT
            and (not word or is_abbreviation(word))
            and not answers
        ):
            continue
        # In "steps: (1). Close the mill, and (2). Sell it", the second shows what the first is.
        label = _BRACKETED_ITEM.search(lead)
        listing = item or "(2). " in paragraph[end : end + _LONGEST_ASIDE]
        if label and listing and int(label[1]) == item + 1:
            item += 1
            continue
        if mark[0] == "." and end == mark.end() and _ENUMERATOR.fullmatch(word):
            listed = word.isdigit() and int(word) == item + 1 and _BEFORE_ITEM.search(lead)
            if alone or (listed and (item or lead.endswith(": "))):
                item = int(word) if word.isdigit() else item
                continue
        closers, rest = paragraph[mark.end() : end], paragraph[end : end + _SIGHT]
        if doubt := Doubt.NONE if answers else _doubt(lead, word, mark[0], closers, rest):
            yield Stop(start, end, doubt)
            opening = end if doubt is Doubt.NONE else opening


def _is_inside(spans: list[tuple[int, int]], place: int) -> bool:
    index = bisect_right(spans, (place, 0))
    return index > 0 and place < spans[index - 1][1]


def _end_of(paragraph: str, end: int, in_quote: bool) -> int:
    """Past the closing quotes, brackets and footnote marks that follow a mark."""
    while closer := _CLOSER.match(paragraph, end):
        touches_next = paragraph[closer.end() : closer.end() + 1].isalpha()
        if closer[0].endswith('"'):
            if not in_quote and (touches_next or closer[0] != '"'):
                break
            in_quote = False
        end = closer.end()
    footnotes = _BARE_FOOTNOTE.match(paragraph, end) or _FOOTNOTES.match(paragraph, end)
    return footnotes.end() if footnotes else end


def _doubt(lead: str, word: str, mark: str, closers: str, rest: str) -> Doubt | None:
    """None where no sentence can end. The arguments are consecutive parts of the paragraph."""
    following = _NEXT.match(rest)
    after, shortened = following.groups() if following else ("", "")
    spaced, lower = rest[0] == " ", word.lower()
    if rest.lstrip()[:1] in ",;:.?!)]%" or (not spaced and not _opens_glued(word, rest, after)):
        return None
    # "iPhone" and "eBay" can open a sentence.
    small = after.islower()
    if mark != ".":
        trails = "." in mark or "…" in mark
        if small:
            return None if closers or trails or word.istitle() else Doubt.SOME
        if mark == "!" and word.istitle() and lead[-2:-1].islower() and not closers:
            return Doubt.STRONG
        if trails or closers or (mark == "!" and word.istitle()):
            return Doubt.EVEN
        return Doubt.NONE
    if not closers and (lower in LEADING or (lower in BEFORE_NUMBERS and after[:1].isdigit())):
        return None
    if is_abbreviation(word):
        if small or (not spaced and (len(word) == 1 or len(after) < 3)):
            return None
        if closers:
            return Doubt.SOME
        if after.lower() in FUNCTION_WORDS or not after:
            return Doubt.EVEN
        if lower in TITLES and (word.istitle() or word == "v"):
            return None
        initial = len(word) == 1 and _CAPITALISED.search(lead)
        # After an article, as in "a B.Sc. Nursing course", a noun is still to come.
        dotted = "." in word and (word.isupper() or lead.endswith((" a ", " an ")))
        return Doubt.STRONG if initial or dotted else Doubt.EVEN
    if small:
        return None if closers else Doubt.SLIGHT
    if not spaced and not closers:
        return Doubt.SLIGHT if word.islower() and len(word) > 3 else Doubt.SOME
    # An abbreviation that is not listed shows itself by its company: "Mol. Cell. Biol. 12".
    short = word.istitle() and max(len(word), len(after)) <= _LONGEST_ABBREVIATION
    if short and shortened and not closers and after.lower() not in LEADING | TITLES:
        return Doubt.SOME
    return Doubt.NONE


def _opens_glued(word: str, rest: str, after: str) -> bool:
    """Whether what follows a mark with no space could open a sentence, unlike "ASP.NET"."""
    capital = after[:1].isupper() and (after[1:2].islower() or after in ("I", "A") or len(word) > 3)
    dotted = "." in word and not is_abbreviation(word)
    return (
        capital and not dotted and not rest.startswith(("(", "[")) and not _IDENTIFIER.match(rest)
    )
