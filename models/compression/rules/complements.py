"""Guards for modifiers that their heads cannot do without."""

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import lexicon
from treepress.models.compression.rules.lexicon import words
from treepress.models.compression.rules.reading import SUBJECTS, Reading

_NEVER_ADJUNCTS = words(
    "of between among amongst than per versus vs vs. v instead rather off out up down worth"
)
_GOALS = words("to into onto as toward towards upon like through")
_CIRCUMSTANCES = words(
    "after before during following despite amid because since due including such ahead"
)
_PLACES = words("in at near on outside inside by across throughout along around over behind")
_TIME_WORDS = words("the this that last next early late earlier later on at in of about around")
_OBJECTS = ("dobj", "acomp", "xcomp", "ccomp", "prep")
_CLAUSE_OPENERS = words("after before as while whilst when because although though since where")


def required_prepositions(s: Reading, c: Constraints) -> None:
    """The phrase stays in "relies on coal", "accused him of fraud" and "put lives at risk"."""
    for word in s.having("prep"):
        if not _is_adjunct(s, word):
            c.needs(s.heads[word], word)


def is_selected(s: Reading, preposition: int, verb: int | None = None) -> bool:
    """Whether the verb above asks for this preposition, wherever the parser hung it."""
    verb = s.governor(preposition) if verb is None else verb
    return verb < preposition and (s.lemmas[verb], s.lower[preposition]) in lexicon.SELECTED


def _is_adjunct(s: Reading, word: int) -> bool:
    if s.tags[s.previous(word)] == "CD" and s.lower[s.previous(s.previous(word))] == "and":
        return False
    head, preposition, opener = s.heads[word], s.lower[word], s.lower[s.first[word]]
    inner = s.child(word, "pobj", "pcomp", "dep")
    if inner is None or (
        s.tags[s.first[inner]][0] == "W" and s.relations[inner] == "pobj" and word < head
    ):
        return False
    if s.lower[word : inner + 1] in (["of", "course"], ["in", "fact"]):
        return True
    if preposition in _NEVER_ADJUNCTS and opener not in ("because", "ahead"):
        return preposition == "of" and _only_locates(s, word, inner)
    # A plural verb may agree with "the mayor, along with his staff".
    joins_subject = opener in ("along", "together") and word < s.governor(word)
    if joins_subject or (opener == "due" and "to" not in s.lower[word : word + 2]):
        return False
    if word < head:
        subject = s.child(head, *SUBJECTS)
        if subject is None or subject > head:
            return False
        # A place before "many women" or "women" says of which ones the sentence is true.
        general = s.lower[s.first[subject]] in lexicon.QUANTIFIERS or s.first[subject] == subject
        return not (
            general
            and s.tags[subject] != "PRP"
            and not s.is_name(subject)
            and s.entities[inner] == "LOCATION"
        )
    if s.is_time(word) and preposition not in _GOALS and preposition != "from":
        return preposition not in ("by", "within") and _can_lose_time(s, word)
    if is_selected(s, word):
        return False
    if s.is_set_off(word):
        return s.is_aside(word)
    if opener in _CIRCUMSTANCES or (preposition == "as" and s.lower[inner] == "part"):
        return _can_lose_time(s, word)
    # A bare noun makes an idiom: "at risk", "on trial", "under way".
    bare = s.tags[inner] == "NN" and not s.dependents[inner]
    if preposition in _GOALS or (bare and preposition in ("in", "on", "at", "under")):
        return False
    return _is_complete_before(s, head, word)


def _only_locates(s: Reading, word: int, inner: int) -> bool:
    """The "of" in "Ann Lee, of the union," and "the Swat district of Pakistan"."""
    head = s.heads[word]
    if s.entities[head] == "PERSON":
        return s.is_aside(word) or s.entities[inner] in ("LOCATION", "ORGANIZATION")
    return s.entities[head - 1] == s.entities[inner] == "LOCATION" != s.entities[head]


def _can_lose_time(s: Reading, word: int) -> bool:
    head = s.heads[word]
    lemma = s.lemmas[head]
    if s.tags[head][0] == "J" and s.child(head, "cop") is None:
        return False
    if s.tags[head][0] != "V":
        return not s.is_time(head) and lemma not in ("due", "high", "low", "deadline", "place")
    if s.lower[s.first[word]] in ("every", "each"):
        return False
    if word < head or (lemma in lexicon.SPEECH_VERBS and s.relations[head] != "vmod"):
        return True
    others = [
        other
        for other in s.dependents[head]
        if other != word and s.relations[other] in _OBJECTS and not s.is_time(other)
    ]
    if lemma in lexicon.TIMED_VERBS:
        return any(other < word and s.lower[other] not in ("place", "effect") for other in others)
    # "The settlement announced on Monday" has no shorter form that ends on its verb.
    return bool(others) or not (s.relations[head] in ("vmod", "rcmod") or s.is_reduced(head))


