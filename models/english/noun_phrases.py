"""What a noun phrase stands for, and how a later sentence refers to it."""

import re

from treepress.models.english.lexicon.links import INDEFINITE
from treepress.models.english.lexicon.meaning import DEFINITE, NEGATIONS, QUANTIFIERS
from treepress.models.english.lexicon.nouns import (
    AMOUNTS,
    GROUPS,
    MASS,
    PERSONS,
    PLACES,
    UNMARKED_PLURALS,
)
from treepress.models.english.lexicon.tags import NAMES, NOUNS, SUBJECTS
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Part, Run

# A longer phrase is tiresome to read twice, so it is pointed at instead: "that company".
LONGEST_REPEATED = 10
# A larger number after a name is no age.
_OLDEST = 120
_PERSON_ENDING = re.compile(
    r"(?<!tw|wr|wa|he)(?<!ass)(?<=...)ist$(?<![kty]list)|[crd]ian$|..man$|-old$"
)
_ENTITY_SORTS = {"PERSON": "person", "ORGANIZATION": "group", "LOCATION": "place"}
_TABLES = {"person": PERSONS, "group": GROUPS, "place": PLACES}


def sorts_of(s: Reading, noun: int) -> set[str]:
    """Which of person, group, place, time and thing a noun may be; none for an unknown name."""
    if sort := _ENTITY_SORTS.get(s.entities[noun]):
        return {sort}
    if s.tags[noun] in ("NNP", "CD") and s.is_time(noun):
        return {"time"}
    if s.tags[noun] == "PRP":
        return {"thing" if s.forms[noun] == "it" else "person"}
    lemma = s.lemmas[noun]
    forms = {lemma, s.forms[noun], s.forms[noun].removesuffix("s"), lemma.rpartition("-")[2]}
    found = {sort for sort, table in _TABLES.items() if not table.isdisjoint(forms)}
    if not found and _PERSON_ENDING.search(lemma):
        return {"person"}
    return found or (set() if s.tags[noun] in NAMES else {"thing"})


def is_proper(s: Reading, noun: int) -> bool:
    return s.tags[noun] in NAMES or s.entities[noun] != "O"


def is_plural(s: Reading, noun: int, before: int | None = None) -> bool:
    """Whether the phrase, up to the word `before`, takes "are". The United States does not."""
    end = len(s.tokens) if before is None else before
    if s.child(noun, "cop") is None and any(
        s.forms[word] == "and" and word < end and s.mark_before(word) != "("
        for word in s.children(noun, ("cc",))
    ):
        return True
    if s.tags[noun] == "NNPS":
        return s.entities[noun] not in ("LOCATION", "ORGANIZATION")
    return s.tags[noun] == "NNS" or s.forms[noun] in UNMARKED_PLURALS | {"they", "we", "you"}


def verb_number(s: Reading, clause: int) -> bool | None:
    """Whether the finite verb of a clause is plural; None if it does not show."""
    verb = s.first_verb(clause)
    if s.tags[verb] == "VBZ" or s.forms[verb] == "was":
        return False
    return True if s.tags[verb] == "VBP" or s.forms[verb] == "were" else None


def is_age(s: Reading, modifier: int) -> bool:
    """Whether a modifier is "58", "aged 58", "who is 58", "58 years old" or "24 and 31"."""
    if s.last[modifier] - s.first[modifier] > 4:
        return False
    numbers = [word for word in s.phrase(modifier) if s.tags[word] == "CD"]
    others = {s.lemmas[word] for word in s.phrase(modifier) if word not in numbers}
    ages = all(s.forms[word].isdecimal() and 0 < float(s.forms[word]) < _OLDEST for word in numbers)
    around = {"who", "be", "now", "then", "age", "aged", "year", "old", "both", "and"}
    return bool(numbers) and ages and others <= around and not s.is_bracketed(modifier)


def is_amount(s: Reading, noun: int) -> bool:
    """As in "a series of raids", but not "a television series"."""
    return s.lemmas[noun] in AMOUNTS and s.forms[s.following(noun)] == "of"


def is_identified(s: Reading, noun: int) -> bool:
    """Whether the same words, said again, pick out the same thing."""
    owner = s.child(noun, "poss")
    if owner is not None and s.tags[owner] in NOUNS:
        return is_identified(s, owner) or s.child(owner, "det") is None
    counted = (number := s.child(noun, "num")) is not None and number < noun
    if counted and s.child(noun, "det", "poss") is None and is_plural(s, noun):
        return False
    return s.is_definite(noun) or s.tags[noun] == "PRP" or s.entities[noun] == "PERSON"


