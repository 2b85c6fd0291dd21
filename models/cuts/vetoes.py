"""Cuts that are never made, however the judge rates them.

Each rests on the structure of the sentence or on a closed class of words. Which adjective or phrase
a particular word needs is the judge's to say.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.grammar import shared_subject
from treepress.models.english import assertion, scope
from treepress.models.english.lexicon import meaning
from treepress.models.english.lexicon.reference import CONTRASTING, COURTESIES, PRONOUNS
from treepress.models.english.lexicon.times import TIME_NOUNS
from treepress.models.english.noun_phrases import is_plural, verb_number
from treepress.models.english.reading import Reading
from treepress.models.english.set_off import DASHES

Rule = Callable[[Reading, Constraints], None]

_TRAILING = ("prep", "rcmod", "vmod", "appos", "advcl", "ccomp", "dep", "parataxis", "conj")
_REFERRING = PRONOUNS | CONTRASTING
_IDENTIFIER = re.compile(r"\d|[`/\\@_]|\w\.\w")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)|(?:four|fif|six|seven|eigh|nin|ten)th")
# How far apart the halves of "between... and" are looked for, in tokens.
_PARTNER_REACH = 20


def negation(s: Reading, c: Constraints) -> None:
    """Whoever "did not win in 2019" neither "did win" nor simply "did not win"."""
    for word, negated in assertion.negations(s):
        c.needs(s.heads[word], word)
        _keep_restrictions(s, c, negated, after=word)
    for verb in s.words:
        if s.lemmas[verb] in meaning.REFUSALS and s.tags[verb][0] == "V":
            for part in s.children(verb, ("xcomp", "ccomp", "dobj", "prep")):
                if part > verb and not (s.is_time(part) or s.is_definite(part)):
                    _keep_restrictions(s, c, part)


def condition(s: Reading, c: Constraints) -> None:
    """What holds "if the talks fail", or may happen "in icy weather", holds only then."""
    clauses = assertion.main_clauses(s)
    for top in (*assertion.conditions(s), *_limits_of_a_rule(s)):
        # The parser may take the start of "if its suspected use is confirmed" for a clause.
        while s.relations[s.heads[top]] == "advcl" and s.first[s.heads[top]] == s.first[top]:
            c.needs(s.heads[top], top)
            top = s.heads[top]
        for part in s.children(top, ("conj",)):
            c.needs(top, part)
            _keep_restrictions(s, c, part)
        governor = s.governor(top)
        for clause in (
            s.heads[top],
            governor,
            *(d for d in s.dependents[governor] if d in clauses),
        ):
            if clause != top:
                c.needs(clause, top)
        _keep_restrictions(s, c, top)
    for modal in s.spelt(meaning.UNREAL_MODALS | {"can"}):
        if s.relations[modal] == "aux":
            clause = s.heads[modal]
            for word in s.children(clause, ("prep", "advcl")):
                if word < modal and not s.is_time(word):
                    c.needs(clause, word)


def proviso(s: Reading, c: Constraints) -> None:
    """Nothing is cut from "provided, however, that no copy leaves", however it is parsed."""
    for word in s.spelt(meaning.PROVISOS):
        if "that" in [s.forms[each] for each in s.between(word + 1, word + 4)[:2]]:
            passive = s.child(word, "nsubj", "nsubjpass") is not None
            for each in () if passive else s.between(word, s.words[-1]):
                c.any_of([each])


def definition(s: Reading, c: Constraints) -> None:
    """With less after it, a term "means" something wider."""
    for verb in s.words:
        term = s.subject(verb) if s.lemmas[verb] in meaning.DEFINING else None
        if term is not None and s.tags[s.first_verb(verb)] in ("VBZ", "VBP", "MD"):
            named = s.is_quoted(term) or (s.is_name(term) and s.lemmas[verb] != "include")
            for word in s.between(verb, s.words[-1]) if named else ():
                c.needs(verb, word)


def hedge(s: Reading, c: Constraints) -> None:
    """A driver who "allegedly ran" a light may not have, and a "former chief" is no chief."""
    for word in s.spelt(meaning.HEDGES) + s.spelt(meaning.DISOWNING):
        if (head := s.heads[word]) >= 0:
            c.needs(head, word)
            # In "a former Tour de France cyclist" it may have been given to the wrong noun.
            if s.relations[head] == "nn":
                c.needs(s.heads[head], word)


def attribution(s: Reading, c: Constraints) -> None:
    """A claim keeps "critics said", and a quotation or a pronoun keeps its speaker.

    Whether a plain "police said" can go is the judge's to say.
    """
    for clause in (s.root, *assertion.main_clauses(s)):
        keep_speaker(s, c, clause)
        # A later clause may still be part of what an earlier one reports.
        if s.relations[clause] in ("conj", "parataxis"):
            head = s.heads[clause]
            refers = any(s.forms[word] in _REFERRING for word in s.phrase(clause))
            if refers or s.child(head, "ccomp") is not None:
                c.needs(clause, head)
    # With two sources, to cut one or what it said would give a claim to the other.
    sources = {word for word in scope.sources_of(s) if s.is_clause(word)}
    for word in s.having("ccomp"):
        if scope.speaks(s, verb := s.heads[word]) and (word < verb or verb == s.root):
            sources.add(verb)
    if len(sources) > 1:
        for word in (s.root, *s.having("ccomp", "advcl", "parataxis", "conj"), *sorted(sources)):
            if s.is_sentence(word):
                c.any_of([word])
    for word in s.spelt({"according"}):
        source = s.child(s.following(word), "pobj")
        if source is None or not assertion.is_neutral_source(s, source):
            c.any_of([word])
            _keep_source(s, c, word, source)


def keep_speaker(s: Reading, c: Constraints, clause: int, announced: bool = False) -> None:
    """The part of `attribution` for one clause, which its speaker may have `announced` doing."""
    verbs = list(assertion.reporting_verbs(s, clause))
    if not verbs:
        return
    shared = shared_subject(s, assertion.main_clauses(s))
    quotes = bool(s.pairs) and any(map(s.is_quoted, s.phrase(clause)))
    subject = s.subject(clause)
    leans = subject is not None and s.forms[s.first[subject]] in PRONOUNS
    leans = leans and clause != s.root and not (announced or (shared and subject == shared[1]))
    for verb in verbs:
        speaker = s.subject(verb)
        neutral = speaker is not None and assertion.is_neutral_source(s, speaker)
        neutral = neutral or (shared is not None and verb == s.root)
        neutral = neutral or (announced and verb == s.heads[clause])
        if leans or quotes or not (neutral and assertion.is_neutral_report(s, verb)):
            c.needs(clause, verb)
            _keep_source(s, c, verb, speaker)


def correction(s: Reading, c: Constraints) -> None:
    """What takes a statement back stays: "which proved false", "but the jury convicted him"."""
    for word in s.spelt(meaning.CORRECTIONS):
        c.any_of([word])
    for clause in s.having("rcmod", "vmod"):
        told = [s.lemmas[clause], *(s.forms[word] for word in s.dependents[clause])]
        if not meaning.AFTERTHOUGHTS.isdisjoint(told):
            c.needs(s.heads[clause], clause)
            _keep_restrictions(s, c, clause)
    negated = {top for _, top in assertion.negations(s)}
    for word in s.having("cc"):
        head = s.heads[word]
        if s.forms[word] in ("but", "yet") and head < word:
            for conjunct in s.children(head, ("conj",)):
                refers = any(s.forms[each] in PRONOUNS for each in s.phrase(conjunct))
                if conjunct in negated or refers or not s.is_sentence(conjunct):
                    c.needs(head, conjunct)
                # "There is no cure for it, but there is a treatment" is about the same thing.
                if head in negated and s.child(head, "expl") is not None:
                    c.needs(conjunct, head)


def quantifier(s: Reading, c: Constraints) -> None:
    """Words like "few", "every" and "largest" stay, with all that says what they range over."""
    for word in s.words:
        form, head = s.forms[word], s.heads[word]
        ranks = s.tags[word] in ("JJS", "RBS") or _ORDINAL.fullmatch(form)
        if head < 0 or not (ranks or form in meaning.QUANTIFIERS):
            continue
        if head > word:
            c.needs(head, word)
        # "$5 for each school" is not "$5".
        if form in ("each", "every") and s.relations[head] == "pobj":
            c.needs(s.governor(head), word)
        if (ranks or form in meaning.UNIVERSALS) and not s.is_time(head):
            noun = word
            while s.heads[noun] > noun and s.relations[noun] in ("advmod", "amod", "det", "predet"):
                noun = s.heads[noun]
            if s.tags[noun][0] != "V":
                _keep_restrictions(s, c, noun, after=word)


def complement(s: Reading, c: Constraints) -> None:
    """Something follows "be", and the "for" of "what it asked for" is no phrase to cut."""
    for word in s.having("prep", "advmod", "tmod", "vmod", "advcl"):
        head = s.heads[word]
        stranded = s.relations[word] == "prep" and not s.dependents[word]
        completes = s.lemmas[head] == "be" and word > head and s.child(head, "expl") is None
        if completes:
            later = [d for d in s.dependents[head] if head < d < word and s.forms[d][-2:] != "ly"]
            completes = all(s.relations[d] in ("neg", "advmod") for d in later)
        if stranded or completes or (s.tags[s.first[word]][0] == "W" and word < head):
            c.needs(head, word)
    # The verb of "the mayor, along with her deputies, are" agrees with both.
    for word in s.spelt({"with"}):
        clause = s.governor(word)
        subject, verb = s.subject(clause), s.first_verb(clause)
        if subject is not None and subject < word < verb and verb_number(s, clause):
            c.needs(clause, subject if is_plural(s, subject) else word)
    for word in s.words[:-1]:
        # As in "You must: (a) pay" and "These included: a, b".
        if s.mark_after(word) == ":" and s.tags[word][0] in "VMI" and s.forms[word] != "follows":
            rest = s.between(word + 1, s.words[-1])
            c.needs(word, next((each for each in rest if len(s.tokens[each]) > 1), word))
    # What follows a label is no aside: "Dr Venn (legal): We cannot sign".
    if not s.is_clause(s.root):
        for word in s.words:
            if s.is_sentence(word) and s.mark_before(s.first[word]) == ":":
                c.needs(s.root, word)
    for pair in s.pairs:
        # In "as shown in (Lee 2004)", the brackets hold the preposition's object.
        inside = s.between(pair.opening, pair.closing)
        if inside and not pair.quotation:
            before = s.previous(inside[0])
            if s.tags[before] in ("IN", "TO") and s.last[before] <= inside[-1]:
                c.needs(before, inside[0])
    for word in s.having("advmod", "cc"):
        # In "search for and recover debris" and "wrote above a picture", a preposition waits.
        before, after = s.previous(word), s.following(word)
        if s.relations[word] == "cc":
            if s.tags[before] in ("IN", "TO"):
                c.needs(before, word)
        elif word > s.heads[word] and s.tags[after] == "DT" and s.forms[word][-2:] != "ly":
            c.needs(after, word)


def restriction(s: Reading, c: Constraints) -> None:
    """The clause stays in "passengers who refused the test", since it says which.

    After "a" and outside the subject it may only add to the story: "arrested a man who had fled".
    """
    for word in s.having("rcmod", "vmod"):
        head = s.heads[word]
        if (s.is_clause(head) and s.tags[head][0] == "V") or word < head or s.is_set_off(word):
            continue
        particular = s.forms[s.first[head]] in ("a", "an") or s.child(head, "num") is not None
        generic = s.relations[head].startswith("nsubj")
        if generic or (s.relations[word] == "rcmod" and not particular):
            c.needs(head, word)


def names(s: Reading, c: Constraints) -> None:
    """Nothing is cut from "King's Cross" or "Bank of England"."""
    for word, following in pairwise(word for word in s.words if s.is_name(word)):
        links = s.forms[word + 1 : following]
        resident = links == ["the"] or (links == ["of"] and s.entities[word] == "PERSON")
        inside = all(entity != "O" for entity in s.entities[word : following + 1])
        linked = inside or (len(links) < 3 and meaning.IN_NAMES.issuperset(links) and not resident)
        if linked and s.relations[word] != "title" and s.is_time(word) == s.is_time(following):
            c.whole(s.between(word, following))
    for word in s.having("det"):
        # "The glamorous Ann Lee" is not "the Ann Lee".
        if s.entities[name := s.heads[word]] == "PERSON":
            c.needs(name, s.following(word))
    for word in s.words[1:-1]:
        # "A Velden, Calif., woman" is one phrase, whatever the parser makes of its commas.
        before, after = s.previous(word), s.following(word)
        between = s.mark_before(word) == s.mark_after(word) == ","
        if between and s.is_name(before) and s.is_name(word) and s.tags[after] in ("NN", "NNS"):
            c.whole([before, word, after])
    for title in s.having("title"):
        # In "candidate and former governor Ann Lee", both nouns are titles of one person.
        joint = s.previous(s.first[title])
        before = s.previous(joint)
        if s.tags[joint] == "CC" and s.tags[before] == "NN" and s.child(before, "det") is None:
            c.needs(s.heads[title], title)
    if s.tags[s.root] in ("VBZ", "VBD") and s.subject(s.root) is None:
        # The parser missed the subject, which is most likely one of the people before the verb.
        for word in s.between(0, s.root):
            if s.entities[word] == "PERSON":
                c.needs(s.root, word)
    # Without "Mr." a surname may be another's, and the cut saves one word.
    for word in s.spelt(COURTESIES):
        c.needs(s.following(word), word)


def quantities(s: Reading, c: Constraints) -> None:
    """Nothing is cut from "more than 2.5 million homes" or "July 7, 2005"."""
    for word in s.words:
        if s.forms[word] in TIME_NOUNS and s.is_time(word):
            if s.tags[word - 1] == "CD" and word:
                c.tie(word - 1, word)
            for part in s.dependents[word]:
                if part < word or s.tags[part] == "CD" or s.is_time(part):
                    c.needs(word, part)
        elif s.tags[word] in ("CD", "$"):
            start = word
            while start and s.forms[start - 1] in meaning.BOUNDS:
                start -= 1
            c.whole(s.between(start, word))
            # The number in "207 fishermen and farmers" counts both.
            if s.relations[word] == "num" and (noun := s.heads[word]) > word:
                for conjunct in s.having("conj"):
                    if noun < conjunct <= s.last[noun]:
                        c.needs(s.heads[conjunct], conjunct)


def measures(s: Reading, c: Constraints) -> None:
    """A dose stays, a rule keeps its "over 23 kilograms", and "$2 billion" keeps "of bonds"."""
    for word in s.words:
        following = s.following(word)
        if s.forms[word] in ("once", "twice", "times") and s.forms[following] in meaning.RATES:
            c.needs(s.governor(word), word)
            c.whole(s.between(word, s.following(following)))
        if s.tags[word] not in ("CD", "$"):
            continue
        verb = s.governor(word)
        while s.relations[verb] in ("vmod", "rcmod") and not s.is_set_off(verb):
            verb = s.governor(verb)
        general = s.tags[s.first_verb(verb)] in ("VBZ", "VBP", "MD") and s.tags[verb] != "VBG"
        general &= s.lemmas[s.first_verb(verb)] != "have" or s.first_verb(verb) == verb
        bounded = not meaning.THRESHOLDS.isdisjoint(s.forms[max(word - 2, 0) : word])
        if s.forms[following] in meaning.DOSES or (general and bounded):
            c.needs(verb, word)
        c.implications += ((word, part) for part in s.dependents[word] if s.forms[part] == "of")
        # The parser may give "in masks" to the verb.
        ends = [each for each in s.phrase(word) if s.tags[each] == "CD" and s.heads[each] == word]
        after = s.following(max(ends, default=word))
        goods = s.child(after, "pobj") if s.tags[word] == "$" and s.forms[after] == "in" else None
        if goods is not None and not (s.is_name(goods) or s.is_time(goods) or s.is_definite(goods)):
            c.needs(word, after)


def quotations(s: Reading, c: Constraints) -> None:
    """No one is quoted as saying other than they did, and an editor's [insertion] stays."""
    for pair in s.pairs:
        inside = s.between(pair.opening, pair.closing)
        if pair.quotation:
            c.whole(inside)
        elif inside and s.tokens[pair.opening] == "[":
            c.needs(s.previous(inside[0]), inside[0])


