"""The lines that one parsed sentence offers to its summary."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from treepress.models.compression.settings import Compression
from treepress.models.english.reading import Reading, read_sentence
from treepress.models.english.rendering import Surface, tidy_spacing
from treepress.models.records import Span, count_words
from treepress.models.summary import shortening
from treepress.models.summary.answers import answer_shares
from treepress.models.summary.citations import without_citations
from treepress.models.summary.concepts import covered
from treepress.models.summary.context import Context
from treepress.models.summary.fillers import fillers
from treepress.models.summary.naming import can_shorten, full_names
from treepress.models.summary.needs import called
from treepress.models.summary.records import Candidate, Line, Pick
from treepress.models.summary.repeats import gist_of
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.ties import dated_words
from treepress.models.syntax.parse import Parse
from treepress.models.text.terms import terms

# All are in words of a salient sentence. Each line costs a little, being a jump for the reader.
LINE_COST = 1.0
# Against that, an unspent word of the budget says nothing at all.
WORD_WORTH = 0.3
# For "today" and for "last week", when the documents have different dates.
DAY_CHARGE, WEEK_CHARGE = 8.0, 2.0
# For a line that surely says nothing, and for each word of one that is surely important.
TRIVIA_CHARGE = 35.0
IMPORTANCE_WORTH = 0.1
# For a first line that surely says what happened.
OPENING_WORTH, OPENING_DOUBT = 20.0, 2.5
_LEAST_CHANCE = 0.001
# For the first line from each stretch of a long document, and for each word of a line that is
# surely one of its details. Those hold its usual words as densely as its main points do.
PART_WORTH, DETAIL_CHARGE = 8.0, 3.0
# For each word of a name that an earlier line has given.
SHORT_NAME_WORTH = 1.1
# For each word of the budget, if a line surely answers the query. Concepts then count for little.
ANSWER_WORTH = 3.0
ANSWER_POWER, LENGTH_POWER, USUAL_LINE = 0.8, 0.2, 20
CONCEPTS_BESIDE_A_QUERY = 0.1
_WIRE_MARKS = (
    (re.compile(r"``|''"), '"'),
    (re.compile(r"`(?=[^`]*'[^`]*$)"), "'"),
    (re.compile(r" _ "), " – "),
)


class Offer(NamedTuple):
    """A sentence's compressions, best first, and the candidates made of them and of itself."""

    compressions: tuple[Compression, ...]
    candidates: tuple[Candidate, ...]


def propose(pick: Pick, parse: Parse, settings: SummarySettings) -> Offer:
    """The candidates of a pre-selected sentence."""
    s = Reading(parse)
    if not s.words:
        return Offer((), ())
    shares = answer_shares(s, pick.asked) if pick.asked and pick.asked.relevance else {}
    if pick.asked:
        lighter = {name: CONCEPTS_BESIDE_A_QUERY * w for name, w in pick.weights.items()}
        pick = replace(pick, weights=lighter)
    asked = {word: share * len(s.words) for word, share in shares.items()}
    full, *shorter = [
        each._replace(compression=_as_typed(each.compression))
        for each in shortening.versions_of(pick, s, asked, settings)
    ]
    compressions = tuple(each.compression for each in shorter)
    if settings.plain and shorter:
        versions = list({each.tokens: each for each in reversed(shorter)}.values())
    else:
        versions = [full, *shorter]
    writer = _Writer(pick, s, full.tokens, shares, settings)
    return Offer(compressions, tuple(line for each in versions for line in writer.lines(each)))


def _as_typed(compression: Compression) -> Compression:
    return replace(compression, text=_usual_marks(compression.text), over_limit=False)


def _usual_marks(text: str) -> str:
    for mark, usual in _WIRE_MARKS:
        text = mark.sub(usual, text)
    return text


