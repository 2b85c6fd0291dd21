"""What can be told of a sentence before it is parsed: is it the story, and can it stand alone?"""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

from treepress.models.records import Sentence, count_words
from treepress.models.summary.records import Article

MIN_WORDS = 5
MAX_WORDS = 300
MAX_CHARACTERS = 4000
_LONG = 80
_LONGEST_LEAD = 1000


class Standing(IntEnum):
    """How fit a sentence is for a summary, best first."""

    ALONE = 0
    LEANING = 1  # It opens on a pronoun, or is very long: parsed only if there is room.
    ASIDE = 2  # A quotation, question, heading or fragment: used only when there is nothing else.
    FURNITURE = 3  # A byline, caption or notice: likewise, after those.


_NAME = r"[A-ZÀ-Þ][\w.'’-]*"
_CAPITALS = r"(?:Mc)?[A-ZÀ-Þ][A-ZÀ-Þ.'’-]+"
_PLACE = rf"{_NAME}(?:[ ](?:{_NAME}|de|del|of|es|am)){{0,3}}"
_DASH = r"(?:--+|[_—–―]+|(?<=[\s)])-|-(?=\s))"
_AGENCY = r"\([\w][\w &./'-]{1,30}\)"
_REGIONS = rf"(?:(?:,|/|[ ]and)[ ]?(?:the[ ])?(?:{_PLACE}|\d+)(?:[ ](?:\d+|{_NAME}))?){{0,4}}"
_DATE = r"[A-Z][a-z]{2,8}\.?[ ]\d\d?(?:,[ ]\d{4})?"
_STORY = r"""\s*(?=[A-Z0-9"“‘`'$£€])"""
_DATELINE = re.compile(
    rf"""(?:
        (?:{_PLACE}{_REGIONS},?\s?)?{_AGENCY}\s*(?:{_DASH}|:)  # Paris, May 3 (AFP) -
      | (?=[A-Z]{{3}}){_PLACE}{_REGIONS}\s{_AGENCY}(?=\s(?:The|An?)\s)  # LIMA (Xinhua) The
      | (?:{_PLACE}{_REGIONS}(?:,|\s{_DASH})\s)?{_DATE}(?:\s{_DASH}|:)  # Oxford - May 3, 2014 -
      | (?=[A-ZÀ-Þ. ]{{4}}|Mc[A-Z]{{2}}){_CAPITALS}(?:[ ]{_CAPITALS}){{0,3}}{_REGIONS}
        \s*{_DASH}  # LA PAZ, Bolivia _
      | {_PLACE}{_REGIONS}\s{_DASH}(?!.*\s{_DASH}\s)  # Meadow Lake, Saskatchewan -
    ){_STORY}""",
    re.VERBOSE,
)
# One such label in a document is a place, as in "KARACHI:". Several are the speakers of a talk.
_LABEL = re.compile(
    rf"^(?=[A-ZÀ-Þ. ]{{4}}){_CAPITALS}(?: {_CAPITALS}){{0,3}}:{_STORY}", re.MULTILINE
)

