"""The finite forms of a verb."""

import re

from treepress.models.english.lexicon.verbs import PAST_TENSES, PREFIXES


def form_of_be(past: bool, plural: bool) -> str:
    return ("were" if plural else "was") if past else ("are" if plural else "is")


def finite_form(participle: str, lemma: str, past: bool, plural: bool) -> str | None:
    """The simple past or present of an -ing form. None where it cannot be told, as for "lying"."""
    stem = participle.removesuffix("ing")
    if participle == "being":
        return form_of_be(past, plural)
    if stem == participle or participle == "lying":
        return None
    if past:
        return _irregular_past(stem) or _regular_past(stem)
    if plural:
        return lemma
    if lemma == "have":
        return "has"
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ies"
    return lemma + ("es" if re.search(r"(s|x|z|ch|sh|[^o]o)$", lemma) else "s")


def _irregular_past(stem: str) -> str | None:
    for prefix in ("", *PREFIXES):
        if stem.startswith(prefix):
            rest = stem.removeprefix(prefix)
            undoubled = rest[:-1] if rest[-1:] == rest[-2:-1] else rest
            # "Biting" is from "bite", since "bit" would double its last letter.
            for lemma in (rest + "e", rest, undoubled):
                if lemma in PAST_TENSES:
                    return prefix + PAST_TENSES[lemma]
    return None


def _regular_past(stem: str) -> str:
    """The stem of the -ing form has already doubled its consonant or lost its "e"."""
    if re.search(r"[^aeiou]y$", stem):
        return stem[:-1] + "ied"
    return stem + ("d" if stem.endswith("e") else "ed")