def instruction(s: Reading, c: Constraints) -> None:
    """A command keeps its steps, amounts, identifiers and deadlines: "spray 20 ml a day"."""
    verbs = [s.heads[word] for word in s.spelt(meaning.OBLIGATIONS) if s.relations[word] == "aux"]
    verbs += [word for word in s.having("xcomp") if s.lemmas[s.heads[word]] in ("need", "have")]
    if assertion.is_imperative(s, s.root):
        verbs.append(s.root)
        for step in s.children(s.root, ("conj", "advcl", "prep")):
            c.needs(s.root, step)
    for verb in verbs:
        for word in s.phrase(verb):
            term = s.tags[word] == "CD" or s.is_time(word) or _IDENTIFIER.search(s.forms[word])
            if term:
                c.needs(verb, word)


def pairs(s: Reading, c: Constraints) -> None:
    """Both halves stay of "between... and", "from... to", "more... than" and "pay or leave"."""
    for word in s.spelt(meaning.PARTNERS.keys()):
        if s.forms[word] not in ("so", "as") or s.tags[word] == "RB":
            partners = meaning.PARTNERS[s.forms[word]]
            later = s.between(word + 1, word + _PARTNER_REACH)
            if (other := next((w for w in later if s.forms[w] in partners), None)) is not None:
                c.tie(word, other)
    # The "(1)" and "(2)" of a list go together.
    c.whole(
        word
        for word in s.words
        if len(s.tokens[word]) == 1 and s.tokens[word - 1 : word + 2 : 2] == ("(", ")")
    )
    for word in s.spelt({"than"}):
        earlier = reversed(s.between(0, word - 1))
        if (other := next((w for w in earlier if s.tags[w] in ("JJR", "RBR")), None)) is not None:
            c.tie(other, word)
    for word in s.spelt({"or", "nor"}):
        if s.relations[word] == "cc" and 0 <= s.heads[word] < word:
            c.whole([s.heads[word], word, *s.children(s.heads[word], ("conj",))])


