"""Guards for the words that decide whether, and of what, a sentence is true."""

from collections import Counter

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import lexicon
from treepress.models.compression.rules.grammar import name_start
from treepress.models.compression.rules.lexicon import words
from treepress.models.compression.rules.reading import Reading

_NEGATIVE_PREFIXES = ("un", "non", "anti", "ex-", "pro-", "pre-", "post-", "semi", "mis", "dis")
_CONNECTIVES = words("also however meanwhile still moreover nevertheless therefore indeed")
_ARGUMENTS = ("nsubj", "nsubjpass", "dobj")
_CONTRASTS = words("or nor but yet")


def _protect(s: Reading, c: Constraints, owner: int, scope: list[int]) -> None:
    """`owner` needs every word of `scope`, but for what only describes something already known."""
    for word in scope:
        head = s.heads[word]
        describes = s.relations[word] in ("amod", "nn") and s.is_definite(head)
        if not describes and s.lower[word] not in _CONNECTIVES:
            c.needs(owner, word)


def _protect_clause(s: Reading, c: Constraints, clause: int) -> None:
    """Nothing is cut from a clause but its asides."""
    scope = [clause]
    for word in scope:
        for dependent in s.dependents[word]:
            relation = s.relations[dependent]
            apart = relation in ("appos", "rcmod", "vmod", "parataxis", "advcl", "dep", "xcomp")
            if apart and s.is_set_off(dependent):
                continue
            opens = relation == "cc" and dependent < word
            if not opens and (dependent not in s.standalone or relation == "ccomp"):
                scope.append(dependent)
    _protect(s, c, clause, [word for word in scope if s.relations[word] != "cc"])


def negation(s: Reading, c: Constraints) -> None:
    """ "Did not win in 2019" is neither "did win" nor "did not win"."""
    for word in s.spelt(lexicon.NEGATIONS):
        head = s.heads[word]
        if head < 0:
            continue
        c.needs(head, word)
        _protect(s, c, word, s.run_from(word))
        if s.lower[word] != "without":
            _protect_clause(s, c, s.governor(word))


def modality(s: Reading, c: Constraints) -> None:
    """ "Allegedly ran" and "could raise" are not "ran" and "raise"."""
    for word in s.spelt(lexicon.HEDGES):
        if (head := s.heads[word]) >= 0:
            c.needs(head, word)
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
    """ "Refused to sell arms to rebels" is not "refused to sell arms"."""
    if lexicon.REVERSING.isdisjoint(s.lemmas):
        return
    for word in s.words:
        if s.lemmas[word] in lexicon.REVERSING and not s.is_name(word):
            _protect(s, c, word, [w for w in s.run_from(word) if w <= s.last[word]])


def conditions(s: Reading, c: Constraints) -> None:
    """ "If the talks fail" stays, and stays whole, with all that it could be a condition of."""
    openers = s.spelt(lexicon.CONDITIONS)
    for word in s.having("prep"):
        inner = s.child(word, "pobj")
        framing = inner is not None and s.lemmas[inner] in lexicon.CONDITION_NOUNS
        if framing or s.lower[word] in ("under", "subject", "apart", "aside", "compared"):
            openers.append(word)
    for word in s.having("advcl"):
        head, opener = s.heads[word], s.first[word]
        # "When it rains, the road floods" is a condition; "when it rained" is only a time.
        general = s.tags[head] != "VBD" and s.tags[word] in ("VBZ", "VBP")
        if general and s.lower[opener] in ("when", "where", "after", "before"):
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
    """ "Pay or go to jail" and "charged but cleared" mislead with one side gone."""
    for word in s.spelt(_CONTRASTS):
        head = s.heads[word]
        if s.relations[word] == "cc" and 0 <= head < word:
            c.needs(head, word)
            for other in s.dependents[head]:
                if other > word and s.relations[other] == "conj":
                    if s.lower[word] in ("or", "nor"):
                        c.needs(other, head)


def noun_changing_adjectives(s: Reading, c: Constraints) -> None:
    """A "former chief" is no chief, and "a good way" is more than "a way"."""
    for word in s.having("amod", "nn"):
        noun, modifier = s.heads[word], s.lower[word]
        if s.relations[word] == "nn":
            changes = False
        else:
            changes = (
                s.tags[word] != "JJ"
                or modifier in lexicon.NOUN_CHANGERS
                or modifier.startswith(_NEGATIVE_PREFIXES)
                or modifier.endswith(("less", "-free", "-like", "th", "ed", "ing"))
                or (word > noun and not s.is_aside(word))
            )
            changes &= not modifier.endswith(("-based", "-winning"))
        if changes or _leans_on_modifiers(s, noun):
            start = name_start(s, noun)
            c.needs(start - 1 if start is not None and word < start else noun, word)


def _leans_on_modifiers(s: Reading, noun: int) -> bool:
    if s.tags[noun][0] != "N" or s.lemmas[noun] in lexicon.EMPTY_NOUNS or s.is_time(noun):
        return True
    if s.tags[noun].startswith("NNP"):
        return False
    relation, head = s.relations[noun], s.heads[noun]
    predicate = relation in ("xcomp", "appos") or s.child(noun, "cop") is not None
    return predicate or (relation == "dobj" and s.lemmas[head] in lexicon.LIGHT_VERBS)


def accusations(s: Reading, c: Constraints) -> None:
    """ "Charged with selling toxic toys" is not "charged with selling toys"."""
    if lexicon.ACCUSING.isdisjoint(s.lemmas):
        return
    for word in s.words:
        if s.lemmas[word] in lexicon.ACCUSING:
            run = s.run_from(word)
            start = next((w for w in run if s.lower[w] in ("of", "for", "with", "over")), None)
            for other in run if start is not None else ():
                head = s.heads[other]
                if s.relations[other] == "amod" and start is not None and other > start:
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
    """ "Few", "every" and "the largest" stay, with all that says of what they are true."""
    for word in s.spelt(lexicon.QUANTIFIERS):
        if s.heads[word] >= 0:
            c.needs(s.heads[word], word)
    ranking = [word for word in s.words if s.tags[word] in ("JJS", "RBS")]
    for word in s.spelt(lexicon.UNIVERSALS) + ranking:
        head = s.heads[word]
        if (
            head < 0
            or s.lower[word] == "least"
            or s.is_time(head)
            and s.lower[word] in ("last", "next")
        ):
            continue
        noun = head if head > word else word
        if s.lower[word] in ("percent", "%") and s.child(word, "prep") is None:
            continue
        scope = s.run_from(word)
        if s.relations[noun].startswith("nsubj"):
            scope = [other for other in scope if other <= s.last[noun]]
        for other in scope:
            c.needs(word, other)
        if s.lower[word] in ("few", "fewer", "only"):
            _protect_clause(s, c, s.governor(word))


def subjects_keep_their_range(s: Reading, c: Constraints) -> None:
    """ "Sales in Asia fell" is not "sales fell", nor "young drivers pay more" "drivers pay more"."""
    for noun in s.having("nsubj", "nsubjpass"):
        determiner = s.child(noun, "det", "num")
        particular = determiner is not None and not s.is_definite(noun)
        if particular or s.tags[noun].startswith("NNP"):
            continue
        verb = s.heads[noun]
        if s.lemmas[verb] in lexicon.NEUTRAL_REPORTS:
            continue
        scope = [noun]
        for word in scope:
            scope += [d for d in s.dependents[word] if d < word or not s.is_set_off(d)]
        _protect(s, c, noun, scope)
