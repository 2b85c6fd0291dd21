"""Times that count from the day of writing, which a reader on a later day would take wrongly."""

import datetime
import re
from collections.abc import Collection, Iterator

from treepress.models.english.lexicon.times import DAY_PARTS, DEICTIC, RELATIVE_DAYS, WEEKDAYS
from treepress.models.english.reading import Reading

_AROUND_A_TIME = DAY_PARTS | DEICTIC | {"on", "early", "earlier", "late", "later", "here", "ago"}
# Two days are in the same one of these if they look alike in this format.
_PERIODS = {"week": "%G %V", "weekend": "%G %V", "month": "%Y %m", "year": "%Y"}


def out_of_date(s: Reading, written: datetime.date | None, read: datetime.date | None) -> set[int]:
    """The words that no line may keep: such a time, and what "will" happen on a day now past."""
    if not (written and read) or written >= read:
        return set()
    found = {*_relative_days(s), *_periods(s, written, read)}
    for word in _weekdays(s):
        ahead = (_weekday(s, word) - written.weekday()) % 7
        if _is_ahead(s, word):
            wrong = (read - written).days > ahead
        else:
            wrong = (read - written).days + -ahead % 7 >= 7
        if wrong:
            found.add(word)
    plans = (s.governor(word) for word in found if s.forms[word] not in _PERIODS)
    return found.union([verb for verb in plans if s.lemmas[s.first_verb(verb)] == "will"])


def loses_year(s: Reading, tokens: Collection[int]) -> bool:
    """Whether a verb stays without its year, so that an old event would read as a new one."""
    years = (word for word in s.words if re.fullmatch(r"(?:19|20)\d\d", s.forms[word]))
    dated = (word for year in years if year not in tokens for word in s.phrase(s.governor(year)))
    return any(word in tokens and s.is_clause(word) for word in dated)


def needless_times(s: Reading, dated: set[int], one_day: bool) -> set[int]:
    """The phrases that say only a `dated` time, or a reporter's "here".

    Unless all the documents are of `one_day`, even the last day's "today" is as well left out.
    """
    times = dated.union(() if one_day else _relative_days(s))
    found: set[int] = set()
    for word in s.having("tmod", "prep", "advmod", "npadvmod", "poss", "nn", "dep"):
        phrase = s.phrase(word)
        rest = [each for each in phrase if s.forms[each] not in _AROUND_A_TIME]
        here = s.forms[word] == "here" and s.relations[word] == "advmod" and not one_day
        if here or (not times.isdisjoint(phrase) and times.issuperset(rest)):
            found.update(phrase)
    return found


def _relative_days(s: Reading) -> Iterator[int]:
    """The last word of each phrase such as "today", "last night" and "two days ago"."""
    for word in s.spelt(DAY_PARTS):
        if word and s.forms[word - 1] in DEICTIC and s.forms[word - 2] != "the":
            yield word
    for word in s.spelt(RELATIVE_DAYS):
        # A capital after the first word makes a name: "USA Today".
        if word == s.words[0] or s.tokens[word].islower():
            yield word
    yield from (word for word in s.spelt({"ago"}) if s.lemmas[word - 1] in ("hour", "day"))


def _periods(s: Reading, written: datetime.date, read: datetime.date) -> Iterator[int]:
    """The last word of "last week", "two months ago" and the like, once that period is over."""
    for word in s.words:
        look = _PERIODS.get(s.lemmas[word])
        # "The next year" counts from an event.
        pointed = word and s.forms[word - 1] in DEICTIC and s.forms[word - 2] != "the"
        counts = pointed or s.forms[s.following(word)] == "ago"
        if look and counts and written.strftime(look) != read.strftime(look):
            yield word


def _weekdays(s: Reading) -> list[int]:
    """Those that no date follows, and that are no part of a name such as "Black Monday"."""
    return [
        word
        for word in s.spelt(WEEKDAYS)
        if s.entities[word] == "O"
        and not (s.is_time(after := s.following(word)) and s.tags[after] == "NNP" and after > word)
    ]


def _weekday(s: Reading, word: int) -> int:
    return ("mo", "tu", "we", "th", "fr", "sa", "su").index(s.forms[word][:2])


def _is_ahead(s: Reading, word: int) -> bool:
    """Whether a weekday was still to come."""
    verb = s.first_verb(s.governor(word))
    return s.forms[word - 1] in ("next", "until", "by") or s.tags[verb] in ("MD", "TO", "VB")
