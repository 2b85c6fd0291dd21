"""Guards against the parser's mistakes. A cut is made only where the words around it confirm it."""

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules.complements import is_selected
from treepress.models.compression.rules.lexicon import MONTHS, SPEECH_VERBS, TIME_NOUNS
from treepress.models.compression.rules.reading import FINITE, SUBJECTS, Reading

_TRAILING = ("prep", "tmod", "advmod", "advcl", "vmod", "rcmod", "appos", "dep", "cc", "conj")
_SET_OFF_ADVERBS = ("however", "meanwhile", "though", "therefore", "moreover")
_ON_NOUNS = ("rcmod", "appos", "cc", "conj", "dep")


def doubtful_parses_stay_whole(s: Reading, c: Constraints) -> None:
    """Where the parse has gone wrong, only titles, brackets and an opening "But" can go."""
    if _is_doubtful(s):
        for word in s.words:
            head, relation = s.heads[word], s.relations[word]
            opens = word == s.words[0] and relation == "cc"
            if head >= 0 and relation != "title" and not (opens or s.is_bracketed(word)):
                c.tie(word, head)


def _is_doubtful(s: Reading) -> bool:
    """The signs: no main clause, a whole clause as the subject, or a clause with no place."""
    if not s.is_sentence(s.root) or len(s.outline.roots) > 1 or s.child(s.root, "mark") is not None:
        return True
    for word in s.having("csubj", "csubjpass"):
        if s.tags[s.first[word]] not in ("VBG", "TO", "WP", "WRB", "IN"):
            return True
    return any(
        s.outline.depth[word] == 1
        and s.is_clause(word)
        and not s.is_set_off(word)
        and not s.outline.mark_after(s.last[word]).strip(".")
        for word in s.having("dep")
    )


def clauses_keep_their_verbs(s: Reading, c: Constraints) -> None:
    """A cut must not take the verb that "that" leads to, or one that follows an aside."""
    finite = [word for word in s.words if s.tags[word] in FINITE]
    if finite:
        c.any_of(finite)
    for word in s.words:
        opens = s.tags[word] == "IN" and (s.lower[word] == "that" or s.relations[word] == "mark")
        if opens and (later := [verb for verb in finite if verb > word]):
            c.any_of(later, given=[word])
    for verb in s.after_marks:
        if s.tags[verb] in FINITE and s.lemmas[verb] not in SPEECH_VERBS:
            openers = [word for word in s.after_marks if word < verb]
            if openers and s.outline.mark_before(verb) == s.outline.mark_before(openers[-1]) == ",":
                c.needs(s.previous(openers[-1]), verb)


def verbs_keep_their_subjects(s: Reading, c: Constraints) -> None:
    """A phrase cut from just before a verb must be part of that verb's subject, or its time."""
    for verb in s.words[1:]:
        if s.tags[verb] not in FINITE or s.lemmas[verb] in SPEECH_VERBS:
            continue
        clause = s.heads[verb] if s.relations[verb] in ("aux", "auxpass", "cop") else verb
        subject, before = s.child(clause, "nsubj", "nsubjpass"), s.previous(verb)
        if s.relations[clause] == "conj" and subject is None:
            continue
        word = before
        while word >= 0 and word != subject and s.heads[word] != clause and s.last[word] == before:
            word = s.heads[word]
        light = word >= 0 and (s.is_time(word) or s.relations[word] in ("advmod", "parataxis"))
        within = word == subject and s.last[word] == before
        if not (within or light):
            c.needs(verb, before)


def sentence_ends_stay(s: Reading, c: Constraints) -> None:
    """A line that holds two sentences has no true parse, so no cut may cross between them."""
    for word in s.after_marks:
        before = s.previous(word)
        if before < word and s.tokens[word][0].isupper():
            marks = s.tokens[before + 1 : word]
            if "." in marks or (s.tokens[before].endswith(".") and "," not in marks):
                c.any_of([before])
                c.any_of([word])


