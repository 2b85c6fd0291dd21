"""Guards for the words that decide whether, and of what, a sentence is true."""

from collections import Counter
from itertools import takewhile

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import lexicon
from treepress.models.compression.rules.lexicon import words
from treepress.models.compression.rules.reading import Reading

_NEGATIVE_PREFIXES = ("un", "non", "anti", "ex-", "pro-", "pre-", "post-", "semi", "mis", "dis")
_CONNECTIVES = words("also however meanwhile still moreover nevertheless therefore indeed")
_UNDOING = (
    lexicon.NEGATIONS
    | lexicon.REVERSING
    | words("later initially originally first only false wrong try overturn reverse withdraw drop")
    | words("may might plead guilty innocent lose")
)
_CONTRASTS = words("or nor but yet")


def _protect(s: Reading, c: Constraints, owner: int, scope: list[int]) -> None:
    """`owner` needs every word of `scope`, but for what only describes something already known."""
    for word in scope:
        head = s.heads[word]
        describes = s.relations[word] in ("amod", "nn") and s.is_definite(head)
        titled = s.relations[word] == "title" or s.relations[head] == "title"
        if not describes and not titled and s.lower[word] not in _CONNECTIVES:
            c.needs(owner, word)


def _reach(s: Reading, word: int) -> list[int]:
    """The words after `word`, up to a comma or a clause that only sets the scene."""
    return list(takewhile(lambda other: not _opens_circumstance(s, other), s.run_from(word)))


def _opens_circumstance(s: Reading, word: int) -> bool:
    return s.relations[word] == "mark" and s.lower[word] in ("as", "after", "although", "because")


def _protect_clause(s: Reading, c: Constraints, clause: int) -> None:
    """Nothing is cut from a clause but its asides."""
    scope = [clause]
    for word in scope:
        for dependent in s.dependents[word]:
            relation = s.relations[dependent]
            apart = relation in ("appos", "rcmod", "vmod", "parataxis", "advcl", "dep", "xcomp")
            if apart and (s.is_set_off(dependent) or _opens_circumstance(s, s.first[dependent])):
                continue
            opens = relation == "cc" and dependent < word
            if not opens and (dependent not in s.standalone or relation == "ccomp"):
                scope.append(dependent)
    _protect(s, c, clause, [word for word in scope if s.relations[word] != "cc"])


def negation(s: Reading, c: Constraints) -> None:
    """Whoever "did not win in 2019" neither "did win" nor simply "did not win"."""
    for word in s.spelt(lexicon.NEGATIONS):
        head = s.heads[word]
        if head < 0:
            continue
        c.needs(head, word)
        _protect(s, c, word, _reach(s, word))
        if s.lower[word] != "without":
            _protect_clause(s, c, s.governor(word))


def modality(s: Reading, c: Constraints) -> None:
    """A driver who "allegedly ran" a light may not have run it."""
    for word in s.spelt(lexicon.HEDGES):
        if (head := s.heads[word]) >= 0:
            c.needs(head, word)
            if s.lower[word] == "far":
                c.needs(s.governor(word), word)
            for following in s.run_from(word)[:1]:
                c.needs(following, word)
    for word in s.having("aux"):
        # What "would" happen does so only on the terms that the sentence sets.
        if s.lower[word] in ("would", "could"):
            clause = s.heads[word]
            for other in s.dependents[clause]:
                if other < clause and s.relations[other] in ("prep", "advcl", "vmod"):
                    c.needs(clause, other)


def denial_and_doubt(s: Reading, c: Constraints) -> None:
    """A firm that "refused to sell arms to rebels" may well sell arms."""
    if lexicon.REVERSING.isdisjoint(s.lemmas):
        return
    for word in s.words:
        if s.lemmas[word] in lexicon.REVERSING and not s.is_name(word):
            _protect(s, c, word, [w for w in _reach(s, word) if w <= s.last[word]])


