"""The lines that one parsed sentence offers to its summary."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from treepress.models.compression.settings import Compression
from treepress.models.english.reading import Reading
from treepress.models.records import count_words
from treepress.models.summary.concepts import covered
from treepress.models.summary.context import Context
from treepress.models.summary.focus import relevance
from treepress.models.summary.records import Candidate, Line, Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.shortening import fullest, shorten
from treepress.models.summary.terms import terms
from treepress.models.summary.ties import dated_words
from treepress.models.syntax.parse import Parse

# In words of a salient sentence. Each line is a jump for the reader, so each costs a little.
LINE_COST = 0.5
# For "today" and for "last week", when the documents have different dates.
DAY_CHARGE = 8.0
WEEK_CHARGE = 2.0
# For a line with none of the topic's usual words.
STRAY_CHARGE = 2.0
# A line that answers the whole query gains this for each word, up to a usual line's length.
ANSWER_WORTH = 1.5
USUAL_LINE = 25
# What a concept is still worth when said again. At nil, lines lose the very words that say what
# they are about, once another line has them.
REPEAT_SHARE = 0.25
_WIRE_MARKS = ((re.compile(r"``|''"), '"'), (re.compile(r"`"), "'"), (re.compile(r" _ "), " – "))


class Offer(NamedTuple):
    """A sentence's compressions, best first, and the candidates made of them and of itself."""

    compressions: tuple[Compression, ...]
    candidates: tuple[Candidate, ...]


def propose(pick: Pick, parse: Parse, settings: SummarySettings) -> Offer:
    """The candidates of a pre-selected sentence."""
    reading = Reading(parse)
    if not reading.words:
        return Offer((), ())
    full = fullest(pick, reading, settings)
    words = full.tokens
    shorter = shorten(pick, reading, words, settings)
    context = None if settings.plain else Context(reading, pick)
    dated = dated_words(reading) if context and pick.spans_days else {}
    compressions = []
    candidates: dict[tuple[int, ...], Candidate] = {}
    for version in (full, *shorter):
        text = version.compression.text
        for mark, usual in _WIRE_MARKS:
            text = mark.sub(usual, text)
        compression = replace(version.compression, text=text, over_limit=False)
        compressions.append(compression)
        whole = version.tokens == words
        stale = (DAY_CHARGE if dated[t] else WEEK_CHARGE for t in version.tokens if t in dated)
        charge = version.charge + sum(stale)
        candidates.setdefault(
            version.tokens, _candidate(pick, parse, compression, context, charge, whole)
        )
    if settings.plain and shorter and all(version.tokens != words for version in shorter):
        del candidates[words]
    return Offer(tuple(compressions[1:]), tuple(candidates.values()))


def _candidate(
    pick: Pick,
    parse: Parse,
    compression: Compression,
    context: Context | None,
    charge: float,
    whole: bool,
) -> Candidate:
    kept = tuple(span.shifted(pick.start) for span in compression.kept)
    line = Line(compression.text, pick.doc_id, pick.index, kept)
    stems = terms(line.text)
    concepts = covered(stems, pick.weights)
    answer = (
        ANSWER_WORTH * min(count_words(line.text), USUAL_LINE) * relevance(stems, pick.focus) ** 2
    )
    # Among lines of equal worth the more salient wins, and any line beats an unspent budget.
    bonus = answer + 0.01 * pick.salience * count_words(line.text)
    if context is None:
        return Candidate(line, pick.date, pick.salience, concepts, bonus)
    bonus += REPEAT_SHARE * math.fsum(concepts.values())
    concepts = {name: (1 - REPEAT_SHARE) * weight for name, weight in concepts.items()}
    if not context.is_on_topic(compression.tokens) and not answer:
        charge += STRAY_CHARGE
    return Candidate(
        line,
        pick.date,
        pick.salience,
        concepts,
        bonus - charge - LINE_COST,
        needs=context.needs(compression.tokens),
        gives=context.gives(compression.tokens, whole),
        opens_document=pick.opens_document,
        claims=_claims(parse),
    )


def _claims(parse: Parse) -> frozenset[str]:
    """The verb of the main clause, or of the one that it reports, with its subject or object."""
    verb = parse.heads.index(-1)
    while reported := [t for t in parse.dependents[verb] if parse.relations[t] == "ccomp"]:
        verb = reported[0]
    return frozenset(
        f"{parse.lemmas[token]} {parse.lemmas[verb]}".lower()
        for token in parse.dependents[verb]
        if parse.relations[token] in ("nsubj", "nsubjpass", "dobj")
    )