def _needs_nothing(s: Reading, verb: int) -> bool:
    lemma = s.lemmas[verb]
    if s.is_passive(verb):
        return lemma in lexicon.COMPLETE_PASSIVES and s.lower[verb + 1] not in ("over", "to", "on")
    if s.child(verb, "prt") is not None:
        return lemma in ("break", "pass", "step", "shut")
    return (
        lemma in lexicon.COMPLETE_VERBS and s.relations[verb] != "vmod" and not s.is_reduced(verb)
    )


def _is_complete_before(s: Reading, head: int, word: int) -> bool:
    """Whether a head makes sense with only those of its dependents that come before `word`."""
    earlier = [
        other
        for other in s.dependents[head]
        if head < other < word and s.relations[other] in _OBJECTS and not s.is_time(other)
    ]
    if earlier:
        # The phrase may belong to the noun just before it, whatever the parser says.
        noun = s.previous(s.first[word])
        if s.tags[noun] == "CD" and not s.is_time(noun) and s.lower[word] in ("in", "for"):
            return False
        if s.lemmas[noun] in lexicon.EMPTY_NOUNS and s.tags[noun][0] == "N":
            return _noun_is_complete(s, noun, word)
        return s.relations[earlier[-1]] != "dobj" or _noun_is_complete(s, earlier[-1], word)
    if s.tags[head][0] == "V":
        reports = s.lemmas[head] in lexicon.NEUTRAL_REPORTS and s.child(head, "ccomp") is not None
        # In "gathered over 100 names", the phrase is the object.
        if s.tags[s.following(word)] in ("CD", "$") and s.lower[word] in ("over", "around"):
            return False
        return reports or (_needs_nothing(s, head) and s.lower[word] in _PLACES)
    return s.tags[head][0] == "N" and _noun_is_complete(s, head, word)


def _noun_is_complete(s: Reading, noun: int, word: int) -> bool:
    if s.relations[noun] == "dobj" and s.lemmas[s.heads[noun]] in lexicon.PLACING_VERBS:
        return False
    # In "ten fell in Leeds and five in York", the phrase is all that is said of its head.
    if s.relations[noun] in ("conj", "dep", "parataxis") and (
        s.tags[noun] == "CD" or s.child(noun, "num") is not None
    ):
        return False
    # These are as likely to be participles that the tagger missed: "a contest run by the club".
    if s.lower[noun] in ("run", "set", "cut", "hit", "put", "cast", "spread", "split"):
        return False
    if s.lemmas[noun] in lexicon.EMPTY_NOUNS:
        return (
            s.tags[noun - 1] in ("NN", "NNP")
            and s.lower[noun - 1].isalpha()
            and s.lower[word] in _PLACES
        )
    return s.child(noun, "cop") is None or s.tags[noun] == "NNP"


def _is_purpose(s: Reading, word: int) -> bool:
    """Whether `word` heads an infinitive that says why, after a clause that is already whole."""
    opener, verb = s.first[word], s.governor(word)
    if s.tags[opener] != "TO" or s.tags[verb][0] != "V" or verb > word:
        return False
    before = s.previous(opener)
    above = s.heads[verb] if s.relations[verb] == "xcomp" else verb
    if {s.lemmas[verb], s.lemmas[above]} & lexicon.CONTROL_VERBS or s.tags[before][0] not in "NC":
        return False
    # The parser hangs these on any noun to their left, so none of them may want one.
    passed = s.between(verb + 1, before)
    if any(s.lemmas[other] in lexicon.INFINITIVE_NOUNS for other in passed):
        return False
    if (thing := s.child(verb, "dobj")) is not None and s.lemmas[thing] in lexicon.EMPTY_NOUNS:
        return False
    return (
        s.child(verb, "dobj", "prep") is not None
        and s.child(word, "dobj", "ccomp", "xcomp") is not None
    )


def required_times(s: Reading, c: Constraints) -> None:
    """The time stays in "lasted three days" and "begins Monday"."""
    for word in s.having("tmod"):
        # The parser folds a stray word into a time: "found [guilty Monday]".
        pure = all(
            s.is_time(w) or s.lower[w] in _TIME_WORDS or s.tags[w] == "CD" for w in s.phrase(word)
        )
        lasting = (
            s.lower[word] in lexicon.DURATIONS | lexicon.DAYS and s.child(word, "num") is not None
        )
        if lasting or not (s.is_time(word) and pure and _can_lose_time(s, word)):
            c.needs(s.heads[word], word)


