"""Words that tie a sentence to its document or its day, and mislead anywhere else.

Nothing is deleted here. The compressor is asked to drop them, and does where that is safe.
"""

from collections.abc import Iterator

from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.reference import CONNECTIVES, ROVING_CONNECTIVES
from treepress.models.english.lexicon.times import DAY_PARTS, DEICTIC, RELATIVE_DAYS, WEEKDAYS
from treepress.models.english.reading import Reading

A_WEEK = 6
"""Among documents so many days apart, "Monday" may be either of two."""
_ADVERBIALS = ("tmod", "prep", "advmod", "npadvmod")
_AROUND_A_DAY = DAY_PARTS | DEICTIC | {"on", "early", "earlier", "late", "later", "here"}


def unwanted_words(s: Reading, days_apart: int) -> set[int]:
    """Connectives, a reporter's "here", and any name of a day that the other lines make vague."""
    found = connectives(s)
    days = set(_relative_days(s)) if days_apart else set()
    for word in s.having(*_ADVERBIALS):
        phrase = s.phrase(word)
        rest = [each for each in phrase if s.forms[each] not in _AROUND_A_DAY]
        if s.lemmas[s.heads[word]] in SPEECH_VERBS:
            weekday = days_apart >= A_WEEK and len(rest) == 1 and s.forms[rest[0]] in WEEKDAYS
            if weekday or (phrase == [word] and s.forms[word] == "here"):
                found.update(phrase)
        if not days.isdisjoint(phrase) and all(s.forms[each] in RELATIVE_DAYS for each in rest):
            found.update(phrase)
    return found


def connectives(s: Reading) -> set[int]:
    """The words that link a sentence to the one before it: "But", "however", "in addition"."""
    found: set[int] = set()
    opening = s.words[0]
    while s.heads[opening] >= 0:
        top = opening
        while (
            s.first[s.heads[top]] == opening
            and not s.is_clause(s.heads[top])
            and s.heads[s.heads[top]] >= 0
        ):
            top = s.heads[top]
        phrase = s.phrase(top)
        if (
            " ".join(s.forms[word] for word in phrase) not in CONNECTIVES
            or phrase[-1] == s.words[-1]
        ):
            break
        found.update(phrase)
        opening = s.following(phrase[-1])
    for word in s.spelt(ROVING_CONNECTIVES | {"though"}):
        aside = s.is_aside(word) and s.forms[word] != "also"
        if not s.dependents[word] and (
            aside or (s.heads[word] == s.root and s.relations[word] == "advmod")
        ):
            found.add(word)
    for word in s.having("prep"):
        phrase = s.phrase(word)
        if s.is_aside(word) and " ".join(s.forms[each] for each in phrase) in CONNECTIVES:
            found.update(phrase)
    return found


def dated_words(s: Reading) -> dict[int, bool]:
    """The last word of each time that counts from the day of writing, and whether it is a day."""
    longer = s.spelt({"week", "weekend", "month"})
    spans = {word: False for word in longer if word and s.forms[word - 1] in DEICTIC}
    return spans | dict.fromkeys(_relative_days(s), True)


def _relative_days(s: Reading) -> Iterator[int]:
    """The last word of each phrase such as "today" and "last night"."""
    for word in s.spelt(DAY_PARTS):
        if word and s.forms[word - 1] in DEICTIC | RELATIVE_DAYS:
            yield word
    for word in s.spelt(RELATIVE_DAYS):
        # A capital after the first word makes a name: "USA Today".
        plain = word == s.words[0] or s.tokens[word].islower()
        if plain and s.forms[s.following(word)] not in DAY_PARTS:
            yield word