def attachment(s: Reading, c: Constraints) -> None:
    """Keeps "arrested after a fight in Leeds" from becoming "arrested in Leeds".

    What a trailing phrase belongs to is the commonest mistake of a parser, so such a phrase needs
    the word before it. Only a time or an aside can be cut from between.
    """
    for word in s.having(*_TRAILING):
        head, start = s.heads[word], s.first[word]
        verbal = s.tags[head][0] == "V"
        if start < head or (verbal and s.is_set_off(word)):
            continue
        # A conjunction shows where its conjunct belongs, and a verb of speech takes its clause.
        joined = s.relations[word] == "conj" and s.tags[s.previous(start)] == "CC"
        if joined or (s.relations[word] == "ccomp" and s.lemmas[head] in meaning.SPEECH_VERBS):
            continue
        needed = phrase = before = s.previous(start)
        while phrase > head and s.last[phrase] == before:
            if s.is_time(phrase) or s.is_aside(phrase) or s.relations[phrase] == "advmod":
                needed = s.previous(s.first[phrase])
            phrase = s.heads[phrase]
        c.needs(word, needed)


VETOES: tuple[Rule, ...] = (
    negation,
    condition,
    proviso,
    definition,
    hedge,
    attribution,
    correction,
    quantifier,
    complement,
    restriction,
    names,
    quantities,
    measures,
    quotations,
    instruction,
    pairs,
    attachment,
)


