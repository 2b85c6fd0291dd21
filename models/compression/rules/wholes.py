"""Guards for runs of words that stay whole or go whole."""

from itertools import pairwise

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import lexicon
from treepress.models.compression.rules.lexicon import words
from treepress.models.compression.rules.reading import Reading

_NAME_LINKS = words("of 's ’s ' ’ & de del la van von der al bin upon the for and on against")
_BOUNDS = words("""
    about around approximately roughly nearly almost over under above below up to at least most more
    less fewer than some only just as many much an estimated another
""")
_PARTNERS = {
    "between": ("and",),
    "both": ("and",),
    "either": ("or",),
    "whether": ("or",),
    "neither": ("nor",),
    "not": ("but",),
    "from": ("to", "until", "through", "into"),
    "so": ("that", "as"),
    "such": ("that",),
    "as": ("as",),
    "same": ("as",),
    "too": ("to", "for"),
    "enough": ("to", "for"),
    "sooner": ("than",),
    "hardly": ("when",),
    "scarcely": ("when",),
    "barely": ("when",),
}
_OPENERS = frozenset(_PARTNERS)


def whole_names(s: Reading, c: Constraints) -> None:
    """Nothing is cut from "King's Cross" or "Bank of England"."""
    names = [word for word in s.words if s.is_name(word)]
    for word, following in pairwise(names):
        if (
            following - word > 3
            or s.relations[word] == "title"
            or s.is_time(following) != s.is_time(word)
        ):
            continue
        links = s.lower[word + 1 : following]
        resident = s.entities[word] == "PERSON" and links == ["of"]
        apart = (
            "and" in links
            or links == ["the"]
            or (
                s.entities[word] in ("PERSON", "LOCATION")
                and links[:1] in (["for"], ["on"], ["against"])
            )
        ) and s.entities[word + 1] == "O"
        titled = links in (["in"], ["from"]) and s.entities[following] != "LOCATION"
        if (titled or _NAME_LINKS.issuperset(links)) and not resident and not apart:
            c.whole(s.between(word, following))


def whole_dates(s: Reading, c: Constraints) -> None:
    """Nothing is cut from "July 7, 2005" or "late on Sunday night"."""
    for word in s.spelt(lexicon.TIME_NOUNS):
        if not s.is_time(word):
            continue
        date = [word]
        for following in s.between(word + 1, word + 6):
            number = s.tags[following] == "CD" or s.lower[following][0].isdigit()
            counts = number and s.heads[following] > following and not s.is_time(s.heads[following])
            if not (number or s.is_time(following)) or counts:
                break
            date.append(following)
        before = s.previous(word)
        if s.lower[before] == "of":
            date.insert(0, before)
            before = s.previous(before)
        if s.lower[before][0].isdigit() and before >= date[0] - 1:
            date.insert(0, before)
        c.whole(date)
    for word in s.having("prep", "tmod", "advcl"):
        before = s.previous(s.first[word])
        measured = s.lower[before] in lexicon.DURATIONS and s.lower[s.first[word]] in (
            "after",
            "before",
            "since",
            "into",
            "from",
        )
        if measured or s.lower[before] in (
            "early",
            "late",
            "earlier",
            "later",
            "shortly",
            "soon",
            "just",
        ):
            c.tie(before, word)


def whole_quantities(s: Reading, c: Constraints) -> None:
    """A number keeps its bounds and its unit, as in "more than 2.5 million homes"."""
    for word in s.words:
        if s.tags[word] not in ("CD", "$") or s.is_time(word):
            continue
        start = word
        while start and s.lower[start - 1] in _BOUNDS:
            start -= 1
        # A preposition may open the phrase: only a bound further in belongs to the number.
        c.whole(s.between(start, word))
        noun = s.heads[word]
        if s.relations[word] == "num" and noun > word:
            # What is counted stays as it was: "12 new cases" may not be all the cases.
            c.whole(s.between(word, noun))


def paired_words(s: Reading, c: Constraints) -> None:
    """Both halves stay of "between... and", "from... to", "so... that" and "more... than"."""
    for word in s.spelt(_OPENERS):
        partners = _PARTNERS[s.lower[word]]
        if s.lower[word] in ("so", "as") and s.tags[word] != "RB":
            continue
        for other in s.between(word + 1, word + 20):
            if s.lower[other] in partners:
                c.tie(word, other)
                break
    # An adverb can be half of a conjunction: "now that", "even though", "just as".
    for word in s.having("advmod"):
        if s.lower[word] in ("now", "even", "just", "so") and s.lower[s.following(word)] in (
            "that",
            "though",
            "if",
            "as",
        ):
            c.needs(s.following(word), word)
    for word in s.spelt(frozenset(["than"])):
        for other in reversed(s.between(0, word - 1)):
            if s.tags[other] in ("JJR", "RBR") or s.lower[other] in ("rather", "other"):
                c.tie(other, word)
                break


def whole_quotations(s: Reading, c: Constraints) -> None:
    """No one is quoted as saying other than what they said."""
    for pair in s.outline.pairs:
        if pair.quotation:
            c.whole(s.between(pair.opening, pair.closing))
