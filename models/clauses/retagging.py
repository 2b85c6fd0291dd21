"""Mends the tags of verbs next to a modifier, where the tagger goes wrong most.

It sees two words to the left, so after "which the firm" or an aside's closing comma it takes a
past tense for a participle, and "floods" for a noun.
"""

from collections.abc import Sequence

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_AS_FINITE = {"VBN": "VBD", "VB": "VBP", "NNS": "VBZ"}
_SUBJECT = ("DT", "PRP", "PRP$", "JJ", "NN", "NNS", "NNP", "NNPS", "POS", "RB")
_AFTER_VERB = ("DT", "PRP$", "CD", "JJ", "IN", "TO", "RB", "NNP")
_OPENS_ASIDE = ("WDT", "WP", "WP$", "WRB", "DT", "CD", "VBN", "IN")


def mended_tags(words: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    """`words` are in lower case."""
    tags = list(given)
    for token, word in enumerate(words):
        if word in ("who", "whom", "which", "whose") or tags[token] == "WDT":
            _mend_relative(words, tags, token)
    _mend_main_verb(words, tags)
    return tuple(tags)


def _mend_relative(words: Sequence[str], tags: list[str], pronoun: int) -> None:
    """A relative clause has a finite verb."""
    verb = pronoun + 1
    while verb < len(tags) and tags[verb] in _SUBJECT:
        verb += 1
    end = next((t for t in range(verb, len(tags)) if words[t] in ",.)"), len(tags))
    if any(tag in _FINITE for tag in tags[verb:end]) and verb > pronoun + 1:
        return
    if verb < len(tags) and tags[verb] in ("VBN", "VB"):
        tags[verb] = _AS_FINITE[tags[verb]]
    elif pronoun + 2 < end and tags[pronoun + 1] == "NNS" and words[pronoun] in ("who", "which"):
        if not any(tag.startswith(("VB", "MD")) for tag in tags[pronoun:end]):
            tags[pronoun + 1] = "VBZ"


def _mend_main_verb(words: Sequence[str], tags: list[str]) -> None:
    """So has a sentence. If only its aside has one, the word after the last comma is the verb."""
    commas = [token for token, word in enumerate(words) if word == ","]
    if len(commas) < 2 or words[-1] != "." or commas[-1] + 2 >= len(words):
        return
    verb = commas[-1] + 1
    if any(tag in _FINITE for tag in tags[: commas[0]] + tags[verb:]):
        return
    if tags[commas[0] + 1] not in _OPENS_ASIDE or tags[verb] not in _AS_FINITE:
        return
    later = zip(commas[1:], commas[2:], strict=False)
    if any(tag in _FINITE for start, end in later for tag in tags[start:end]):
        return
    if tags[verb] != "NNS" or (tags[verb + 1] in _AFTER_VERB and tags[commas[0] - 1] != "NNS"):
        tags[verb] = _AS_FINITE[tags[verb]]
