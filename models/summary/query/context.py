"""What stands above an answer in its document, and the answers that are quoted as written."""

import re
from collections.abc import Callable, Iterator, Sequence, Set

from treepress.models.english.lexicon.questions import OPENS_A_QUESTION
from treepress.models.records import Span, count_words
from treepress.models.summary.content.shortlist import Entry
from treepress.models.summary.lines.writing import quote
from treepress.models.summary.records import Line
from treepress.models.text.standing import Standing
from treepress.models.text.terms import terms

# In a chat, a reply comes within so many sentences of its question.
REPLY_WITHIN = 3
_TERM = re.compile(r"[^:(]+?(?=:\s|\s[-–—]\s)")
Entries = Sequence[Entry]


def is_question(entry: Entry) -> bool:
    """In a chat it may lack its mark."""
    text = entry.prose.sentence.text
    opens = text[-1].isalnum() and not OPENS_A_QUESTION.isdisjoint(entry.passage.words[:1])
    return text.endswith("?") or (opens and entry.prose.block == "turn")


def _replied_to(entries: Entries, at: int, asked: Set[str]) -> list[int]:
    """Another's question, just above or on the query, after any sentence that names its subject."""
    best: tuple[int, list[int]] = (0, [])
    for n in range(max(0, at - REPLY_WITHIN), 0 if is_question(entries[at]) else at):
        if is_question(entries[n]) and entries[n].speaker != entries[at].speaker:
            earlier, own, reply = (asked & {*entries[e].passage.stems} for e in (n - 1, n, at))
            earlier = earlier - own if n else frozenset()
            if (gain := len((earlier | own) - reply)) >= max(best[0], n < at - 1):
                best = gain, [n - 1, n] if earlier else [n]
    return best[1]


def place(entries: Entries, asked: Set[str], in_manual: bool) -> Iterator[tuple[int, Entries]]:
    """The number of each sentence that does more than lead in, with all that it stands under."""
    lead_ins, opener = {each.prose.lead_in for each in entries}, None
    for at, prose in enumerate(each.prose for each in entries):
        opener = at if prose.opens else opener
        found = [prose.heading, prose.lead_in, opener if prose.block == "item" else None]
        if prose.heading and entries[prose.heading - 1].prose.is_heading:
            found.append(prose.heading - 1)
        if in_manual and at and prose.standing is Standing.LEANING:
            found.append(None if entries[at - 1].prose.sentence.as_written else at - 1)
        above = {n for n in (*found, *_replied_to(entries, at, asked)) if n is not None and n < at}
        leads = prose.is_heading or (at in lead_ins and prose.sentence.text.endswith(":"))
        if not leads and prose.standing is not Standing.FURNITURE:
            yield at, [entries[n] for n in sorted(above)]


def excerpt(entry: Entry, budget: int, share: Callable[[list[str]], float]) -> Line:
    """Of code that is over the budget, the run of whole lines with the best `share` of a query."""
    sentence = entry.prose.sentence
    if entry.prose.block != "code" or entry.words <= budget:
        return quote(entry)
    rows, runs = [Span(*each.span()) for each in re.finditer(r"(?m)^.*\S.*", sentence.text)], []
    for first, (start, end) in enumerate(rows):
        for row in rows[first + 1 : first + budget]:
            if row.start > end + 1 or 2 * count_words(sentence.text[start : row.end]) > budget:
                break
            end = row.end
        opening = share(terms(sentence.text[slice(*rows[first])]))
        runs.append((share(terms(sentence.text[start:end])), opening, -start, Span(start, end)))
    line = quote(entry, max(runs)[-1].shifted(sentence.start))
    return Line(f"…\n{line.text}\n…", *entry.source, line.kept)


def context_of(entry: Entry, above: Entries, room: int) -> tuple[Line, ...]:
    """As much of it as fits. An item gives only its term, if that is set apart."""
    found = {}
    for each in above:
        sentence, is_own = each.prose.sentence, each.source[1] != entry.prose.lead_in
        term = is_own and each.prose.block == "item" and _TERM.match(sentence.text)
        line = quote(each, Span(*term.span()).shifted(sentence.start) if term else None)
        found[line] = not sentence.as_written, count_words(line.text)
    while found and sum(words for _, words in found.values()) > room:
        del found[max(found, key=found.__getitem__)]
    return tuple(found)