def datelines_stay(s: Reading, c: Constraints) -> None:
    """In "Oslo, May 5 Police said...", the parser makes the subject an aside about the place."""
    for word in s.words[1:5]:
        dated = s.lower[word] in MONTHS and s.outline.mark_before(word) == ","
        if dated and s.is_name(s.words[0]) and s.tags[s.following(word)] == "CD":
            verb = next((other for other in s.words if s.tags[other] in FINITE), word)
            for other in s.between(0, verb):
                c.any_of([other])


def titles_go_whole(s: Reading, c: Constraints) -> None:
    """What leads up to a title may be part of it, as in "former 'Dallas' star Ann Lee"."""
    for word in s.having("title"):
        start = s.first[word]
        before = s.previous(start)
        tag = s.tags[before]
        attached = tag[0] in "NJD" or tag in ("CD", "POS", "PRP$", "VBG")
        # In "have signed manager Ann Lee", the parser may take the verb for an adjective.
        verbal = s.tags[start][0] == "V" and tag[0] in "VMT"
        dated = any(s.lower[other] in TIME_NOUNS for other in s.phrase(word))
        mixed = s.tags[start] == "IN" or any(
            s.tags[other] in ("VBG", "IN", ",", ".") or "." in s.tokens[other][1:-4]
            for other in range(start + 1, word + 1)
        )
        owned = s.lower[start] == "the" and s.lower[before] == "of"
        if dated or mixed or owned:
            c.needs(s.heads[word], word)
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
                if not free and not s.is_bracketed(word):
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
        # An adverb after a comma may be all that joins two verbs: "stopped, then left".
        if s.tags[word] == "RB" and not s.outline.mark_after(word):
            c.needs(s.following(word), word)
        if s.tags[before][0] == "V" and s.tags[word] == "IN" and (aside := s.run_from(word)):
            # What follows the aside in "inspected, as agreed, a ship" is the verb's object.
            c.needs(before, s.following(aside[-1]))
        # An age belongs to the name just before it.
        if s.tags[word] == "CD" and s.entities[before] == "PERSON":
            c.needs(word, before)
        top = word
        while s.heads[top] >= 0 and s.first[s.heads[top]] == word and not s.is_clause(s.heads[top]):
            top = s.heads[top]
        speaks = s.lemmas[s.heads[top]] in SPEECH_VERBS and s.relations[top] in SUBJECTS
        if s.tags[top][0] not in "NF" or speaks or (s.is_time(before) and top < s.root):
            continue
        if s.relations[top] not in SUBJECTS or top > s.root:
            c.needs(word, before)
        elif s.child(top, "det", "poss", "num") is None:
            placed = s.entities[word] == "LOCATION" and s.is_name(before)
            listed = s.child(top, "conj", "appos") is not None and s.entities[top] != "PERSON"
            listed |= s.child(top, "conj") is not None and s.is_name(before) and s.is_name(word)
            if listed or (placed and s.heads[top] > top and s.tags[top + 1] not in FINITE):
                c.needs(word, before)


def nothing_is_left_dangling(s: Reading, c: Constraints) -> None:
    """What follows a cut must not be the rest of it, as in "a deal [on carbon] emissions"."""
    for word in s.having("prep", "advcl", "vmod"):
        last = s.last[word]
        after = s.following(last)
        if s.heads[word] > word or after == last or s.outline.mark_after(last) not in ("", ")"):
            continue
        trailing = s.relations[after] == "advmod" and s.heads[after] < after
        continues = s.tags[after][0] in "NJ" or s.tags[after] in ("TO", "VB", "POS", "DT", "PRP$")
        if (continues or trailing) and not s.is_time(after):
            c.needs(after, last)
    for word in s.having("cc"):
        before = s.previous(word)
        # In "search for and recover debris", the first verb waits for the second's object.
        if before < word and s.tags[before] in ("IN", "TO"):
            c.needs(before, word)
    for word in s.words[1:-1]:
        # Only a plain adjective, adverb or title can be cut from after "of", "to" or "or".
        if s.tags[word] in ("IN", "TO", "CC"):
            after = s.following(word)
            titles = [title for title in s.having("title") if s.first[title] == after]
            modifies = s.relations[after] in ("amod", "advmod") and s.heads[after] > after
            plain = bool(titles) or modifies
            end = max([after, *titles])
            if not plain or s.tags[after] == "DT" or "," in s.tokens[after : end + 2]:
                c.needs(word, after)
    for word in s.having("mwe"):
        # "As well as" and "rather than" need what they introduce.
        c.needs(word, s.following(max(word, s.heads[word])))


