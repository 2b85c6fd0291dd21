"""Rules that keep a compression a sentence. They list what may go; all else stays with its head."""

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules.lexicon import words
from treepress.models.compression.rules.reading import SUBJECTS, Reading

_MODIFIERS = words("prep amod advmod tmod appos rcmod vmod advcl discourse parataxis")
_RULED_ELSEWHERE = words("nn cc conj")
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
                if not (asks or marked or inside):
                    s.standalone.add(word)
                    heads.append(word)


def words_need_their_heads(s: Reading, c: Constraints) -> None:
    """No "red" without "ball", and one main clause stays."""
    for word in s.words:
        if word in s.standalone:
            if (mark := s.child(word, "mark")) is not None:
                c.needs(mark, s.heads[word])
                c.any_of([mark], given=[word, s.heads[word]])
        elif s.heads[word] >= 0:
            c.needs(word, s.heads[word])
    c.any_of([s.root, *sorted(s.standalone)])
    c.whole(s.outline.roots)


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
    if relation == "mark":
        return head in s.standalone
    if relation in _IN_BRACKETS:
        opener = s.outline.mark_before(s.first[word])
        closer = s.outline.mark_after(s.last[word])
        if word > head and opener == "(" and closer == ")":
            return True
        age = s.tags[word] == "CD" and s.entities[head] == "PERSON" and s.is_aside(word)
        return age or (s.is_time(word) and s.tags[head][0] == "V" and s.tags[word] == "NNP")
    # The parser takes a trailing ", saying that..." for a complement.
    return relation == "xcomp" and s.tags[s.first[word]] == "VBG" and s.is_aside(word)


def conjunctions_join_two_sides(s: Reading, c: Constraints) -> None:
    """ "A, B and C" can become "A and C" or "A", but never "A, B" or "A and".

    Only predicates and examples are cut from a list: "Ann and Bob met" has no shorter form.
    """
    for head in {s.heads[word] for word in s.having("cc", "conj")}:
        conjunction, waiting = None, []
        for word in s.dependents[head]:
            if s.relations[word] == "cc":
                if conjunction is not None:
                    c.needs(head, conjunction)
                conjunction = word if word > head or head != s.root else None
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
    return s.relations[head] == "pobj" and (
        s.lower[above] == "including" or (s.lower[above] == "as" and s.lower[above - 1] == "such")
    )


def compounds_stay_together(s: Reading, c: Constraints) -> None:
    """ "Death toll" is one word. A title can go from a name, and a name from before a noun."""
    for head in {s.heads[word] for word in s.having("nn")}:
        parts = [word for word in s.dependents[head] if s.relations[word] == "nn"]
        start = name_start(s, head)
        if title := [word for word in parts if word < start] if start is not None else []:
            c.whole(title)
            for word in s.dependents[head]:
                if start is not None and word < start and s.relations[word] != "nn":
                    c.needs(word, title[-1])
                    c.needs(title[-1], word)
            loose = title
        else:
            loose = _names_before_noun(s, head, parts)
            c.whole(loose)
        for word in parts:
            if word not in loose:
                c.needs(head, word)


def name_start(s: Reading, head: int) -> int | None:
    """Where the name proper starts in "the chief economist Ann Lee" or "steel maker Arcor"."""
    entity, start = s.entities[head], head
    if entity not in ("PERSON", "ORGANIZATION") or s.child(head, "det", "poss") is not None:
        return None
    while start and s.entities[start - 1] == entity:
        start -= 1
    if start == 0 or s.tags[start - 1] not in ("NN", "NNP", "NNS") or s.is_time(start - 1):
        return None
    if entity == "PERSON":
        return start if s.entities[start - 1] == "O" else None
    return start if s.tokens[start - 1].islower() else None


def _names_before_noun(s: Reading, head: int, parts: list[int]) -> list[int]:
    """The names in "a Leeds man" or "its Oslo head office"."""
    if not s.tokens[head].islower() or s.child(head, "det", "poss") is None:
        return []
    names = [word for word in parts if s.is_name(word)]
    places = all(s.entities[word] == "LOCATION" for word in names)
    return names if places and names == parts[: len(names)] else []


def asides_go_whole(s: Reading, c: Constraints) -> None:
    """What is in brackets is not edited, and needs the word before it."""
    for pair in s.outline.pairs:
        if not pair.quotation and (inside := s.between(pair.opening, pair.closing)):
            c.whole(inside)
            c.needs(inside[0], s.previous(inside[0]))


def fragments_stay_whole(s: Reading, c: Constraints) -> None:
    """With no subject and finite verb at its top, a parse is too doubtful to cut by."""
    if not s.is_sentence(s.root) or len(s.outline.roots) > 1:
        c.whole(s.words)


def joined_words_stay_joined(s: Reading, c: Constraints) -> None:
    """ "Don't", "$5" and "1990–95" are several tokens but one word. Every rule set has this."""
    starts, ends, text = s.parse.starts, s.parse.ends, s.parse.text
    previous = s.words[0]
    for word in s.words[1:]:
        if starts[word] - ends[previous] < 2 and text[ends[previous] : starts[word]] in "-–'’.:":
            c.tie(previous, word)
        previous = word
