"""The choice between "a" and "an", which follows sound and not spelling."""

import re

_SILENT_H = re.compile(r"hour|honest|hono|heir")
_VOWEL_SAID_AS_CONSONANT = re.compile(
    r"e[uw]|onc?e\b|one-|uni(?!n|mp|mag|de)|unanim|u[bcfgklrstv][aeiou]|ukr|ura"
)
# 8, 80 and 800 open on a vowel, and so do 11 and 18 before whole thousands or in a year.
_VOWEL_NUMBER = re.compile(r"8|(11|18)(\d\d|(,?\d{3})*)(?![\d,]*\d)")
# Capitals are spelt out, unless they are long enough and shaped to be said as a word (NATO).
_LETTERS = re.compile(r"[A-Z]{1,3}(?![A-Za-z])|[A-Z][B-DF-HJ-NP-TV-Z][A-Z]+\b")


def article_for(following: str) -> str:
    """The indefinite article that goes before the text `following`."""
    word = re.sub(r"^\W+", "", following)
    lower = word.lower()
    if word[:1].isdigit():
        vowel = _VOWEL_NUMBER.match(word) is not None
    elif _LETTERS.match(word):
        vowel = word[0] in "AEFHILMNORSX"
    elif _SILENT_H.match(lower):
        vowel = True
    else:
        vowel = lower.startswith(tuple("aeiouéèàáâäöü")) and not _VOWEL_SAID_AS_CONSONANT.match(
            lower
        )
    return "an" if vowel else "a"
