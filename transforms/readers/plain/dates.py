"""Dates as people and programs spell them."""

import datetime
import re
from collections.abc import Callable, Iterable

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
    rf"|\d\d?[ -]{_MONTH}[ -]\d\d(?![\d:])|[0-3]?\d [0-3]?\d (?:19|20)\d\d"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})"
)
_DATE_LINE = re.compile(
    r"(?i:(?:date|(?:first |last )?(?:published|posted|updated))(?: on)?:? )?"
    rf"{WEEKDAY}?(?P<date>{DATE})"
    r"(?:(?:T|,? (?:at |[-–|] )?)\d\d?[:.]\d\d[\d:.]*(?i: ?[ap]\.?m\.?)?"
    r"(?: ?[A-Z]{1,4})?(?: ?[-+][\d:]+)?)?\.?"
)
# The time and its zone do not change the day, and have more spellings than dateutil knows.
_DATE_AND_TIME = re.compile(rf"{WEEKDAY}?({DATE})(?:T|,? (?:at |[-–|] )?)\d\d?[:.]\d\d")
# Three numbers with the year last, wherever a weekday or a time leaves them.
_DAY_AND_MONTH = re.compile(
    r"(?<![\d:./-])(\d\d?) ?([-/., ]) ?(\d\d?) ?[-/., ] ?'?\d\d(?:\d\d)?(?![\d:])"
)
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_YEAR_FIRST = re.compile(r"(?:19[5-9]|20\d)\d(?:0[1-9]|1[0-2])")
_MISSING = {"", "-", "--", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown"}
# From 1980 to 2033. Other numbers of that length, such as 140320250900, are dates in some order.
_UNIX_SECONDS = range(315_532_800, 2_000_000_000)
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


# By whether its dates have dots, the orders of day and month that a table's column shows.
Orders = dict[bool, set[str]]


class _PastYears(parser.parserinfo):
    """No document comes from the future, so 68 is 1968."""

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        if year >= 100 or century_specified:
            return year
        latest = datetime.date.today().year + 1
        return latest - (latest - year) % 100


_PARSER = parser.parser(_PastYears())


def date_in_line(line: str) -> str | None:
    """The date in `line`, if the line gives a date and nothing else."""
    match = _DATE_LINE.fullmatch(" ".join(line.split())) if len(line) < 100 else None
    return match["date"] if match else None


def parse_date(
    value: object, order: str | None = None, column: Callable[[], Orders] = dict
) -> datetime.date | None:
    """The day that `value` names, in its own time zone, or None if it is blank."""
    if isinstance(value, datetime.date):
        return value.date() if isinstance(value, datetime.datetime) else value
    text = "" if value is None else " ".join(str(value).split())
    if text.lower() in _MISSING:
        return None
    try:
        if _NUMBER.fullmatch(text):
            return _from_number(text)
        if timed := _DATE_AND_TIME.match(text):
            text = timed[1]
        day_first = _day_first(text, order, column)
        # dateutil fills gaps from a default, so a whole date is one that two defaults agree on.
        days = {
            _PARSER.parse(text[:100], default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
        }
        (day,) = days
    except (ValueError, ArithmeticError, OSError):
        raise UnusableInputError(
            f"the date {text[:40]!r} names no day; write it as YYYY-MM-DD"
        ) from None
    return day


def column_orders(values: Iterable[object]) -> Orders:
    """The orders that some of `values` need. Dots alone show that the day is first."""
    shown: Orders = {}
    for value in values:
        dotted, fitting = _fitting_orders(" ".join(str(value).split()))
        if fitting:
            shown.setdefault(dotted, set()).update(fitting if len(fitting) == 1 else ())
    return {dotted: orders or {"dmy"} for dotted, orders in shown.items() if orders or dotted}


def _fitting_orders(text: str) -> tuple[bool, set[str]]:
    """Whether a date has dots, and the orders that it can be read in, if the order matters."""
    spelt = re.match(r"\d{4}", text) or re.search(rf"(?i)(?<![a-z]){_MONTH}", text[:100])
    match = None if spelt else _DAY_AND_MONTH.search(text[:100])
    if not match or int(match[1]) == int(match[3]):
        return False, set()
    months = {"mdy": int(match[1]), "dmy": int(match[3])}
    return match[2] == ".", {order for order, month in months.items() if month <= 12}


def _day_first(text: str, order: str | None, column: Callable[[], Orders]) -> bool:
    dotted, fitting = _fitting_orders(text)
    if order or not fitting:
        return bool(fitting) and order == "dmy"
    shown = column().get(dotted) or ({"dmy"} if dotted and len(fitting) > 1 else fitting)
    if len(shown & fitting) != 1:
        doubt = "could be day-first or month-first"
        cause = doubt if shown & fitting else "is in another order than the table's first rows"
        raise UnusableInputError(f"the date {text[:40]!r} {cause}; pass --date-order dmy or mdy")
    return "dmy" in shown & fitting


def _from_number(text: str) -> datetime.date:
    """A spreadsheet's day count, YYYYMMDD with or without a time, or Unix time in any unit."""
    digits = text.partition(".")[0]
    if len(digits) == 5:
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(digits))
    # As Unix time, 2025031409 would be in 2034 and 202503140900 in 1976.
    if len(digits) in (8, 14, 17) or (len(digits) in (10, 12) and _YEAR_FIRST.match(digits)):
        return datetime.datetime.fromisoformat(f"{digits[:8]}T{digits[8:12] or '00'}").date()
    if len(digits) in (9, 10, 12, 13, 15, 16, 18, 19):
        seconds = int(digits) // 1000 ** ((len(digits) - 9) // 3)
        if seconds in _UNIX_SECONDS:
            return datetime.datetime.fromtimestamp(seconds, datetime.UTC).date()
    raise ValueError(text)