_FURNITURE = re.compile(
    rf"""
      ^(?:By|BY|From)\s{_NAME}(?:\s(?:{_NAME}|and|in|for|de|van),?){{1,8}}\.?$
    | ^[A-Z][A-Za-z']+(?:\s[A-Za-z']+)?\s?:\s(?<=[A-Z]:\s)  # a speaker's or a desk's label
    | (?i:^\W*(?:(?:file\s)?photo(?:graph)?s?|pictures?|images?|videos?|captions?|credits?|sources?
        |graphics?|related|see\salso|read\s(?:more|also|next)|watch|listen|editor['’]?s['’]?\snote
        |eds?|note|correction|advertisement|contact)(?:\s?[:|]|\s[-_—–]|\s(?:by|courtesy)\b))
    | (?i:\b(?:click|tap)\s(?:here|on\sthe|the\slink|to)\b|\ball\srights\sreserved\b
        |\bcopyright\s(?:\(c\)\s)?\d{{4}}|\bcontributed\s(?:reporting|to\sthis)\b
        |\b(?:additional\sreporting|reporting|editing)\sby\s(?-i:[A-Z])|\bcan\sbe\sreached\sat\b
        |\bour\s(?:free\s|daily\s|weekly\s)?(?:newsletter|privacy\spolicy)\b|\buses?\scookies\b
        |\bfor\smore\s(?:information|news|stories|details)\b|\bfile\s(?:photo|picture)\b
        |\bthis\s(?:article|story|material)\s(?:was|has|is|may|first|originally|features)\b
        |\b(?:AP|AFP|Reuters)\sphoto\b|\bgetty\simages\b|\bstory\scan\send\shere\b
        |\boptional\s(?:trim|add)\b|\bnews\sservice\sclients\b)
    | ^(?:Subscribe|Sign\sup|Follow\s(?:us|@)|Share\sthis|Read\smore|Distributed\sby|Pictured)\b
    | [,(]\s?(?:pictured[\w\s]{{0,12}}|(?:far\s|second\sfrom\s)?(?:left|right|cent(?:er|re))
        |[LRC])[,)]
    | ©|https?://|\bwww\.|\w@\w+\.\w
    """,
    re.VERBOSE,
)
_ENDS_AS_STATEMENT = re.compile(r"(?<!\.\.)[.!][\"'”’)\s]*$")
_OPENS_ASIDE = re.compile(r"[\"“‘`'(\[*•]|[-_—–]|\.\.|…|[a-z]+\b")
_OPENS_LEANING = re.compile(
    r"(?:(?:But|And|However),? )?"
    r"(?i:he|she|they|it|his|her|their|its|this|that|these|those|such|i|we|our|my|you|your)\b"
    r"(?<![A-Z]{2})"
)
_OPENING_QUOTE = re.compile(r"``|“|(?:^|(?<=[\s(\[]))\"(?=\S)")
_QUOTE = re.compile(r"``|''|[“”\"]")


def read_prose(article: Article) -> Iterator[tuple[Sentence, Standing]]:
    """Each sentence of a document, less any dateline, with its standing."""
    quoting = False
    previous_end = 0
    text = article.document.text
    for whole in article.sentences:
        sentence = _without_dateline(whole, text)
        if "\n" in text[previous_end : whole.start]:
            quoting = False
        previous_end = whole.end
        began_quoting, quoting = quoting, _ends_quoting(sentence.text, quoting)
        yield sentence, _standing(sentence.text, began_quoting or quoting)


def is_overlong(text: str) -> bool:
    """Whether a sentence is too long to be one."""
    return len(text) > MAX_CHARACTERS or count_words(text) > MAX_WORDS


def _without_dateline(sentence: Sentence, document: str) -> Sentence:
    if sentence.index > 3:
        return sentence
    found = _DATELINE.match(sentence.text[:_LONGEST_LEAD])
    if not found and (label := _LABEL.match(sentence.text)) and len(_LABEL.findall(document)) == 1:
        found = label
    if not found:
        return sentence
    return replace(sentence, start=sentence.start + found.end(), text=sentence.text[found.end() :])


def _ends_quoting(text: str, quoting: bool) -> bool:
    marks = [mark.start() for mark in _QUOTE.finditer(text)]
    return bool(_OPENING_QUOTE.match(text, marks[-1])) if marks else quoting


def _standing(text: str, part_of_quotation: bool) -> Standing:
    words = count_words(text)
    if words < MIN_WORDS or is_overlong(text):
        return Standing.ASIDE if _ENDS_AS_STATEMENT.search(text[-20:]) else Standing.FURNITURE
    text = " ".join(text.split())
    if _FURNITURE.search(text):
        return Standing.FURNITURE
    if (
        part_of_quotation
        or _OPENS_ASIDE.match(text)
        or text.isupper()
        or not _ENDS_AS_STATEMENT.search(text)
        or len(_QUOTE.findall(text)) % 2
        or text.count("(") != text.count(")")
    ):
        return Standing.ASIDE
    return Standing.LEANING if words > _LONG or _OPENS_LEANING.match(text) else Standing.ALONE