class _Writer:
    """Makes candidates of one sentence's versions. `fullest` is the words of the longest."""

    def __init__(
        self,
        pick: Pick,
        s: Reading,
        fullest: tuple[int, ...],
        answer: dict[int, float],
        settings: SummarySettings,
    ) -> None:
        self._pick, self._s, self._answer, self._settings = pick, s, answer, settings
        self._fullest = fullest
        self._as_written = settings.plain or settings.compressor == "none"
        untouched = self._as_written or (pick.verbatim and not pick.speaker)
        self._fillers = set() if untouched else fillers(s, bool(pick.speaker))
        self._context = None if settings.plain or pick.verbatim else Context(s, pick)
        self._gist = gist_of(pick, s.parse) if self._context else None
        self._dated = dated_words(s) if pick.days_apart else {}
        self._worth = math.fsum(max(0, w) for w in covered(terms(pick.text), pick.weights).values())

    def lines(self, version: shortening.Version) -> Iterator[Candidate]:
        """The version, and the same with surnames alone for the people whom it names in full."""
        s, tokens = self._s, version.tokens
        if self._pick.verbatim and not self._fillers:
            text = _usual_marks(tidy_spacing(s.parse.text))
            yield self._candidate(version, tokens, text, (Span(0, len(s.parse.text)),))
            return
        if not (said := tuple(word for word in tokens if word not in self._fillers)):
            return
        yield (full := self._rendered(version, said))
        if self._as_written or self._pick.verbatim or self._pick.asked:
            return
        titled = read_sentence(s.parse)
        names = [
            name
            for name in full_names(titled, said)
            if s.tokens[name.surname] in self._pick.short_names
            and terms(name.name)[-1] in self._pick.familiar
            and can_shorten(titled, name, said)
        ]
        if names:
            spare = {word for name in names for word in name.spare}
            short = self._rendered(version, tuple(word for word in said if word not in spare))
            # The line that gives the names has their concepts, so this one gives up nothing.
            yield replace(
                short,
                concepts=full.concepts,
                bonus=full.bonus + SHORT_NAME_WORTH * len(spare),
                needs=short.needs.union(called(name.name) for name in names),
            )

    def _rendered(self, version: shortening.Version, tokens: tuple[int, ...]) -> Candidate:
        text, kept = version.compression.text, version.compression.kept
        if tokens != version.tokens:
            text, kept = Surface(self._s).render(list(tokens))
        if not self._as_written:
            text, kept = without_citations(text, kept, self._s.parse.text)
        return self._candidate(version, tokens, _usual_marks(text), kept)

    def _candidate(
        self,
        version: shortening.Version,
        tokens: tuple[int, ...],
        text: str,
        kept: tuple[Span, ...],
    ) -> Candidate:
        pick, context = self._pick, self._context
        held, words = covered(terms(text), pick.weights), count_words(text)
        kept = tuple(span.shifted(pick.start) for span in kept)
        if pick.speaker:
            text, kept = f"{pick.speaker[0]}: {text}", (pick.speaker[1], *kept)
        line = Line(text, pick.doc_id, pick.index, kept)
        concepts = {name: weight for name, weight in held.items() if weight > 0}
        # Among lines of equal worth the more salient wins, and any line beats an unspent budget.
        bonus = 0.01 * pick.salience * words + math.fsum(w for w in held.values() if w < 0)
        answer = 0.0
        if pick.asked:
            share = math.fsum(self._answer.get(word, 0.0) for word in tokens)
            # Of two sentences as relevant, the longer says more.
            size = (min(len(self._s.words), 2 * USUAL_LINE) / USUAL_LINE) ** LENGTH_POWER
            answer = (
                ANSWER_WORTH
                * self._settings.words
                * pick.asked.relevance**ANSWER_POWER
                * share
                * size
            )
            bonus += answer
        if context is None:
            return Candidate(
                line, pick.date, pick.salience, concepts, bonus, verbatim=pick.verbatim
            )
        worth = math.fsum(concepts.values())
        bonus += shortening.REPEAT_SHARE * worth - version.charge - LINE_COST
        concepts = {name: (1 - shortening.REPEAT_SHARE) * w for name, w in concepts.items()}
        bonus -= sum(
            DAY_CHARGE if self._dated[t] else WEEK_CHARGE for t in tokens if t in self._dated
        )
        opening = answer * pick.asked.relevance ** (1 - ANSWER_POWER) if pick.asked else 0.0
        if not pick.asked:
            bonus += (WORD_WORTH + IMPORTANCE_WORTH * pick.appraisal.important) * words
            if not pick.all_fits or any(pair.quotation for pair in self._s.pairs):
                bonus -= TRIVIA_CHARGE * pick.appraisal.trivial
            opening = OPENING_WORTH * pick.appraisal.opening * min(1, worth / (self._worth or 1))
            # Where none is likely to say what happened, the likeliest should still go first.
            opening += OPENING_DOUBT * math.log(pick.appraisal.opening + _LEAST_CHANCE)
            if pick.part:
                concepts[f"{pick.part}:{pick.doc_id}"] = PART_WORTH
                bonus -= DETAIL_CHARGE * words * pick.appraisal.trivial
                # The model learnt from documents that open on an overview. Some only end on one.
                opening += OPENING_WORTH / (1 + pick.place)
        return Candidate(
            line,
            pick.date,
            pick.salience,
            concepts,
            bonus,
            opening,
            needs=context.needs(tokens),
            gives=context.gives(tokens, self._fullest),
            gist=self._gist,
            of_long=bool(pick.part and not pick.asked),
        )
