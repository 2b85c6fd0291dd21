"""Raised text, which would change the figure that it follows if it were simply written out."""

import re

_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_NOTE_MARK = re.compile(r"\d+|[a-z]")
_SURE_NOTE_MARK = re.compile(r"\d+(?:(?:, ?|[-–])\d+)+|[*†‡§]+|\[\w+\]|\(?\d+\)")
_UNIT = r"(?i:[a-z]*met(?:re|er)|mile|feet|inche?|yard|second)s?$"
_TAKES_NO_POWER = re.compile(rf"""(?:[.,;:!?%"”’]|\b(?:19|20)\d\d|\b(?!{_UNIT})[A-Za-z]{{4,}})$""")


def spell_raised(before: str, raised: str) -> str:
    """A footnote's mark goes. What may be a power, after the text `before`, stays raised."""
    mark = raised.strip()
    takes_none = _TAKES_NO_POWER.search(before[-30:])
    if _SURE_NOTE_MARK.fullmatch(mark) or (takes_none and _NOTE_MARK.fullmatch(mark)):
        return raised.replace(mark, "")
    if re.fullmatch(r"[-−–+\d]+", mark):
        return raised.translate(_SUPERSCRIPTS)
    is_power = before[-1:].isdigit() and mark.lower() not in ("", "st", "nd", "rd", "th", "®", "°")
    return f"^{raised}" if is_power else raised
