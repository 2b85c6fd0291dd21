"""Guards against the parser's mistakes. A cut is made only where the words around it confirm it."""

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules.complements import is_selected
from treepress.models.compression.rules.reading import FINITE, SUBJECTS, Reading

_TRAILING = ("prep", "tmod", "advmod", "advcl", "vmod", "rcmod", "appos", "dep", "cc", "conj")
_ALSO_CONJUNCTIONS = ("after", "before", "as", "since", "until", "once")
_ON_NOUNS = ("rcmod", "appos", "cc", "conj", "dep")


def fragments_stay_whole(s: Reading, c: Constraints) -> None:
    """With no subject and finite verb at its top, a parse is too doubtful to cut phrases by."""
    if not s.is_sentence(s.root) or len(s.outline.roots) > 1:
        for word in s.words:
            head = s.heads[word]
            if head >= 0 and s.relations[word] != "title" and s.tokens[s.first[word] - 1] != "(":
                c.tie(word, head)


def sentence_ends_stay(s: Reading, c: Constraints) -> None:
    """A line that holds two sentences has no true parse, so no cut may cross between them."""
    for word in s.after_marks:
        before = s.previous(word)
        if before < word and s.tokens[word][0].isupper():
            marks = s.tokens[before + 1 : word]
            if "." in marks or (s.tokens[before].endswith(".") and "," not in marks):
                c.any_of([before])
                c.any_of([word])


def titles_go_whole(s: Reading, c: Constraints) -> None:
    """What leads up to a title may be part of it, as in "former 'Dallas' star Ann Lee"."""
    for word in s.having("title"):
        start = s.first[word]
        before = s.previous(start)
        tag = s.tags[before]
        attached = tag[0] in "NJD" or tag in ("CD", "POS", "PRP$", "VBG")
        # In "have signed manager Ann Lee", the parser may take the verb for an adjective.
        verbal = s.tags[start][0] == "V" and tag[0] in "VMT"
        if before < start and (verbal or (attached and not s.is_set_off(word))):
            c.needs(before, word)


def commas_are_not_crossed(s: Reading, c: Constraints) -> None:
    """A phrase with a comma inside may have swallowed the start of what follows it.

    It can still go if it ends the sentence, or if the main verb takes up where it stops.
    """
    commas = [word for word in s.after_marks if s.outline.mark_before(word) in (",", ";")]
    for comma in commas:
        word = comma
        while (head := s.heads[word]) >= 0:
            last = s.last[word]
            if s.first[word] < comma <= last and s.relations[word] in _TRAILING:
                if last == s.words[-1]:
                    # An aside such as ", in May," ends at its second comma.
                    free = s.relations[word] != "prep" or not s.is_set_off(word)
                    free |= s.lower[word] in ("including", "according", "with", "as")
                else:
                    free = s.is_aside(word) and s.tags[s.following(last)] in FINITE
                if not free and s.tokens[last + 1 : last + 2] != (")",):
                    c.needs(head, word)
            word = head


def lists_are_not_broken(s: Reading, c: Constraints) -> None:
    """The first comma ends no phrase in "In Athens, Greece," or "In shops, schools and homes"."""
    for word in s.after_marks:
        before = s.previous(word)
        if before == word or s.outline.mark_before(word) != ",":
            continue
        if s.lower[word] in ("which", "who", "whose", "whom") and s.tags[before] != "CD":
            c.needs(word, before)
        if s.tags[word] == "RB" and s.tags[s.following(word)] in ("VBN", "VBD"):
            c.needs(s.following(word), word)
        if s.tags[before][0] == "V" and s.tags[word] == "IN" and (aside := s.run_from(word)):
            # What follows the aside in "inspected, as agreed, a ship" is the verb's object.
            c.needs(before, s.following(aside[-1]))
        if s.tags[before][0] != "N":
            continue
        top = word
        while s.heads[top] >= 0 and s.first[s.heads[top]] == word and not s.is_clause(s.heads[top]):
            top = s.heads[top]
        if s.tags[top][0] != "N" or s.is_time(before):
            continue
        if s.relations[top] not in SUBJECTS:
            if s.is_name(word):
                c.needs(word, before)
        elif s.child(top, "det", "poss", "num") is None:
            placed = s.entities[word] == "LOCATION" and s.is_name(before)
            listed = s.child(top, "conj", "appos") is not None and s.entities[top] != "PERSON"
            if listed or (placed and s.heads[top] > top and s.tags[top + 1] not in FINITE):
                c.needs(word, before)


