"""Modifiers that treebanks hang in more than one place, hung on the word that they follow."""

from dataclasses import replace

from treepress.models.english.lexicon.tags import HELPERS, NOUNS, SUBJECTS
from treepress.models.syntax.parse import Parse


def with_modifiers_on_nouns(parse: Parse) -> Parse:
    """The parse with two kinds of modifier hung where the rules look for them."""
    heads, relations = list(parse.heads), list(parse.relations)
    _hang_places(parse, heads, relations)
    _join_participles(parse, heads, relations)
    return replace(parse, heads=tuple(heads), relations=tuple(relations))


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


def _hang_places(parse: Parse, heads: list[int], relations: list[str]) -> None:
    """Treebanks often count ", where ..." as the verb's, though it follows a noun."""
    for where, word in enumerate(parse.words):
        clause, noun = heads[where], where - 2
        if word == "which" and noun >= 0 and parse.words[noun] == "," and clause == where - 1:
            # ", for which ..." is a relative clause too, on the event.
            verb = heads[clause]
            relations[verb] = "rcmod" if relations[verb] == "advcl" else relations[verb]
        if word != "where" or noun < 0 or parse.words[where - 1] != ",":
            continue
        if relations[clause] not in ("advcl", "rcmod") or parse.tags[heads[clause]] in NOUNS:
            continue
        # The whole of "the University of Ely" or "Ely, Kent" is the place.
        while (head := heads[noun]) >= 0 and (
            relations[noun] == "appos" or "of" in (parse.words[head], parse.words[noun])
        ):
            noun = head
        if parse.tags[noun] in NOUNS and heads[clause] < noun < where:
            heads[clause], relations[clause] = noun, "rcmod"
        elif heads[clause] < where:
            relations[clause] = "rcmod"
