"""What every compression of a sentence keeps, since the reader wants it and not for its sense."""

import re
from collections.abc import Iterable

from treepress.models.cuts.constraints import Constraints
from treepress.models.english.lexicon.verbs import HARMING
from treepress.models.english.reading import Reading


def required(s: Reading, phrases: Iterable[str], tolls: bool) -> Constraints:
    """By position: each place where one of `phrases` stands, and if asked, ", killing four"."""
    starts, ends = s.parse.starts, s.parse.ends
    words = [
        word
        for phrase in phrases
        for match in _pattern(phrase).finditer(s.parse.text.replace("’", "'"))
        for word in s.words
        if starts[word] < match.end() and ends[word] > match.start()
    ]
    if tolls:
        words += (
            w for w in s.words if s.tags[w] == "VBG" and s.lemmas[w] in HARMING and _counts(s, w)
        )
    rules = Constraints()
    for word in words:
        rules.any_of([s.words.index(word) + 1])
    return rules


def _counts(s: Reading, verb: int) -> bool:
    victims = s.child(verb, "dobj")
    return victims is not None and any(s.tags[word] == "CD" for word in s.phrase(victims))


def _pattern(phrase: str) -> re.Pattern[str]:
    """Whole words, so that "art" is not found in "party"."""
    spaced = r"\s+".join(map(re.escape, phrase.replace("’", "'").split()))
    return re.compile(rf"(?:(?<!\w)|(?!\w)){spaced}(?:(?!\w)|(?<!\w))", re.IGNORECASE)
