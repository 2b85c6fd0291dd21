"""Mends the tags of verbs next to a modifier, where CoreNLP's tagger goes wrong most.

It sees two words to the left, so after "which the firm" or an aside's closing comma it takes a
past tense for a participle, and "floods" for a noun.
"""

from collections.abc import Sequence
from itertools import pairwise

from treepress.models.english.lexicon.tags import FINITE

_AS_FINITE = {"VBN": "VBD", "VB": "VBP", "NNS": "VBZ"}
_SUBJECT = ("DT", "PRP", "PRP$", "JJ", "NN", "NNS", "NNP", "NNPS", "POS", "RB")
_AFTER_VERB = ("DT", "PRP$", "CD", "JJ", "IN", "TO", "RB", "NNP")
_OPENS_ASIDE = ("WDT", "WP", "WP$", "WRB", "DT", "CD", "VBN", "IN")


_PARTICIPLES_AS_NOUNS = ("accused", "deceased")
_UNCHANGING = ("cost", "hit", "cut", "put", "set", "spread", "burst", "shut", "quit", "split")


def mended_tags(words: list[str], given: Sequence[str]) -> tuple[str, ...]:
    """`words` are in lower case."""
    tags = list(given)
    for token, word in enumerate(words):
        if word in ("who", "whom", "which", "whose") or tags[token] == "WDT":
            _mend_relative(words, tags, token)
        elif word in _PARTICIPLES_AS_NOUNS and token and words[token - 1] == "the":
            tags[token] = "NN" if words[token + 1 : token + 2] == [","] else tags[token]
    _mend_main_verb(words, tags)
    _mend_second_verb(words, tags)
    return tuple(tags)


def _mend_relative(words: Sequence[str], tags: list[str], pronoun: int) -> None:
    """A relative clause has a finite verb."""
    verb = pronoun + 1
    while verb < len(tags) and tags[verb] in _SUBJECT:
        verb += 1
    end = next((t for t in range(verb, len(tags)) if words[t] in ",.)"), len(tags))
    if any(tag in FINITE for tag in tags[verb:end]) and verb > pronoun + 1:
        return
    if verb < len(tags) and tags[verb] in ("VBN", "VB"):
        tags[verb] = _AS_FINITE[tags[verb]]
    elif not any(tag.startswith(("VB", "MD")) for tag in tags[pronoun:end]):
        # "which seats 400", "whose church dates from 1200"
        verb = pronoun + 1 + (words[pronoun] == "whose")
        if verb + 1 < end and tags[verb] == "NNS":
            tags[verb] = "VBZ"


def _mend_second_verb(words: Sequence[str], tags: list[str]) -> None:
    """As in "The boy who broke it apologised", which needs a second finite verb."""
    if words[0] != "the" or words[-1] != "." or "," in words:
        return
    finite = [token for token, tag in enumerate(tags) if tag in FINITE]
    if len(finite) != 1 or tags[finite[0] - 1] not in ("WP", "WDT"):
        return
    loose = [
        token
        for token in range(finite[0] + 2, len(tags) - 1)
        if tags[token] == "VBN" and tags[token - 1].startswith(("NN", "PRP"))
    ]
    if len(loose) == 1 and words[loose[0] + 1] != "by":
        tags[loose[0]] = "VBD"


def _mend_main_verb(words: Sequence[str], tags: list[str]) -> None:
    """So has a sentence. If only its aside has one, the word after the last comma is the verb."""
    commas = [token for token, word in enumerate(words) if word == ","]
    if len(commas) < 2 or words[-1] != "." or commas[-1] + 2 >= len(words):
        return
    verb = commas[-1] + 1
    if any(tag in FINITE for tag in tags[: commas[0]] + tags[verb:]):
        return
    if tags[commas[0] + 1] not in _OPENS_ASIDE and words[commas[0] + 1] != "both":
        return
    later = pairwise(commas[1:])
    if any(tag in FINITE for start, end in later for tag in tags[start:end]):
        return
    if words[verb] in _UNCHANGING:
        tags[verb] = "VBD"
    elif tags[verb] != "NNS" or (tags[verb + 1] in _AFTER_VERB and tags[commas[0] - 1] != "NNS"):
        tags[verb] = _AS_FINITE.get(tags[verb], tags[verb])