def nothing_is_left_dangling(s: Reading, c: Constraints) -> None:
    """What follows a cut must not be the rest of it, as in "a deal [on carbon] emissions"."""
    for word in s.having("prep", "advcl", "vmod"):
        last, head = s.last[word], s.heads[word]
        after = s.following(last)
        if head < word and after > last and s.outline.mark_after(last) in ("", ")"):
            subject = s.relations[s.heads[after]] in SUBJECTS or s.relations[after] in SUBJECTS
            nominal = s.tags[after][0] == "N" or s.relations[after] == "advmod"
            if nominal and not subject and not s.is_time(after) and s.heads[after] < after:
                c.needs(after, last)
            # Before a verb, "after the vote" was really the start of a clause.
            opens = s.lower[word] in _ALSO_CONJUNCTIONS and s.governor(word) < word
            if opens and s.tags[after] in FINITE and s.relations[s.governor(word)] != "rcmod":
                c.needs(after, word)
    for word in s.having("amod"):
        # In "Arcor chief Ann Lee", the adjective is a noun.
        if word and s.tags[word - 1].startswith("NN") and s.heads[word - 1] > word:
            c.needs(word - 1, word)
    for word in s.having("cc"):
        before, head = s.previous(word), s.heads[word]
        if before < word and s.child(head, "conj") is None:
            c.needs(word, s.following(word))
        # In "search for and recover debris", the first verb waits for the second's object.
        if before < word and s.tags[before] in ("IN", "TO"):
            c.needs(before, word)


def nothing_is_reattached(s: Reading, c: Constraints) -> None:
    """Keeps "arrested after a fight in Leeds" from becoming "arrested in Leeds".

    The parser cannot be trusted on what a trailing phrase belongs to, so it needs the word before
    it. Only a time, an adverb or an aside can be cut from between.
    """
    for word in s.having(*_TRAILING):
        head, start, relation = s.heads[word], s.first[word], s.relations[word]
        if start < head or (relation in ("cc", "conj") and _surely_joins(s, head, word)):
            continue
        if relation == "prep" and s.lower[word] != "to" and is_selected(s, word):
            continue
        before = s.previous(start)
        needed, phrase = before, before
        while phrase > head and s.last[phrase] == before:
            if _is_transparent(s, phrase, word):
                needed = s.previous(s.first[phrase])
            phrase = s.heads[phrase]
        c.needs(word, needed)


def _surely_joins(s: Reading, head: int, word: int) -> bool:
    """Whether a conjunct is a clause that could be joined to nothing nearer than `head`."""
    later = [d for d in s.dependents[head] if d >= word and s.relations[d] == "conj"]
    if not later or not s.is_clause(head) or not s.is_clause(later[0]):
        return False
    passed = s.between(head + 1, s.first[word] - 1)
    return not any(s.tags[other][0] == "V" and s.relations[other] != "conj" for other in passed)


def _is_transparent(s: Reading, phrase: int, following: int) -> bool:
    relation, nominal = s.relations[phrase], s.relations[following] in _ON_NOUNS
    if relation in ("appos", "dep", "num") and s.is_aside(phrase):
        bracketed = s.tokens[s.last[phrase] + 1 : s.last[phrase] + 2] == (")",)
        return bracketed or s.tags[phrase] == "CD" or s.relations[following] not in ("rcmod", "cc")
    if relation in ("prep", "tmod") and s.is_time(phrase):
        return not nominal and not s.is_time(following) and s.lower[following] not in ("of", "to")
    return relation == "advmod" and not nominal
