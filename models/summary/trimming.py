"""Words that tie a sentence to its document or its day, and mislead anywhere else."""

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
_DAYS = ("today", "yesterday", "tomorrow", "tonight")
_DAY_PARTS = ("morning", "afternoon", "evening", "night")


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


def relative_days(parse: Parse) -> set[int]:
    """Adverbials such as "earlier today" and "last night", where they can safely go."""
    lower = [word.lower() for word in parse.words]
    found: set[int] = set()
    for token, word in enumerate(lower):
        relative = word in _DAYS or (
            word in _DAY_PARTS and token > 0 and lower[token - 1] in ("this", "last", *_DAYS)
        )
        if not relative or parse.relations[token] != "tmod":
            continue
        phrase = parse.subtree(token)
        before = phrase[0] - 1
        if before >= 0 and lower[before] in ("early", "earlier", "late", "later"):
            phrase, before = [before, *phrase], before - 1
        negated = any(parse.relations[t] == "neg" for t in parse.dependents[parse.heads[token]])
        governed = before >= 0 and parse.tags[before] in ("IN", "TO")
        if len(phrase) <= 3 and not negated and not governed:
            found.update(phrase)
    return found


def _opens(parse: Parse, lower: tuple[str, ...], start: int, opener: tuple[str, ...]) -> bool:
    """Whether `opener` is a connective here, unlike in "So far" and "In addition to"."""
    end = start + len(opener)
    if lower[start:end] != opener or end + 2 >= len(lower):
        return False
    if lower[end] == "," or opener in (("but",), ("and",)):
        return True
    return parse.tags[end] in ("DT", "PRP", "PRP$", "NNP", "NNS", "EX") and lower[end] != "that"