def modifiers_are_in_their_places(s: Reading, c: Constraints) -> None:
    """A modifier that stands where none could is something else, as in "Arcor chief Ann Lee"."""
    for word in s.having("dep"):
        # A phrase that holds a stray noun may hold the subject, as after a dateline.
        if s.tags[word][0] == "N" and not (s.is_set_off(word) or s.is_time(word)):
            while (head := s.heads[word]) >= 0 and s.last[word] != s.words[-1]:
                c.needs(head, word)
                word = head
    for word in s.having("tmod"):
        # The time in "the next Summer Olympic Games" is part of a name.
        if s.lower[s.first[word]] == "the" and word < s.heads[word] and s.is_name(word + 1):
            c.needs(s.heads[word], word)
    for word in s.having("rcmod"):
        # A comma opens this clause and none closes it, so where it ends is a guess.
        if s.is_set_off(word) and not s.is_aside(word):
            c.whole(s.phrase(word))
    for word in s.having("dep", "ccomp"):
        # The parser could not place this verb, so what it hangs on it is a guess too.
        if s.tags[word][0] == "V" and s.child(word, *SUBJECTS) is None:
            for dependent in s.dependents[word]:
                c.needs(word, dependent)
    for word in s.having("amod"):
        after_noun = word > 0 and s.tags[word - 1].startswith("NN") and s.heads[word - 1] > word
        verbal = s.tags[word][0] == "V" and s.lemmas[s.previous(word)] in ("have", "be")
        if (
            after_noun
            or verbal
            or s.tags[word] == "IN"
            or s.tags[s.following(word)] in ("DT", "CD")
        ):
            c.needs(s.heads[word], word)
    for word in s.having("prep", "advcl", "advmod", "vmod"):
        head, start = s.heads[word], s.first[word]
        if s.outline.mark_after(s.last[word]) == "," and not s.is_set_off(word):
            # A comma closes it, and yet it neither opens a clause nor follows a comma.
            midway = start > s.words[0] and s.tags[s.previous(start)][0] in "NIT"
            midway &= s.lower[s.previous(start)] != "that"
            stranding = s.tags[s.previous(start)] in ("IN", "TO")
            if midway and (word < head or stranding or s.lower[word] in _SET_OFF_ADVERBS):
                c.needs(head, word)


def nothing_is_reattached(s: Reading, c: Constraints) -> None:
    """Keeps "arrested after a fight in Leeds" from becoming "arrested in Leeds".

    The parser cannot be trusted on what a trailing phrase belongs to, so it needs the word before
    it. Only a time, an adverb or an aside can be cut from between.
    """
    for word in s.having(*_TRAILING) + [
        w for w in s.having("xcomp", "ccomp", "parataxis") if s.tags[w] == "VBG" and s.is_set_off(w)
    ]:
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
        bracketed = s.is_bracketed(phrase)
        return bracketed or s.tags[phrase] == "CD" or s.relations[following] not in ("rcmod", "cc")
    if relation in ("prep", "tmod") and s.is_time(phrase):
        return (
            not nominal
            and not s.is_time(following)
            and s.lower[s.first[following]] not in ("of", "to")
        )
    return relation == "advmod" and not nominal
