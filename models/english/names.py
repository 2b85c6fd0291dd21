"""The short forms that a story gives its people and firms."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from treepress.models.english.lexicon.meaning import DISOWNING, FIRM_ENDINGS, NAME_PARTICLES
from treepress.models.english.lexicon.nouns import PERSONS
from treepress.models.english.lexicon.reference import COURTESIES
from treepress.models.english.reading import Reading

_CAPITALIZED = r"[^\W\d_a-z][\w-]*(?:['’][A-Z]\w+)?"
_NAME = re.compile(rf"(?<![\w-]){_CAPITALIZED}(?:(?: |(?<=\b[A-Z])\. ){_CAPITALIZED})*")
# "American" alone is an adjective, but in "American said" or "American's" it is someone.
_ACTS = re.compile(r" ?['’] ?s\b| (?:said|says|told|has|had|is|was|will|would|\w{3,}ed)\b")
STOCK_SYMBOL = re.compile(r"<[A-Z][A-Za-z.]{0,7}>")


class Name(NamedTuple):
    """Word tokens. `words` is `full` with any "Mr" or "Ltd", and `short` is a run of `full`."""

    words: list[int]
    full: list[int]
    short: list[int]


def names_in(texts: Iterable[str]) -> frozenset[str]:
    """The runs of capitalized words that own or do something in these texts, less any "Mr"."""
    found = set()
    for text in texts:
        for run in _NAME.finditer(text):
            opener, _, rest = run[0].partition(" ")
            if _ACTS.match(text, run.end()):
                found.add(rest if opener.lower() in COURTESIES else run[0])
    return frozenset(found)


def stock_symbols(s: Reading) -> list[Name]:
    """Each such as "<NVK>", as the needless end of the word before it."""
    found = []
    for symbol in STOCK_SYMBOL.finditer(s.parse.text):
        words = [w for w in s.words if symbol.start() <= s.parse.starts[w] < symbol.end()]
        if words and (before := s.previous(words[0])) < words[0] and not s.is_quoted(before):
            found.append(Name([before, *words], [before], [before]))
    return found


def short_names(s: Reading, known: Container[str]) -> list[Name]:
    """The names that can be shorter. Only the story shows that "Hu Jintao" is "Hu" for short."""
    found = [name for run in _runs(s) if (name := _name(s, run, known))]
    return [name for name in found if name.short != name.words and not _has_namesake(s, name)]


def _has_namesake(s: Reading, name: Name) -> bool:
    """Whether the short form is another's too, as in "Ann Lee and Tom Lee"."""
    last = s.tokens[name.short[-1]]
    return any(s.tokens[word] == last and word not in name.words for word in s.words)


def _runs(s: Reading) -> Iterator[list[int]]:
    """The words of each person's or body's name."""
    run: list[int] = []
    symbols = {word for each in stock_symbols(s) for word in each.words[1:]}
    for word in (word for word in s.words if word not in symbols):
        kind = s.entities[word]
        continues = run and symbols.issuperset(range(run[-1] + 1, word)) and s.tags[word] != "POS"
        if continues and (kind == s.entities[run[0]] or s.forms[word].strip(".") in FIRM_ENDINGS):
            run.append(word)
            continue
        if run:
            yield run
        run = [word] if kind in ("PERSON", "ORGANIZATION") and s.tags[word] != "POS" else []
    if run:
        yield run


def _name(s: Reading, run: list[int], known: Container[str]) -> Name | None:
    before, top = s.previous(run[0]), min(run, key=s.depth.__getitem__)
    person = s.entities[run[0]] == "PERSON"
    words = [before, *run] if before < run[0] and s.forms[before] in COURTESIES else run
    full = [word for word in run if s.forms[word] not in COURTESIES]
    while not person and full and s.forms[full[-1]].strip(".") in FIRM_ENDINGS:
        full.pop()
    plain = all(s.tokens[word][0].isupper() or s.forms[word] in NAME_PARTICLES for word in full)
    # "The Coca-Cola Co" is not "the Coca-Cola".
    determined = not person and s.child(top, "det") is not None
    enclosed = any(pair.opening < top < pair.closing for pair in s.pairs)
    enclosed |= s.tokens[before] == "<"
    disowned = any(s.forms[word] in DISOWNING for word in full)
    if not full or not plain or determined or enclosed or disowned:
        return None
    # "Mrs Lee" is not the "Lee" of the other lines.
    if s.forms[words[0]].startswith("mrs"):
        return None
    # As in "Mr and Mrs Lee".
    if s.tags[s.previous(words[0])] == "CC" and s.forms[words[0]] in COURTESIES:
        return None
    # In "the Ann Lee Centre" and "the mayor, Ann Lee,", the name is being given.
    inside = s.relations[top] == "nn" and s.is_name(s.heads[top])
    if inside or s.relations[top] == "appos":
        return None if person else Name(words, full, full)
    surnames = [full[-size:] for size in range(1, len(full))] if person else []
    # A person's first word may be a surname, but not if the last one is used as well.
    openings = [full[:size] for size in range(1, len(full)) if s.forms[full[0]] not in PERSONS]
    for short in surnames + openings:
        whole = s.forms[short[0] - 1] not in NAME_PARTICLES or short[0] == full[0]
        if whole and " ".join(s.tokens[word] for word in short) in known:
            return Name(words, full, short)
    return Name(words, full, full)
