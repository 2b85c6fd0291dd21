"""The place, date and agency that open a news story."""

import re

from treepress.models.english.lexicon.times import DAYS, MONTHS

_NAME = r"[A-ZÀ-Þ][\w.'’-]*"
_CAPITALS = r"(?:Mc)?[A-ZÀ-Þ][A-ZÀ-Þ.'’-]+"
_PLACE = rf"{_NAME}(?:[ ](?:{_NAME}|de|del|of|es|am)){{0,3}}"
_DASH = r"(?:[-_—–―]{2,}|[_—–―]|(?<=[\s)])-|-(?=\s))"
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
      | {_PLACE}{_REGIONS}\s{_DASH}(?!.{{0,999}}\s{_DASH}\s)  # Meadow Lake, Saskatchewan -
      | \d\d?[ ]{_NAME}[ ]\d{{2,4}},?[ ]\d\d:\d\d[ ][A-Z]{{3}}  # 03 May 2012 17:03 GMT
    ){_STORY}""",
    re.VERBOSE,
)
# One such label in a document is a place, as in "KARACHI:". Several are the speakers of a talk.
_LABEL = re.compile(
    rf"^(?=[A-ZÀ-Þ. ]{{4}}){_CAPITALS}(?: {_CAPITALS}){{0,3}}:{_STORY}", re.MULTILINE
)


def dateline_length(sentence: str, document: str) -> int:
    """How many characters of one of a document's first sentences are its dateline."""
    found = _DATELINE.match(sentence)
    if not found and (label := _LABEL.match(sentence)) and len(_LABEL.findall(document)) == 1:
        found = label
    # In a note, "Tuesday -" or "March 3:" is what the sentence is about.
    if not found or set(re.findall(r"[a-z]+|\d{4}", found[0].lower())) <= DAYS | MONTHS:
        return 0
    return found.end()