def is_quantified(s: Reading, noun: int) -> bool:
    """Whether a phrase speaks of all, none or a share of a set, and so of nothing in particular."""
    opening = [word for word in s.dependents[noun] if word < noun]
    if s.child(noun, "det", "poss") is not None:
        opening = [word for word in opening if s.relations[word] != "amod"]
    return any(
        (s.forms[word] in QUANTIFIERS or s.forms[word] in NEGATIONS)
        and s.forms[word] not in INDEFINITE
        and s.forms[word] != "other"
        and not is_proper(s, word)
        for word in [noun, *opening]
    )


def without_asides(s: Reading, top: int, before: int | None = None) -> list[int]:
    """The words of a phrase, up to the word `before`, less all that is set off after a noun."""
    found, end = [top], len(s.tokens) if before is None else before
    for head in found:
        for word in s.dependents[head]:
            follows = word > head and s.tags[head][0] != "V" and s.is_set_off(word)
            listed = s.relations[word] in ("conj", "cc", "num") or s.is_quoted(head)
            opener = s.mark_before(s.first[word])
            bracketed = any(
                head < pair.opening < word < pair.closing for pair in s.pairs if not pair.quotation
            )
            aside = bracketed or (follows and not listed and opener != "-" and bool(s.closer(word)))
            if word < end and not aside:
                found.append(word)
    return sorted(found)


def mention(
    s: Reading, noun: int, relation: str = "nsubj", before: int | None = None, head: int = -1
) -> list[Part] | None:
    """The phrase, up to the word `before`, as a later sentence names it. None if it cannot."""
    if (s.tags[noun] == "PRP" or s.forms[noun] in DEFINITE) and not s.dependents[noun]:
        subject = s.relations[noun] in SUBJECTS and relation == "nsubj"
        return [Run([noun], relation, head)] if subject else None
    if not (s.tags[noun] in NOUNS or s.is_definite(noun)) or is_quantified(s, noun):
        return None
    words = _core(s, noun, before)
    if not words or not _stands_apart(s, noun, words):
        return None
    # In "pop group, The Keys," the bare noun is only a title.
    name = s.child(noun, "appos")
    title = s.tags[noun] == "NN" and s.child(noun, "det", "poss", "num") is None
    if title and name and is_proper(s, name) and s.mark_before(s.first[name]) == ",":
        return None
    # "Other towns" said twice are two sets of towns.
    if s.forms[words[0]] == "other":
        return pointed_at(s, noun, words, relation, head)
    bare = s.child(noun, "det", "num") is None and s.forms[words[0]] not in INDEFINITE
    # A bare noun is a kind, or a body such as "police", unless it is an object that means "some".
    # So is the subject of a definition: "A snood is a short line".
    bare |= s.forms[words[0]] in ("a", "an") and _is_defined(s, noun)
    some = s.tags[noun] != "NN" or s.forms[noun] in MASS
    if is_identified(s, noun) or (bare and (s.relations[noun] in SUBJECTS or not some)):
        clausal = any(s.relations[word] in ("rcmod", "vmod") for word in words)
        if is_proper(s, noun) or (len(words) <= LONGEST_REPEATED and not clausal):
            return [Run(words, relation, head)]
        # A phrase that cannot be pointed at, such as "his ...", is better long than lost.
        bearable = len(words) <= 2 * LONGEST_REPEATED and not clausal
        if bearable and pointed_at(s, noun, words, relation, head) is None:
            return [Run(words, relation, head)]
    return pointed_at(s, noun, words, relation, head)


def _is_defined(s: Reading, noun: int) -> bool:
    predicate = s.heads[noun]
    copular = s.relations[noun] == "nsubj" and s.child(predicate, "cop") is not None
    return copular and s.tags[predicate] == "NN" and s.forms[s.first_verb(predicate)] == "is"


