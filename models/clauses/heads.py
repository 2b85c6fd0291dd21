"""Whether a post-modifier is about the noun that the parser hangs it on."""

from treepress.models.english.lexicon.nouns import SHELL_NOUNS
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.lexicon.verbs import NAMING, RESULTS
from treepress.models.english.noun_phrases import (
    is_age,
    is_identified,
    is_plural,
    is_proper,
    sorts_of,
    verb_number,
)
from treepress.models.english.reading import Reading
from treepress.models.english.scope import is_plain


def noun_of(s: Reading, modifier: int) -> int | None:
    """The parser's choice if it agrees with the modifier, or else the one noun that does.

    None if there is none, or if "who" or a name could be either of two people.
    """
    chosen = s.heads[modifier]
    nouns = [noun for noun in {chosen, *nouns_before(s, modifier)} if agrees(s, modifier, noun)]
    personal = s.forms[s.first[modifier]] in ("who", "whom", "whose") or is_age(s, modifier)
    if personal or (s.relations[modifier] == "appos" and sorts_of(s, modifier) == {"person"}):
        people = [noun for noun in nouns if "person" in sorts_of(s, noun)]
        if len(people) > 1:
            return None
        if people and s.is_set_off(modifier):
            return people[0] if people[0] == chosen or sorts_of(s, chosen) else None
    # In "Ely is a town in Kent, which ..." the parser's choice is little better than a guess.
    if s.child(chosen, "cop") is not None and s.forms[s.first[modifier]] == "which":
        near = [noun for noun in nouns if noun != chosen and is_proper(s, noun)]
        if near and s.is_set_off(modifier):
            return None
    # So it is for ", portrayed by ...", though a name belongs to the noun nearest to it.
    loose = s.relations[modifier] == "vmod" and s.mark_before(s.first[modifier]) == ","
    above = [noun for noun in nouns if noun < chosen]
    naming = s.lemmas[modifier] in NAMING | {"know"}
    if loose and chosen != s.root and (max(nouns, default=0) > chosen if naming else above):
        return None
    # In "an ad by Acme, a charity" the name is nearer, and the other noun is of another sort.
    nearest = max(nouns, default=chosen)
    if s.relations[modifier] == "appos" and nearest > chosen and is_proper(s, nearest):
        own = sorts_of(s, modifier) - {"thing"}
        if own and not own & sorts_of(s, chosen) and not is_proper(s, chosen):
            return None
    if chosen in nouns:
        return chosen
    return nouns[0] if len(nouns) == 1 and s.relations[modifier] == "rcmod" else None


def may_mean_the_event(s: Reading, modifier: int) -> bool:
    """As in "He missed the train, which annoyed his boss"."""
    noun, first = s.heads[modifier], s.first[modifier]
    if s.forms[first] != "which" or s.subject(modifier) != first or s.governor(noun) > noun:
        return False
    if verb_number(s, modifier) or s.child(modifier, "auxpass") is not None:
        return False
    if s.child(modifier, "cop") is not None:
        return s.tags[modifier][0] == "J" and not is_proper(s, noun)
    priced = any(s.tags[word] in ("$", "CD") for word in s.children(modifier, ("dobj",)))
    explains = s.lemmas[modifier] == "be" and s.tags[s.following(modifier)] == "WRB"
    return explains or (s.lemmas[modifier] in RESULTS and not priced)


def described_subject(s: Reading, modifier: int) -> int | None:
    """In "Ely is a town that has a cathedral", it is Ely that has one."""
    noun = s.heads[modifier]
    # "An actor and singer who ..." is still one person.
    if s.relations[noun] == "conj" and s.child(noun, "det", "cop", "poss") is None:
        noun = s.heads[noun]
    subject, article = s.child(noun, "nsubj"), s.child(noun, "det")
    if subject is None or s.child(noun, "cop") is None or noun != s.root:
        return None
    indefinite = s.tags[noun] == "NNS" if article is None else s.forms[article] in ("a", "an")
    if not indefinite and not (article and s.is_set_off(modifier)):
        return None
    # In "It was the last ship built at the yard, which closed" the yard is as likely.
    rivals = [
        each for each in nouns_before(s, modifier) if each > noun and agrees(s, modifier, each)
    ]
    if not indefinite and s.forms[s.first[modifier]] == "which" and rivals:
        return None
    if s.tags[modifier] in NOUNS and s.relations[modifier] != "rcmod":
        return None
    # "I am a nurse who has ..." cannot become "I has".
    speaker = s.forms[subject] in ("i", "you") and s.tags[subject] == "PRP"
    if s.lemmas[noun] in SHELL_NOUNS or speaker:
        return None
    # "It was a neighbour who called" is no description of "it".
    cleft = s.forms[subject] in ("it", "this", "that") and "person" in sorts_of(s, noun)
    known = (is_identified(s, subject) or s.child(subject, "det") is None) and is_plain(s, noun)
    return subject if known and not cleft and s.child(noun, "mark") is None else None


def nouns_before(s: Reading, modifier: int) -> list[int]:
    """The nouns whose phrases end where the modifier begins, less those in apposition."""
    found, word = [], s.previous(s.first[modifier])
    while word >= 0 and (s.tags[word][0] != "V" or s.relations[word] in ("vmod", "rcmod")):
        if s.tags[word] in NOUNS and s.relations[word] not in ("appos", "conj"):
            found.append(word)
        if s.relations[word] in SUBJECTS or s.child(word, "cop") is not None:
            break
        word = s.heads[word]
    return found


def agrees(s: Reading, modifier: int, noun: int) -> bool:
    """In number, and in sort."""
    sorts, first = sorts_of(s, noun), s.first[modifier]
    if sorts == {"time"}:
        return False
    if is_age(s, modifier):
        return "person" in sorts or not sorts or (sorts == {"thing"} and not is_proper(s, noun))
    if s.relations[modifier] == "appos":
        # The tables lack many nouns for people, but a subject seldom has a rival.
        unknown = not sorts or (sorts == {"thing"} and s.relations[noun] in SUBJECTS)
        return sorts_of(s, modifier) != {"person"} or "person" in sorts or unknown
    if s.relations[modifier] != "rcmod":
        return True
    itself = s.subject(modifier) == first and s.forms[first] not in ("each", "one")
    if itself and (plural := verb_number(s, modifier)) is not None:
        collective = plural and ("group" in sorts or not sorts)
        if plural != is_plural(s, noun, first) and not collective:
            return False
    if s.forms[first] in ("which", "where"):
        return sorts != {"person"}
    return s.forms[first] not in ("who", "whom") or sorts != {"place"}
