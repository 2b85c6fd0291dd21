"""Makes a predicate of an appositive, where "<noun> is <appositive>" is English."""

from treepress.models.english.lexicon.links import PAST_ADVERBS, PRESENT_ADVERBS
from treepress.models.english.lexicon.nouns import AMOUNTS, EVENT_NOUNS, KIN, MEMBERS, OFFICES
from treepress.models.english.lexicon.tags import NOUNS
from treepress.models.english.lexicon.times import DURATIONS
from treepress.models.english.noun_phrases import (
    is_amount,
    is_proper,
    is_quantified,
    sorts_of,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import Added, Part, Run

_THE = Added("the", "DT", "det")


def as_predicate(s: Reading, other: int, noun: int) -> list[Part] | None:
    """The words that follow "is", with any article that they lack."""
    # Brackets more often hold a citation, a translation or an abbreviation.
    cited = s.is_bracketed(other) and s.tokens[s.first[other]] not in ("a", "an", "the")
    if cited or not _can_be_said(s, other):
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


def _article(s: Reading, noun: int) -> list[Part]:
    """An appositive may go without the article that a predicate needs: "Lee, noted actor,"."""
    if s.tags[s.first[noun]] == "RB" or s.forms[noun] in OFFICES:
        return []
    if s.forms[noun] in KIN:
        return [_THE]
    post = s.child(noun, "prep") is not None and s.forms[noun] not in MEMBERS
    return [] if post else [Added("a", "DT", "det")]
