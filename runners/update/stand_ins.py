"""Finds the pages that a site served in place of what it gave the last time.

The readers refuse such a page if they know its wording. Here it is known by what it replaced.
"""

from itertools import pairwise

from treepress.models.english.lexicon.outages import OUTAGE, TO_THE_READER
from treepress.models.records import count_words
from treepress.runners.update.entries import Entry, Reading
from treepress.runners.update.previous import Previous
from treepress.transforms.readers.pages.interstitials import LONGEST_INTERSTITIAL, own_words
from treepress.transforms.readers.sources.listing import canonical
from treepress.transforms.readers.sources.parts import Part, is_web

# A page that keeps this share of its word pairs from the last one is an edit of it.
_EDITED_SHARE = 0.3


def find_stand_ins(previous: Previous, reading: Reading) -> dict[str, str]:
    """The places of such pages, each with the reason."""
    if not any(map(_may_be_served, reading.parts)):
        return {}
    places = ((canonical(entry.source), entry) for entry in reading.entries())
    pages = {place: entry for place, entry in places if is_page(entry, reading.listed[place])}
    found, edits, unchanged = {}, {}, set()
    for stored in previous.entries() if pages else ():
        if (place := previous.place(stored.source, pages)) not in pages:
            continue
        if stored.has_text_of(pages[place]):
            unchanged.add(place)
        elif stored.item_key or not stored.doc_id.endswith(pages[place].doc_id.split("/")[-1]):
            found[place] = "it held a feed or several documents, and is now one page"
        else:
            edits[place] = stored
    notices = {
        place: _word_pairs(page.text())
        for place, page in pages.items()
        if place in edits and reads_as_notice(page, had_date=edits[place].date is not None)
    }
    for place, stored in edits.items():
        if (pairs := notices.get(place)) is None:
            continue
        if len(pairs & _word_pairs(stored.text())) <= _EDITED_SHARE * len(pairs):
            found[place] = "its story has given way to what reads as a site's notice"
    return {place: reason for place, reason in found.items() if place not in unchanged}


def is_page(entry: Entry, part: Part) -> bool:
    """Whether a document is all of a file that a site may have served."""
    return entry.doc_id == part.name and _may_be_served(part)


def reads_as_notice(page: Entry, had_date: bool = False) -> bool:
    """Whether it is short, and tells of an outage, speaks to the reader or has lost its date."""
    if count_words(text := page.text()) > LONGEST_INTERSTITIAL:
        return False
    signs = [bool(sign.search(own_words(text))) for sign in (OUTAGE, TO_THE_READER)]
    return all(signs) if page.date else had_date or any(signs)


def _may_be_served(part: Part) -> bool:
    return part.format in (None, "html") or is_web(part.url)


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(text.lower().split()))
