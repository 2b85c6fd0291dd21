"""The lines that one parsed sentence offers to its summary."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from treepress.models.compression.settings import Compression
from treepress.models.english.names import stock_symbols
from treepress.models.english.reading import Reading, read_sentence
from treepress.models.english.rendering import Surface, tidy_spacing
from treepress.models.records import Span
from treepress.models.summary.content.concepts import covered
from treepress.models.summary.content.shortlist import SAID_AGAIN
from treepress.models.summary.content.worth import traits_of
from treepress.models.summary.lines.connectives import connectives
from treepress.models.summary.lines.context import Context
from treepress.models.summary.lines.fillers import fillers
from treepress.models.summary.lines.flaws import is_caption
from treepress.models.summary.lines.needs import PICTURE, called
from treepress.models.summary.lines.shortening import owners_of, versions_of, with_titles
from treepress.models.summary.lines.times import needless_times, out_of_date
from treepress.models.summary.lines.writing import usual_marks, without_citations, write_line
from treepress.models.summary.prices import load_prices, priced
from treepress.models.summary.records import Candidate, Line, Offer, Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.syntax.parse import Parse

# For a first line that surely says what the story is.
OPENING_WORTH = 30.0
_OUTCOME_STEPS = 10


def propose(
    pick: Pick,
    parse: Parse,
    settings: SummarySettings,
    asked: Mapping[int, float] | None = None,
    revise: Callable[[Candidate, tuple[int, ...], float], Candidate] = lambda line, *_: line,
) -> Offer:
    """The candidates of a pre-selected sentence. The first has lost only what it had to.

    A query says what each word is worth to it, and may `revise` a line by its words and its charge.
    """
    s, setting = read_sentence(parse), pick.setting
    if not s.words:
        return Offer((), ())
    if setting.verbatim:
        return Offer((), tuple(_as_written(pick, s, settings)))
    dated = out_of_date(s, pick.gist.date, setting.last_day)
    unwanted = connectives(s) | needless_times(s, dated, setting.one_day)
    unwanted.update(word for symbol in stock_symbols(s) for word in symbol.words[1:])
    versions = versions_of(pick, s, unwanted, dict(asked or {}), settings)
    writer = _Writer(pick, s, versions[0][0].tokens, settings)
    (_, full), *others = [
        (cut, revise(writer.candidate(cut, charge), cut.tokens, charge)) for cut, charge in versions
    ]

    def surplus(each: Candidate) -> tuple[bool, float]:
        price = (1 + SAID_AGAIN) * setting.word_price
        worth = each.bonus + math.fsum(each.concepts.values()) - price * each.words
        return each.words <= settings.words and not each.needs - full.needs, worth

    best = sorted(others, key=lambda pair: surplus(pair[1]), reverse=True)[: settings.n_best]
    best.sort(key=lambda pair: -pair[0].score)
    compressions = tuple(replace(cut, text=usual_marks(cut.text)) for cut, _ in best)
    return Offer(compressions, (full, *(line for _, line in best)))


def _as_written(pick: Pick, s: Reading, settings: SummarySettings) -> Iterator[Candidate]:
    """A sentence of a text that fits the budget loses nothing but a speaker's fillers."""
    text = tidy_spacing(pick.text)
    kept: tuple[Span, ...] = (Span(0, len(pick.text)),)
    if pick.speaker and settings.compressor != "none" and (idle := fillers(s, True)):
        if not (said := [word for word in s.words if word not in idle]):
            return
        text, kept = Surface(s).render(said)
    needs = frozenset([PICTURE] * is_caption(s))
    line = write_line(pick, text, kept)
    yield Candidate(line, pick.gist.date, 0, {}, needs=needs, gist=pick.gist, verbatim=True)


class _Writer:
    """Makes candidates of one sentence's versions. `fullest` is the words of the longest."""

    def __init__(
        self, pick: Pick, s: Reading, fullest: tuple[int, ...], settings: SummarySettings
    ) -> None:
        self._pick, self._s = pick, s
        self._fullest, self._owners, self._context = fullest, owners_of(pick, s), Context(s, pick)
        owned = zip(self._owners, pick.worth.facts, strict=False)
        self._most_facts = math.fsum(facts for owner, facts in owned if owner in fullest)
        self._may_cut = settings.compressor != "none"
        self._fillers = fillers(s, bool(pick.speaker)) if self._may_cut else set()

    def candidate(self, cut: Compression, charge: float) -> Candidate:
        pick, prices = self._pick, load_prices().traits
        tokens = tuple(word for word in cut.tokens if word not in self._fillers) or cut.tokens
        # A short name says as much as the full one, and is easier to read.
        spare = (with_titles(self._s, name) for name in cut.shortened)
        said = set(tokens).union(*spare)
        if cut.shortened:
            charge = max(-1 / len(tokens), charge - 2 * max(1, pick.setting.word_price))
        kept = [at for at, owner in enumerate(self._owners) if owner in said]
        gist, traits = pick.gist.of(kept), traits_of(pick.worth, kept)
        held = covered(gist.stems, pick.weights)
        concepts = {name: weight for name, weight in held.items() if weight > 0}
        # A concept still earns a little when said again, or no line would say what it is about.
        own = math.fsum(min(weight, SAID_AGAIN * weight) for weight in held.values())
        # However many lines may give the outcome, only the likeliest counts.
        steps = range(round(traits.outcome * _OUTCOME_STEPS))
        concepts |= {f"outcome:{step}": prices.outcome / _OUTCOME_STEPS for step in steps}
        bonus = priced(traits._replace(outcome=0), prices)
        if pick.in_long:
            # But a meeting decides several things, and any report has details to spare.
            bonus += prices.outcome * traits.outcome**2 + prices.trivial * traits.trivial
        share = min(1, traits.facts / (self._most_facts or 1))
        # To say what the story is, a line must have the words that its documents share.
        usual = len(pick.familiar.intersection(gist.stems))
        opening = OPENING_WORTH * pick.worth.opening * share * (usual + 1) / (usual + 5)
        if pick.setting.is_update:
            # An update has only the lines that are better than the average of a first draft.
            bonus -= pick.setting.word_price * len(tokens)
            opening += OPENING_WORTH * traits.outcome
        elif pick.in_long:
            opening += OPENING_WORTH * traits.outcome**2
        names = (" ".join(self._s.tokens[word] for word in name) for name in cut.shortened)
        return Candidate(
            self._line(cut, tokens),
            gist.date,
            pick.salience,
            concepts,
            bonus + own - charge,
            opening,
            self._context.needs(tokens).union(map(called, names)),
            self._context.gives(tokens, self._fullest),
            gist,
            traits,
        )

    def _line(self, cut: Compression, tokens: tuple[int, ...]) -> Line:
        text, kept = cut.text, cut.kept
        if tokens != cut.tokens:
            text, kept = Surface(self._s).render([*tokens])
        if self._may_cut:
            text, kept = without_citations(text, kept, self._pick.text)
        return write_line(self._pick, text, kept)
