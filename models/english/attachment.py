"""Modifiers that treebanks hang in more than one place, hung where the rules look for them."""

from dataclasses import replace

from treepress.models.english.lexicon.tags import HELPERS, NOUNS, SUBJECTS
from treepress.models.syntax.parse import Parse


def with_modifiers_on_nouns(parse: Parse) -> Parse:
    """The parse with its relative clauses and participles each hung in one way."""
    heads, relations = list(parse.heads), list(parse.relations)
    _hang_relatives(parse, heads, relations)
    _join_participles(parse, heads, relations)
    _hang_openings(parse, heads, relations)
    return replace(parse, heads=tuple(heads), relations=tuple(relations))


def _hang_openings(parse: Parse, heads: list[int], relations: list[str]) -> None:
    """In "Born in Leeds, Lee left", the participle may hang on "Lee". It is moved to "left"."""
    for word, noun in enumerate(parse.heads):
        opens = word < noun and relations[word] in ("vmod", "appos") and relations[noun] in SUBJECTS
        if opens and heads[noun] > noun and "," in parse.words[word:noun]:
            heads[word] = heads[noun]


def _join_participles(parse: Parse, heads: list[int], relations: list[str]) -> None:
    """In "is a film made in Rome and shown in Paris", "shown" is joined to "made"."""
    for word, noun in enumerate(parse.heads):
        if relations[word] != "conj" or parse.tags[word] != "VBN" or parse.tags[noun] not in NOUNS:
            continue
        own = {relations[each] for each in parse.dependents[word]}
        before = [
            each for each in parse.dependents[noun] if each < word and relations[each] != "punct"
        ]
        kinds = [relations[each] for each in before[-2:]]
        if kinds == ["vmod", "cc"] and own.isdisjoint(HELPERS | SUBJECTS):
            heads[before[-1]] = heads[word] = before[-2]


def _hang_relatives(parse: Parse, heads: list[int], relations: list[str]) -> None:
    """Treebanks often count ", where ..." and ", with whom ..." as adverbial clauses."""
    for pronoun, word in enumerate(parse.words):
        if word not in ("where", "which", "whom"):
            continue
        opener = pronoun if word == "where" else pronoun - 1
        clause, noun = heads[opener], opener - 2
        if noun < 0 or parse.words[opener - 1] != "," or not 0 <= heads[clause] < opener < clause:
            continue
        if relations[clause] not in ("advcl", "rcmod") or parse.tags[heads[clause]] in NOUNS:
            continue
        relations[clause] = "rcmod"
        # The whole of "the University of Ely" or "Ely, Kent" is the place.
        while (head := heads[noun]) >= 0 and (
            relations[noun] == "appos" or "of" in (parse.words[head], parse.words[noun])
        ):
            noun = head
        # "Which" may mean the event, so it stays with the verb.
        if word != "which" and parse.tags[noun] in NOUNS and heads[clause] < noun < opener:
            heads[clause] = noun