def conditions(s: Reading, c: Constraints) -> None:
    """A condition such as "if the talks fail" stays whole, with all that hangs on it."""
    openers = s.spelt(lexicon.CONDITIONS)
    for word in s.having("prep"):
        inner = s.child(word, "pobj")
        framing = inner is not None and s.lemmas[inner] in lexicon.CONDITION_NOUNS
        framing &= s.lower[word] not in ("of", "as", "with", "about")
        barter = s.lower[word : word + 3] in (["in", "exchange", "for"], ["in", "return", "for"])
        if framing or barter or s.lower[word] in ("under", "subject", "apart", "aside", "compared"):
            openers.append(word)
    for word in s.having("advcl"):
        head, opener = s.heads[word], s.first[word]
        # "When it rains, the road floods" is a condition; "when it rained" is only a time.
        helper = s.child(head, "aux", "auxpass", "cop")
        general = s.tags[head if helper is None else helper] != "VBD"
        habit = s.lower[opener] in ("after", "before") and s.tags[word] in ("VBZ", "VBP")
        if general and (habit or (s.tags[word] != "VBD" and s.lower[opener] in ("when", "where"))):
            openers.append(opener)
    for word in openers:
        top = s.heads[word] if s.relations[word] in ("mark", "advmod") else word
        if top < 0 or s.heads[top] < 0:
            continue
        c.needs(s.heads[top], top)
        c.needs(top, word)
        _protect(s, c, word, s.run_from(word))
        if s.lower[word] in lexicon.CONDITIONS:
            clause = s.governor(top)
            c.needs(clause, top)
            for other in s.dependents[clause]:
                if other in s.standalone:
                    c.needs(other, top)


def alternatives(s: Reading, c: Constraints) -> None:
    """Both "pay or go to jail" and "charged but later cleared" mislead with one side gone."""
    for word in s.spelt(_CONTRASTS):
        head = s.heads[word]
        if s.relations[word] != "cc" or not 0 <= head < word:
            continue
        sides = [d for d in s.dependents[head] if d > word and s.relations[d] == "conj"]
        if s.lower[word] in ("or", "nor"):
            c.whole([head, word, *sides])
        elif not sides or _undoes(s, head, sides[0]):
            c.needs(head, word)


def _undoes(s: Reading, first: int, second: int) -> bool:
    """Whether what follows "but" may take back what came before, and not just add to it."""
    if second not in s.standalone or s.lemmas[first] in lexicon.ACCUSING:
        return True
    return any(
        s.lemmas[word] in _UNDOING or s.lower[word] in _UNDOING
        for word in s.between(s.first[first], s.last[second])
    )


def noun_changing_adjectives(s: Reading, c: Constraints) -> None:
    """A "former chief" is no chief, and "a good way" is more than "a way"."""
    for word in s.having("amod", "nn"):
        noun = s.heads[word]
        if s.relations[word] == "nn" and s.relations[noun] != "title" and s.is_definite(noun):
            c.needs(noun, word)
        if _leans_on_modifiers(s, noun) or (
            s.relations[word] == "amod" and _changes(s, word, noun)
        ):
            c.needs(noun, word)
        elif s.relations[word] == "nn" and s.child(word, "amod") is not None:
            # The parser gives "former" to "Tour" in "a former Tour de France cyclist".
            c.needs(noun, word)


def retractions(s: Reading, c: Constraints) -> None:
    """What takes a statement back stays with it: "a bomb threat, which proved false,"."""
    for word in s.spelt(lexicon.RETRACTIONS):
        if not s.is_name(word):
            c.needs(s.root, word)


def _changes(s: Reading, word: int, noun: int) -> bool:
    adjective = s.lower[word]
    if word > noun:
        return not s.is_aside(word)
    if s.tags[word] in ("JJR", "JJS", "CD") or adjective.endswith(("less", "-free", "-like", "th")):
        return True
    if adjective in lexicon.NOUN_CHANGERS or adjective.startswith(_NEGATIVE_PREFIXES):
        return True
    if s.relations[noun] in ("title", "appos"):
        return False
    if any(s.lower[below] not in lexicon.INTENSIFIERS for below in s.dependents[word]):
        return True
    opens_compound = s.relations[word + 1] == "nn" and not s.is_name(word + 1)
    if opens_compound and adjective not in lexicon.DESCRIPTIVE and "-" not in adjective:
        return True
    # "Iraqi waters" and "the Iranian government" are picked out by their nation.
    if s.is_name(word):
        return s.lower[s.first[noun]] not in ("a", "an")
    if s.is_definite(noun) and s.tags[noun] != "NNS":
        return False
    # With no determiner a noun names a whole kind: "severe injury", "young drivers".
    if s.child(noun, "det", "poss", "num") is None:
        return True
    # Of an unknown thing, any adjective but a plainly descriptive one may be the point.
    return adjective not in lexicon.DESCRIPTIVE and not adjective.endswith(("-old", "-based"))


