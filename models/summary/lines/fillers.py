"""The words of speech that say nothing: "um", "you know", and a word said twice."""

from itertools import pairwise

from treepress.models.english.lexicon.function_words import FUNCTION_WORDS
from treepress.models.english.lexicon.meaning import NEGATIONS
from treepress.models.english.lexicon.speech import HESITATIONS, PADDING, SAID_TWICE
from treepress.models.english.reading import Reading


def fillers(s: Reading, spoken: bool) -> set[int]:
    """Hesitations go from any text. The rest go only from speech, and none from a quotation."""
    # After a number, "um" is a unit.
    found = {
        word
        for word in s.spelt(HESITATIONS)
        if s.tokens[word][1:].islower() and (s.tags[word - 1] != "CD" or s.mark_after(word) == ",")
    }
    if spoken or found:
        words = [word for word in s.words if word not in found]
        found.update(_padding(s, words))
        found.update(_restarts(s, [word for word in words if word not in found]))
    # "Okay." is an answer.
    return {word for word in found if not s.is_quoted(word)} if len(found) < len(s.words) else set()


def _padding(s: Reading, words: list[int]) -> set[int]:
    """Such phrases are padding where commas set them off, or where they open a statement."""
    found: set[int] = set()
    opening = 0
    for at, first in enumerate(words):
        for phrase in (words[at : at + 2], [first]):
            last = phrase[-1]
            if " ".join(s.forms[each] for each in phrase) not in PADDING or first in found:
                continue
            opens = at == opening
            closed = s.mark_after(last) in (",", ".")
            loose = s.relations[last] == "discourse" or (
                opens and s.relations[last] == "advmod" and s.heads[last] == s.root
            )
            if loose or (
                closed
                and (
                    opens or (s.mark_before(first) == "," and (phrase[1:] or s.tags[last] == "UH"))
                )
            ):
                found.update(phrase)
                opening += len(phrase) * opens
    return found


def _restarts(s: Reading, words: list[int]) -> set[int]:
    """The first of "the the" and of "we need, we need"."""
    forms = [s.forms[word] for word in words]
    found = set()
    for at, (first, second) in enumerate(pairwise(words)):
        if (
            forms[at] == forms[at + 1]
            and forms[at] not in SAID_TWICE
            and forms[at] in FUNCTION_WORDS - NEGATIONS
            and s.tags[first] != "RB"
        ):
            found.add(first)
        elif (
            forms[at : at + 2] == forms[at + 2 : at + 4]
            and s.tags[first] != "CD"
            and forms[at] != forms[at + 1]
        ):
            found.update((first, second))
    return found