def _core(s: Reading, noun: int, before: int | None) -> list[int]:
    """The words that name a thing, less its asides, a long title, and "even" or "on Sunday"."""
    words = without_asides(s, noun, before)
    start = 0
    if (copula := s.child(noun, "cop")) is not None:
        # A predicate's subject hangs on it too, and only a name can be said without it.
        if not is_proper(s, noun) or copula > noun or s.child(noun, "conj") is not None:
            return []
        start = copula + 1
    for word in s.dependents[noun]:
        relation = s.relations[word]
        if word < noun and (relation in ("advmod", "prep") and s.child(noun, "num") is None):
            start = max(start, s.last[word] + 1)
        elif relation == "title":
            full_name = word < noun - 1 and not s.tokens[word + 1].endswith(".")
            plain = full_name or s.tokens[word].islower()
            start = max(start, word + 1 if plain else s.first[word])
        elif word > noun and (
            (relation == "advmod" and is_proper(s, noun))
            or (s.is_time(word) and s.relations[noun] in SUBJECTS and s.forms[word] == "on")
        ):
            words = [each for each in words if each < word]
    # What follows an aside goes with it: "Ely, Kent, England" is "Ely".
    gaps = [word for word in words if word > noun and s.previous(word) not in words]
    end = min((word for word in gaps if s.mark_before(word) == ","), default=len(s.tokens))
    # So does the other name in "Fructose, or fruit sugar, is a sugar".
    if s.relations[noun] == "nsubj" and s.child(s.heads[noun], "cop") is not None:
        joints = [word for word in s.children(noun, ("cc",)) if s.forms[word] == "or"]
        if len(s.children(noun, ("conj",))) == 1 and joints and s.mark_before(joints[0]) == ",":
            end = min(end, joints[0])
    words = [word for word in words if start <= word < end]
    return words[1:] if words and s.forms[words[0]] == "even" else words


def _stands_apart(s: Reading, noun: int, words: list[int]) -> bool:
    """Whether these words are not just a piece of a name or a quotation."""
    first, outside = words[0], s.previous(s.first[noun])
    # In "the Prisoners (Discharge) Act" the brackets are part of the name.
    if any(s.mark_before(word) == "(" for word in s.between(first, noun)[1:]):
        return False
    # Two subjects side by side are the two halves of one.
    subjects = s.children(s.heads[noun], ("nsubj", "nsubjpass")) if s.heads[noun] >= 0 else []
    if s.tags[first][0] == "W" or noun in subjects[:-1]:
        return False
    capital = outside > s.words[0] and s.tokens[outside].istitle()
    capital &= s.tokens[first + (s.tokens[first] == "the" and s.tags[outside] == "IN")].istitle()
    joined = outside < s.first[noun] == first and s.mark_before(first) in ("", "(", ":")
    return not (capital and joined and not s.is_time(outside)) and s.is_whole(first, words[-1])


def pointed_at(
    s: Reading, noun: int, words: list[int], relation: str, head: int = -1
) -> list[Part] | None:
    """The phrase made of `words`, with "that" or "those" in place of its article."""
    kinds = {s.relations[word] for word in s.dependents[noun] if word in words}
    # A later conjunct may lean on the determiner of the first: "his manager and adviser".
    leans = s.relations[noun] == "conj" and not kinds & {"det", "num"}
    if kinds & {"conj", "poss", "predet"} or leans or is_amount(s, noun):
        return None
    plural = is_plural(s, noun, noun)
    # "A factory in Leeds" is "that factory" from then on, but "a cup of tea" is no mere cup.
    end = noun
    if (of := s.following(noun)) in words and s.forms[of] == "of":
        end = s.last[of]
    dropped = set()
    for word in s.dependents[noun]:
        vague = s.relations[word] == "num" and s.dependents[word] and plural
        counts = s.forms[word] in INDEFINITE or s.forms[word] == "one"
        if word < noun and (vague or counts or s.relations[word] in ("det", "advmod", "quantmod")):
            dropped.update(s.between(words[0], s.last[word]))
    kept = [word for word in words if word <= end and word not in dropped]
    selects = any(s.tags[word] in ("JJS", "RBS") or s.forms[word] == "only" for word in kept)
    if len(kept) > LONGEST_REPEATED or selects or (is_proper(s, noun) and s.is_quoted(noun)):
        return None
    return [Added("those" if plural else "that", "DT", "det", noun), Run(kept, relation, head)]


def introduced(
    s: Reading, noun: int, words: list[int], relation: str, head: int = -1
) -> list[Part]:
    """The phrase made of `words` as a first mention: "the farmer" becomes "a farmer"."""
    if s.forms[words[0]] in INDEFINITE:
        return [Run(words, relation, head)]
    rest = Run(words[s.relations[words[0]] == "det" :], relation, head)
    if s.relations[rest.words[0]] in ("num", "quantmod", "mwe") and (
        is_plural(s, noun, noun) or s.forms[rest.words[0]] == "one"
    ):
        return [rest]
    some = is_plural(s, noun, noun) or s.forms[noun] in MASS
    return [Added("some" if some else "a", "DT", "det", noun), rest]
