"""Rules that keep a compression a sentence. They list what may go; all else stays with its head."""

from treepress.models.clauses.set_off import DASHES
from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules.lexicon import SPEECH_VERBS, words
from treepress.models.compression.rules.reading import SUBJECTS, Reading

_MODIFIERS = words("prep amod advmod tmod appos rcmod vmod advcl discourse parataxis title")
_RULED_ELSEWHERE = words("nn cc conj")
_IMPERSONAL = words("be seem appear take make cost feel look remain become mean help matter")
_BRIDGE_VERBS = words("say believe think hope feel fear know claim insist")
_COLLECTIVE = words("""
    between among of with combine merge compare link mix separate join unite connect balance
    reconcile divide marry pit contrast confuse equate swap be comprise involve
""")
_COUNTING = _COLLECTIVE | words("kill injure wound")
_IN_BRACKETS = words("dep npadvmod num")


def find_standalone_clauses(s: Reading, _: Constraints) -> None:
    """A reported clause or a later main clause can stand alone: "He said [the road is shut]"."""
    heads = [s.root]
    for head in heads:
        for word in s.dependents[head]:
            relation = s.relations[word]
            if relation in ("ccomp", "conj", "parataxis") and s.is_sentence(word):
                opener = s.first[word]
                asks = s.tags[opener][0] == "W" or s.tokens[-1] == "?"
                marked = s.relations[opener] == "mark" and s.lower[opener] != "that"
                inside = relation != "ccomp" and s.first[word] < head
                tag = s.lemmas[word] in SPEECH_VERBS and s.child(word, "ccomp") is None
                if not (asks or marked or inside or tag):
                    s.standalone.add(word)
                    heads.append(word)


def find_shared_subjects(s: Reading, _: Constraints) -> None:
    """A firm can be the subject of its own news: "Arcor [said it] will close two mills"."""
    clause, firm = s.child(s.root, "ccomp"), s.child(s.root, "nsubj")
    if clause is None or firm is None or clause not in s.standalone or not firm < s.root < clause:
        return
    pronoun = s.child(clause, "nsubj")
    if pronoun is None or s.lower[pronoun] != "it" or s.entities[firm] == "PERSON":
        return
    # An "it" that acts on something is no empty "it", as those in "it is hard to say" are.
    acts = s.tags[clause][0] == "V" and s.child(clause, "dobj", "xcomp") is not None
    # In "the survey said it reached 6.1", "it" is what the story is about.
    acts &= s.child(clause, "aux") is not None and s.lemmas[s.root] != "report"
    opens = s.first[clause] == pronoun or s.relations[s.first[clause]] == "mark"
    if acts and opens and s.tags[firm] in ("NN", "NNP") and s.lemmas[clause] not in _IMPERSONAL:
        s.lender, s.borrower = firm, pronoun


def words_need_their_heads(s: Reading, c: Constraints) -> None:
    """No "red" without "ball", and one main clause stays."""
    for word in s.words:
        if word in s.standalone:
            if (mark := s.child(word, "mark")) is not None:
                c.needs(mark, s.heads[word])
                if not _can_lose_that(s, mark):
                    c.any_of([mark], given=[word, s.heads[word]])
        elif word == s.lender:
            c.tie(word, s.heads[s.borrower])
            c.tie(s.borrower, s.root)
        elif s.heads[word] >= 0:
            c.needs(word, s.heads[word])
    c.any_of([s.root, *sorted(s.standalone)])
    c.whole(s.outline.roots)


def _can_lose_that(s: Reading, mark: int) -> bool:
    """As in "said [that] it was", where the subject comes straight after."""
    clause = s.heads[mark]
    subject = s.child(clause, *SUBJECTS)
    bridge = s.lower[mark] == "that" and s.lemmas[mark - 1] in _BRIDGE_VERBS
    return bridge and subject is not None and s.first[subject] == mark + 1


def heads_need_their_parts(s: Reading, c: Constraints) -> None:
    """Only modifiers go. Subjects, objects, determiners, auxiliaries and the unknown stay."""
    for relation, members in s.by_relation.items():
        if relation in _MODIFIERS or relation in _RULED_ELSEWHERE:
            continue
        for word in members:
            if not _is_loose(s, word):
                c.needs(s.heads[word], word)


