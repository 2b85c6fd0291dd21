"""What keeps a line out of a summary, whatever stands above it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from treepress.models.english.lexicon import reference as lexicon
from treepress.models.english.lexicon.headings import DIVISIONS, FIGURES
from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.tags import FINITE, NAMES
from treepress.models.english.reading import Reading
from treepress.models.summary.lines.needs import PAGE, PICTURE, SUBSTANCE
from treepress.models.summary.records import Pick
from treepress.models.text.terms import content, terms

_FULL_DATE = re.compile(r"(?:\bon|day,) [A-Z][a-z]+\.? \d\d?, \d{4}")


def flaws(s: Reading, pick: Pick, kept: Sequence[int]) -> Iterator[str]:
    """The needs of these words that no line can meet."""
    asks = pick.setting.all_fits and s.tags[s.root] == "VB"
    # "News that the pier had fallen" has a finite verb, and is no sentence.
    has_predicate = pick.speaker or s.is_clause(predicate_of(s, kept))
    is_sentence = has_predicate and any(s.tags[each] in FINITE for each in kept)
    if pick.cut_off or is_caption(s) or not (asks or is_sentence):
        yield PICTURE
    if any(seam > kept[0] for seam in _seams(s)):
        yield PICTURE
    if any(_points_to_page(s, each, kept, pick.setting.only_account) for each in kept):
        yield PAGE
    if _says_nothing(s, kept):
        yield SUBSTANCE


def is_caption(s: Reading) -> bool:
    """Whether a full date goes with the simple present: "A ferry docks on May 3, 2019"."""
    parse = s.parse
    if parse.tags[s.root] not in ("VBZ", "VBP") or parse.lemmas[s.root] in lexicon.STATING:
        return False
    adverbials = [t for t in parse.dependents[s.root] if parse.relations[t] in ("prep", "tmod")]
    return any(
        _FULL_DATE.search(parse.text, parse.starts[each[0]], parse.ends[each[-1]])
        for each in map(parse.subtree, adverbials)
    )


@lru_cache(maxsize=1)
def _seams(s: Reading) -> list[int]:
    """Where a sentence starts after a caption or headline that has no stop.

    The parse joins the two with nothing between them, or a word has a capital that only a
    sentence's first would have.
    """
    joined = {s.first[each] for each in s.having("parataxis", "dep") if s.is_sentence(each)}
    seams = []
    for word in s.words[1:]:
        plain = s.tags[word] in ("DT", "PRP", "PRP$", "IN", "CC", "CD") and s.entities[word] == "O"
        plain = (
            plain and s.tags[s.heads[word]] not in NAMES and s.forms[word] not in lexicon.SPEAKERS
        )
        plain = plain and s.tokens[word].istitle() and s.tokens[s.previous(word)].islower()
        opens = plain or (word in joined and s.tokens[word][0].isupper())
        if opens and s.mark_before(word) in ("", '"', "”", "''") and not s.is_quoted(word):
            seams.append(word)
    return seams


def predicate_of(s: Reading, kept: Sequence[int]) -> int:
    """The head of a line's main clause, which may be a lesser clause of its sentence."""
    clauses = (word for word in kept if word == s.root or s.is_finite(word))
    return min(clauses, key=s.depth.__getitem__, default=s.root)


def _says_nothing(s: Reading, kept: Sequence[int]) -> bool:
    """Whether a line is like "The council announced the plan", or "Lee issued a statement"."""
    verb = predicate_of(s, kept)
    subject = s.subject(verb)
    # A relative clause's subject is all that stands before it.
    named = s.phrase(subject) if subject is not None and subject in kept else range(verb)
    told = [t for t in kept if content(terms(s.forms[t])) and not s.is_time(t) and t not in named]
    vague = [t for t in told if s.lemmas[t] in lexicon.SUMMING_UP and s.tags[t][0] == "N"]
    reports = s.lemmas[verb] in SPEECH_VERBS and s.child(verb, "ccomp") is None
    rest = [t for t in told if t != verb and t not in vague and s.relations[t] != "amod"]
    return not rest and (bool(vague) or reports)


def _points_to_page(s: Reading, token: int, kept: Sequence[int], alone: bool) -> bool:
    """Whether a word is like that of "Figure 2", "the following steps" or "shown below"."""
    if s.forms[token].rstrip(".s") in FIGURES | DIVISIONS and alone:
        return s.tags[s.following(token)] == "CD" or s.forms[s.previous(token)] in (
            "next",
            "previous",
        )
    if s.forms[token] in ("following", "follows"):
        return s.forms[s.previous(token)] in ("the", "as") and not s.is_time(s.heads[token])
    return s.forms[token] in ("above", "below") and set(s.dependents[token]).isdisjoint(kept)
