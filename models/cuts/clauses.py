"""The clauses of a sentence that may be a whole line, by deletion alone."""

from collections.abc import Iterator
from typing import NamedTuple

from treepress.models.cuts.grammar import shared_subject
from treepress.models.english import assertion, scope
from treepress.models.english.lexicon.links import ASSERTING, TEMPORAL
from treepress.models.english.lexicon.meaning import HEDGES, SPEECH_VERBS, UNREAL_MODALS
from treepress.models.english.lexicon.reference import PRONOUNS
from treepress.models.english.lexicon.tags import FINITE, HELPERS, NOUNS, SUBJECTS
from treepress.models.english.lexicon.verbs import ANNOUNCING, DENIALS, OWN_ACTS
from treepress.models.english.noun_phrases import is_plural, is_quantified, verb_number
from treepress.models.english.reading import Reading

_POINTING = ("it", "they", "them", "him", "there")


class Clause(NamedTuple):
    """The words that the line is cut from. Its predicate `top` takes the place of `replaces`.

    It cannot lose `top` or `subject`, which may be borrowed from another clause.
    """

    kind: str
    top: int
    subject: int
    replaces: int
    words: tuple[int, ...]


def clauses_of(s: Reading) -> list[Clause]:
    """Each by itself, and each part of what someone says with its speaker."""
    if s.is_question() or "." in s.tokens[s.words[0] : s.words[-1]]:
        return []
    found: list[Clause] = []
    standing = {s.root, *assertion.main_clauses(s)}
    plain = not scope.is_conditional(s)
    for word in s.top_down[1:]:
        if not s.is_clause(word):
            continue
        if word in standing:
            clause = _own_act(s, word) or _main(s, word)
        elif not plain:
            continue
        elif s.relations[word] == "rcmod":
            clause = _relative(s, word)
        elif s.heads[word] in standing:
            clause = _later_verb(s, word) or _subordinate(s, word)
        else:
            continue
        if clause and s.is_whole(clause.words[0], clause.words[-1]) and not _leans(s, clause):
            found += _with_sources(s, clause)
            if clause.kind == "subordinate":
                standing.add(word)
    return found


def _leans(s: Reading, clause: Clause) -> bool:
    """Whether a word points at those that would go: "He [bought a van and] sold it"."""
    if s.forms[clause.subject] == "one":
        return True
    for word in s.between(clause.subject + 1, s.last[clause.top]):
        points = s.forms[word] in _POINTING and s.relations[word] != "expl"
        if points and word >= s.first[clause.top] and word in clause.words:
            return True
    return False


def _main(s: Reading, top: int) -> Clause | None:
    """In "Norvik said it will win", the "it" is nothing without its speaker."""
    shared = shared_subject(s, [top])
    return None if shared else _whole(s, "main", top, s.child(top, "mark"))


def _whole(s: Reading, kind: str, top: int, opener: int | None) -> Clause | None:
    """A clause with its own subject, less the word that tied it to the rest."""
    if (subject := s.subject(top)) is None or (opener is not None and subject < opener):
        return None
    words = s.between(s.first[top] if opener is None else opener + 1, s.last[top])
    return Clause(kind, top, subject, s.heads[top], tuple(words))


def _own_act(s: Reading, top: int) -> Clause | None:
    """The speaker does the deed: "Norvik [said it] has raised its offer"."""
    verb, pronoun = s.heads[top], s.subject(top)
    if s.relations[top] != "ccomp" or s.lemmas[verb] not in ANNOUNCING or pronoun is None:
        return None
    speaker = s.child(verb, "nsubj")
    if speaker is None or not speaker < verb < top or not assertion.is_neutral_report(s, verb):
        return None
    modals = {s.forms[word] for word in s.dependents[top] if s.tags[word] == "MD"}
    # What it will not do is up to it, and what it says it did not do may be in dispute.
    denies = scope.is_negated(s, top) and not modals
    acts = s.relations[pronoun] == "nsubj" and s.lemmas[top] in OWN_ACTS and modals <= {"will"}
    # The "had" of "said it had won" is the report's tense.
    if not _means(s, pronoun, speaker) or not acts or denies or s.forms[s.first_verb(top)] == "had":
        return None
    words = (*s.phrase(speaker), *s.between(pronoun + 1, s.last[top]))
    return Clause("own act", top, speaker, verb, words)


def _means(s: Reading, pronoun: int, subject: int) -> bool:
    """Whether a pronoun can only mean the subject before it. A lawyer's "he" may be the client."""
    if s.entities[subject] == "PERSON":
        others = s.between(s.last[subject] + 1, pronoun)
        alone = all(s.entities[word] != "PERSON" for word in others)
        return s.forms[pronoun] in ("he", "she") and alone and not s.child(subject, "title")
    body = s.is_name(subject) or assertion.is_neutral_source(s, subject)
    return s.forms[pronoun] == "it" and body and s.tags[subject] in ("NN", "NNP")


