"""What a line needs from the lines above it, and what it gives to those below."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from treepress.models.english.lexicon import reference as lexicon
from treepress.models.english.reading import Reading
from treepress.models.summary.lines.connectives import connectives
from treepress.models.summary.lines.flaws import flaws
from treepress.models.summary.lines.needs import (
    ANTECEDENT,
    ANY_LINE,
    DAY,
    PAGE,
    PICTURE,
    SPEAKER,
    SUBSTANCE,
    THING,
    after,
    called,
    document,
    leans_on_previous,
)
from treepress.models.summary.lines.people import People
from treepress.models.summary.lines.references import References
from treepress.models.summary.lines.times import out_of_date
from treepress.models.summary.records import Pick
from treepress.models.text.terms import stem, terms

_SURELY_OPENS = 0.5
_MAY_DECIDE = 0.33


class Context:
    """Reads the references in any compression of one sentence."""

    def __init__(self, reading: Reading, pick: Pick) -> None:
        self._reading = reading
        self._parse = reading.parse
        self._people = People(reading, pick.surnames)
        self._pick = pick
        self._references = References(reading, pick, self._people)
        self._lower = reading.forms
        self._root = reading.root
        self._links = connectives(reading) if pick.index else set()
        self._dated = out_of_date(reading, pick.gist.date, pick.setting.last_day)
        self._document = document(pick.doc_id)
        self._previous = after(pick.doc_id, pick.index - 1)

    def needs(self, tokens: Sequence[int]) -> frozenset[str]:
        """What must have been said before a line that keeps `tokens`."""
        needs = self._needs(tokens) - self._assumed
        if self._points_back(tokens) and not self._points_back(self._reading.words):
            return needs | {ANTECEDENT}
        return needs

    def _points_back(self, tokens: Sequence[int]) -> bool:
        return leans_on_previous(self._references.needs(tokens))

    @cached_property
    def _assumed(self) -> frozenset[str]:
        """What a lead that tells the whole story took its readers to know. So may a summary."""
        if not (self._pick.opens_document and self._pick.worth.opening > _SURELY_OPENS):
            return frozenset()
        return self._needs(self._reading.words) - {SPEAKER, PICTURE, PAGE, SUBSTANCE, DAY}

    def _needs(self, tokens: Sequence[int]) -> frozenset[str]:
        needs = set(flaws(self._reading, self._pick, tokens))
        if not self._dated.isdisjoint(tokens):
            needs.add(DAY)
        inverted = tokens[0] == self._root and self._parse.tags[self._root] == "VBN"
        replies = self._lower[tokens[0]] in lexicon.REPLIES and self._reading.mark_after(tokens[0])
        if inverted or replies or not self._links.isdisjoint(tokens):
            needs.add(self._previous)
        leads = self._pick.opens_document or (self._pick.in_long and self._pick.gist.place <= 2)
        if not (self.is_on_topic(tokens) or leads):
            needs.add(self._document)
        needs.update(self._references.needs(tokens))
        pronoun = self._pick.index and self._parse.tags[tokens[0]].startswith("PRP")
        if self._pick.opens_document and self._previous in needs and not pronoun:
            # A lead has no sentence before it, so it points back to the story so far.
            needs = needs - {self._previous} | {ANY_LINE}
        if self._pick.speaker:
            needs.discard(SPEAKER)
        if self._pick.setting.only_account:
            # Its author is the only speaker, and its opening is as clear here as it was there.
            needs.discard(SPEAKER)
            if self._pick.opens_document:
                needs.discard(ANY_LINE)
        if self._pick.in_long and self._pick.gist.place <= 1:
            # A ruling, like the start of a conclusion, is written to be read by itself.
            leaning = self._previous, f"person-{self._previous}"
            needs = {ANY_LINE if need in leaning else need for need in needs}
        if self._pick.in_long and max(self._pick.worth.outcome, default=0) > _MAY_DECIDE:
            # It may call the parties "the court" and "him", though not open on "He".
            assumed = (THING, f"person-{self._previous}")[: 1 if pronoun else 2]
            needs = {need for need in needs if not need.startswith(assumed)}
            if len(tokens) == len(self._reading.words) and not self._pick.cut_off:
                # Legal wording and chat are often misparsed, and would pass for fragments.
                needs.discard(PICTURE)
        if self._pick.setting.all_fits:
            needs -= {SPEAKER, self._document}
        return frozenset(needs)

    def gives(self, tokens: Sequence[int], fullest: Sequence[int]) -> frozenset[str]:
        """What a line that keeps `tokens` makes known, where its longest version has `fullest`."""
        gives = {ANY_LINE, self._document, *self._mentions(tokens)}
        gives.update(map(called, self._names(tokens)))
        name = after(self._pick.doc_id, self._pick.index)
        if all(token in tokens for token in fullest if self._parse.tags[token][0] in "NV"):
            gives.add(name)
        people = [
            t for t in fullest if self._people.is_person(t) or self._lower[t] in lexicon.PERSONAL
        ]
        if people and all(token in tokens for token in people):
            gives.add(f"person-{name}")
        return frozenset(gives)

    def is_on_topic(self, tokens: Sequence[int]) -> bool:
        """Whether a line has any of the words that most of the topic's documents use."""
        stems = terms(" ".join(self._lower[token] for token in tokens))
        return any(each in self._pick.familiar for each in stems)

    def _names(self, tokens: Sequence[int]) -> Iterator[str]:
        """Each stretch of a name that the line has as its source does."""
        s = self._reading
        for at, first in enumerate(tokens):
            for last, token in enumerate(tokens[at:], first):
                if token != last or not s.is_name(token):
                    break
                yield " ".join(s.tokens[first : last + 1])

    def _mentions(self, tokens: Sequence[int]) -> Iterator[str]:
        for token in tokens:
            tag = self._parse.tags[token]
            if tag.startswith("NN"):
                yield (thing := f"thing:{stem(self._lower[token])}")
                yield f"{thing}:{self._pick.doc_id}"
            if tag.startswith("NNP") and self._people.is_introduced(token, tokens):
                yield f"person:{self._parse.words[token]}"