def _leans_on_modifiers(s: Reading, noun: int) -> bool:
    if s.tags[noun][0] != "N" or s.lemmas[noun] in lexicon.EMPTY_NOUNS or s.is_time(noun):
        return True
    if s.lower[s.first[noun]] in ("another", "other", "such"):
        return True
    if s.tags[noun].startswith("NNP"):
        return s.relations[noun] != "title"
    relation, head = s.relations[noun], s.heads[noun]
    predicate = relation == "xcomp" or s.child(noun, "cop") is not None
    return predicate or (relation == "dobj" and s.lemmas[head] in ("have", "make", "take", "get"))


def accusations(s: Reading, c: Constraints) -> None:
    """A man "charged with selling toxic toys" is not "charged with selling toys"."""
    if lexicon.ACCUSING.isdisjoint(s.lemmas):
        return
    for word in s.words:
        if s.lemmas[word] in lexicon.ACCUSING:
            run = s.run_from(word)
            start = next((w for w in run if s.lower[w] in ("of", "for", "with", "over")), None)
            for other in run if start is not None else ():
                head = s.heads[other]
                named = s.relations[other] == "prep" and s.lower[other] not in (
                    "in",
                    "at",
                    "after",
                    "during",
                    "near",
                )
                if (
                    (s.relations[other] == "amod" or (named and not s.is_time(other)))
                    and start is not None
                    and other > start
                ):
                    c.needs(head, other)


def contrasts(s: Reading, c: Constraints) -> None:
    """A noun that comes twice keeps what tells the two apart: "rich states and poor states"."""
    nouns = [word for word in s.words if s.tags[word][0] == "N"]
    counts = Counter([s.lemmas[noun] for noun in nouns])
    for noun in nouns if len(counts) < len(nouns) else ():
        if counts[s.lemmas[noun]] > 1:
            for word in s.dependents[noun]:
                if s.relations[word] in ("amod", "nn", "prep") and not s.is_set_off(word):
                    c.needs(noun, word)


def quantifiers(s: Reading, c: Constraints) -> None:
    """Words like "few", "every" and "largest" stay, with all that says what they range over."""
    for word in s.spelt(lexicon.QUANTIFIERS):
        if s.heads[word] >= 0:
            c.needs(s.heads[word], word)
    ranking = [word for word in s.words if s.tags[word] in ("JJS", "RBS") or _is_ordinal(s, word)]
    for word in s.spelt(lexicon.UNIVERSALS) + ranking:
        head = s.heads[word]
        timely = head >= 0 and s.is_time(head) and s.lower[word] in ("last", "next")
        if head < 0 or timely or s.lower[word] in ("least", "latest"):
            continue
        noun = head if head > word else word
        if s.lower[word] in ("percent", "%") and s.child(word, "prep") is None:
            continue
        scope = _reach(s, word)
        if s.relations[noun].startswith("nsubj"):
            scope = [other for other in scope if other <= s.last[noun]]
        for other in scope:
            c.needs(word, other)
        if s.lower[word] in ("few", "fewer", "only"):
            _protect_clause(s, c, s.governor(word))


def _is_ordinal(s: Reading, word: int) -> bool:
    return s.tags[word] == "JJ" and s.lower[word].endswith(("1st", "2nd", "3rd", "th"))


def subjects_keep_their_range(s: Reading, c: Constraints) -> None:
    """That "sales in Asia fell" does not mean that "sales fell"."""
    for noun in s.having("nsubj", "nsubjpass"):
        determiner = s.child(noun, "det")
        particular = determiner is not None and not s.is_definite(noun)
        if particular or s.tags[noun] == "NNP":
            continue
        if s.relations[noun] == "nsubj" and s.lemmas[s.heads[noun]] in ("say", "tell", "add"):
            continue
        scope = [noun]
        for word in scope:
            scope += [d for d in s.dependents[word] if d < word or not s.is_set_off(d)]
        _protect(s, c, noun, scope)
