"""The lines that an answer offers. Its cuts keep the words that are likeliest to be the answer."""

import math
from dataclasses import replace

from treepress.models.english.lexicon.tags import FINITE
from treepress.models.english.reading import Reading, read_sentence
from treepress.models.summary.lines import candidates, needs
from treepress.models.summary.lines.flaws import is_caption
from treepress.models.summary.prices import Traits
from treepress.models.summary.query.question import asked_terms, kind_wanted, load_answering
from treepress.models.summary.records import Asked, Candidate, Line, Offer, Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.syntax.parse import Parse
from treepress.models.text.terms import STOP_TERMS, content, terms

# For each word of the budget, if a line surely answers the query. All else then counts for little.
ANSWER_WORTH, BESIDE_A_QUERY = 3.0, 0.1
_MODIFIERS = "nn", "amod", "num", "number", "conj", "det"


def worth_of(asked: Asked, budget: int) -> tuple[float, dict[str, float]]:
    """That of a whole answer, and the concept by which each query of a watchlist gets a line."""
    most = ANSWER_WORTH * budget
    return most * asked.relevance, {f"query:{asked.query}": most} if asked.likely else {}


def quoted(pick: Pick, asked: Asked, line: Line, budget: int) -> Offer:
    """The one line of code, a row, or anything else that is not to be cut."""
    worth, served = worth_of(asked, budget)
    about, gives = (pick.gist.date, pick.salience), needs.given_whole(pick.doc_id, pick.index)
    return Offer((), (Candidate(line, *about, served, worth, worth, gives=gives, asked=asked),))


def propose(pick: Pick, parse: Parse, settings: SummarySettings) -> Offer:
    """As `candidates.propose`, which it is for a topic with no query."""
    asked, s = pick.asked, read_sentence(parse)
    if not (asked and s.words):
        return candidates.propose(pick, parse, settings)
    shares = answer_shares(s, asked) if asked.relevance else {}
    whole, served = worth_of(asked, settings.words)
    lighter = {name: BESIDE_A_QUERY * w * bool(shares) for name, w in pick.weights.items()}

    def revise(line: Candidate, tokens: tuple[int, ...], charge: float) -> Candidate:
        worth = whole * math.fsum([shares.get(each, 0) for each in tokens])
        # What an answer only leans on must never come without it.
        usual = BESIDE_A_QUERY * (line.bonus + charge) if shares else -1 - max(0, -charge)
        concepts = {name: lighter[name] for name in line.concepts if name in lighter}
        return replace(
            line,
            concepts=concepts | served if shares else {},
            bonus=worth + usual - charge,
            opening=worth,
            needs=frozenset(each for each in line.needs if _binds(each, pick, asked, s)),
            # A question may ask what stood before, so no line is left out as stale.
            traits=Traits(),
            asked=asked,
        )

    gains = {word: share * len(s.words) for word, share in shares.items()}
    return candidates.propose(replace(pick, weights=lighter), parse, settings, gains, revise)


def _binds(need: str, pick: Pick, asked: Asked, s: Reading) -> bool:
    """The query says what the subject is, and a likely answer is wanted even if it is curt."""
    if needs.leans_on_previous([need]):
        return bool(pick.index) and all(each.sentence != pick.index - 1 for each in asked.above)
    if need == needs.PICTURE:
        # An instruction, an item or a reply may have no finite verb to lose.
        return pick.cut_off or is_caption(s) or not (asked.likely or FINITE.isdisjoint(s.tags))
    kind, _, name = need.partition(":")
    unknown = kind in ("thing", "person") and {*terms(asked.query)}.isdisjoint(terms(name)[:1])
    is_curt = unknown or need in (needs.PAGE, needs.SUBSTANCE)
    always = need in (needs.DAY, needs.ANTECEDENT) or need.startswith(needs.CALLED)
    return always or (is_curt and not asked.likely)


def answer_shares(s: Reading, asked: Asked) -> dict[int, float]:
    """Each word's share of a sentence's worth. The query's own words get an even one besides."""
    weights, described = load_answering()["words"], describe_words(s, asked)
    odds = [math.exp(math.fsum([weights.get(name, 0.0) for name in names])) for names in described]
    mean = math.fsum(odds) / len(odds)
    odds = [each + mean * ("asked" in names) for each, names in zip(odds, described, strict=True)]
    return {word: each / math.fsum(odds) for word, each in zip(s.words, odds, strict=True)}


def describe_words(s: Reading, asked: Asked) -> list[list[str]]:
    """The names of each word's features."""
    wanted, kind, title = asked_terms(asked.query), kind_wanted(asked.query), terms(asked.title)
    stems = {word: set(terms(s.tokens[word])) for word in s.words}
    echoes = [word for word in s.words if stems[word] and stems[word] <= wanted]
    # The title's words are what the whole document is about, and the others say what is asked.
    telling = [word for word in echoes if not stems[word] <= content(title)]
    described = []
    for word in s.words:
        top, clause = word, s.governor(word)
        while s.relations[top] in _MODIFIERS and s.heads[top] >= 0:
            top = s.heads[top]
        role = s.relations[top] + f":{s.forms[s.heads[top]]}" * (s.relations[top] == "pobj")
        sort = "time" if s.is_time(word) else s.entities[word]
        gap = min((abs(word - each) for each in telling), default=len(s.tokens))
        kinds = {"asked": wanted, "stop": STOP_TERMS, "title": set(title)}
        inside = any(not p.quotation and p.opening < word < p.closing for p in s.pairs)
        names = [
            f"{kind} {s.tags[word][:3] if sort == 'O' else sort}",
            f"{kind} as {role}",
            f"as {role}",
            f"gap {gap.bit_length()}",
            f"depth {s.depth[top].bit_length()}",
            f"clause {s.relations[clause]}",
            f"clause asked {clause in echoes}",
            f"bracketed {inside}",
        ]
        described.append(names + [name for name, some in kinds.items() if stems[word] <= some][:1])
    return described