def _is_loose(s: Reading, word: int) -> bool:
    relation, head = s.relations[word], s.heads[word]
    if relation == "mark" or word == s.borrower:
        return head in s.standalone or _can_lose_that(s, word)
    if relation in ("xcomp", "dep", "ccomp") and s.tags[word] in ("VBG", "VBN"):
        # The parser has many names for "Born in Leeds, ..." and "..., saying that it was late".
        opens = s.tags[s.first[word]] in ("VBG", "VBN", "RB") and s.child(word, "aux") is None
        fronted = s.first[word] == s.words[0] and s.outline.mark_after(s.last[word]) == ","
        if opens and s.child(word, *SUBJECTS) is None and s.is_sentence(head):
            return fronted or (s.tags[word] == "VBG" and s.is_aside(word))
    if relation in _IN_BRACKETS:
        opener = s.outline.mark_before(s.first[word])
        closer = s.outline.mark_after(s.last[word])
        dashed = opener == closer and opener in DASHES
        if word > head and (dashed or s.is_bracketed(word)):
            return True
        age = s.tags[word] == "CD" and s.entities[head] == "PERSON" and s.is_aside(word)
        day = s.is_time(word) and s.tags[word] == "NNP" and s.first[word] == word
        return age or (day and s.tags[head][0] == "V")
    return False


def conjunctions_join_two_sides(s: Reading, c: Constraints) -> None:
    """The list "A, B and C" can become "A and C" or "A", but never "A, B" or "A and".

    Subjects are not cut from a list: "Ann and Bob met" has no shorter form.
    """
    for head in {s.heads[word] for word in s.having("cc", "conj")}:
        conjunction, waiting = None, []
        for word in s.dependents[head]:
            if s.relations[word] == "cc":
                if conjunction is not None:
                    c.needs(head, conjunction)
                conjunction = None if word == s.words[0] else word
            elif s.relations[word] == "conj":
                if not _is_separable(s, head, word):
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


def _is_separable(s: Reading, head: int, conjunct: int) -> bool:
    if s.is_clause(head) and s.is_clause(conjunct):
        # In "bought and sold shares" the object belongs to both verbs.
        following = [word for word in s.dependents[head] if word > head]
        shares = s.relations[following[0]] in ("cc", "conj") and s.tags[head][0] == "V"
        return s.child(conjunct, *SUBJECTS) is not None or not shares
    above = s.heads[head]
    if s.relations[head] not in ("pobj", "dobj") or s.lemmas[above] in _COLLECTIVE:
        return False
    if s.lower[above] == "including" or s.lower[above - 1 : above + 1] == ["such", "as"]:
        return True
    # Two full noun phrases, unlike "law and order". A count must not look like the total.
    return (
        all(
            s.child(noun, "det", "poss") is not None and s.child(noun, "num") is None
            for noun in (head, conjunct)
        )
        and s.lemmas[s.governor(head)] not in _COUNTING
    )


def compounds_stay_together(s: Reading, c: Constraints) -> None:
    """A "death toll" is no "toll". Only a place can go from before a noun: "a Leeds man"."""
    for head in {s.heads[word] for word in s.having("nn")}:
        parts = [word for word in s.dependents[head] if s.relations[word] == "nn"]
        names = [word for word in parts if s.is_name(word)]
        counted = s.child(head, "det", "poss") is not None or s.relations[head] == "title"
        places = s.relations[head] == "title" or all(s.entities[w] == "LOCATION" for w in names)
        if not (counted and places and s.tokens[head].islower() and names == parts[: len(names)]):
            names = []
        c.whole(names)
        for word in parts[len(names) :]:
            c.needs(head, word)


def asides_go_whole(s: Reading, c: Constraints) -> None:
    """What is in brackets is not edited, and needs the word before it."""
    for pair in s.outline.pairs:
        if not pair.quotation and (inside := s.between(pair.opening, pair.closing)):
            c.whole(inside)
            c.needs(inside[0], s.previous(inside[0]))


def joined_words_stay_joined(s: Reading, c: Constraints) -> None:
    """Each of "don't", "$5" and "1990–95" is one word in several tokens, in every rule set."""
    starts, ends, text = s.parse.starts, s.parse.ends, s.parse.text
    previous = s.words[0]
    for word in s.words[1:]:
        if starts[word] - ends[previous] < 2 and text[ends[previous] : starts[word]] in "-–'’.:":
            c.tie(previous, word)
        previous = word