def _relative(s: Reading, top: int) -> Clause | None:
    """A noun with what is said of it by the way: "[They met] Ida Venn[, who] leads the union"."""
    noun, opener = s.heads[top], s.first[top]
    if noun > top or not s.is_sentence(top):
        return None
    aside = s.mark_before(opener) == ","
    if aside and s.forms[opener] == "where":
        return _of_its_own(s, top, opener)
    if s.forms[opener] not in ("who", "which", "that") or s.subject(top) != opener:
        return None
    # A "would" follows from the rest of the sentence, and so may its "which".
    if s.forms[s.first_verb(top)] in UNREAL_MODALS:
        return None
    # In "which they said would fail", another subject comes between.
    if any(s.relations[word] in SUBJECTS for word in s.between(opener + 1, top)):
        return None
    # With no comma it is a fact only if it is past, and tells of one thing: "a fire that killed 2".
    particular = s.child(noun, "det") is not None and s.relations[noun] in ("dobj", "pobj")
    if not aside and not (particular and s.tags[s.first_verb(top)] == "VBD"):
        return None
    if not aside and not scope.is_plain(s, s.governor(noun)):
        return None
    named = s.tags[noun] in NOUNS and not s.is_clause(noun) and not s.is_time(noun)
    agrees = s.tags[noun] == "NNPS" or verb_number(s, top) in (None, is_plural(s, noun, opener))
    if not named or not agrees or is_quantified(s, noun):
        return None
    words = (*s.between(s.first[noun], opener - 1), *s.phrase(top)[1:])
    return Clause("relative", top, noun, top, words)


def _later_verb(s: Reading, top: int) -> Clause | None:
    """The subject with its second verb: "Lee was [arrested and] charged with fraud"."""
    first = s.heads[top]
    subject = s.subject(first)
    if s.relations[top] != "conj" or s.subject(top) is not None or subject is None:
        return None
    if subject > first or s.relations[subject] == "expl" or is_quantified(s, subject):
        return None
    # In "Lee said the jet had strayed and accused Syria", the parser cannot tell who accused.
    if s.relations[first] == "ccomp" and s.heads[first] < first and s.tags[top] in FINITE:
        return None
    # These may reach over both verbs.
    hedged = any(s.forms[word] in HEDGES for word in s.dependents[first])
    if hedged or (scope.is_negated(s, first) and not s.is_finite(top)):
        return None
    helpers = s.children(first, HELPERS)
    # The tagger cannot tell "was [arrested and] charged" from "[was arrested and] confessed".
    if s.is_finite(top) and helpers and s.tags[top] == "VBD" and s.child(top, "dobj") is None:
        return None
    if s.is_finite(top):
        helpers = []
    elif s.child(top, *HELPERS) is not None:
        helpers = helpers[:1]
    if not (helpers or s.is_finite(top)):
        return None
    words = sorted({*s.phrase(subject), *helpers, *s.phrase(top)})
    return Clause("later verb", top, subject, first, tuple(words))


def _subordinate(s: Reading, top: int) -> Clause | None:
    """What is taken as fact: "[Shares fell after] the talks broke down"."""
    opener = next((w for w in s.dependents[top] if s.forms[w] in ASSERTING | TEMPORAL), None)
    if s.relations[top] != "advcl" or opener is None or not s.is_sentence(top):
        return None
    above, verb = s.heads[top], s.first_verb(top)
    unreal = s.tags[s.first_verb(above)] == "MD" or scope.is_negated(s, above)
    # In "when it rains" and "after the vote ends", nothing has happened yet.
    happened = s.tags[verb] == "VBD" or (s.forms[opener] == "as" and verb < top)
    if unreal or (s.forms[opener] in TEMPORAL and not happened):
        return None
    pronoun, subject = s.subject(top), s.subject(above)
    if pronoun and subject is not None and subject < opener and _means(s, pronoun, subject):
        words = (*s.phrase(subject), *s.between(pronoun + 1, s.last[top]))
        # In "Norvik stopped counting the toll after it passed 50", another thing may be "it".
        rivals = s.forms[pronoun] == "it" and "NN" in s.tags[s.last[subject] + 1 : pronoun]
        is_clear = s.is_name(subject) and not rivals
        return Clause("same subject", top, subject, above, words) if is_clear else None
    return _of_its_own(s, top, opener)


def _of_its_own(s: Reading, top: int, opener: int) -> Clause | None:
    """None if its subject points at the words that would go."""
    clause = _whole(s, "subordinate", top, opener)
    if clause is None:
        return None
    first = s.first[clause.subject]
    return None if s.forms[first] in PRONOUNS and not s.is_name(first) else clause


def _with_sources(s: Reading, clause: Clause) -> Iterator[Clause]:
    """It may keep a closing ", police said", or the "Lee said" before the clause that it is in."""
    tags: list[int] = []
    word = clause.top
    while (head := s.heads[word]) >= 0:
        if s.relations[word] == "ccomp":
            # Whoever denies two things together may grant either.
            reported = s.lemmas[head] in SPEECH_VERBS - DENIALS and head == s.root
            if reported and clause.replaces == word and s.relations[clause.top] == "conj":
                gone = set(s.phrase(word)).difference(clause.words, s.children(word, ("mark",)))
                words = tuple(each for each in s.words if each not in gone)
                yield clause._replace(kind=f"reported {clause.kind}", replaces=word, words=words)
            break
        if head == clause.replaces:
            tags += (t for t in s.dependents[head] if t > word and assertion.is_speaker_tag(s, t))
        word = head
    yield clause._replace(words=tuple(sorted({*clause.words}.union(*map(s.phrase, tags)))))
