"""What each section of a paper, report, court opinion or set of minutes is to the whole."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum

from treepress.models.english.lexicon import headings
from treepress.models.records import Block, Sentence
from treepress.models.text.blocks import HAS_STOP


class Kind(IntEnum):
    """What a section is to its document."""

    OVERVIEW = 0  # It sums up the whole, or says what was decided.
    OPENING = 1
    BODY = 2
    BACKGROUND = 3
    DISSENT = 4  # A view that is not the author's: a separate opinion, or a party's argument.
    FORMALITY = 5
    LIST = 6
    CONTENTS = 7


_NUMBERING = re.compile(
    r"(?:(?i:chapter|appendix|section|sec\.|part|item)\s)?(?:\d\d?|[A-Z]|[IVX]+)"
    r"(?P<inner>(?:\.\d+)*)[.):]?\s+(?=[A-Z])"
)
# "Abstract. We show", "Held: The", "RESOLVED that"
_RUN_IN = re.compile(r"([A-Z][A-Za-z]+)(?:\s*[.:—–]\s*(?=[A-Z\d(]|$)|(?<=[A-Z]):?\s(?=that|to))")
_TELLING = re.compile(r"[a-z]+(?: [a-z]+){0,4}")
_KINDS = (
    (Kind.FORMALITY, headings.FORMALITIES),
    (Kind.BACKGROUND, headings.BACKGROUNDS),
    (Kind.OVERVIEW, headings.OVERVIEWS | headings.DECISIONS),
)


def section_kinds(text: str, blocks: Sequence[Block]) -> Iterator[Kind]:
    """The kind of each block's section. What stands before the first heading is an opening."""
    section, labelled = Kind.OPENING, None
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        words = text[block.start : block.end]
        if section is Kind.CONTENTS and not any(_is_prose(text, each) for each in (block, below)):
            # It names the other sections, so only prose ends it, or that prose's heading.
            pass
        elif headings.SEPARATE_OPINION.match(words):
            section = Kind.DISSENT
        elif section is Kind.DISSENT:
            # It has a background and a conclusion of its own.
            section = Kind.BODY if headings.COURTS_OPINION.match(words) else section
        elif block.kind == "heading":
            section = _kind(words)
        elif section is Kind.CONTENTS and _is_prose(text, block):
            section = Kind.BODY
        # A label speaks for its paragraph, and for a list below that.
        if block.kind == "paragraph" and (label := _RUN_IN.match(words)):
            labelled = _kind(label[1])
        elif block.kind != "item":
            labelled = None
        tells = section < Kind.DISSENT and labelled in (Kind.OVERVIEW, Kind.FORMALITY)
        yield labelled if labelled is not None and tells else section


def sentence_kinds(sentences: Sequence[Sentence], kind: Kind, weighs: bool) -> Iterator[Kind]:
    """Those of a block of this `kind`, in a document that `weighs` the views of others or not."""
    reporting = False
    for text in (each.text for each in sentences):
        is_own = headings.OWN_VIEW.match(text)
        names_view = weighs and kind is not Kind.OVERVIEW and headings.ANOTHERS_VIEW.search(text)
        decides = headings.DECIDING.match(text) or (weighs and headings.AGREEING.match(text))
        if decides and kind < Kind.DISSENT:
            yield Kind.OVERVIEW
        else:
            yield max(kind, Kind.DISSENT) if reporting and not (is_own or names_view) else kind
        reporting = not is_own and bool(reporting or names_view)


def run_in_heading(text: str) -> int:
    """The length of an opening such as "Abstract: ", or 0."""
    label = _RUN_IN.match(text)
    return label.end() if label and label[1].lower() in headings.OVERVIEWS else 0


def _is_prose(text: str, block: Block | None) -> bool:
    return bool(
        block and block.kind == "paragraph" and HAS_STOP.search(text, block.start, block.end)
    )


def _kind(heading: str) -> Kind:
    numbering = _NUMBERING.match(heading)
    words = re.findall(r"[a-z]+", heading[numbering.end() if numbering else 0 :].lower())
    # "4.2 Overview of drivers" sums up no more than a part.
    if not _TELLING.fullmatch(" ".join(words)) or (numbering and numbering["inner"]):
        return Kind.BODY
    if words in (["contents"], ["table", "of", "contents"]):
        return Kind.CONTENTS
    # "Works cited" is one, and "Pointers and references" is not.
    if words[-1] in headings.LISTS and set(words) - headings.LISTS <= headings.BESIDE_LISTS:
        return Kind.LIST
    # A phrase is known whole, or by the word at its head: "Summary of findings", "Key findings".
    head = words[0] if {"of", "for", "and"} & set(words) else words[-1]
    for kind, names in _KINDS:
        if "_".join(words) in names or head in names:
            return kind
    if words[0] in headings.OVERVIEWS:
        return Kind.OVERVIEW
    return Kind.OPENING if words[0] in headings.OPENINGS else Kind.BODY
