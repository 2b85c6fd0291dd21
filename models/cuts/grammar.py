"""Rules that keep a compression a sentence. They list what may go; all else stays with its head."""

import re
from collections.abc import Callable, Container, Sequence

from treepress.models.cuts.constraints import Constraints
from treepress.models.english.assertion import main_clauses
from treepress.models.english.lexicon.meaning import BRIDGE_VERBS, IMPERSONAL, SPEECH_VERBS
from treepress.models.english.reading import Reading

_MODIFIERS = frozenset(
    (
        "prep",
        "amod",
        "advmod",
        "tmod",
        "appos",
        "rcmod",
        "vmod",
        "advcl",
        "discourse",
        "parataxis",
        "title",
    )
)
_WITHIN_A_WORD = re.compile(r"[-–'’.:]?|\)-|-\(")
_RULED_ELSEWHERE = ("nn", "cc", "conj")
_ASIDES = ("dep", "npadvmod", "num")


def grammar(s: Reading, c: Constraints) -> None:
    """Only modifiers, conjuncts and reporting clauses can go."""
    clauses = main_clauses(s)
    shared = shared_subject(s, clauses)
    _words_need_their_heads(s, c, clauses, shared)
    c.any_of([s.root, *sorted(clauses)])
    loose = {word for word in s.having("mark") if s.heads[word] in clauses}
    _heads_need_their_parts(s, c, loose | set(shared[1:] if shared else ()))
    _conjunctions_join_two_sides(s, c, _is_separable)
    _compounds_stay_together(s, c)
    _brackets_go_whole(s, c)
    _inner_stops_stay(s, c)


def line_grammar(s: Reading, c: Constraints) -> None:
    """Within one clause of a story, more can go: "the [two] [rival] firms", "[voter] turnout"."""
    _words_need_their_heads(s, c, (), None)
    parts = s.having("mark", "num", "poss", "npadvmod", "dep")
    _heads_need_their_parts(s, c, {word for word in parts if _is_needless(s, word)})
    for title in s.having("title"):
        # What stands before a title is part of it, even where the parser gives it to the name.
        if (first := s.first[title]) > s.first[s.heads[title]]:
            c.needs(s.previous(first), title)
    _conjunctions_join_two_sides(s, c, _is_separable_in_a_story)
    _brackets_go_whole(s, c)
    _inner_stops_stay(s, c)


def joined_words(s: Reading, c: Constraints) -> None:
    """Each of "don't", "$5" and "poly(A)" is one word in several tokens, in every rule set."""
    starts, ends, text = s.parse.starts, s.parse.ends, s.parse.text
    previous = s.words[0]
    for word in s.words[1:]:
        if _WITHIN_A_WORD.fullmatch(text[ends[previous] : starts[word]]) or (
            text[ends[previous] : starts[word]] == "(" and s.mark_after(word) == ")"
        ):
            c.tie(previous, word)
        previous = word


def shared_subject(s: Reading, clauses: Sequence[int]) -> tuple[int, int] | None:
    """A firm, and the "it" that it can replace: "Arcor [said it] will close two mills"."""
    clause, firm = s.child(s.root, "ccomp"), s.child(s.root, "nsubj")
    if clause is None or firm is None or clause not in clauses or not firm < s.root < clause:
        return None
    pronoun = s.child(clause, "nsubj")
    if pronoun is None or s.forms[pronoun] != "it" or s.entities[firm] == "PERSON":
        return None
    # An "it" that acts is no empty "it", as that in "it is hard to say" is.
    acts = s.tags[clause][0] == "V" and s.lemmas[clause] not in IMPERSONAL
    # In "the survey said it reached 6.1", "it" is what the story is about.
    acts &= s.lemmas[s.root] != "report" and s.child(clause, "aux") is not None
    opens = s.first[clause] == pronoun or s.relations[s.first[clause]] == "mark"
    return (firm, pronoun) if acts and opens and s.tags[firm] in ("NN", "NNP") else None


def _words_need_their_heads(
    s: Reading, c: Constraints, clauses: Sequence[int], shared: tuple[int, int] | None
) -> None:
    """No "red" without "ball", and one main clause stays."""
    for word in s.words:
        if word in clauses:
            if (mark := s.child(word, "mark")) is not None:
                c.needs(mark, s.heads[word])
                if not _is_optional_that(s, mark):
                    c.any_of([mark], given=[word, s.heads[word]])
        elif shared and word == shared[0]:
            c.tie(word, s.heads[shared[1]])
            c.tie(shared[1], s.root)
        elif s.heads[word] >= 0:
            c.needs(word, s.heads[word])
    c.whole(s.roots)


