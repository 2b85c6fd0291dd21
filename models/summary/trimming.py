"""Words that tie a sentence to its document or its day, and mislead anywhere else."""

import re
from collections.abc import Iterator

from treepress.models.syntax.outline import Outline
from treepress.models.syntax.parse import Parse

_CONNECTIVES = """
    but and yet so still also however meanwhile moreover furthermore additionally besides
    nevertheless nonetheless instead indeed thus therefore consequently finally separately
    likewise similarly in_addition in_fact in_contrast by_contrast in_turn in_response
    in_the_meantime for_example for_instance as_a_result even_so on_the_other_hand
    at_the_same_time in_other_words of_course
"""
_OPENERS = [tuple(phrase.split("_")) for phrase in _CONNECTIVES.split()]
_ANYWHERE = ("however", "meanwhile", "moreover", "furthermore", "nevertheless", "nonetheless")
_SAYING = (
    "say",
    "tell",
    "announce",
    "report",
    "warn",
    "confirm",
    "state",
    "declare",
    "ask",
    "urge",
)
_WEEKDAY = re.compile(
    r"(?:here )?(?:(?:[Ll]ate|[Ee]arly|[Ee]arlier) )?(?:[Oo]n )?"
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day(?: (?:morning|afternoon|evening|night))?"
)
_DAYS = ("today", "yesterday", "tomorrow", "tonight")
_DEICTIC = ("this", "last", "next")
_LIMITING = ("not", "n't", "n’t", "no", "only", "than", "closed", "far")
_DAY_PARTS = ("morning", "afternoon", "evening", "night")


def trim(outline: Outline, spans_days: bool) -> tuple[int, ...]:
    """The words that a sentence takes into a summary. A quotation keeps all of its own."""
    parse = outline.parse
    unwanted = connectives(parse) | _filing_words(parse, spans_days)
    if spans_days:
        unwanted |= _relative_days(parse)
    for pair in outline.pairs:
        if pair.quotation:
            unwanted.difference_update(range(pair.opening, pair.closing))
    return tuple(word for word in outline.words if word not in unwanted)


def connectives(parse: Parse) -> set[int]:
    """The tokens that link a sentence to the one before it: "But", "however", "also"."""
    lower = tuple(word.lower() for word in parse.words)
    root = parse.heads.index(-1)
    found: set[int] = set()
    start = 0
    while opener := next((each for each in _OPENERS if _opens(parse, lower, start, each)), None):
        found.update(range(start, start + len(opener)))
        start += len(opener) + (lower[start + len(opener)] == ",")
    for token, word in enumerate(lower):
        set_off = lower[token - 1] == "," and lower[token + 1 : token + 2] in ((",",), (".",))
        first_clause = not any(tag == "CC" for tag in parse.tags[start:token]) and ";" not in lower
        aside = word in (*_ANYWHERE, "though") and set_off and first_clause
        if aside or (word in (*_ANYWHERE, "also") and parse.heads[token] == root):
            found.add(token)
    return found


def _relative_days(parse: Parse) -> set[int]:
    """Adverbials such as "earlier today" and "last night", where they can safely go."""
    lower = [word.lower() for word in parse.words]
    tags = [*parse.tags, ""]
    found: set[int] = set()
    for first, last in _day_phrases(parse):
        if first > 0 and lower[first - 1] in ("early", "earlier", "late", "later"):
            first -= 1
        governed = first > 0 and tags[first - 1] in ("IN", "TO", "DT", "CC", "PRP$", "``")
        governs = tags[last + 1] in ("POS", "CC") or parse.heads[last] < 0
        subject = parse.relations[last].startswith("nsubj") and not (
            first > 0 and tags[first - 1].startswith("NN")
        )
        # "The bank will not open today" does not say that it will not open.
        limited = any(word in _LIMITING for word in lower)
        if not (governed or governs or subject or limited):
            found.update(range(first, last + 1))
    return found


def _filing_words(parse: Parse, days: bool) -> set[int]:
    """Where, and with `days` when, a reporter heard something: "said here on Monday"."""
    found: set[int] = set()
    for verb, lemma in enumerate(parse.lemmas):
        if lemma not in _SAYING or parse.tags[verb] != "VBD":
            continue
        for below in parse.dependents[verb]:
            phrase = [token for token in parse.subtree(below) if parse.words[token] != ","]
            text = " ".join(parse.words[token] for token in phrase)
            adverbial = parse.relations[below] in ("tmod", "prep", "advmod", "npadvmod")
            if adverbial and (text == "here" or (days and _WEEKDAY.fullmatch(text))):
                found.update(phrase)
    return found


def dated_words(parse: Parse) -> dict[int, bool]:
    """The last token of each time that counts from the day of writing, and whether it is a day."""
    lower = [word.lower() for word in parse.words]
    spans = {
        token: False
        for token in range(1, len(lower))
        if lower[token] in ("week", "weekend", "month") and lower[token - 1] in _DEICTIC
    }
    return spans | {last: True for _, last in _day_phrases(parse)}


def _day_phrases(parse: Parse) -> Iterator[tuple[int, int]]:
    lower = [*(word.lower() for word in parse.words), ""]
    for token, word in enumerate(lower):
        if word in _DAY_PARTS and lower[token - 1] in (*_DEICTIC, *_DAYS):
            yield token - 1, token
        # A capital after the first word makes a name: "USA Today".
        elif (
            word in _DAYS
            and lower[token + 1] not in _DAY_PARTS
            and (token == 0 or parse.words[token].islower())
        ):
            yield token, token


def _opens(parse: Parse, lower: tuple[str, ...], start: int, opener: tuple[str, ...]) -> bool:
    """Whether `opener` is a connective here, unlike in "So far" and "In addition to"."""
    end = start + len(opener)
    if lower[start:end] != opener or end + 2 >= len(lower):
        return False
    if lower[end] == "," or opener in (("but",), ("and",)):
        return True
    return parse.tags[end] in ("DT", "PRP", "PRP$", "NNP", "NNS", "EX") and lower[end] != "that"