def required_adverbs(s: Reading, c: Constraints) -> None:
    """Only an adverb of manner, time or emphasis goes: not "back", "ago", "too" or "abroad"."""
    for word in s.having("advmod"):
        head, adverb = s.heads[word], s.lower[word]
        adjective = s.tags[head][0] in "JR" or s.relations[head] in ("amod", "nn")
        if (adjective and s.child(head, "cop") is None) or s.tags[word - 1] == "DT":
            free = adverb in lexicon.INTENSIFIERS and s.tags[s.heads[head]] != "NNS"
        elif not s.is_clause(head):
            free = False
        elif adverb in lexicon.LIGHT_ADVERBS:
            free = word < s.last[head] or s.lemmas[head] not in lexicon.TIMED_VERBS
            free &= adverb not in ("later", "soon") or word < head
        elif adverb.endswith("ly"):
            free = word < head or s.lemmas[head] not in lexicon.MANNER_VERBS
            free &= word < head or s.tags[word - 1][0] != "J"
        else:
            free = adverb in ("so", "yet", "well") and word == s.words[0] and head == s.root
        if not free or s.dependents[word]:
            c.needs(head, word)


def required_clauses(s: Reading, c: Constraints) -> None:
    """An adverbial clause goes only if it gives a time, cause or concession to a whole clause."""
    for word in s.having("advcl"):
        head, opener = s.heads[word], s.first[word]
        # "As" and "where" also open complements: "as high as", "stays where it is".
        opener += s.lower[opener] in ("even", "just", "shortly")
        plain = s.lower[opener] in _CLAUSE_OPENERS and s.lower[opener + 1] not in ("if", "though")
        if s.is_set_off(word) or word < head:
            free = plain or s.tags[opener] in ("VBG", "TO") or s.lower[opener] == "with"
        else:
            free = plain and s.lower[opener] != "where" and _can_lose_time(s, word)
            free |= _is_purpose(s, word)
        # "He was in the shower when it hit" is told for the sake of the "when".
        backdrop = s.tags[head] == "VBG" or s.lemmas[head] == "be" or s.tags[head][0] != "V"
        if not free or (backdrop and s.lower[opener] == "when") or is_selected(s, opener, head):
            c.needs(head, word)
    for word in s.having("vmod", "advcl"):
        before = s.previous(s.first[word])
        if s.tags[s.first[word]] == "TO" and s.lemmas[before] in lexicon.INFINITIVE_NOUNS:
            c.needs(before, word)
    for word in s.having("vmod"):
        head = s.heads[word]
        if word < head and s.outline.mark_after(s.last[word]) != ",":
            c.needs(head, word)
        if (
            s.tags[head][0] == "V"
            and word > head
            and not (s.is_aside(word) or _is_purpose(s, word))
        ):
            c.needs(head, word)


def restrictive_modifiers(s: Reading, c: Constraints) -> None:
    """The clause stays in "passengers who refused". One that is set off can go whole."""
    for word in s.having("rcmod", "appos", "vmod"):
        head = s.heads[word]
        if s.relations[word] == "vmod" and (
            s.tags[head][0] == "V" or word < head or _is_purpose(s, word)
        ):
            continue
        bare = s.tags[head] == "NN" and s.child(head, "det", "poss") is None and not s.is_name(head)
        names_it = s.relations[word] == "appos" and (bare or s.lemmas[head] in lexicon.EMPTY_NOUNS)
        integral = s.lower[s.first[word]] == "that" or not s.is_aside(word)
        if names_it or integral or _may_be_listed(s, word):
            c.needs(head, word)


def _may_be_listed(s: Reading, word: int) -> bool:
    """Whether an apposition could as well be the middle of "apples, pears, and plums"."""
    if s.relations[word] != "appos" or s.outline.mark_before(s.first[word]) != ",":
        return False
    if s.tags[word] in ("NN", "NNS") and s.first[word] == s.last[word]:
        return True
    joined = any(s.tags[other] == "CC" for other in s.phrase(word)[:2])
    if joined and s.is_name(s.first[word]) and s.is_name(s.heads[word]):
        return True
    rivals = [other for other in s.dependents[s.heads[word]] if s.relations[other] == "appos"]
    if s.tags[s.heads[word]] == "NNS" and len(rivals) > 1:
        return True
    if s.relations[s.heads[word]] == "appos" and s.tags[s.heads[s.heads[word]]] == "NNS":
        return True
    if s.entities[word] != s.entities[s.heads[word]]:
        return False
    if s.entities[word] == "O" and s.is_name(word) != s.is_name(s.heads[word]):
        return False
    following = s.between(s.last[word] + 1, s.last[word] + 2)[:1]
    listing = any(s.tags[w] == "CC" and not s.is_clause(s.heads[w]) for w in following)
    return listing or s.child(word, "cc") is not None