def _is_optional_that(s: Reading, mark: int) -> bool:
    """As in "said [that] it was", where the subject comes straight after."""
    subject = s.subject(s.heads[mark])
    bridge = s.forms[mark] == "that" and s.lemmas[mark - 1] in BRIDGE_VERBS
    return bridge and subject is not None and s.first[subject] == mark + 1


def _is_needless(s: Reading, word: int) -> bool:
    """Whether a part that most sentences need is one that the judge may be asked about."""
    relation, head = s.relations[word], s.heads[word]
    if relation == "mark":
        subject, verb = s.subject(head), s.heads[head]
        reported = s.relations[head] == "ccomp" and s.lemmas[verb] in SPEECH_VERBS
        opens = subject is not None and s.first[subject] == word + 1
        return s.forms[word] == "that" and reported and opens
    if relation == "num":
        return s.tags[head] == "NNS" and s.child(head, "det", "poss") is not None
    if relation == "poss":
        return s.tags[word] != "PRP$" and (s.tags[head] == "NNS" or s.is_name(head))
    return s.is_set_off(word) or s.is_time(word)


def _heads_need_their_parts(s: Reading, c: Constraints, loose: Container[int]) -> None:
    """Subjects, objects, complements, determiners, auxiliaries and the unknown stay."""
    for word in s.words:
        relation, head = s.relations[word], s.heads[word]
        if head < 0 or relation in _MODIFIERS or relation in _RULED_ELSEWHERE:
            continue
        aside = relation in _ASIDES and word > head and s.is_aside(word) and not s.is_time(head)
        if not (word in loose or aside or (relation == "mark" and _is_optional_that(s, word))):
            c.needs(head, word)


def _conjunctions_join_two_sides(
    s: Reading, c: Constraints, separable: Callable[[Reading, int, int], bool]
) -> None:
    """The list "A, B and C" can become "A and C" or "A", but never "A, B" or "A and"."""
    for head in {s.heads[word] for word in s.having("cc", "conj")}:
        conjunction, waiting = None, []
        for word in s.dependents[head]:
            if s.relations[word] == "cc":
                if conjunction is not None:
                    c.needs(head, conjunction)
                conjunction = None if word == s.words[0] else word
            elif s.relations[word] == "conj":
                if not separable(s, head, word):
                    c.needs(head, word)
                if conjunction is None:
                    waiting.append(word)
                    continue
                c.needs(conjunction, word)
                c.any_of([conjunction], given=[head, word])
                for earlier in waiting:
                    c.needs(earlier, head)
                    c.needs(earlier, word)
                conjunction, waiting = None, []
        for word in waiting if conjunction is None else [*waiting, conjunction]:
            c.tie(head, word)
            # An adverb may be all that joins the two: "stopped, then left".
            c.needs(word, s.first[word])


def _is_separable(s: Reading, head: int, conjunct: int) -> bool:
    """Not a subject, which its verb agrees with, nor the "sold" of "bought and sold shares"."""
    if s.is_clause(head) and s.is_clause(conjunct):
        following = next(word for word in [*s.dependents[head], len(s.tags)] if word > head)
        shares = following == len(s.tags) or s.relations[following] in ("cc", "conj")
        return s.subject(conjunct) is not None or not (shares and s.tags[head][0] == "V")
    return s.relations[head] in ("pobj", "dobj", "prep", "amod", "title", "appos")


def _is_separable_in_a_story(s: Reading, head: int, conjunct: int) -> bool:
    """Also from a plural, "analysts [and diplomats] say", or from a predicate."""
    nominal = s.tags[head] == "NNS" or s.relations[head] in ("xcomp", "acomp", "nn")
    return _is_separable(s, head, conjunct) or (nominal and s.tags[head][0] != "V")


def _compounds_stay_together(s: Reading, c: Constraints) -> None:
    """A "death toll" is no "toll". Only a name can go from before a noun: "a Leeds man"."""
    for head in {s.heads[word] for word in s.having("nn")}:
        parts = s.children(head, ("nn",))
        names = [word for word in parts if s.is_name(word)]
        if s.is_name(head) or names != parts[: len(names)]:
            names = []
        c.whole(names)
        for word in parts[len(names) :]:
            c.needs(head, word)


def _brackets_go_whole(s: Reading, c: Constraints) -> None:
    """What is in brackets is not edited, and needs the word before it."""
    for pair in s.pairs:
        if not pair.quotation and (inside := s.between(pair.opening, pair.closing)):
            c.whole(inside)
            c.needs(inside[0], s.previous(inside[0]))


def _inner_stops_stay(s: Reading, c: Constraints) -> None:
    """A line that holds two sentences has no true parse, so no cut may cross between them."""
    for token in range(s.words[0], s.words[-1]):
        if s.tokens[token] == ".":
            c.any_of([s.previous(token)])
            c.any_of([s.following(token)])
