"""Dates as people and programs spell them."""

import datetime
import re
from collections.abc import Iterable

from dateutil import parser

from treepress.models.errors import UnusableInputError

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
WEEKDAY = r"(?i:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )"
DATE = (
    rf"(?i:{_MONTH} {_DAY},? \d{{4}}|{_DAY}(?: of)?[ -]{_MONTH},?[ -]\d{{4}}"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})"
)
_DATE_LINE = re.compile(
    r"(?i:(?:date|(?:first |last )?(?:published|posted|updated))(?: on)?:? )?"
    rf"{WEEKDAY}?(?P<date>{DATE})"
    r"(?:(?:T|,? (?:at |[-–|] )?)\d\d?[:.]\d\d[\d:.]*(?i: ?[ap]\.?m\.?)?"
    r"(?: ?[A-Z]{1,4})?(?: ?[-+][\d:]+)?)?\.?"
)
_DAY_AND_MONTH = re.compile(rf"{WEEKDAY}?(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d(?:\d\d)?\b")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MISSING = {"", "-", "--", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown"}
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


class AmbiguousDateError(UnusableInputError):
    """The day and the month could be either way round."""


def date_in_line(line: str) -> str | None:
    """The date in `line`, if the line gives a date and nothing else."""
    match = _DATE_LINE.fullmatch(" ".join(line.split())) if len(line) < 100 else None
    return match["date"] if match else None


def parse_date(value: object, order: str | None = None) -> datetime.date | None:
    """The day that `value` names, in its own time zone, or None if it is blank."""
    if isinstance(value, datetime.date):
        return value.date() if isinstance(value, datetime.datetime) else value
    text = "" if value is None else " ".join(str(value).split())
    if text.lower() in _MISSING:
        return None
    try:
        if _NUMBER.fullmatch(text):
            return _from_number(text)
        day_first = _day_first(text, order)
        # dateutil fills gaps from a default, so a whole date is one that two defaults agree on.
        days = {
            parser.parse(text[:100], default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
        }
        (day,) = days
    except (ValueError, ArithmeticError, OSError):
        raise UnusableInputError(
            f"the date {text[:40]!r} names no day; write it as YYYY-MM-DD"
        ) from None
    return day


def infer_order(values: Iterable[object]) -> str | None:
    """The order of day and month, if some of `values` allow only one and none the other."""
    orders = set()
    for value in values:
        if match := _DAY_AND_MONTH.match(str(value).strip()):
            if int(match[1]) > 12:
                orders.add("dmy")
            if int(match[3]) > 12:
                orders.add("mdy")
    return orders.pop() if len(orders) == 1 else None


def _day_first(text: str, order: str | None) -> bool:
    match = _DAY_AND_MONTH.match(text)
    if not match:
        return False
    first, second = int(match[1]), int(match[3])
    # Nobody who writes 3.4.2024 means March.
    if order is None and match[2] != "." and first != second and max(first, second) <= 12:
        raise AmbiguousDateError(
            f"the date {text[:40]!r} could be day-first or month-first; "
            "pass --date-order dmy or mdy"
        )
    return order != "mdy"


def _from_number(text: str) -> datetime.date:
    """A spreadsheet's day count, YYYYMMDD with or without a time, or Unix time in any unit."""
    digits = text.partition(".")[0]
    if len(digits) == 5:
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(digits))
    if len(digits) in (8, 14):
        return datetime.date.fromisoformat(digits[:8])
    if len(digits) in (9, 10, 12, 13, 15, 16, 18, 19):
        seconds = int(digits) // 1000 ** ((len(digits) - 9) // 3)
        return datetime.datetime.fromtimestamp(seconds, datetime.UTC).date()
    raise ValueError(text)
