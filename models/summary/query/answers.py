"""Which words of a sentence are likely to be the answer to a query, so that cuts keep them."""

import math

from treepress.models.english.reading import Reading
from treepress.models.summary.query.question import asked_terms, kind_wanted, load_answering
from treepress.models.summary.records import Asked
from treepress.models.text.terms import STOP_TERMS, content, terms

# The query's own words get this share, since they show that the line is an answer.
ASKED_SHARE = 0.15
_FARTHEST = 5
# For each word of the budget, if a line surely answers the query. All else then counts for little.
ANSWER_WORTH, ANSWER_POWER, USUAL_LINE = 3.0, 0.8, 20
BESIDE_A_QUERY = 0.1


def answer_shares(s: Reading, asked: Asked) -> dict[int, float]:
    """Each word's share of what the sentence is worth to the query."""
    weights = load_answering()["words"]
    described = describe_words(s, asked)
    odds = [math.fsum([weights.get(name, 0.0) for name in names]) for names in described]
    chances = [math.exp(each - max(odds)) for each in odds]
    echoes = ["asked" in names for names in described]
    rest = 1 - ASKED_SHARE * any(echoes)
    return {
        word: rest * chance / math.fsum(chances) + ASKED_SHARE * echo / max(1, sum(echoes))
        for word, chance, echo in zip(s.words, chances, echoes, strict=True)
    }


def answer_worth(asked: Asked, share: float, length: int, budget: int) -> float:
    """What a line is worth that keeps this share of an answer, from a sentence of this length."""
    # Of two sentences as relevant, the longer says more.
    size = (min(length, 2 * USUAL_LINE) / USUAL_LINE) ** (1 - ANSWER_POWER)
    return float(ANSWER_WORTH * budget * asked.relevance**ANSWER_POWER * share * size)


def describe_words(s: Reading, asked: Asked) -> list[list[str]]:
    """The names of each word's features."""
    wanted, kind, title = (
        asked_terms(asked.query),
        kind_wanted(asked.query),
        content(terms(asked.title)),
    )
    stems = {word: set(terms(s.tokens[word])) for word in s.words}
    echoes = [word for word in s.words if stems[word] and stems[word] <= wanted]
    # The title's words are what the whole document is about, and the others say what is asked.
    telling = [word for word in echoes if not stems[word] <= title]
    near, nearer = _distances(s, echoes), _distances(s, telling)
    described = []
    for word in s.words:
        top = word
        while (
            s.relations[top] in ("nn", "amod", "num", "number", "conj", "det") and s.heads[top] >= 0
        ):
            top = s.heads[top]
        above = s.heads[top]
        role = s.relations[top] + (f":{s.forms[above]}" if s.relations[top] == "pobj" else "")
        sort = (
            "time"
            if s.is_time(word)
            else s.entities[word]
            if s.entities[word] != "O"
            else s.tags[word][:3]
        )
        clause = s.governor(word)
        gap = min((abs(word - each) for each in telling), default=99)
        names = [
            f"{kind} {sort}",
            f"{kind} as {role}",
            f"as {role}",
            f"near {near.get(word, _FARTHEST)}",
            f"nearer {nearer.get(word, _FARTHEST)}",
            f"gap {min(gap.bit_length(), 5)}",
            f"depth {min(s.depth[top], 6)}",
            f"clause {s.relations[clause]}",
            f"clause asked {clause in echoes}",
            f"tenth {10 * word // len(s.tokens) // 2}",
        ]
        if word in echoes:
            names.append("asked")
        elif stems[word] <= STOP_TERMS:
            names.append("stop")
        elif stems[word] <= title:
            names.append("title")
        if any(not p.quotation and p.opening < word < p.closing for p in s.pairs):
            names.append("bracketed")
        described.append(names)
    return described


def _distances(s: Reading, sources: list[int]) -> dict[int, int]:
    """The steps on the tree to the nearest of these words, for each word that is close to one."""
    found = dict.fromkeys(sources, 0)
    waiting = list(sources)
    for word in waiting:
        for other in (s.heads[word], *s.dependents[word]):
            if other >= 0 and other not in found and found[word] + 1 < _FARTHEST:
                found[other] = found[word] + 1
                waiting.append(other)
    return found