def _limits_of_a_rule(s: Reading) -> list[int]:
    """Of what always holds, "when cooked" and "(in low doses)" are conditions and not times."""
    return [
        word
        for word in s.having("advcl", "vmod", "prep", "dep", "parataxis")
        if s.forms[s.first[word]] in ("when", "once")
        or (s.is_bracketed(word) and s.tags[s.first[word]] == "IN")
        if s.tags[s.first_verb(s.governor(word))] in ("VBZ", "VBP", "MD", "VB")
    ]


def _keep_source(s: Reading, c: Constraints, verb: int, speaker: int | None) -> None:
    """Keeps what says how far to trust a source, and the dash that may be all that sets it off."""
    for word in s.children(verb, ("advmod",)):
        if s.forms[word].endswith("ly"):
            c.needs(verb, word)
    if speaker is not None:
        for word in s.children(speaker, ("amod", "nn")):
            c.needs(speaker, word)
        opener = min(verb, s.first[speaker])
        if s.mark_before(opener) in DASHES:
            c.needs(opener, s.previous(opener))


def _keep_restrictions(s: Reading, c: Constraints, top: int, after: int = -1) -> None:
    """Keeps what narrows the phrase of `top`, from token `after` on.

    An aside narrows nothing, nor does what only describes something already known.
    """
    narrowed = [top]
    for head in narrowed:
        for word in s.dependents[head]:
            relation = s.relations[word]
            apart = relation in ("conj", "cc", "parataxis") and s.is_clause(head)
            if s.last[word] < after or apart or (word > head and s.is_set_off(word)):
                continue
            c.needs(head, word)
            if not s.is_definite(word):
                narrowed.append(word)
