"""What the parser hangs in more than one place, hung where the rules look for it."""

from dataclasses import replace

from treepress.models.english.lexicon.tags import HELPERS, NOUNS, SUBJECTS
from treepress.models.syntax.outline import is_word
from treepress.models.syntax.parse import Parse

_SMALL_WORDS = {"a", "an", "the", "and", "of", "in", "on", "at", "to", "for", "with", "from", "by"}


def with_work_as_name(parse: Parse) -> Parse:
    """In "We Are Seven is a poem", the title is one name, whatever grammar it has inside."""
    if -1 not in parse.heads:
        return parse
    root = parse.heads.index(-1)
    copula = next((w for w in parse.dependents[root] if parse.relations[w] == "cop"), 0)
    if parse.words[copula] not in ("is", "was") or parse.tags[root] not in NOUNS:
        return parse
    title = _opening_title(parse, copula)
    if len(title) < 2 or parse.words[copula + 1] not in ("a", "an", "the"):
        return parse
    heads, relations, tags = list(parse.heads), list(parse.relations), list(parse.tags)
    name = title[-1]
    for word in range(copula):
        if word in title:
            heads[word], relations[word], tags[word] = name, "nn", "NNP"
        elif heads[word] in title or (heads[word] == root and relations[word] != "punct"):
            heads[word] = name
    heads[name], relations[name] = root, "nsubj"
    entities = tuple("O" if word in title else each for word, each in enumerate(parse.entities))
    return replace(
        parse, heads=tuple(heads), relations=tuple(relations), tags=tuple(tags), entities=entities
    )


def _opening_title(parse: Parse, copula: int) -> list[int]:
    """The words before the verb and any brackets, if they are a title that reads as no name."""
    before = parse.words[:copula]
    end = before.index("(") if "(" in before and before[-1] == ")" else copula
    title = [word for word in range(end) if is_word(before[word])]
    if not title or not before[title[-1]][0].isupper():
        return []
    if before[0] in ('"', "“") and before[end - 1] in ('"', "”"):
        return [] if any(token in '"“”' for token in before[1 : end - 1]) else title
    small = [word for word in title if before[word][0].islower()]
    if "," in before[:end] or any(before[word] not in _SMALL_WORDS for word in small):
        return []
    # "In Kent Ely is a town" has a sound subject already.
    subjects = [w for w in title if parse.relations[w] in SUBJECTS and parse.heads[w] > copula]
    plural = subjects and parse.tags[subjects[0]][-1] == "S" and parse.tags[0] != "IN"
    return title if plural or not subjects else []


def with_modifiers_on_nouns(parse: Parse) -> Parse:
    """The parse with its relative clauses and participles each hung in one way."""
    heads, relations = list(parse.heads), list(parse.relations)
    _hang_relatives(parse, heads, relations)
    _join_participles(parse, heads, relations)
    _hang_openings(parse, heads, relations)
    _hang_closings(parse, heads, relations)
    return replace(parse, heads=tuple(heads), relations=tuple(relations))


def _hang_openings(parse: Parse, heads: list[int], relations: list[str]) -> None:
    """In "Born in Leeds, Lee left", the participle may hang on "Lee". It is moved to "left"."""
    for word, noun in enumerate(parse.heads):
        opens = word < noun and relations[word] in ("vmod", "appos") and relations[noun] in SUBJECTS
        if opens and heads[noun] > noun and "," in parse.words[word:noun]:
            heads[word] = heads[noun]


def _hang_closings(parse: Parse, heads: list[int], relations: list[str]) -> None:
    """In "became a hit, reaching number one", the participle may hang on "hit" or on "became"."""
    for word, noun in enumerate(parse.heads):
        closes = parse.tags[word] == "VBG" and relations[word] == "vmod" and 0 <= noun < word
        if closes and parse.words[word - 1] == "," and parse.lemmas[heads[noun]] == "become":
            heads[word] = heads[noun] if relations[noun] == "xcomp" else noun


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
        alone = word == "where" or parse.words[pronoun - 1] == ","
        opener = pronoun if alone else pronoun - 1
        clause, noun = heads[opener], opener - 2
        if noun < 0 or parse.words[opener - 1] != "," or not 0 <= heads[clause] < opener < clause:
            continue
        loose = relations[clause] in ("advcl", "rcmod", "parataxis")
        if not loose or parse.tags[heads[clause]] in NOUNS:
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
