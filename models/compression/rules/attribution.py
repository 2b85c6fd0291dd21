"""Guards on cutting a statement loose from who made it, or from the clause before it."""

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import lexicon
from treepress.models.compression.rules.reading import SUBJECTS, Reading

_HARMLESS = (
    *SUBJECTS,
    "aux",
    "tmod",
    "prep",
    "advmod",
    "dobj",
    "iobj",
    "ccomp",
    "cc",
    "dep",
    "auxpass",
)
_SLANTED = lexicon.NEGATIONS | lexicon.QUANTIFIERS | lexicon.PARTIES


def contested_attribution(s: Reading, c: Constraints) -> None:
    """A plain fact can lose "police said", but not "the rebels claimed" or "he denied"."""
    for word in s.standalone:
        head = s.heads[word]
        if s.relations[word] == "ccomp" and not _is_plain_report(s, head, s.phrase(word)):
            c.needs(word, head)
    for word in s.having("parataxis"):
        head = s.heads[word]
        if word in s.standalone and s.lemmas[word] not in lexicon.NEUTRAL_REPORTS:
            # What follows a colon completes what came before it.
            free = s.outline.mark_before(s.first[word]) == ";"
        else:
            free = _is_plain_report(s, word, _without(s, s.phrase(head), word))
        if not free:
            c.tie(head, word)


def speakers_stay_with_their_words(s: Reading, c: Constraints) -> None:
    """A closing ", critics say" covers the whole sentence, however low the parser hung it."""
    for word in s.words:
        if s.lower[word] == "according":
            phrase = s.heads[word] if s.relations[word] == "dep" else word
            source = next((w for w in s.phrase(phrase) if s.relations[w] == "pobj"), word)
            neutral = _is_neutral_source(s, source, True)
            if not (neutral and _is_plain_fact(s, _without(s, s.words, phrase))):
                c.any_of([word])
        elif s.lemmas[word] in lexicon.SPEECH_VERBS and s.child(word, "ccomp", "xcomp") is None:
            if (
                word == s.root
                and (s.lemmas[word] in ("say", "add") or "it" in s.lower[max(word - 3, 0) : word])
                and s.child(word, "dobj") is None
            ):
                # What was said has been taken for a modifier of the verb or its subject.
                c.whole(s.words)
            elif s.is_sentence(word) and s.relations[word] != "parataxis":
                subject = s.child(word, "nsubj")
                if subject is not None and s.tags[subject][0] != "W" and s.is_set_off(subject):
                    c.any_of([word])
    # The same from the words alone: "said" is the last verb, after a comma, and deep in the parse.
    last = next((word for word in reversed(s.words) if s.tags[word][0] == "V"), s.root)
    deep = s.outline.depth[last] > 0 and not (
        s.relations[last] == "parataxis" and s.heads[last] == s.root
    )
    if (
        deep
        and s.lower[last] in ("said", "says", "say", "claimed", "claims")
        and "," in s.tokens[:last]
    ):
        c.any_of([last])


def later_clauses_stand_alone(s: Reading, c: Constraints) -> None:
    """A closing "and she left" needs the clause that says who, or that may be reporting it."""
    for word in s.standalone:
        head = s.heads[word]
        if s.relations[word] == "ccomp":
            continue
        reported = any(s.relations[other] in ("ccomp", "advcl") for other in s.phrase(head))
        if reported or head != s.root or _refers_back(s, s.phrase(word)):
            c.needs(word, head)


def _without(s: Reading, words: list[int], phrase: int) -> list[int]:
    return [word for word in words if not s.first[phrase] <= word <= s.last[phrase]]


def _is_plain_report(s: Reading, verb: int, statement: list[int]) -> bool:
    source, lemma = s.child(verb, "nsubj", "nsubjpass"), s.lemmas[verb]
    if source is None or lemma not in lexicon.NEUTRAL_REPORTS:
        return False
    for word in s.dependents[verb]:
        modal = s.tags[word] == "MD" or s.lower[word] in lexicon.HEDGES
        if modal or s.relations[word] not in _HARMLESS:
            return False
    if not _is_plain_fact(s, statement):
        return False
    if source == s.lender:
        return s.entities[source] != "LOCATION" and not _has_a_side(s, source)
    if lemma in ("announce", "confirm", "reveal"):
        return not _has_a_side(s, source) and s.entities[source] != "LOCATION"
    if s.entities[source] == "ORGANIZATION" and _tells_of_the_past(s, statement):
        return not _has_a_side(s, source)
    return s.relations[source] == "nsubj" and _is_neutral_source(s, source, lemma == "report")


def _tells_of_the_past(s: Reading, statement: list[int]) -> bool:
    verb = min(statement, key=s.outline.depth.__getitem__)
    return s.tags[verb] in ("VBD", "VBN") and not any(s.tags[word] == "MD" for word in statement)


def _has_a_side(s: Reading, source: int) -> bool:
    """Whether the source is a party to a dispute, or is itself doubted or denied."""
    return any(
        s.lemmas[word] in _SLANTED or s.lower[word] in ("unconfirmed", "unverified", "reports")
        for word in s.phrase(source)
    )


def _is_neutral_source(s: Reading, source: int, publishes: bool) -> bool:
    if _has_a_side(s, source):
        return False
    if publishes and s.tags[source].startswith("NNP") and s.entities[source] != "PERSON":
        return True
    roles = [word for word in s.dependents[source] if s.relations[word] in ("title", "appos", "nn")]
    return any(s.lemmas[word] in lexicon.NEUTRAL_SOURCES for word in (source, *roles))


def _is_plain_fact(s: Reading, statement: list[int]) -> bool:
    if not statement:
        return False
    first, last = statement[0], statement[-1]
    if any(p.quotation and p.opening < last and p.closing > first for p in s.outline.pairs):
        return False
    for word in statement:
        lemma = s.lemmas[word]
        accuses = lemma in lexicon.OFFENCES and s.child(word, "nsubj", "prep") is not None
        if lemma in lexicon.CONTESTED or s.lower[word] in lexicon.NEGATIONS:
            return False
        if accuses and s.tags[word][0] == "V" and not _is_agentless(s, word):
            return False
    return not _refers_back(s, statement)


def _is_agentless(s: Reading, verb: int) -> bool:
    return s.is_passive(verb) and all(s.lower[word] != "by" for word in s.dependents[verb])


def _refers_back(s: Reading, clause: list[int]) -> bool:
    """Whether a clause has a pronoun that its own subject cannot account for."""
    subject = next((w for w in clause if s.relations[w].startswith("nsubj")), clause[-1])
    if s.lower[s.first[subject]] in ("this", "that", "these", "those"):
        return True
    owned = ("it", "its") if subject == s.borrower else ()
    return any(
        s.lower[word] in lexicon.PRONOUNS
        and s.lower[word] not in owned
        and s.tokens[word] != "US"
        and (word <= subject or s.lower[word] not in ("his", "her", "its", "their"))
        for word in clause
    )
