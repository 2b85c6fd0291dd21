"""Words that tie a sentence to the one before it, and mislead anywhere else."""

from treepress.models.english.lexicon.reference import CONNECTIVES, ROVING_CONNECTIVES
from treepress.models.english.reading import Reading


def connectives(s: Reading) -> set[int]:
    """The words that link a sentence to the one before it: "But", "however", "in addition"."""
    found: set[int] = set()
    opening = s.words[0]
    while s.heads[opening] >= 0:
        top = opening
        while (
            s.first[s.heads[top]] == opening
            and not s.is_clause(s.heads[top])
            and s.heads[s.heads[top]] >= 0
        ):
            top = s.heads[top]
        phrase = s.phrase(top)
        if (
            " ".join(s.forms[word] for word in phrase) not in CONNECTIVES
            or phrase[-1] == s.words[-1]
        ):
            break
        found.update(phrase)
        opening = s.following(phrase[-1])
    for word in s.spelt(ROVING_CONNECTIVES | {"though"}):
        aside = s.is_aside(word) and s.forms[word] != "also"
        if not s.dependents[word] and (
            aside or (s.heads[word] == s.root and s.relations[word] == "advmod")
        ):
            found.add(word)
    for word in s.having("prep"):
        phrase = s.phrase(word)
        if s.is_aside(word) and " ".join(s.forms[each] for each in phrase) in CONNECTIVES:
            found.update(phrase)
    return found
