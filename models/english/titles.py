"""Titles and descriptions before a name, made into phrases that can be cut whole.

A parser gives "former coach Ann Lee" either one flat row of modifiers, or the name as a dependent
of "coach". Here the name is always the head, and "former coach" is its `title`.
"""

from dataclasses import replace

from treepress.models.english.lexicon.meaning import NOT_TITLES
from treepress.models.english.lexicon.times import TIME_NOUNS
from treepress.models.syntax.parse import Parse

_BEFORE_NOUN = ("nn", "amod", "det", "poss", "num")


def with_titles(parse: Parse) -> Parse:
    """The parse with the relation `title` wherever a name has one."""
    heads, relations = list(parse.heads), list(parse.relations)
    for name, tag in enumerate(parse.tags):
        if not tag.startswith("NNP") or relations[name] == "nn":
            continue
        start = _name_start(parse, name)
        title = start - 1
        if start == 0 or not _is_title(parse, title, name):
            continue
        if heads[name] == title and relations[name] in ("dep", "appos"):
            heads[name], relations[name] = heads[title], relations[title]
            for word, head in enumerate(heads):
                if head == title and (word > name or relations[word] not in _BEFORE_NOUN):
                    heads[word] = name
        elif heads[title] == name and relations[title] in ("nn", "amod"):
            before = [word for word in range(title) if heads[word] == name]
            if any(relations[word] in ("num", "cc", "conj") for word in before):
                continue
            for word in before:
                if relations[word] in _BEFORE_NOUN:
                    heads[word] = title
        else:
            continue
        heads[title], relations[title] = name, "title"
    if "title" not in relations:
        return parse
    return replace(parse, heads=tuple(heads), relations=tuple(relations))


def _name_start(parse: Parse, name: int) -> int:
    start = name
    if parse.entities[name] == "PERSON":
        while start and parse.entities[start - 1] == "PERSON":
            start -= 1
    else:
        while start and parse.words[start - 1][0].isupper():
            start -= 1
    return start


def _is_title(parse: Parse, title: int, name: int) -> bool:
    word = parse.words[title]
    if not parse.tags[title].startswith("NN") or not parse.words[name][0].isupper():
        return False
    if {word.lower(), parse.words[name].lower()} & TIME_NOUNS or word.lower() in NOT_TITLES:
        return False
    # A number just before it ends a dateline: "Oslo, May 5 Actor Ann Lee".
    if title > 0 and parse.tags[title - 1] == "CD":
        return False
    if parse.entities[name] == "PERSON":
        return parse.entities[title] == "O"
    # "A luxury Mercedes" is one noun phrase, and needs its article.
    counted = any(
        parse.heads[other] == name and parse.relations[other] in ("det", "poss")
        for other in range(title)
    )
    # A lone word may be a verb that the tagger missed: "to host Arsenal".
    described = title > 0 and parse.tags[title - 1][0] in "NJ"
    return word.islower() and described and not counted and parse.entities[name] != "LOCATION"
