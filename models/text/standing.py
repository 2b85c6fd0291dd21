"""What can be told of a sentence before it is parsed: is it the story, and can it stand alone?"""

import re
from enum import IntEnum

from treepress.models.english.lexicon import notices
from treepress.models.records import count_words

MIN_WORDS = 5
MAX_WORDS = 300
MAX_CHARACTERS = 4000


class Standing(IntEnum):
    """How fit a sentence is for a summary, best first."""

    ALONE = 0
    LEANING = 1  # It opens on a pronoun: parsed only if there is room.
    ASIDE = 2  # A quotation, question, fragment or dissent: used only when there is nothing else.
    SCRAP = 3  # A heading, address, formula or likely notice: likewise, after those.
    FURNITURE = 4  # A byline, caption, notice or reference: no part even of a text given whole.
    VERBATIM = 5  # Code, or a table's row: only ever quoted, in answer to a query.


_SYMBOL = re.compile(r"[=≤≥≈≠∑∏∫√∈∂∇→∗⊂⊆{}|^\\]|[α-ω](?<!\w.)(?![\w-])|://|@\w+\.\w|www\.")
# A desk's label, or a footnote.
_OPENS_AS_SCRAP = re.compile(
    r"(?!HELD|RESOLVED|AGREED|ACTION|DECISION)[A-Z][A-Za-z']+(?:\s[A-Za-z']+)?\s?:\s(?<=[A-Z]:\s)"
    r"|\d\d?[A-Z][a-z]"
)
# The leaders of a table of contents, or a sentence that a caption or a teaser was run into.
_RUN_TOGETHER = re.compile(
    r"[ .](?:(?<=[a-z]{3} )(?:(?:The|He|She|They|We|Our) [a-z]|NEW: )|(?: ?\.){4})"
)
_ENDS_AS_STATEMENT = re.compile(r"(?:[\"'”’)\s]|\]\d+\[)*[.!](?!\.\.)")
_OPENS_ASIDE = re.compile(r"[\"“‘`'(\[*•]|[-_—–]|\.\.|…|[a-z]+\b")
_OPENS_LEANING = re.compile(
    r"(?:(?:But|And|However),? )?"
    r"(?i:he|she|they|it|his|her|their|its|this|that|these|those|such|i|we|our|my|you|your)\b"
    r"(?<![A-Z]{2})"
)
QUOTE = re.compile(r"``|''|[“”\"]")


def is_overlong(text: str) -> bool:
    """Whether a sentence is too long to be one."""
    return len(text) > MAX_CHARACTERS or count_words(text) > MAX_WORDS


def standing_of(text: str, quoted: bool, needs_stop: bool, needs_capital: bool) -> Standing:
    """A chat or a transcript may do without stops and capitals, and a list without stops."""
    is_statement = _ENDS_AS_STATEMENT.match(text[::-1])
    words = text.split()
    if len(text) > MAX_CHARACTERS or len(words) > MAX_WORDS:
        return Standing.ASIDE if is_statement else Standing.SCRAP
    text, is_short = " ".join(words), len(words) < MIN_WORDS
    if notices.is_notice(text):
        return Standing.FURNITURE
    if (
        (is_short and not is_statement)
        or _SYMBOL.search(text)
        or _OPENS_AS_SCRAP.match(text)
        or _RUN_TOGETHER.search(text)
        or notices.may_be_notice(text)
    ):
        return Standing.SCRAP
    if (
        quoted
        or is_short
        or (_OPENS_ASIDE.match(text) and (needs_capital or not text[0].isalpha()))
        or text.isupper()
        or (not is_statement and (needs_stop or text.endswith(("?", ":", "—", "--"))))
        or len(QUOTE.findall(text)) % 2
        or text.count("(") != text.count(")")
    ):
        return Standing.ASIDE
    return Standing.LEANING if _OPENS_LEANING.match(text) else Standing.ALONE
