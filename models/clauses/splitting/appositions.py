"""When "<noun> is <appositive>" is English, and says what the comma said."""

from treepress.models.english.lexicon.links import PAST_ADVERBS, PRESENT_ADVERBS
from treepress.models.english.lexicon.nouns import AMOUNTS, EVENT_NOUNS, KIN, MEMBERS, OFFICES
from treepress.models.english.lexicon.tags import NOUNS, SUBJECTS
from treepress.models.english.lexicon.times import DURATIONS
from treepress.models.english.noun_phrases import (
    is_amount,
    is_plural,
    is_proper,
    is_quantified,
    sorts_of,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Part, Run
from treepress.models.english.set_off import DASHES

_THE = Added("the", "DT", "det")


def as_predicate(s: Reading, other: int, noun: int) -> list[Part] | None:
    """The words that follow "is", with any article that they lack."""
    if not _can_be_said(s, other) or _is_listed(s, other, noun) or not _fits(s, other, noun):
        return None
    phrase, person = Run(s.phrase(other)), "person" in sorts_of(s, other)
    if s.child(other, "det", "poss") is not None or s.tags[other] not in NOUNS:
        return [phrase]
    if is_proper(s, other):
        if s.entities[other] == "O" and person and "person" in sorts_of(s, noun):
            return [*_article(s, other), phrase] if s.forms[other] in MEMBERS else [phrase]
        # Two names side by side are a list, an address or an affiliation.
        return None if is_proper(s, noun) else [phrase]
    if s.tags[other] == "NNS":
        return [phrase] if s.child(other, "num") is None else None
    if person:
        return [*_article(s, other), phrase]
    if s.forms[s.following(other)] not in ("of", "to") or not is_proper(s, noun):
        return None
    return [phrase] if s.forms[other] in ("home", "part") else [_THE, phrase]


def _can_be_said(s: Reading, other: int) -> bool:
    """Whether it describes a thing, and gives no time, amount, example or summing up."""
    first, lemma = s.first[other], s.lemmas[other]
    # "One of the best", "the oldest in Kent" and "both doctors".
    if (s.forms[first : other + 2] == ["one", "of"]) or (
        s.tags[other] == "JJS" and s.forms[first] == "the"
    ):
        return True
    if s.forms[first] == "both":
        return s.tags[other] == "NNS"
    if s.tags[other] not in NOUNS or s.is_time(other) or is_quantified(s, other):
        return False
    counts = lemma in AMOUNTS - {"group", "range"} and (lemma != "series" or is_amount(s, other))
    if lemma in EVENT_NOUNS or lemma in DURATIONS or counts:
        return False
    dated = s.forms[first] in PAST_ADVERBS | PRESENT_ADVERBS
    return dated or not s.tags[first].startswith(("RB", "IN", "CC", "FW", "W"))


def _fits(s: Reading, other: int, noun: int) -> bool:
    """Whether the two agree in number and in sort."""
    first, sorts, own = s.first[other], sorts_of(s, noun), sorts_of(s, other)
    # Brackets more often hold a citation, a translation or an abbreviation.
    described = s.tokens[first] in ("a", "an", "the") and is_proper(s, noun)
    if s.is_bracketed(other) and not described:
        return False
    # After a dash, "books by Lee—Man of Kent and Home" lists the books.
    if s.mark_before(first) in DASHES and is_proper(s, other) and is_proper(s, noun):
        return False
    # In "joined the school in 1902, a college" the date is the verb's.
    if s.relations[noun] not in SUBJECTS and any(map(s.is_time, s.between(noun + 1, first - 1))):
        return False
    # In "two of his works, Dawn and Dusk" it is the two that are named.
    whole = s.heads[s.heads[noun]] if s.forms[s.heads[noun]] == "of" else noun
    if whole != noun and s.tags[noun] == "NNS" and s.tags[whole] not in ("NNS", "NNP", "NNPS"):
        return False
    # In "his album, Days of Rain, Nights of Snow" one name may hold a comma.
    names = [word for word in s.children(noun, ("appos",)) if word < other and is_proper(s, word)]
    if names and is_proper(s, other) and not is_proper(s, noun) and not sorts_of(s, other):
        return False
    # In "was the eighth World Cup, the championship of ..." it is about them all.
    if s.child(noun, "cop") is not None and s.children(noun, ("amod",)) and is_proper(s, noun):
        return False
    # "Is named after Lee, the first mayor" leaves open whether he lives.
    clause = s.governor(noun)
    holder = s.relations[noun] == "pobj" and "person" in sorts and s.forms[first] == "the"
    if holder and s.forms[s.first_verb(clause)] in ("is", "are") and s.child(clause, "auxpass"):
        return False
    # After ", in Leeds," a noun phrase is more of the main clause.
    if sorts == {"place"} and s.relations[noun] == "pobj" and s.mark_before(s.heads[noun]) == ",":
        return False
    # The Andes are a range, and Lee is a singer and actor.
    plural, named = is_plural(s, noun, first), is_proper(s, noun) and s.child(noun, "conj") is None
    roles = not plural and "person" in own and s.tags[other] == "NN"
    if plural != is_plural(s, other) and not (named or roles):
        return False
    return not (sorts and own) or "thing" in sorts | own or ("person" in sorts) == ("person" in own)


def _is_listed(s: Reading, other: int, noun: int) -> bool:
    """Whether an appositive may be one more item: "Lee, a nurse, and two doctors"."""
    conjunct = s.child(noun, "conj")
    if conjunct is not None and conjunct > other and not s.is_clause(conjunct):
        return s.child(conjunct, "appos") is None
    common = s.tags[noun] == s.tags[other] == "NNS" and s.relations[noun] not in SUBJECTS
    if common and s.child(other, "det") is None and s.mark_before(s.first[other]) == ",":
        return True
    if s.relations[noun] == "conj" and is_proper(s, other) and is_proper(s, noun):
        return True
    # "Ann Lee, the founder and Tom Reed" names two people.
    return s.entities[noun] == "PERSON" and any(
        s.entities[word] == "PERSON" for word in s.children(other, ("conj",))
    )


def _article(s: Reading, noun: int) -> list[Part]:
    """An appositive may go without the article that a predicate needs: "Lee, noted actor,"."""
    if s.tags[s.first[noun]] == "RB" or s.forms[noun] in OFFICES:
        return []
    if s.forms[noun] in KIN:
        return [_THE]
    post = s.child(noun, "prep") is not None and s.forms[noun] not in MEMBERS
    return [] if post else [Added("a", "DT", "det")]
